//! Modelled cliff pieces, turned to fit and bent to the ground.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::{Dressing, Finish, Geometry, Pattern, Site, Vertex};
use crate::grid::Cell;
use crate::noise::random;

#[derive(Clone, Debug, PartialEq)]
pub enum Solid {
    /// Three positions for each.
    Triangles(Vec<Vec3>),
    /// The convex hull of points.
    Hull(Vec<Vec3>),
}

/// The dressing of one tile, round its centre and up from its lowest level.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// The width of a tile and the height of a level, as it was modelled.
    pub size: Vec2,
    /// Each with the caller's name for its material, or `None` for the style's.
    pub parts: Vec<(Option<i64>, Geometry)>,
    pub solids: Vec<Solid>,
}

/// For each pattern, the pieces that fit it and the quarter turns that they need.
#[derive(Clone, Debug, Default)]
pub struct Kit(BTreeMap<Pattern, Vec<(Arc<Piece>, usize)>>);

impl Kit {
    pub fn add(&mut self, pattern: Pattern, piece: Piece) {
        let piece = Arc::new(piece);
        for turns in 0..4 {
            self.0.entry(pattern.turned(turns)).or_default().push((piece.clone(), turns));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One rotation of each shape that has no piece.
    pub fn missing(&self) -> impl Iterator<Item = Pattern> {
        let stands_for_its_turns = |pattern: &Pattern| (1..4).all(|turns| pattern.turned(turns) <= *pattern);
        Pattern::all().filter(stands_for_its_turns).filter(|pattern| !self.0.contains_key(pattern))
    }

    /// The variation depends on the cell alone, so it stays through edits.
    pub(super) fn choose(&self, pattern: Pattern, cell: Cell) -> Option<(Arc<Piece>, usize)> {
        let pieces = self.0.get(&pattern)?;
        Some(pieces[(random([cell.x.into(), cell.z.into()], 1) * pieces.len() as f64) as usize].clone())
    }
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
    pub(super) fn place(&self, site: &Site, turns: usize, dressing: &mut Dressing) {
        let turn = |vector: Vec3| (0..turns).fold(vector, |it, _| Vec3::new(-it.z, it.y, it.x));
        let lowest = site.tile.rises.into_iter().fold(f32::MAX, f32::min);
        let bend =
            |point: Vec3| site.bend(turn(point).xz() / self.size.x + 0.5, lowest + point.y / self.size.y);
        let stretch = (Vec2::new(site.layout().cell_size(), site.layout().level_height()) / self.size).xyx();

        for (material, part) in &self.parts {
            let finish = material.map_or(Finish::Wall(site.style), Finish::Own);
            dressing.surfaces.entry(finish).or_default().append_with(part, |vertex| Vertex {
                position: bend(vertex.position),
                normal: (turn(vertex.normal) / stretch).normalize_or(Vec3::Y),
                tangent: (turn(vertex.tangent.truncate()) * stretch)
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
