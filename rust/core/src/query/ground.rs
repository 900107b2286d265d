//! The ground under a point. There is none off the map or in a hole.

use glam::{DVec2, DVec3};

use super::HoleRule;
use super::plain::plain_height;
use crate::cliff_grid;
use crate::grid::{Area, Cell, EDGE_TOLERANCE, Local};
use crate::map::{FACE, Features, Layout, Map, RAMP, Tiers};
use crate::surface::{Tile, corner_normals, normal_between};

/// A place on the ground.
pub(crate) struct Spot {
    pub cell: Cell,
    pub tile: Tile,
    /// From 0 to 1 across the cell.
    pub within: DVec2,
}

impl Spot {
    /// The ground at `at`, in cells. The map's edge and a hole's rim are still ground.
    pub fn find(map: &Map, at: DVec2, holes: HoleRule) -> Option<Self> {
        let cells = map.layout().cells();
        if !(at.cmpge(DVec2::splat(-EDGE_TOLERANCE)) & at.cmple(cells.end.as_dvec2() + EDGE_TOLERANCE)).all()
        {
            return None;
        }
        let cell_at = |at: DVec2| cells.clamp(Cell::new(at.x as i32, at.y as i32));
        let on = |cell: Cell| {
            let (tile, is_hole) = Tile::read(map, cell);
            let within = (at - cell.as_dvec2()).clamp(DVec2::ZERO, DVec2::ONE);
            (!is_hole || holes == HoleRule::Solid).then_some(Self { cell, tile, within })
        };
        let touched =
            || Area::new(cell_at(at - EDGE_TOLERANCE), cell_at(at + EDGE_TOLERANCE).offset(1, 1)).iter();
        if map.layout().is_cliff_grid() {
            // Its walls are on the edges, and exactly on one the upper side counts.
            let height = |spot: &Self| spot.height(map.layout());
            return touched().filter_map(on).max_by(|a, b| height(a).total_cmp(&height(b)));
        }
        on(cell_at(at)).or_else(|| touched().find_map(on))
    }

    /// Its cliff level, with any that a cliff grid has laid over it.
    pub fn level(&self, map: &Map) -> i16 {
        match map.layout().is_cliff_grid() {
            true => cliff_grid::level(map, self.cell),
            false => self.tile.cliff_level(self.within).saturating_add(map.get::<Tiers>(self.cell)),
        }
    }

    /// Whether its cell holds a wall, or part of the slope that a cliff grid has made of one.
    pub fn is_cliff(&self, map: &Map) -> bool {
        self.tile.is_cliff() || map.get::<Features>(self.cell) == FACE
    }

    /// Whether its cell is a ramp's slope or foot.
    pub fn is_ramp(&self, map: &Map) -> bool {
        let Tile { rises, .. } = self.tile;
        !self.is_cliff(map) && (rises != [rises[0]; 4] || map.get::<Features>(self.cell) == RAMP)
    }

    pub fn under(map: &Map, at: Local) -> Option<Self> {
        Self::find(map, map.layout().in_cells(at), HoleRule::Open)
    }

    pub fn height(&self, layout: &Layout) -> f64 {
        self.tile.height(layout, self.within)
    }

    pub fn face_normal(&self, layout: &Layout) -> DVec3 {
        Local(-self.tile.slope(layout, self.within)).at_height(layout.cell_size().into()).normalize()
    }
}

pub fn height(map: &Map, at: Local) -> Option<f64> {
    plain_height(map, map.layout().in_cells(at)).or_else(|| Some(Spot::under(map, at)?.height(map.layout())))
}

/// The height that the ground would have if it had no holes.
pub fn height_over_holes(map: &Map, at: Local) -> Option<f64> {
    Spot::find(map, map.layout().in_cells(at), HoleRule::Solid).map(|spot| spot.height(map.layout()))
}

pub fn face_normal(map: &Map, at: Local) -> Option<DVec3> {
    Spot::under(map, at).map(|spot| spot.face_normal(map.layout()))
}

/// The normal that the ground is lit with.
pub fn smooth_normal(map: &Map, at: Local) -> Option<DVec3> {
    let spot = Spot::under(map, at)?;
    if map.layout().is_cliff_grid() {
        return Some(spot.face_normal(map.layout()));
    }
    Some(normal_between(corner_normals(map, spot.cell), spot.within.as_vec2()).as_dvec3())
}

/// The cliff level, which a hole has too.
pub fn level(map: &Map, at: Local) -> Option<i16> {
    Spot::find(map, map.layout().in_cells(at), HoleRule::Solid).map(|spot| spot.level(map))
}

/// The sample nearest to a place on the map.
pub fn sample(map: &Map, at: Local) -> Option<crate::grid::Sample> {
    Spot::find(map, map.layout().in_cells(at), HoleRule::Solid).map(|_| map.layout().nearest(at))
}

/// The cell under a place on the map.
pub fn cell(map: &Map, at: Local) -> Option<Cell> {
    Spot::find(map, map.layout().in_cells(at), HoleRule::Solid).map(|spot| spot.cell)
}
