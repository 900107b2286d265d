//! How many physics bodies a terrain may take.

use godot::classes::ProjectSettings;
use godot::obj::Singleton;
use highground_core::focus::{Budget, bodies_in};
use highground_core::grid::PageIndex;
use highground_core::map::Map;

use crate::view::is_jolt;

pub const SETTING: &str = "physics/jolt_physics_3d/limits/max_bodies";
const DEFAULT: i64 = 10_240;

/// A quarter of Jolt's limit is left to the game. GodotPhysics has none, and there the same number bounds the
/// pages instead, for their memory.
pub fn with_budget<T>(map: &Map, work: impl FnOnce(Budget) -> T) -> T {
    let settings = ProjectSettings::singleton();
    let limit = settings.has_setting(SETTING).then(|| settings.get_setting_with_override(SETTING));
    let limit = limit.and_then(|it| it.try_to().ok()).unwrap_or(DEFAULT).max(0) as usize;
    let bodies_in = |page: PageIndex| if is_jolt() { bodies_in(map, page) } else { 1 };
    work(Budget { bodies: limit / 4 * 3, bodies_in: &bodies_in })
}
