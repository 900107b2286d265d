//! The default resources in the addon's folder, which a project or an export may have left out.

use godot::classes::ResourceLoader;
use godot::obj::NewGd;
use godot::prelude::*;

use crate::report::warn;

/// The resource at `path`, or an empty one with a warning that names the `effect` and the `substitute`.
pub fn load_or_empty<T: Inherits<Resource> + NewGd>(path: &str, effect: &str, substitute: &str) -> Gd<T> {
    let exists = ResourceLoader::singleton().exists(path);
    exists.then(|| try_load(path).ok()).flatten().unwrap_or_else(|| {
        warn(&format!(
            "TileTerrain: {path} is missing, so {effect}. Assign {substitute}, or keep that folder in the project \
             and its exports."
        ));
        T::new_gd()
    })
}
