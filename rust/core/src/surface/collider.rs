use glam::{IVec2, Vec3};

use super::{Mesh, Steps};
use crate::grid::{Area, Cells, Local, Patch, Samples};
use crate::map::{HeightRange, Heights, Holes, Levels, Map};

/// Cells along the side of a collider. GodotPhysics loses long slanted rays on any larger height map.
pub const COLLIDER_SIDE: i32 = 16;
/// Jolt rounds a height by up to 1/500 of the spread of those near it. Up to this spread, in cells,
/// that is under 2% of a cell.
const MAX_SPREAD: f32 = 6.0;

/// The cheapest shape that matches the surface over some cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Collider {
    /// Nothing but holes.
    Empty,
    /// Samples one unit apart round `centre`, to be scaled evenly by the cell size.
    HeightField { size: IVec2, centre: Vec3, heights: Vec<f32> },
    /// Three local positions for each clockwise triangle.
    Triangles(Vec<Vec3>),
}

impl Collider {
    pub fn build(map: &Map, cells: Area<Cells>) -> Self {
        Self::height_field(map, cells).unwrap_or_else(|| match Mesh::build(map, cells).faces() {
            faces if faces.is_empty() => Self::Empty,
            faces => Self::Triangles(faces),
        })
    }

    fn height_field(map: &Map, cells: Area<Cells>) -> Option<Self> {
        let (layout, samples) = (map.layout(), cells.corners());
        if map.may_hold::<Holes>(cells) && map.read::<Holes>(cells).values.contains(&1) {
            return None;
        }
        let mut patch = map.read::<Heights>(samples);
        let mut rise = 0.0;
        if map.may_hold::<Levels>(samples.grown(1)) {
            let steps = Steps::read(map, samples);
            rise = steps.rise(samples.start);
            if samples.iter().any(|sample| steps.rise(sample) != rise) {
                return None;
            }
        }
        patch
            .values
            .iter_mut()
            .for_each(|height| *height = layout.ground_height(*height, rise) / layout.cell_size());
        let centre = layout.position(samples.start).0.midpoint(layout.position(samples.last()).0);
        (!is_too_steep(&patch)).then(|| Self::HeightField {
            size: IVec2::new(samples.width() as i32, samples.depth() as i32),
            centre: Local(centre).at_height(0.0).as_vec3(),
            heights: patch.values,
        })
    }
}

fn is_too_steep(heights: &Patch<f32, Samples>) -> bool {
    let too_wide = |range: HeightRange| range.high - range.low > MAX_SPREAD;
    let around =
        |sample| Area::single(sample).grown(1).intersection(heights.area).iter().map(|at| heights.get(at));
    too_wide(HeightRange::of(heights.values.iter().copied()))
        && heights.area.iter().any(|sample| too_wide(HeightRange::of(around(sample))))
}
