//! Cliffs and ramps. On a `CliffMap` they are its grid's, over a terrain too.

use godot::prelude::*;
use highground_core::edit::{self, Selection, Step};
use highground_core::error::distance;
use highground_core::grid::{Area, Sample};
use highground_core::map::{self, Map, Ramps};
use highground_core::query::cliffs;

use crate::cliff_map::CliffMap;
use crate::convert::optional;
use crate::ground::Ground;
use crate::ground_node::GroundNode;
use crate::region::TerrainRegion;
use crate::report::{Outcome, attempt};
use crate::terrain::{Target, TileTerrain};

macro_rules! cliff_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Brings all of `region` to one cliff level above the level at its centre, as `set_cliff_level` does. With `double_steps`, it goes two up from an even level.
            #[func(gd_self)]
            fn raise_cliff(
                this: Gd<Self>,
                region: Option<Gd<TerrainRegion>>,
                #[opt(default = -1)] look: i64,
                #[opt(default = false)] double_steps: bool,
            ) {
                let change = stepping(Step::Up, look, double_steps);
                edit_region(&this, concat!(stringify!($class), ".raise_cliff"), region, change);
            }

            /// Brings all of `region` to one cliff level below the level at its centre, as `set_cliff_level` does. With `double_steps`, it goes two down from an odd level.
            #[func(gd_self)]
            fn lower_cliff(
                this: Gd<Self>,
                region: Option<Gd<TerrainRegion>>,
                #[opt(default = -1)] look: i64,
                #[opt(default = false)] double_steps: bool,
            ) {
                let change = stepping(Step::Down, look, double_steps);
                edit_region(&this, concat!(stringify!($class), ".lower_cliff"), region, change);
            }

            /// Brings all of `region` to the cliff `level`. The cliffs that move take `look`, an index into `cliff_styles`; at -1 they keep theirs. On a `TileTerrain` the ground round it follows in terraces, so that neighbours differ by at most two levels, and the shores of lakes stay up. On a `CliffMap` only the cells whose centres are in it change, within the grid's levels.
            #[func(gd_self)]
            fn set_cliff_level(
                this: Gd<Self>,
                region: Option<Gd<TerrainRegion>>,
                level: i64,
                #[opt(default = -1)] look: i64,
            ) {
                edit_region(
                    &this,
                    concat!(stringify!($class), ".set_cliff_level"),
                    region,
                    |map, selection, _| {
                        edit::set_level(map, selection, map::level(level)?, optional(look, map::look)?)
                    },
                );
            }

            /// Gives the cliffs in and beside `region` the `look`, an index into `cliff_styles`.
            #[func(gd_self)]
            fn set_cliff_look(this: Gd<Self>, region: Option<Gd<TerrainRegion>>, look: i64) {
                edit_region(
                    &this,
                    concat!(stringify!($class), ".set_cliff_look"),
                    region,
                    |map, selection, _| edit::set_look(map, selection, map::look(look)?),
                );
            }

            /// Returns the cliff look of the cell under `at`, or -1 off the map.
            #[func(gd_self)]
            fn get_cliff_look(this: Gd<Self>, at: Vector3) -> i64 {
                let look = attempt(concat!(stringify!($class), ".get_cliff_look"), || {
                    Self::keeper(&this)?.bind().with_ground(|it| Ok(cliffs::look(it.map, it.under(at)?)))
                });
                look.flatten().map_or(-1, i64::from)
            }

            /// Sets or clears the ramp flags in `region`. On a `TileTerrain`, a one-level cliff tile whose four corners are flagged becomes a slope, and the tile below it the ramp's foot. On a `CliffMap`, a flagged cell climbs to a neighbour one level up. Other flags do nothing.
            #[func(gd_self)]
            fn set_ramp(
                this: Gd<Self>,
                region: Option<Gd<TerrainRegion>>,
                #[opt(default = true)] enabled: bool,
            ) {
                edit_region(&this, concat!(stringify!($class), ".set_ramp"), region, |map, selection, _| {
                    edit::set_ramp(map, selection, enabled)
                });
            }

            /// Makes a ramp that reaches `radius` metres along a cliff each way, as the ramp brush does. On a `TileTerrain` it goes over the cliff nearest to `at`; on a `CliffMap`, `at` is the cell at the cliff's foot. Returns `false` if none fits; `get_ramp_problem` says why.
            #[func(gd_self)]
            fn add_ramp(this: Gd<Self>, at: Vector3, #[opt(default = 0.0)] radius: f64) -> bool {
                attempt(concat!(stringify!($class), ".add_ramp"), || {
                    add_ramp(&Self::keeper(&this)?, at, radius)
                })
                .unwrap_or_default()
            }

            /// Returns why `add_ramp` would make no ramp, as a sentence for a player, or `""` if one fits.
            #[func(gd_self)]
            fn get_ramp_problem(this: Gd<Self>, at: Vector3, #[opt(default = 0.0)] radius: f64) -> GString {
                let found = attempt(concat!(stringify!($class), ".get_ramp_problem"), || {
                    Self::keeper(&this)?.bind().with_ground(|ground| find_ramp(ground, at, radius))
                });
                let found = found.unwrap_or_else(|| Err(edit::RampProblem::NoCliff.to_string()));
                GString::from(&found.err().unwrap_or_default())
            }
        }
    };
}

cliff_methods!(TileTerrain);
cliff_methods!(CliffMap);

fn edit_region<N: GroundNode>(
    this: &Gd<N>,
    method: &str,
    region: Option<Gd<TerrainRegion>>,
    change: impl FnOnce(&mut Map, &Selection, &Target) -> highground_core::Result<()>,
) {
    if let Some(keeper) = attempt(method, || N::keeper(this)) {
        TileTerrain::edit(&keeper, method, region, 0.0, change);
    }
}

fn stepping(
    step: Step,
    look: i64,
    double_steps: bool,
) -> impl FnOnce(&mut Map, &Selection, &Target) -> highground_core::Result<()> {
    move |map, selection, target| {
        // The level is that of the wall as this terrain's styles have it.
        let styled = map.with_square_looks(target.seen.layout().square_looks());
        let level = edit::stepped_level(&styled, selection.centre(), step, double_steps)?;
        edit::set_level(map, selection, level, optional(look, map::look)?)
    }
}

fn add_ramp(terrain: &Gd<TileTerrain>, at: Vector3, radius: f64) -> Outcome<bool> {
    let target = Target::of(terrain)?;
    let flags = find_ramp(&Ground { map: &target.seen, frame: target.frame }, at, radius)?;
    target.edit(|map| {
        flags
            .iter()
            .flatten()
            .try_for_each(|&sample| map.write_block::<Ramps>(Area::single(sample), &[1]))?;
        Ok(flags.is_ok())
    })
}

fn find_ramp(
    ground: &Ground,
    at: Vector3,
    radius: f64,
) -> highground_core::Result<Result<Vec<Sample>, String>> {
    edit::ramp_flags(ground.map, ground.under(at)?, distance("radius", radius)?)
}
