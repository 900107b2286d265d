//! What a cell and its neighbours make of each other.

use godot::prelude::*;
use highground_core::cliff_grid;
use highground_core::error::within;
use highground_core::grid::Direction;

use super::CliffGrid;
use crate::convert::{self, dvec2};
use crate::report::attempt;

#[godot_api(secondary)]
impl CliffGrid {
    /// What `get_ramp_direction` returns for a cell that is no ramp.
    #[constant]
    const DIRECTION_NONE: i64 = -1;
    /// Towards -Z.
    #[constant]
    const DIRECTION_NORTH: i64 = Direction::North as i64;
    /// Towards +X.
    #[constant]
    const DIRECTION_EAST: i64 = Direction::East as i64;
    /// Towards +Z.
    #[constant]
    const DIRECTION_SOUTH: i64 = Direction::South as i64;
    /// Towards -X.
    #[constant]
    const DIRECTION_WEST: i64 = Direction::West as i64;
    /// A level cell whose four neighbours are on its level.
    #[constant]
    const SHAPE_FLAT: i64 = cliff_grid::Shape::Flat as i64;
    /// A level cell with a neighbour on another level.
    #[constant]
    const SHAPE_EDGE: i64 = cliff_grid::Shape::Edge as i64;
    /// A cell that climbs a level.
    #[constant]
    const SHAPE_RAMP: i64 = cliff_grid::Shape::Ramp as i64;

    /// Returns the cell beside `cell` in one of the `DIRECTION_` constants.
    #[func]
    fn get_neighbor(cell: Vector2i, direction: i64) -> Vector2i {
        let beside = side("CliffGrid.get_neighbor", direction).map(|side| convert::cell(cell).beside(side));
        beside.map_or(cell, |it| Vector2i::new(it.x, it.z))
    }

    /// Returns the direction opposite to `direction`.
    #[func]
    fn get_opposite(direction: i64) -> i64 {
        side("CliffGrid.get_opposite", direction).map_or(Self::DIRECTION_NONE, |side| side.opposite() as i64)
    }

    /// Returns the level of the cell beside `cell`. Past the grid's edge it is the cell's own.
    #[func]
    fn get_neighbor_level(&self, cell: Vector2i, direction: i64) -> i64 {
        let level = |side| cliff_grid::level_beside(&self.map.read(), convert::cell(cell), side);
        side("CliffGrid.get_neighbor_level", direction).map_or(0, level).into()
    }

    /// Returns `true` if a cell is flagged as a ramp and its neighbours let it be one.
    #[func]
    fn is_ramp(&self, cell: Vector2i) -> bool {
        self.get_ramp_direction(cell) != Self::DIRECTION_NONE
    }

    /// Returns the direction that a ramp climbs in, or `DIRECTION_NONE`. Where two would do, it is the first of north, east, south and west.
    #[func]
    fn get_ramp_direction(&self, cell: Vector2i) -> i64 {
        cliff_grid::uphill(&self.map.read(), convert::cell(cell))
            .map_or(Self::DIRECTION_NONE, |side| side as i64)
    }

    /// Returns one of the `SHAPE_` constants.
    #[func]
    fn get_shape(&self, cell: Vector2i) -> i64 {
        cliff_grid::shape(&self.map.read(), convert::cell(cell)) as i64
    }

    /// Returns `true` if the ground steps up or down along that side of a cell. It does beside a ramp too, but not at its ends.
    #[func]
    fn has_wall(&self, cell: Vector2i, direction: i64) -> bool {
        let has_wall = |side| cliff_grid::has_wall(&self.map.read(), convert::cell(cell), side);
        side("CliffGrid.has_wall", direction).is_some_and(has_wall)
    }

    /// Returns `true` if a cell is a ramp, or has a wall or a ramp on one of its sides. Over a terrain, those are the cells in which the map makes slopes.
    #[func]
    fn is_height_owned(&self, cell: Vector2i) -> bool {
        cliff_grid::is_height_owned(&self.map.read(), convert::cell(cell))
    }

    /// Returns the ground's height in levels at a place `within` a cell, which runs from 0 to 1 along X and Z. Only a ramp's varies.
    #[func]
    fn get_height_in_cell(&self, cell: Vector2i, within: Vector2) -> f64 {
        let height = attempt("CliffGrid.get_height_in_cell", || {
            share(within.x).and(share(within.y))?;
            Ok(cliff_grid::rise_at(&self.map.read(), convert::cell(cell), dvec2(within)))
        });
        height.unwrap_or(f64::NAN)
    }
}

fn share(value: f32) -> highground_core::Result<f32> {
    within("a part of within", value, 0.0..=1.0)
}

fn side(method: &str, direction: i64) -> Option<Direction> {
    attempt(method, || Ok(convert::choice("direction", direction, &Direction::ALL)?))
}
