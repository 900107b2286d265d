//! The water's surface. It covers every cell with a wet corner, so it reaches into the shore with no gap.

use glam::{Vec2, Vec3};

use super::vertex_from;
use crate::grid::{Area, Cells, Sample};
use crate::map::{Heights, Holes, Layout, Levels, Map, Water, Waters};

/// The depth, in levels, that a corner's 1 stands for.
const DEEPEST: f32 = 2.0;
/// Depths are drawn in 8 bits, and a wet corner's must not round to a dry one's.
const LEAST_WET: f32 = 1.5 / 255.0;

/// A flat quad for each cell, in the map's local metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaterMesh {
    pub positions: Vec<Vec3>,
    /// The depth at the cell's north-west, north-east, south-west and south-east corners, up to 1 for two
    /// levels. Only a dry corner has 0. It is the mean of the water round the corner, so that it fades
    /// over a step in the bed.
    pub corner_depths: Vec<[f32; 4]>,
    /// From 0 to 1 across the cell.
    pub within: Vec<Vec2>,
    pub indices: Vec<u32>,
    /// The first vertex of each row of cells. It is empty where there is no water at all.
    pub row_starts: Vec<usize>,
}

impl WaterMesh {
    pub fn build(map: &Map, cells: Area<Cells>) -> Self {
        Self::build_from(map, cells, Vec3::ZERO)
    }

    /// The same, relative to `anchor`.
    pub fn build_from(map: &Map, cells: Area<Cells>, anchor: Vec3) -> Self {
        let mut mesh = Self::default();
        if !map.may_hold::<Waters>(cells.corners()) {
            return mesh;
        }
        let (layout, samples) = (map.layout(), cells.corners().grown(1));
        let (waters, holes) = (map.read::<Waters>(samples), map.read::<Holes>(cells));
        let (heights, levels) = (map.read::<Heights>(samples), map.read::<Levels>(samples));
        let metres = |at| {
            waters.get(at).surface(layout) - layout.ground_height(heights.get(at), levels.get(at).into())
        };
        let depth = |corner: Sample| {
            let around = Area::single(corner).grown(1).intersection(layout.samples());
            let wet = around.iter().filter(|&at| waters.get(at).is_wet());
            let (sum, count) =
                wet.fold((0.0, 0.0), |(sum, count), at| (sum + metres(at).max(0.0), count + 1.0));
            (sum / count / (DEEPEST * layout.level_height())).clamp(LEAST_WET, 1.0)
        };
        let corners = cells.corners();
        let depths: Vec<f32> =
            corners.iter().map(|at| if waters.get(at).is_wet() { depth(at) } else { 0.0 }).collect();
        let wet = depths.iter().filter(|&&depth| depth > 0.0).count();
        if wet == 0 {
            return mesh;
        }
        mesh.reserve(cells.count().min(2 * wet));
        for cell in cells.iter() {
            mesh.row_starts.extend((cell.x == cells.start.x).then_some(mesh.positions.len()));
            let surface = surface_over(layout, cell.corners().map(|at| waters.get(at)));
            let Some(surface) = surface.filter(|_| holes.get(cell) == 0) else { continue };
            mesh.indices.extend([0, 1, 2, 1, 3, 2].map(|corner| mesh.positions.len() as u32 + corner));
            mesh.positions.extend(cell.corners().map(|corner| vertex_from(layout, corner, surface, anchor)));
            mesh.corner_depths.extend([cell.corners().map(|at| depths[corners.position_of(at)]); 4]);
            mesh.within.extend([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]);
        }
        mesh
    }

    /// Each vertex's colour, UV and UV2, as Godot packs them. These are all that a change of the bed alters.
    pub fn attributes(&self) -> Vec<[[u8; 4]; 5]> {
        let vertices = self.positions.iter().zip(&self.corner_depths).zip(&self.within);
        let pack = |((at, depths), within): ((&Vec3, &[f32; 4]), &Vec2)| {
            let [u, v, s, t] = [at.x, at.z, within.x, within.y].map(f32::to_ne_bytes);
            [depths.map(|depth| (f64::from(depth) * 255.0) as u8), u, v, s, t]
        };
        vertices.map(pack).collect()
    }

    fn reserve(&mut self, cells: usize) {
        self.positions.reserve(4 * cells);
        self.corner_depths.reserve(4 * cells);
        self.within.reserve(4 * cells);
        self.indices.reserve(6 * cells);
    }

    /// Leaves no dry corner for foam to gather at.
    pub(crate) fn wet_all_corners(&mut self) {
        self.corner_depths.iter_mut().flatten().for_each(|depth| *depth = depth.max(LEAST_WET));
    }
}

/// The height of the water in a cell with these corners, whether or not the ground hides it.
pub(crate) fn surface_over(layout: &Layout, corners: [Water; 4]) -> Option<f32> {
    corners.into_iter().filter(|water| water.is_wet()).map(|water| water.surface(layout)).reduce(f32::max)
}
