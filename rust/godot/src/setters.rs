/// Declares setters that store a checked value in the field of the same name and then call `changed`, or log
/// why the value was refused.
///
/// gdext wants setters and signals in a class's primary block, so this is it, and signals go in braces at the end.
macro_rules! setters {
    ($class:ident; $($setter:ident($field:ident: $type:ty) => $checked:expr;)* $({ $($signals:tt)* })?) => {
        #[godot_api]
        impl $class {
            $($($signals)*)?
            $(
                #[func]
                fn $setter(&mut self, $field: $type) {
                    let property = concat!(stringify!($class), ".", stringify!($field));
                    if $crate::report::assign(property, &mut self.$field, $checked) {
                        self.changed();
                    }
                }
            )*
        }
    };
}
pub(crate) use setters;
