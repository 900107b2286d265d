//! Names that are used so often that looking them up each time would show.

/// A `&'static StringName`. Godot is told that it is never freed, so that it reports no leak.
macro_rules! static_name {
    ($text:literal) => {{
        static NAME: std::sync::LazyLock<StringName> =
            std::sync::LazyLock::new(|| StringName::__cstr_with_static($text, true));
        &*NAME
    }};
}

pub(crate) use static_name;
