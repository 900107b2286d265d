//! What Godot's own baker cannot tell from the ground's triangles.

use glam::DVec2;

use super::CHUNK_SIDE;
use super::survey::{Footing, Rules, Survey};
use super::ticks::{Gauge, Rectangle, corners};
use crate::grid::{Area, Cells, Chunks, clockwise};
use crate::map::Map;

/// Ground that is blocked, built on, under a prop or under deep water, in local metres.
pub struct Obstruction {
    pub outline: [DVec2; 4],
    /// The lowest and the highest of that ground, so that a bridge over it is left alone.
    pub heights: [f32; 2],
}

pub fn obstructions(map: &Map, rules: &Rules) -> Vec<Obstruction> {
    let (layout, mut obstructions) = (map.layout(), Vec::new());
    let gauge = Gauge::new(layout, 0.0, 0.0);
    for chunk in layout.cells().blocks::<Chunks>(CHUNK_SIDE).iter() {
        let survey = Survey::read(map, rules, Area::of_block(chunk, CHUNK_SIDE).intersection(layout.cells()));
        let barred = survey.runs(|it| it == Footing::Barred).into_iter().map(|cells| gauge.rectangle(cells));
        obstructions.extend(barred.chain(survey.parts_of_buildings(&gauge)).map(|rectangle: Rectangle| {
            let heights =
                rectangle.blocks::<Cells>(gauge.per_cell()).iter().flat_map(|it| survey.corners(it));
            Obstruction {
                outline: clockwise(corners(rectangle)).map(|corner| gauge.position(corner).0),
                heights: heights.fold([f32::MAX, f32::MIN], |[low, high], it| [low.min(it), high.max(it)]),
            }
        }));
    }
    obstructions
}
