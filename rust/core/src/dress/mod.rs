//! What covers the plain walls. It is drawn, but never queried.

mod face;
mod geometry;
mod kit;
mod pattern;
mod rock;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use geometry::{Geometry, Vertex};
use glam::{Vec2, Vec3};
pub use kit::{Kit, Piece, Solid};
pub use pattern::{Pattern, Set};
pub use rock::Rock;

use crate::grid::{Area, Cell, Cells, Local, clockwise};
use crate::map::{Heights, Holes, Layout, Levels, Map};
use crate::surface::{self, Steps, Terraces, Tile};

/// How one cliff look is dressed.
#[derive(Clone, Debug)]
pub struct Style {
    /// For the tiles that have no piece. Without it they are left plain.
    pub rock: Option<Rock>,
    pub kit: Kit,
    /// Whether a script may give pieces.
    pub is_scripted: bool,
    /// Whether the dressing's own triangles collide.
    pub collides: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { rock: Some(Rock::default()), kit: Kit::default(), is_scripted: false, collides: false }
    }
}

/// What a part of the dressing is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    /// The rock faces of a style.
    Wall(usize),
    /// The rim over them, if it has a material of its own.
    Rim(usize),
    /// A material that a piece came with, by the caller's name for it.
    Own(i64),
}

/// The dressing of the cliffs in some cells, in the map's local metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dressing {
    pub surfaces: BTreeMap<Finish, Geometry>,
    pub solids: Vec<Solid>,
}

/// A cliff tile that is to be dressed.
pub struct Site<'a> {
    map: &'a Map,
    pub cell: Cell,
    tile: Tile,
    terraces: Terraces,
    /// The index of its style.
    pub style: usize,
    /// `None` beside a ramp, or past two levels.
    pub pattern: Option<Pattern>,
}

impl Dressing {
    /// `styles` must not be empty; looks past its end take the first. `script` is asked for the pieces of
    /// scripted styles.
    pub fn build(
        map: &Map,
        cells: Area<Cells>,
        styles: &[Style],
        mut script: impl FnMut(&Site, Pattern) -> Option<Arc<Piece>>,
    ) -> Self {
        let mut dressing = Self::default();
        if map.layout().is_cliff_grid() || !map.may_hold::<Levels>(cells.corners().grown(1)) {
            return dressing;
        }
        let steps = Steps::read(map, cells.corners().grown(1));
        let site_at = |cell| Site::find(map, &steps, cell, styles.len());
        let mut faces = Vec::new();
        for site in cells.iter().filter_map(site_at) {
            let style = &styles[site.style];
            let piece = site.pattern.and_then(|pattern| {
                let scripted = style.is_scripted.then(|| script(&site, pattern)).flatten();
                scripted.map(|piece| (piece, 0)).or_else(|| style.kit.choose(pattern, site.cell))
            });
            let mut own = Self::default();
            let into = if style.collides { &mut own } else { &mut dressing };
            match (piece, style.rock) {
                (Some((piece, turns)), _) => piece.place(&site, turns, into),
                (None, None) => {}
                (None, Some(rock)) => {
                    let is_alone = style.is_scripted || !style.kit.is_empty();
                    let beyond = |edge: usize| site_at(site.cell.sides()[edge]);
                    rock.dress(
                        &site,
                        |edge| is_alone || beyond(edge).is_none_or(|it| it.style != site.style),
                        into,
                    );
                }
            }
            for (finish, geometry) in own.surfaces {
                faces.extend(geometry.faces());
                dressing.surfaces.entry(finish).or_default().append(&geometry);
            }
            dressing.solids.append(&mut own.solids);
        }
        dressing.surfaces.retain(|_, geometry| !geometry.indices.is_empty());
        dressing.gather_triangles(faces);
        dressing
    }

    /// One shape for all triangles is much cheaper than one for each piece.
    fn gather_triangles(&mut self, mut faces: Vec<Vec3>) {
        let meshes = self.solids.extract_if(.., |solid| matches!(solid, Solid::Triangles(_)));
        faces.extend(meshes.flat_map(|solid| solid.points().to_vec()));
        self.solids.extend((!faces.is_empty()).then_some(Solid::Triangles(faces)));
    }
}

impl<'a> Site<'a> {
    fn find(map: &'a Map, steps: &Steps, cell: Cell, style_count: usize) -> Option<Self> {
        let rises =
            map.layout().cells().contains(cell).then(|| cell.corners().map(|corner| steps.rise(corner)))?;
        if rises == [rises[0]; 4] || map.get::<Holes>(cell) != 0 {
            return None;
        }
        let tile = Tile::among(map, steps, cell, cell.corners().map(|corner| map.get::<Heights>(corner)));
        let terraces = tile.terraces?;
        let style = Some(usize::from(surface::look(map, cell, rises))).filter(|&look| look < style_count);
        let pattern =
            terraces.is_whole().then(|| Pattern::of(clockwise(rises).map(|rise| rise as i16))).flatten();
        Some(Self { map, cell, tile, terraces, style: style.unwrap_or(0), pattern })
    }

    fn layout(&self) -> &Layout {
        self.map.layout()
    }

    /// The point `rise` levels over a place in the tile, bent to the sculpted ground.
    fn bend(&self, place: Vec2, rise: f32) -> Vec3 {
        let sculpted = self.tile.sculpted_height(place.clamp(Vec2::ZERO, Vec2::ONE).as_dvec2());
        let at = Local((self.cell.as_dvec2() + place.as_dvec2()) * f64::from(self.layout().cell_size()));
        at.at_height(self.layout().ground_height(sculpted as f32, rise).into()).as_vec3()
    }
}
