//! The mesh of one node of water.

use super::coarse::{Coarse, LEAST_ERROR};
use super::{Measure, Node, Shape};
use crate::map::{ChannelId, HeightRange, Map};
use crate::stream::OffAreas;
use crate::surface::WaterMesh;

/// A node that is all water takes about 180 KB.
pub const WATER: Shape = Shape { side: 32, budget: 500.0 };

/// The children of a node that is nearly dry are mostly empty, but must still be kept track of.
const LEAST_WEIGHT: f64 = 0.2;
/// Foam is a part of a quad wide, so beyond this level it would be wider than it is.
const LAST_WITH_FOAM: u32 = 1;

/// The node's quads, relative to its anchor.
pub fn water(map: &Map, off: &OffAreas, node: Node) -> (Measure, WaterMesh) {
    let (cells, anchor) = (WATER.cells(map.layout(), node), WATER.anchor(map.layout(), node));
    let exact = Measure::exact(LEAST_WEIGHT);
    if off.covers(cells) {
        return (exact, WaterMesh::default());
    }
    if node.level == 0 {
        let mesh = off.punched(map, cells).map(|map| WaterMesh::build_from(&map, cells, anchor));
        return (exact, mesh.unwrap_or_default());
    }
    // Dry nodes near a viewer are split too, so that a lake dug there shows at once and in its own shape.
    if !map.holds_anywhere(ChannelId::Waters) {
        let error = LEAST_ERROR * f64::from(node.step()) * f64::from(map.layout().cell_size());
        return (Measure { error, heights: map.surface_bounds(), ..exact }, WaterMesh::default());
    }
    let coarse = Coarse::read(map, node.level, cells);
    let miniature = (coarse.wet_points() > 0).then(|| coarse.miniature(off, false)).flatten();
    let mesh = miniature.map(|(miniature, quads)| WaterMesh::build(&miniature, quads));
    let mut mesh = mesh.unwrap_or_default();
    mesh.positions.iter_mut().for_each(|vertex| *vertex = coarse.place(*vertex, anchor));
    if node.level > LAST_WITH_FOAM {
        mesh.wet_all_corners();
    }
    let share = mesh.positions.len() as f64 / f64::from(4 * WATER.side.pow(2));
    let measure = Measure {
        error: coarse.outline_error(off, cells),
        heights: coarse.heights().union(HeightRange::of(mesh.positions.iter().map(|vertex| vertex.y))),
        weight: share.max(LEAST_WEIGHT),
    };
    (measure, mesh)
}
