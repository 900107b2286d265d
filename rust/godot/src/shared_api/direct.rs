//! Methods that are registered by hand. Before any `#[func]` runs, gdext binds the object or checks its class by name,
//! which takes longer than a whole query. These use the hidden API that its macros expand to, less that step.

/// Declares methods of a class whose base is `Node3D`, with their F1 help, and `register` for them.
macro_rules! direct_methods {
    ($class:ident, $node:ident; $(
        #[doc = $doc:literal]
        fn $name:ident($($index:literal $param:ident: $type:ty $(= $default:expr)?),*) -> $result:ty $body:block
    )*) => {
        godot::sys::shard_add!(godot::private::__GODOT_DOCS_REGISTRY; godot::private::DocsShard::new::<$class>(
            godot::private::DocsItem::InherentImpl(godot::private::InherentImplDocs {
                methods_xml: concat!($(
                    "<method name=\"", stringify!($name), "\"><return type=\"", stringify!($result), "\" />",
                    $("<param index=\"", $index, "\" name=\"", stringify!($param), "\" type=\"", stringify!($type), "\" />",)*
                    "<description>", $doc, "</description></method>",
                )*),
                ..Default::default()
            })
        ));

        /// Called once the class itself is registered.
        pub fn register() {$({
            use godot::private::{self, CallContext, Signature, Storage};
            use godot::register::private::method::ClassMethodInfo;
            use godot::sys::*;

            type Params = ($($type,)*);
            const CONTEXT: CallContext = CallContext::func(stringify!($class), stringify!($name));

            fn defaults() -> Vec<Variant> {
                vec![$($($default.to_variant(),)?)*]
            }

            fn call(instance: GDExtensionClassInstancePtr, ($($param,)*): Params) -> $result {
                // SAFETY: Godot passes a live instance of the class that the method is registered on.
                let $node = Storage::base(unsafe { private::as_storage::<$class>(instance) }).__constructed_gd();
                $body
            }

            unsafe extern "C" fn varcall(
                _: *mut std::ffi::c_void,
                instance: GDExtensionClassInstancePtr,
                arguments: *const GDExtensionConstVariantPtr,
                count: GDExtensionInt,
                result: GDExtensionVariantPtr,
                error: *mut GDExtensionCallError,
            ) {
                // SAFETY: the pointers are Godot's, for the signature that is registered below.
                unsafe {
                    private::handle_fallible_varcall(&CONTEXT, &mut *error, || {
                        Signature::<Params, $result>::in_varcall(
                            instance, &CONTEXT, arguments, count, &defaults(), result, error, call,
                        )
                    });
                }
            }

            unsafe extern "C" fn ptrcall(
                _: *mut std::ffi::c_void,
                instance: GDExtensionClassInstancePtr,
                arguments: *const GDExtensionConstTypePtr,
                result: GDExtensionTypePtr,
            ) {
                // SAFETY: as for `varcall`.
                private::handle_fallible_ptrcall(&CONTEXT, || unsafe {
                    Signature::<Params, $result>::in_ptrcall(
                        instance, &CONTEXT, arguments, result, call, PtrcallType::Standard,
                    )
                });
            }

            // SAFETY: both functions take `Params` and give the result that is named here.
            let method = unsafe {
                ClassMethodInfo::from_signature::<$class, Params, $result>(
                    stringify!($name).into(),
                    Some(varcall),
                    Some(ptrcall),
                    godot::register::info::MethodFlags::NORMAL,
                    &[$(stringify!($param)),*],
                    defaults(),
                )
            };
            method.register_extension_class_method();
        })*}
    };
}

pub(super) use direct_methods;
