//! The shape of the ground over one cell.

use glam::{DVec2, Vec2};

use crate::grid::{Area, Cell, EDGE_TOLERANCE};
use crate::map::{Heights, Holes, Levels, Map, PAGE_SIDE};

/// Where each corner is in the cell: north-west, north-east, south-west, south-east.
const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
/// The cell's edges, clockwise from above.
const EDGES: [(usize, usize); 4] = [(0, 1), (1, 3), (3, 2), (2, 0)];
/// The ends of the diagonal, midway between which the centre lies.
const CENTRE: [usize; 2] = [1, 2];

/// A cell's corners, in the order of [`Cell::corners`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub heights: [f32; 4],
    pub levels: [i16; 4],
}

/// A vertex of a cliff tile: midway between two corners, or on one named twice, at some level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub between: [usize; 2],
    pub level: i16,
}

/// A clockwise triangle of a cliff tile.
pub(super) struct Face {
    pub points: [Point; 3],
    /// Which way it faces, if it is part of a wall.
    pub wall: Option<Vec2>,
}

impl Point {
    pub fn offset(self) -> Vec2 {
        CORNERS[self.between[0]].midpoint(CORNERS[self.between[1]])
    }
}

impl Tile {
    /// The tile over `cell`, which must be on the map, and whether it is a hole.
    pub fn read(map: &Map, cell: Cell) -> (Self, bool) {
        let index = cell.block(PAGE_SIDE);
        let page_area = Area::of_block(index, PAGE_SIDE);
        if !page_area.contains(cell.offset(1, 1)) {
            let corners = cell.corners();
            let tile = Self {
                heights: corners.map(|corner| map.get::<Heights>(corner)),
                levels: corners.map(|corner| map.get::<Levels>(corner)),
            };
            return (tile, map.get::<Holes>(cell) != 0);
        }
        // Most cells have all their corners in one page, which then needs finding only once.
        let Some(page) = map.page(index) else { return (Self { heights: [0.0; 4], levels: [0; 4] }, false) };
        let at = page_area.position_of(cell);
        let corners = [at, at + 1, at + PAGE_SIDE as usize, at + PAGE_SIDE as usize + 1];
        let tile = Self {
            heights: page.values::<Heights>().map_or([0.0; 4], |heights| corners.map(|at| heights[at])),
            levels: page.values::<Levels>().map_or([0; 4], |levels| corners.map(|at| levels[at])),
        };
        (tile, page.values::<Holes>().is_some_and(|holes| holes[at] != 0))
    }

    pub fn is_cliff(&self) -> bool {
        self.levels != [self.levels[0]; 4]
    }

    /// The level at `within`, which runs from 0 to 1 across the cell. On a wall it is the upper side's.
    pub fn level(&self, within: DVec2) -> i16 {
        if !self.is_cliff() {
            return self.levels[0];
        }
        let reaches =
            |corner: usize| (CORNERS[corner].as_dvec2() - within).abs().max_element() <= 0.5 + EDGE_TOLERANCE;
        (0..4)
            .filter(|&corner| reaches(corner))
            .fold(i16::MIN, |level, corner| level.max(self.levels[corner]))
    }

    /// How much each corner counts at `within`.
    pub fn corner_weights(within: DVec2) -> [f64; 4] {
        let DVec2 { x, y } = within;
        if x + y <= 1.0 { [1.0 - x - y, x, y, 0.0] } else { [0.0, 1.0 - y, 1.0 - x, x + y - 1.0] }
    }

    pub fn sculpted_height(&self, within: DVec2) -> f64 {
        Self::corner_weights(within)
            .into_iter()
            .zip(self.heights)
            .map(|(weight, height)| weight * f64::from(height))
            .sum()
    }

    /// The metres that the triangle at `within` climbs across the cell, along X and along Z.
    pub fn slope(&self, within: DVec2) -> DVec2 {
        let [north_west, north_east, south_west, south_east] = self.heights.map(f64::from);
        if within.x + within.y <= 1.0 {
            DVec2::new(north_east - north_west, south_west - north_west)
        } else {
            DVec2::new(south_east - south_west, south_east - north_east)
        }
    }

    /// The triangles of a cliff tile, as a fan round its centre. No vertex lies part way along another
    /// triangle's edge, here or in a neighbour, because that would show as pinholes.
    pub(super) fn cliff_faces(&self, mut emit: impl FnMut(Face)) {
        for (a, b) in EDGES {
            let (level_a, level_b) = (self.levels[a], self.levels[b]);
            let corner = |corner: usize| Point { between: [corner; 2], level: self.levels[corner] };
            let middle = |level| Point { between: [a, b], level };
            let centre = |level| Point { between: CENTRE, level };
            if level_a == level_b {
                emit(Face { points: [corner(a), corner(b), centre(level_a)], wall: None });
                continue;
            }
            emit(Face { points: [corner(a), middle(level_a), centre(level_a)], wall: None });
            emit(Face { points: [middle(level_b), corner(b), centre(level_b)], wall: None });

            let wall =
                Some(if level_a > level_b { CORNERS[b] - CORNERS[a] } else { CORNERS[a] - CORNERS[b] });
            emit(Face { points: [middle(level_a), middle(level_b), centre(level_b)], wall });
            let mut from = level_b;
            while from != level_a {
                let to = self.next_level(from, level_a);
                emit(Face { points: [middle(level_a), centre(from), centre(to)], wall });
                from = to;
            }
        }
    }

    /// The first of the corners' levels on the way from `from` to `goal`.
    fn next_level(&self, from: i16, goal: i16) -> i16 {
        let on_the_way = self.levels.into_iter().filter(|&level| level.cmp(&from) == goal.cmp(&from));
        on_the_way.min_by_key(|level| level.abs_diff(from)).unwrap_or(goal)
    }
}
