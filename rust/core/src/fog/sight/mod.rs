//! The cells that one eye sees. `docs/fog.md` states the rule, which both methods follow exactly.

mod horizon;
mod shadows;

use super::obstacles::{KindsSource, Obstacles};
use super::{Eye, Footprint};

/// Makes `seen` what `eye` sees. With an `eye_height`, in parts of a metre, hills block sight too.
pub fn look(
    obstacles: &mut Obstacles,
    kinds: KindsSource,
    eye: &Eye,
    eye_height: Option<i64>,
    seen: &mut Footprint,
) {
    let eye_height = eye_height.filter(|_| eye.level.is_some());
    match (eye.reach(), eye_height) {
        (..16, None) => shadows::SHORT.look(obstacles, kinds, eye, seen),
        (..32, None) => shadows::LONG.look(obstacles, kinds, eye, seen),
        _ => horizon::look(obstacles, kinds, eye, eye_height, seen),
    }
}
