//! Blocked cells, footprints and placement.

use godot::prelude::*;
use highground_core::building::{self, Placement};
use highground_core::edit;
use highground_core::grid::{Area, Local, Space};
use highground_core::map::Map;

use crate::building::{DEFAULT_MAX_SLOPE, Site, footprint};
use crate::cliff_map::CliffMap;
use crate::convert;
use crate::ground_node::GroundNode;
use crate::region::TerrainRegion;
use crate::report::{Outcome, attempt};
use crate::terrain::{Target, TileTerrain};

/// Declares the methods on a `GroundNode`.
macro_rules! building_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// A building may stand there. Where several of the other `PLACEMENT_` constants hold, `check_placement` gives the lowest.
            #[constant]
            const PLACEMENT_OK: i64 = 0;
            /// Part of the footprint is off the map or over a hole.
            #[constant]
            const PLACEMENT_OFF_MAP: i64 = 1;
            /// The footprint crosses a wall, or covers part of a terrain's cell that holds a wall or a cliff's slope.
            #[constant]
            const PLACEMENT_CLIFF: i64 = 2;
            /// Part of the footprint is on a ramp.
            #[constant]
            const PLACEMENT_RAMP: i64 = 3;
            /// Part of the footprint is under water, however shallow.
            #[constant]
            const PLACEMENT_WATER: i64 = 4;
            /// Part of the footprint is on ground that is steeper than `max_slope`.
            #[constant]
            const PLACEMENT_SLOPE: i64 = 5;
            /// The footprint covers part of a blocked cell, or of a cell under a prop that blocks building.
            #[constant]
            const PLACEMENT_BLOCKED: i64 = 6;
            /// The footprint overlaps one that was given to `occupy`.
            #[constant]
            const PLACEMENT_OCCUPIED: i64 = 7;

            /// Forbids walking and building in the cells whose centres are in `region`, or with `enabled` false allows them again. On a `CliffMap` they are its grid's cells, over a terrain too.
            #[func(gd_self)]
            fn set_blocked(
                this: Gd<Self>,
                region: Option<Gd<TerrainRegion>>,
                #[opt(default = true)] enabled: bool,
            ) {
                attempt(concat!(stringify!($class), ".set_blocked"), || {
                    set_blocked(&Self::keeper(&this)?, region, enabled)
                });
            }

            /// Returns `true` if the cell under `at` is blocked, by a brush or by `set_blocked`. Props and buildings do not count.
            #[func(gd_self)]
            fn is_blocked(this: Gd<Self>, at: Vector3) -> bool {
                let blocked = attempt(concat!(stringify!($class), ".is_blocked"), || {
                    ask_at(&Self::keeper(&this)?, at, building::is_blocked)
                });
                blocked.unwrap_or_default()
            }

            /// Returns the centre nearest to `at` that puts a footprint's sides on build lines, at the ground's height. `size` is in build cells of the `WorldGrid`, up to 256 a side, and an odd number of `quarter_turns` swaps its sides. Off the map or in a hole it keeps the height of `at`.
            #[func(gd_self)]
            fn snap_footprint(
                this: Gd<Self>,
                at: Vector3,
                size: Vector2i,
                #[opt(default = 0)] quarter_turns: i64,
            ) -> Vector3 {
                let snapped = attempt(concat!(stringify!($class), ".snap_footprint"), || {
                    Site::of(&this)?.snap(at, size, quarter_turns)
                });
                snapped.unwrap_or(at)
            }

            /// Returns the cells of the `WorldGrid` that a footprint covers any part of, as rows of Z, on the map or not. Touching a cell's edge does not count. If `cell_size` is above 0, `size` counts squares of that many metres instead of build cells.
            #[func(gd_self)]
            fn get_footprint_cells(
                this: Gd<Self>,
                center: Vector3,
                size: Vector2i,
                #[opt(default = 0)] quarter_turns: i64,
                #[opt(default = 0.0)] cell_size: f64,
            ) -> Array<Vector2i> {
                let cells = attempt(concat!(stringify!($class), ".get_footprint_cells"), || {
                    let grid = Self::build_grid(&this);
                    Ok(listed(footprint(&grid, center, size, quarter_turns, cell_size)?.cells(&grid)?))
                });
                cells.unwrap_or_default()
            }

            /// Like `get_footprint_cells`, but returns build cells.
            #[func(gd_self)]
            fn get_footprint_build_cells(
                this: Gd<Self>,
                center: Vector3,
                size: Vector2i,
                #[opt(default = 0)] quarter_turns: i64,
                #[opt(default = 0.0)] cell_size: f64,
            ) -> Array<Vector2i> {
                let cells = attempt(concat!(stringify!($class), ".get_footprint_build_cells"), || {
                    let grid = Self::build_grid(&this);
                    Ok(listed(footprint(&grid, center, size, quarter_turns, cell_size)?.build_cells()?))
                });
                cells.unwrap_or_default()
            }

            /// Returns `true` if all of `cells`, each a `Vector2i` on the `WorldGrid`, are on one cliff level with no cliff or ramp in them. Sculpting does not count, and off the map is level 0.
            #[func(gd_self)]
            fn is_one_flat_level(this: Gd<Self>, cells: AnyArray) -> bool {
                let flat = attempt(concat!(stringify!($class), ".is_one_flat_level"), || {
                    Site::of(&this)?.ask_cells(&cells, building::is_one_flat_level)
                });
                flat.unwrap_or_default()
            }

            /// Returns `true` if any part of `cells`, each a `Vector2i` on the `WorldGrid`, is blocked. Props and buildings do not count.
            #[func(gd_self)]
            fn is_any_blocked(this: Gd<Self>, cells: AnyArray) -> bool {
                let blocked = attempt(concat!(stringify!($class), ".is_any_blocked"), || {
                    Site::of(&this)?.ask_cells(&cells, building::any_blocked)
                });
                blocked.unwrap_or_default()
            }

            /// Returns `PLACEMENT_OK` if a building may stand at `center`, or else the first reason why not. `max_slope` is the steepest ground allowed, in degrees. It does not snap: see `snap_footprint`.
            #[func(gd_self)]
            fn check_placement(
                this: Gd<Self>,
                center: Vector3,
                size: Vector2i,
                #[opt(default = 0)] quarter_turns: i64,
                #[opt(default = DEFAULT_MAX_SLOPE)] max_slope: f64,
            ) -> i64 {
                let placement = attempt(concat!(stringify!($class), ".check_placement"), || {
                    let site = Site::of(&this)?;
                    Ok(site.rules(max_slope)?.check(&site.map, &site.plot(center, size, quarter_turns)?)?)
                });
                placement.unwrap_or(Placement::OffMap) as i64
            }

            /// Returns an English sentence for a `PLACEMENT_` constant, to show to players or to give to `tr`.
            #[func]
            fn describe_placement(placement: i64) -> GString {
                let sentence = attempt(concat!(stringify!($class), ".describe_placement"), || {
                    Ok(convert::choice("placement", placement, &Placement::ALL)?.sentence())
                });
                sentence.unwrap_or_default().into()
            }

            /// Marks a footprint as built on, so that nothing can walk or be built there. It is stored in the map. Returns `false` and changes nothing if any of it is occupied, off the map or over a hole; for the other reasons, call `check_placement` first.
            #[func(gd_self)]
            fn occupy(
                this: Gd<Self>,
                center: Vector3,
                size: Vector2i,
                #[opt(default = 0)] quarter_turns: i64,
            ) -> bool {
                let taken = attempt(concat!(stringify!($class), ".occupy"), || {
                    Site::of(&this)?.edit(center, size, quarter_turns, building::occupy)
                });
                taken.unwrap_or_default()
            }

            /// Frees whatever is occupied in a footprint. Give it what `occupy` was given.
            #[func(gd_self)]
            fn vacate(
                this: Gd<Self>,
                center: Vector3,
                size: Vector2i,
                #[opt(default = 0)] quarter_turns: i64,
            ) {
                attempt(concat!(stringify!($class), ".vacate"), || {
                    Site::of(&this)?.edit(center, size, quarter_turns, building::vacate)
                });
            }

            /// Returns `true` if `at` is in a footprint that was given to `occupy`, to the nearest eighth of the ground's cells.
            #[func(gd_self)]
            fn is_occupied(this: Gd<Self>, at: Vector3) -> bool {
                let occupied = attempt(concat!(stringify!($class), ".is_occupied"), || {
                    ask_at(&Self::carrier(&this)?, at, building::is_occupied)
                });
                occupied.unwrap_or_default()
            }
        }
    };
}

building_methods!(TileTerrain);
building_methods!(CliffMap);

fn set_blocked(terrain: &Gd<TileTerrain>, region: Option<Gd<TerrainRegion>>, enabled: bool) -> Outcome<()> {
    let target = Target::of(terrain)?;
    let selection = target.select(region, 0.0)?;
    target.edit(|map| edit::set_blocked(map, &selection, enabled))
}

fn ask_at(terrain: &Gd<TileTerrain>, at: Vector3, query: fn(&Map, Local) -> bool) -> Outcome<bool> {
    terrain.bind().with_ground(|ground| Ok(query(ground.map, ground.under(at)?)))
}

fn listed<S: Space>(area: Area<S>) -> Array<Vector2i> {
    area.iter().map(|cell| Vector2i::new(cell.x, cell.z)).collect()
}
