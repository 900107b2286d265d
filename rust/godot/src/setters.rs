use highground_core::Result;
use highground_core::error::within;
use highground_core::map::LAYER_COUNT;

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

pub fn layer_or_none(name: &'static str, index: i64) -> Result<i64> {
    within(name, index, -1..=LAYER_COUNT as i64 - 1)
}

pub fn bit_mask(bits: i64) -> Result<i64> {
    within("the mask", bits, 0..=u32::MAX.into())
}
