//! Names that are used so often that looking them up each time would show.

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

/// A `&'static StringName`. Godot is told that it is never freed, so that it reports no leak.
macro_rules! static_name {
    ($text:literal) => {{
        static NAME: std::sync::LazyLock<StringName> =
            std::sync::LazyLock::new(|| StringName::__cstr_with_static($text, true));
        &*NAME
    }};
}

/// A `&'static Key`, for [`dictionary`].
macro_rules! static_key {
    ($text:literal) => {{
        static KEY: std::sync::LazyLock<$crate::names::Key> =
            std::sync::LazyLock::new(|| $crate::names::Key::new($crate::names::static_name!($text)));
        &*KEY
    }};
}

pub(crate) use {static_key, static_name};

/// A name as a `Variant`.
pub struct Key(Variant);

// SAFETY: it holds a `StringName`, which is both, and is only ever read.
unsafe impl Send for Key {}
// SAFETY: as above.
unsafe impl Sync for Key {}

impl Key {
    pub fn new(name: &StringName) -> Self {
        Self(name.to_variant())
    }
}

/// As `vdict!`, which copies each key and value twice and asks whether the dictionary is locked.
pub fn dictionary<const N: usize>(entries: [(&Key, Variant); N]) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (Key(key), value) in entries {
        // SAFETY: Godot returns the entry's value, which it has just made, in a dictionary that nothing else holds.
        unsafe {
            let slot = sys::interface_fn!(dictionary_operator_index)(dictionary.sys_mut(), key.var_sys());
            *slot.cast::<Variant>() = value;
        }
    }
    dictionary
}
