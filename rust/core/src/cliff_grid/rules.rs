//! What levels and ramp flags make of a cell. Each function takes any cell, on the grid or not.

use glam::{DVec2, Vec2};

use crate::grid::{Cell, Direction};
use crate::map::{Levels, Map, Ramps};
use crate::surface::{Post, Wall};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Flat,
    /// Level, with a neighbour on another level.
    Edge,
    Ramp,
}

/// Off the grid it is 0.
pub fn level(grid: &Map, cell: Cell) -> i16 {
    if grid.layout().cells().contains(cell) { grid.get::<Levels>(cell.cast()) } else { 0 }
}

/// Off the grid it is the cell's own, so that the grid's edge grows no wall.
pub fn level_beside(grid: &Map, cell: Cell, side: Direction) -> i16 {
    level(grid, if grid.layout().cells().contains(cell.beside(side)) { cell.beside(side) } else { cell })
}

pub fn is_flagged(grid: &Map, cell: Cell) -> bool {
    grid.layout().cells().contains(cell) && grid.get::<Ramps>(cell.cast()) != 0
}

/// The side that a flagged cell climbs towards.
pub fn uphill(grid: &Map, cell: Cell) -> Option<Direction> {
    is_flagged(grid, cell).then(|| climb(grid, cell))?
}

/// The side that a ramp here would climb towards.
pub fn climb(grid: &Map, cell: Cell) -> Option<Direction> {
    ways_up(grid, cell).next()
}

/// The sides that are one level up and have the cell's own level opposite.
pub fn ways_up(grid: &Map, cell: Cell) -> impl Iterator<Item = Direction> {
    let climbs = move |side: &Direction| {
        let [own, ahead, behind] =
            [level(grid, cell), level_beside(grid, cell, *side), level_beside(grid, cell, side.opposite())];
        ahead - 1 == own && behind == own
    };
    Direction::ALL.into_iter().filter(climbs)
}

pub fn shape(grid: &Map, cell: Cell) -> Shape {
    let is_step = |side: Direction| level_beside(grid, cell, side) != level(grid, cell);
    match uphill(grid, cell) {
        Some(_) => Shape::Ramp,
        None if grid.layout().cells().contains(cell) && Direction::ALL.into_iter().any(is_step) => {
            Shape::Edge
        }
        None => Shape::Flat,
    }
}

/// The levels of the ground at a cell's corners, in the order of [`Cell::corners`].
pub fn rises(grid: &Map, cell: Cell) -> [f32; 4] {
    let mut rises = [f32::from(level(grid, cell)); 4];
    uphill(grid, cell).into_iter().flat_map(Direction::corners).for_each(|corner| rises[corner] += 1.0);
    rises
}

/// The level of the ground at `within`, which runs from 0 to 1 across the cell.
pub fn rise_at(grid: &Map, cell: Cell, within: DVec2) -> f64 {
    plane(rises(grid, cell), within)
}

pub(super) fn plane(rises: [f32; 4], within: DVec2) -> f64 {
    let [north_west, north_east, south_west, _] = rises.map(f64::from);
    north_west + within.dot(DVec2::new(north_east, south_west) - north_west)
}

/// Whether the ground steps up or down anywhere along a side, as it does beside a ramp too.
pub fn has_wall(grid: &Map, cell: Cell, side: Direction) -> bool {
    edge(grid, cell, rises(grid, cell), side).is_some_and(|[own, other]| own != other)
}

/// Whether the cell is a ramp, or has a wall or a ramp on a side: whether the grid shapes its ground.
pub fn is_height_owned(grid: &Map, cell: Cell) -> bool {
    let is_shaped = |side: Direction| has_wall(grid, cell, side) || uphill(grid, cell.beside(side)).is_some();
    uphill(grid, cell).is_some()
        || grid.layout().cells().contains(cell) && Direction::ALL.into_iter().any(is_shaped)
}

/// The walls that fall away from a cell. Their places run from 0 to 1 across it.
pub fn walls(grid: &Map, cell: Cell) -> impl Iterator<Item = (Direction, Wall)> {
    let own = rises(grid, cell);
    Direction::ALL.into_iter().filter_map(move |side| {
        let [tops, feet] = edge(grid, cell, own, side)?;
        let places = side.corners().map(|corner| Vec2::new((corner % 2) as f32, (corner / 2) as f32));
        let post = |end: usize| match tops[end] >= feet[end] {
            true => Post { place: places[end], foot: feet[end], top: tops[end], edge: None },
            // Two ramps that climb different ways cross in the middle of their edge.
            false => {
                let crossing = tops[0].midpoint(tops[1]);
                Post { place: places[0].midpoint(places[1]), foot: crossing, top: crossing, edge: None }
            }
        };
        let stands = tops[0] > feet[0] || tops[1] > feet[1];
        stands.then(|| (side, Wall::new([post(0), post(1)], side.step().as_vec2())))
    })
}

/// The cell's and its neighbour's rises at both ends of the edge between them, if both are on the grid.
fn edge(grid: &Map, cell: Cell, own: [f32; 4], side: Direction) -> Option<[[f32; 2]; 2]> {
    let cells = grid.layout().cells();
    (cells.contains(cell) && cells.contains(cell.beside(side))).then(|| {
        let (other, [first, second]) = (rises(grid, cell.beside(side)), side.opposite().corners());
        [side.corners().map(|corner| own[corner]), [other[second], other[first]]]
    })
}
