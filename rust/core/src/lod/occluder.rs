//! A few triangles that hide nothing which the ground does not.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use crate::grid::{Area, Cell, Cells, Sample};
use crate::map::Layout;
use crate::surface::{Mesh, vertex_from};

/// The ground's quads along the side of one of the occluder's.
const BLOCK_QUADS: i32 = 8;
/// How far it stays below the ground, in the ground's quads, so that flat ground does not hide itself.
const CLEARANCE: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Occluder {
    pub positions: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl Occluder {
    /// A sheet under `mesh`, which covers `cells` with quads of `step` cells and is relative to `anchor`. It is
    /// open wherever the mesh is.
    pub fn under(mesh: &Mesh, layout: &Layout, cells: Area<Cells>, step: i32, anchor: Vec3) -> Self {
        let (side, cell_size) = (BLOCK_QUADS * step, f64::from(layout.cell_size()));
        let blocks: Area<Cells> =
            Area::new(Cell::new(0, 0), cells.end.offset(-cells.start.x, -cells.start.z)).blocks(side);
        let sample = |corner: Sample| {
            cells.corners().clamp(cells.start.offset(corner.x * side, corner.z * side).cast())
        };
        let origin = cells.start.as_dvec2() * cell_size - anchor.xz().as_dvec2();
        // On quarters of a cell, so that the areas below are exact.
        let in_cells = |at: Vec2| ((at.as_dvec2() - origin) / cell_size * 4.0).round() / 4.0;

        // The lowest ground in each block, and the cells that it covers.
        let mut ground = vec![(f32::INFINITY, 0.0); blocks.count()];
        for triangle in mesh.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| mesh.positions[triangle[corner] as usize]);
            let [a, b, c]: [DVec2; 3] = corners.map(|corner| in_cells(corner.xz()));
            let (area, block) = ((b - a).perp_dot(c - a) / 2.0, (a + b + c) / f64::from(3 * side));
            if area > 0.0 {
                let block = blocks.clamp(Cell::new(block.x as i32, block.y as i32));
                let (lowest, covered) = &mut ground[blocks.position_of(block)];
                *lowest = corners.iter().fold(*lowest, |lowest, corner| lowest.min(corner.y));
                *covered += area;
            }
        }

        let vertex = |corner: Sample| {
            let around = corner.cells().into_iter().filter(|&block| blocks.contains(block));
            let lowest =
                around.map(|block| ground[blocks.position_of(block)].0).fold(f32::INFINITY, f32::min);
            let height = lowest - (CLEARANCE * f64::from(step) * cell_size) as f32;
            vertex_from(layout, sample(corner), height, anchor)
        };
        let is_closed = |block: &Cell| {
            let [first, .., last] = block.corners().map(sample);
            ground[blocks.position_of(*block)].1 > Area::new(first, last).count() as f64 - 0.5
        };
        let mut occluder = Self::default();
        for block in blocks.iter().filter(is_closed) {
            occluder
                .indices
                .extend([0, 1, 2, 1, 3, 2].map(|corner| occluder.positions.len() as u32 + corner));
            occluder.positions.extend(block.corners().map(vertex));
        }
        occluder
    }
}
