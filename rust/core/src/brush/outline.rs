use glam::{DVec2, DVec3};

use super::{Brush, Tip};
use crate::grid::Local;
use crate::map::Map;
use crate::query::height_over_holes;

const POINTS_PER_CELL: f64 = 8.0;
const POINTS_PER_SIDE: std::ops::RangeInclusive<f64> = 16.0..=128.0;

/// A closed loop on the ground round a dab at `at`, at `scale` times the brush's radius. Where the brush
/// overhangs the map, the loop follows the map's edge.
pub fn outline(brush: &Brush, seen: &Map, at: Local, scale: f64) -> Vec<DVec3> {
    let layout = seen.layout();
    let (Local(centre), radius) = brush.landing(layout, at);
    let radius = radius * scale;
    let wanted = radius / f64::from(layout.cell_size()) * POINTS_PER_CELL;
    let per_side = wanted.clamp(*POINTS_PER_SIDE.start(), *POINTS_PER_SIDE.end()) as usize;

    let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
    let square = sides.flat_map(|side| {
        (0..per_side).map(move |at| side + side.perp() * (2.0 * at as f64 / per_side as f64 - 1.0))
    });
    let on_ground = |point: DVec2| {
        let offset = if brush.tip == Tip::Circle { point.normalize() } else { point };
        let place = Local((centre + offset * radius).clamp(DVec2::ZERO, layout.extent()));
        height_over_holes(seen, place).map(|height| place.at_height(height))
    };
    square.filter_map(on_ground).collect()
}
