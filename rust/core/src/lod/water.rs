//! The mesh of one node of water.

use super::coarse::Coarse;
use super::{Measure, Node, Shape};
use crate::map::{ChannelId, HeightRange, Map};
use crate::stream::OffAreas;
use crate::surface::WaterMesh;

/// A node that is all water takes about 180 KB.
pub const WATER: Shape = Shape { side: 32, budget: 500.0 };

/// The children of a node that is nearly dry are mostly empty, but must still be kept track of.
const LEAST_WEIGHT: f64 = 0.4;
/// Foam is a part of a quad wide, so beyond this level it would be wider than it is.
const LAST_WITH_FOAM: u32 = 1;

/// The node's quads, relative to its anchor.
pub fn water(map: &Map, off: &OffAreas, node: Node) -> (Measure, WaterMesh) {
    let (cells, anchor) = (WATER.cells(map.layout(), node), WATER.anchor(map.layout(), node));
    let exact = Measure { error: 0.0, heights: map.surface_bounds_over(cells), weight: LEAST_WEIGHT };
    if !map.holds(ChannelId::Waters, cells) || off.covers(cells) {
        return (exact, WaterMesh::default());
    }
    if node.level == 0 {
        let mesh = off.punched(map, cells).map(|map| WaterMesh::build_from(&map, cells, anchor));
        return (exact, mesh.unwrap_or_default());
    }
    let coarse = Coarse::read(map, node.level, cells);
    let mesh = coarse.miniature(off, false).map(|(miniature, quads)| WaterMesh::build(&miniature, quads));
    let mut mesh = mesh.unwrap_or_default();
    mesh.positions.iter_mut().for_each(|vertex| *vertex = coarse.place(*vertex, anchor));
    if node.level > LAST_WITH_FOAM {
        mesh.wet_all_corners();
    }
    let share = mesh.positions.len() as f64 / f64::from(4 * WATER.side.pow(2));
    let measure = Measure {
        error: coarse.outline_error(off, cells),
        heights: exact.heights.union(HeightRange::of(mesh.positions.iter().map(|vertex| vertex.y))),
        weight: share.max(LEAST_WEIGHT),
    };
    (measure, mesh)
}
