//! The water's surface. It covers every cell with a wet corner, so it reaches into the shore with no gap.

use glam::{Vec2, Vec3};

use crate::grid::{Area, Cells};
use crate::map::{Holes, Layout, Map, Water, Waters};

/// A flat quad for each cell, in the map's local metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaterMesh {
    pub positions: Vec<Vec3>,
    /// 1 for each of the cell's corners that is wet: north-west, north-east, south-west, south-east.
    pub wet_corners: Vec<[f32; 4]>,
    /// From 0 to 1 across the cell.
    pub within: Vec<Vec2>,
    pub indices: Vec<u32>,
}

impl WaterMesh {
    pub fn build(map: &Map, cells: Area<Cells>) -> Self {
        let mut mesh = Self::default();
        if !map.may_hold::<Waters>(cells.corners()) {
            return mesh;
        }
        let (waters, holes) = (map.read::<Waters>(cells.corners()), map.read::<Holes>(cells));
        for cell in cells.iter().filter(|&cell| holes.get(cell) == 0) {
            let corners = cell.corners().map(|corner| waters.get(corner));
            let Some(surface) = surface_over(map.layout(), corners) else { continue };
            mesh.indices.extend([0, 1, 2, 1, 3, 2].map(|corner| mesh.positions.len() as u32 + corner));
            mesh.positions.extend(cell.corners().map(|corner| map.layout().vertex(corner, surface)));
            mesh.wet_corners.extend([corners.map(|water| water.is_wet().into()); 4]);
            mesh.within.extend([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]);
        }
        mesh
    }
}

/// The height of the water in a cell with these corners, whether or not the ground hides it.
pub(crate) fn surface_over(layout: &Layout, corners: [Water; 4]) -> Option<f32> {
    corners.into_iter().filter(|water| water.is_wet()).map(|water| water.surface(layout)).reduce(f32::max)
}
