//! The mesh of one node of ground.

use super::coarse::Coarse;
use super::{Measure, Node, Shape, skirt};
use crate::map::Map;
use crate::stream::OffAreas;
use crate::surface::{Mesh, span};

/// A node of plain ground takes about 150 KB.
pub const GROUND: Shape = Shape { side: 64, budget: 900.0 };

/// Walls lower than this part of a quad become slopes.
const LEAST_WALL: f64 = 1.0 / 16.0;
/// So do those of a node with more than this share of cliff tiles, which are then closer than a few pixels.
const MOST_CLIFFS: f64 = 0.375;
/// How many times more a cliff tile takes than a plain one.
const CLIFF_WEIGHT: f64 = 10.0;

/// The node's triangles and skirts, relative to its anchor.
pub fn ground(map: &Map, off: &OffAreas, node: Node) -> (Measure, Mesh) {
    let (cells, anchor) = (GROUND.cells(map.layout(), node), GROUND.anchor(map.layout(), node));
    if off.covers(cells) {
        return (Measure::exact(1.0), Mesh::default());
    }
    let coarse = Coarse::read(map, node.level, cells);
    let (measure, mesh) = if node.level == 0 {
        let mesh = off.punched(map, cells).map(|map| Mesh::build_from(&map, cells, anchor));
        (Measure::exact(1.0), mesh)
    } else {
        let level_height = f64::from(map.layout().level_height());
        let (levels, share) = cliffs(&coarse);
        let (wall, lost) = (f64::from(levels) * level_height, f64::from(coarse.loss.levels) * level_height);
        let has_walls = wall >= LEAST_WALL * coarse.step() && share <= MOST_CLIFFS;
        // A wall moves by up to half a quad, which shows only as far as the wall itself does.
        let moved = (coarse.step() / 2.0).min(2.0 * wall);
        let error = (f64::from(coarse.loss.height) + lost).max(moved).max(coarse.outline_error(off, cells));
        let weight = 1.0 + CLIFF_WEIGHT * if node.level == 1 { share } else { share.min(MOST_CLIFFS) };
        let mesh = coarse.miniature(off, has_walls).map(|(miniature, quads)| {
            let mut mesh = Mesh::build(&miniature, quads);
            mesh.positions.iter_mut().for_each(|vertex| *vertex = coarse.place(*vertex, anchor));
            mesh
        });
        (Measure { error, heights: coarse.heights(), weight }, mesh)
    };
    let mut mesh = mesh.unwrap_or_default();
    skirt::hang(&mut mesh, &coarse, off, anchor);
    (measure, mesh)
}

/// The levels of the highest wall, and the share of the quads that have one.
fn cliffs(coarse: &Coarse) -> (u16, f64) {
    if coarse.points.levels.is_blank() {
        return (0, 0.0);
    }
    let spans = coarse.quads().iter().map(|quad| span(quad.corners().map(|it| coarse.points.level(it))));
    let (highest, count) =
        spans.fold((0, 0u32), |(most, count), it| (it.max(most), count + u32::from(it > 0)));
    (highest, f64::from(count) / f64::from(GROUND.side.pow(2)))
}
