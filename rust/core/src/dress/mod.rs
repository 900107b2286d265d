//! What covers the plain walls. It is drawn, but never queried.

mod backing;
mod cells;
mod face;
mod geometry;
mod kit;
mod pattern;
mod rock;
mod site;
mod tiles;
mod wall_piece;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use geometry::{Geometry, Vertex};
use glam::Vec3;
pub use kit::{Kit, Piece, Shape, Solid};
pub use pattern::{Pattern, Set};
pub use rock::Rock;
pub use wall_piece::WallPiece;

use crate::cliff_grid::Underlay;
use crate::detail;
use crate::grid::{Area, Cell, Cells, Chunk, Direction};
use crate::map::{Changes, Layout, Levels, Map};
use crate::stream::{OffAreas, Viewer};

/// Cells along the side of a chunk.
pub const CHUNK_SIDE: i32 = crate::surface::Chunking::DRESSING.side();
const MOST_CHUNKS: usize = 512;

/// How one cliff look is dressed.
#[derive(Clone, Debug)]
pub struct Style {
    /// For the walls that have no piece. Without it they are left plain.
    pub rock: Option<Rock>,
    pub kit: Kit,
    /// Whether a script may give pieces.
    pub is_scripted: bool,
    /// Whether the dressing's own triangles collide.
    pub collides: bool,
    /// Whether the rim is drawn with another material than the face.
    pub has_own_rim: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            rock: Some(Rock::default()),
            kit: Kit::default(),
            is_scripted: false,
            collides: false,
            has_own_rim: false,
        }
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

/// A place that a script may give a piece for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Tile {
        pattern: Pattern,
        cell: Cell,
    },
    /// In a cliff grid: the storey over `level`, of the wall that falls away from `cell`.
    Wall {
        piece: WallPiece,
        cell: Cell,
        facing: Direction,
        level: i16,
    },
}

type Script<'a> = &'a mut dyn FnMut(usize, Slot) -> Option<Arc<Piece>>;

#[derive(Clone, Copy)]
struct Finishes {
    wall: Finish,
    rim: Finish,
}

impl Style {
    pub fn may_collide(&self) -> bool {
        self.collides || self.has_pieces()
    }

    fn has_pieces(&self) -> bool {
        self.is_scripted || !self.kit.is_empty()
    }

    fn finishes(&self, index: usize) -> Finishes {
        let wall = Finish::Wall(index);
        Finishes { wall, rim: if self.has_own_rim { Finish::Rim(index) } else { wall } }
    }
}

impl Dressing {
    /// `styles` must not be empty; looks past its end take the first. `script` is asked for the pieces of
    /// scripted styles, by their index. A cliff grid with an `underlay` is bent to it, and gains plain walls and caps.
    pub fn build_over(
        underlay: Option<&Underlay>,
        map: &Map,
        cells: Area<Cells>,
        styles: &[Style],
        mut script: impl FnMut(usize, Slot) -> Option<Arc<Piece>>,
    ) -> Self {
        Self::build_from(Vec3::ZERO, underlay, map, cells, styles, &mut script)
    }

    /// As [`Self::build_over`], but only where the map is on, and from the cells' [`detail::anchor`].
    pub fn build_shown(
        underlay: Option<&Underlay>,
        map: &Map,
        off: &OffAreas,
        cells: Area<Cells>,
        styles: &[Style],
        mut script: impl FnMut(usize, Slot) -> Option<Arc<Piece>>,
    ) -> Self {
        let (anchor, has_cliffs) = (detail::anchor(map.layout(), cells.start), Self::may_be_in(map, cells));
        // With the cells round them, so that rock is closed where it meets an area that is off.
        let map = has_cliffs.then(|| off.punched(map, cells.grown(1))).flatten();
        map.map_or_else(Self::default, |map| {
            Self::build_from(anchor, underlay, &map, cells, styles, &mut script)
        })
    }

    /// It loads no page.
    pub fn may_be_in(map: &Map, cells: Area<Cells>) -> bool {
        map.may_hold::<Levels>(cells.corners().grown(1))
    }

    /// The chunks in which a cliff's own shape shows against the plain wall, the largest-looking first.
    pub fn wanted(map: &Map, viewers: &[Viewer], pixel_error: f64) -> Vec<Chunk> {
        let metres = f64::from(map.layout().cell_size().max(map.layout().level_height()));
        let squares =
            detail::rank(map, viewers, CHUNK_SIDE, 0, pixel_error, |_| metres).map(|(square, _)| square);
        squares.filter(|square| square.side == CHUNK_SIDE).take(MOST_CHUNKS).map(|square| square.at).collect()
    }

    fn build_from(
        anchor: Vec3,
        underlay: Option<&Underlay>,
        map: &Map,
        cells: Area<Cells>,
        styles: &[Style],
        script: Script,
    ) -> Self {
        let mut dressing = Self::default();
        if !Self::may_be_in(map, cells) {
            return dressing;
        }
        match map.layout().is_cliff_grid() {
            true => cells::dress(map, underlay, cells, styles, script, &mut dressing),
            false => tiles::dress(map, cells, anchor, styles, script, &mut dressing),
        }
        dressing.surfaces.retain(|_, geometry| !geometry.indices.is_empty());
        dressing.gather_triangles();
        dressing
    }

    /// What `changes` to a grid change of its dressing over `underlay`, where caps reach far from their walls.
    pub fn changes_over(underlay: &Underlay, grid: &Map, changes: &Changes) -> Changes {
        let reach = backing::reach(grid, underlay) as i32;
        Changes { cells: changes.cells.iter().map(|area| area.grown(reach)).collect(), ..Changes::default() }
    }

    fn surface(&mut self, finish: Finish) -> &mut Geometry {
        self.surfaces.entry(finish).or_default()
    }

    /// Adds what `dress` makes, and if it `collides`, its triangles as solids too.
    fn add(&mut self, collides: bool, dress: impl FnOnce(&mut Self)) {
        if !collides {
            return dress(self);
        }
        let mut own = Self::default();
        dress(&mut own);
        for (finish, geometry) in own.surfaces {
            self.solids.push(Solid::Triangles(geometry.faces().collect()));
            self.surface(finish).append(&geometry);
        }
        self.solids.append(&mut own.solids);
    }

    /// One shape for all triangles is much cheaper than one for each piece.
    fn gather_triangles(&mut self) {
        let meshes = self.solids.extract_if(.., |solid| matches!(solid, Solid::Triangles(_)));
        let faces: Vec<_> = meshes.flat_map(|solid| solid.points().to_vec()).collect();
        self.solids.extend((!faces.is_empty()).then_some(Solid::Triangles(faces)));
    }
}

/// How many metres the dressing sinks as it fades, which hides any piece of a kit.
pub fn hiding_depth(layout: &Layout) -> f32 {
    2.5 * layout.level_height()
}

fn style_of(look: u8, styles: &[Style]) -> usize {
    if usize::from(look) < styles.len() { look.into() } else { 0 }
}
