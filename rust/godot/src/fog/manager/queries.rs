//! Queries in global coordinates, as of the last update.

use godot::prelude::*;
use highground_core::Result;
use highground_core::fog::{Grid, State, Team};
use highground_core::grid::{FogCell, Frame};

use super::FogOfWarManager;
use crate::convert::{self, packed, vector3};
use crate::report::attempt;

#[godot_api(secondary)]
impl FogOfWarManager {
    /// Returns the first manager in the world of `node`, or `null` if there is none or `node` is outside the tree.
    #[func]
    fn find(node: Option<Gd<Node3D>>) -> Option<Gd<Self>> {
        let node = attempt("FogOfWarManager.find", || crate::report::required("node", node))?;
        crate::fog::membership::in_world_of(&node).into_iter().next()
    }

    /// Returns what `team` knows of the fog cell under `at`, as one of the `STATE_` constants. Off the map it is hidden.
    #[func]
    fn get_state(&self, at: Vector3, #[opt(default = 0)] team: i64) -> i64 {
        self.state("FogOfWarManager.get_state", at, team) as i64
    }

    /// Returns `true` if `get_state` is `STATE_VISIBLE`.
    #[func]
    fn is_in_vision(&self, at: Vector3, #[opt(default = 0)] team: i64) -> bool {
        self.state("FogOfWarManager.is_in_vision", at, team) == State::Visible
    }

    /// Returns `true` if `get_state` is not `STATE_HIDDEN`.
    #[func]
    fn is_explored(&self, at: Vector3, #[opt(default = 0)] team: i64) -> bool {
        self.state("FogOfWarManager.is_explored", at, team) != State::Hidden
    }

    /// Returns `get_state` for each of `points`, many times faster than asking for them one by one.
    #[func]
    fn get_states(&self, points: PackedVector3Array, #[opt(default = 0)] team: i64) -> PackedByteArray {
        let mut states = PackedArray::new();
        self.ask("FogOfWarManager.get_states", |_, frame| {
            let (team, mut outcome) = (Team::new("team", team)?, Ok(()));
            // A bad point is hidden, and does not spoil the rest.
            states = packed(points.as_slice(), |&point| {
                let state = self.state_at(frame, "a point", point, team);
                state.map_err(|error| outcome = Err(error)).unwrap_or(State::Hidden) as u8
            });
            outcome
        });
        states
    }

    /// Returns the state of each fog cell in `rect`, as rows of Z.
    #[func]
    fn get_state_block(&mut self, rect: Rect2i, #[opt(default = 0)] team: i64) -> PackedByteArray {
        let states = attempt("FogOfWarManager.get_state_block", || {
            self.fit()?;
            Ok(self.fog.states(Team::new("team", team)?, convert::area(rect))?)
        });
        packed(&states.unwrap_or_default(), |&state| state as u8)
    }

    /// Returns the number of fog cells along X and Z.
    #[func]
    fn get_grid_size(&self) -> Vector2i {
        let size = self.ask("FogOfWarManager.get_grid_size", |grid, _| Ok(grid.size()));
        Vector2i::from_array(size.unwrap_or_default().to_array())
    }

    /// Returns the fog cell under `at`. It may be off the map.
    #[func]
    fn world_to_cell(&self, at: Vector3) -> Vector2i {
        let cell = self.ask("FogOfWarManager.world_to_cell", |grid, frame| {
            Ok(grid.nearest(frame.under(convert::place("at", at)?)))
        });
        cell.map_or(Vector2i::splat(-1), |cell| Vector2i::new(cell.x, cell.z))
    }

    /// Returns the global position of a fog cell's centre, at the height of the terrain's origin.
    #[func]
    fn cell_to_world(&self, cell: Vector2i) -> Vector3 {
        let at = self.ask("FogOfWarManager.cell_to_world", |grid, frame| {
            Ok(frame.to_global(grid.position(FogCell::new(cell.x, cell.y)).at_height(0.0)))
        });
        at.map_or(Vector3::splat(f32::NAN), vector3)
    }
}

impl FogOfWarManager {
    fn ask<T>(&self, method: &str, query: impl FnOnce(&Grid, &Frame) -> Result<T>) -> Option<T> {
        attempt(method, || {
            let (grid, frame) = self.current_grid()?;
            Ok(query(&grid, &frame)?)
        })
    }

    fn state(&self, method: &str, at: Vector3, team: i64) -> State {
        self.ask(method, |_, frame| self.state_at(frame, "at", at, Team::new("team", team)?))
            .unwrap_or(State::Hidden)
    }

    fn state_at(&self, frame: &Frame, name: &'static str, at: Vector3, team: Team) -> Result<State> {
        Ok(self.fog.state(team, self.fog.grid().nearest(frame.under(convert::place(name, at)?))))
    }
}
