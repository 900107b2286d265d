//! Modelled cliff pieces, turned to fit and bent to the ground.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec2Swizzles, Vec3};

use super::{Dressing, Finish, Geometry, Pattern, Vertex, WallPiece};
use crate::grid::{Cell, Direction};
use crate::map::Layout;
use crate::noise::random;

/// What a piece is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Tile(Pattern),
    Wall(WallPiece),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Solid {
    /// Three positions for each.
    Triangles(Vec<Vec3>),
    /// The convex hull of points.
    Hull(Vec<Vec3>),
}

/// The dressing of one tile, round its centre and up from its lowest level, or of one storey of a cell's wall, up
/// from the middle of its foot and facing +Z.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// What is scaled to a cell along X and Z, and to a level along Y.
    pub size: Vec3,
    /// Each with the caller's name for its material, or `None` for the style's.
    pub parts: Vec<(Option<i64>, Geometry)>,
    pub solids: Vec<Solid>,
}

#[derive(Clone, Debug, Default)]
pub struct Kit {
    /// For each pattern, the pieces that fit it and the quarter turns that they need.
    tiles: BTreeMap<Pattern, Vec<(Arc<Piece>, usize)>>,
    /// In the order of [`WallPiece::ALL`].
    walls: [Vec<Arc<Piece>>; 3],
}

impl Shape {
    pub fn in_name(name: &str) -> Option<Self> {
        WallPiece::in_name(name).map(Self::Wall).or_else(|| Pattern::in_name(name).map(Self::Tile))
    }
}

impl Kit {
    pub fn add(&mut self, shape: Shape, piece: Piece) {
        let piece = Arc::new(piece);
        match shape {
            Shape::Wall(wall) => self.walls[wall as usize].push(piece),
            Shape::Tile(pattern) => (0..4).for_each(|turns| {
                self.tiles.entry(pattern.turned(turns)).or_default().push((piece.clone(), turns))
            }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty() && self.walls.iter().all(Vec::is_empty)
    }

    /// One rotation of each shape of tile that has no piece.
    pub fn missing(&self) -> impl Iterator<Item = Pattern> {
        let stands_for_its_turns = |pattern: &Pattern| (1..4).all(|turns| pattern.turned(turns) <= *pattern);
        Pattern::all().filter(stands_for_its_turns).filter(|pattern| !self.tiles.contains_key(pattern))
    }

    pub fn missing_for_walls(&self) -> impl Iterator<Item = WallPiece> {
        WallPiece::ALL.into_iter().filter(|&piece| self.walls[piece as usize].is_empty())
    }

    pub(super) fn choose(&self, pattern: Pattern, cell: Cell) -> Option<(Arc<Piece>, usize)> {
        variation(self.tiles.get(&pattern)?, [cell.x.into(), cell.z.into()])
    }

    pub(super) fn choose_for_wall(
        &self,
        piece: WallPiece,
        cell: Cell,
        facing: Direction,
        level: i16,
    ) -> Option<Arc<Piece>> {
        variation(&self.walls[piece as usize], [cell.x.into(), cell.z.into(), facing as i64, level.into()])
    }
}

/// It depends on the place alone, so it stays through edits.
fn variation<T: Clone, const N: usize>(pieces: &[T], place: [i64; N]) -> Option<T> {
    pieces.get((random(place, 1) * pieces.len() as f64) as usize).cloned()
}

/// After quarter turns clockwise, seen from above.
pub(super) fn turned(vector: Vec3, turns: usize) -> Vec3 {
    (0..turns).fold(vector, |it, _| Vec3::new(-it.z, it.y, it.x))
}

impl Solid {
    pub fn points(&self) -> &[Vec3] {
        let (Self::Triangles(points) | Self::Hull(points)) = self;
        points
    }

    pub fn moved(&self, by: impl Fn(Vec3) -> Vec3) -> Self {
        let points = self.points().iter().copied().map(by).collect();
        if matches!(self, Self::Hull(_)) { Self::Hull(points) } else { Self::Triangles(points) }
    }
}

impl Piece {
    /// `fit` takes a point of the unturned piece, in cells and levels, to the map.
    pub(super) fn place(
        &self,
        layout: &Layout,
        style: usize,
        turns: usize,
        fit: impl Fn(Vec3) -> Vec3,
        dressing: &mut Dressing,
    ) {
        let bend = |point: Vec3| fit(point / self.size);
        let stretch = Vec2::new(layout.cell_size(), layout.level_height()).xyx() / self.size;

        for (material, part) in &self.parts {
            let finish = material.map_or(Finish::Wall(style), Finish::Own);
            dressing.surface(finish).append_with(part, |vertex| Vertex {
                position: bend(vertex.position),
                normal: turned(vertex.normal / stretch, turns).normalize_or(Vec3::Y),
                tangent: turned(vertex.tangent.truncate() * stretch, turns)
                    .normalize_or(Vec3::X)
                    .extend(vertex.tangent.w),
                // Half way up and half way out, the built-in rock is plain.
                uv2: if material.is_some() { vertex.uv2 } else { Vec2::splat(0.5) },
                ..vertex
            });
        }
        dressing.solids.extend(self.solids.iter().map(|solid| solid.moved(bend)));
    }
}
