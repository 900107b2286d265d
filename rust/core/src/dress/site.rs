use glam::{DVec2, Vec2, Vec3};

use crate::cliff_grid::Underlay;
use crate::grid::Local;
use crate::map::Layout;
use crate::surface::{Terraces, Tile};

/// What a dressing is bent to.
#[derive(Clone, Copy)]
pub enum Ground<'a> {
    Level,
    Tile(&'a Tile),
    Terrain(&'a Underlay),
}

/// A square of the map, one cell wide, in which places run from 0 to 1.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    pub layout: &'a Layout,
    /// Its north-west corner, in cells.
    pub origin: DVec2,
    pub ground: Ground<'a>,
    /// The local position that points are given from.
    pub anchor: Vec3,
}

/// A plot with walls that take rock: a cliff tile, or the square round a vertex of a cliff grid.
pub struct Site<'a> {
    pub plot: Plot<'a>,
    pub terraces: Terraces,
}

impl Plot<'_> {
    /// The point `rise` levels over a place, bent to the sculpted ground.
    pub fn bend(&self, place: Vec2, rise: f32) -> Vec3 {
        let at = Local((self.origin + place.as_dvec2()) * f64::from(self.layout.cell_size()));
        let sculpted = match self.ground {
            Ground::Level => 0.0,
            Ground::Tile(tile) => tile.sculpted_height(place.clamp(Vec2::ZERO, Vec2::ONE).as_dvec2()) as f32,
            Ground::Terrain(underlay) => underlay.height(at),
        };
        (at.at_height(self.layout.ground_height(sculpted, rise).into()) - self.anchor.as_dvec3()).as_vec3()
    }

    /// How many levels the sculpted ground may crease by, between two places on a wall.
    pub fn crease(&self) -> f32 {
        let Ground::Tile(Tile { heights: [a, b, c, d], .. }) = self.ground else { return 0.0 };
        (a - b - c + d).abs() / 4.0 / self.layout.level_height()
    }

    /// Scales small rises, so that they keep their proportions where a level is higher than a cell is wide.
    pub fn squash(&self) -> f32 {
        (self.layout.cell_size() / self.layout.level_height()).min(1.0)
    }

    /// What [`super::Vertex::uv2`] may hold. The rock cannot see another node's paint, so none grows over it.
    pub fn shading(&self, wanted: Vec2) -> Vec2 {
        match self.ground {
            Ground::Terrain(_) => wanted.with_x(wanted.x.clamp(0.2, 1.02)),
            _ => wanted,
        }
    }
}
