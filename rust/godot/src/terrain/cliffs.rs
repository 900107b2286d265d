//! Cliffs and ramps.

use godot::prelude::*;
use highground_core::edit::{self, Placement, RampProblem, Step};
use highground_core::error::distance;
use highground_core::map;
use highground_core::query::cliffs;

use super::edits::MaybeRegion;
use super::{Target, TileTerrain};
use crate::convert::optional;
use crate::ground::Ground;
use crate::region::TerrainRegion;
use crate::report::attempt;

#[godot_api(secondary)]
impl TileTerrain {
    /// Brings all of `region` to one cliff level above the level at its centre, as `set_cliff_level` does. With `parity`, it goes two up from an even level.
    #[func(gd_self)]
    fn raise_cliff(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        #[opt(default = -1)] look: i64,
        #[opt(default = false)] parity: bool,
    ) {
        Self::step_cliff(&this, "TileTerrain.raise_cliff", region, Step::Up, look, parity);
    }

    /// Brings all of `region` to one cliff level below the level at its centre, as `set_cliff_level` does. With `parity`, it goes two down from an odd level.
    #[func(gd_self)]
    fn lower_cliff(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        #[opt(default = -1)] look: i64,
        #[opt(default = false)] parity: bool,
    ) {
        Self::step_cliff(&this, "TileTerrain.lower_cliff", region, Step::Down, look, parity);
    }

    /// Brings all of `region` to the cliff `level`. The ground round it follows in terraces, so that neighbours differ by at most two levels, and the shores of lakes stay up. The cliffs that move take `look`, an index into `cliff_styles`; at -1 they keep theirs.
    #[func(gd_self)]
    fn set_cliff_level(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        level: i64,
        #[opt(default = -1)] look: i64,
    ) {
        Self::edit(&this, "TileTerrain.set_cliff_level", region, 0.0, |map, selection, _| {
            edit::set_level(map, selection, map::level(level)?, optional(look, map::look)?)
        });
    }

    /// Gives the cliffs in and beside `region` the `look`, an index into `cliff_styles`.
    #[func(gd_self)]
    fn set_cliff_look(this: Gd<Self>, region: Option<Gd<TerrainRegion>>, look: i64) {
        Self::edit(&this, "TileTerrain.set_cliff_look", region, 0.0, |map, selection, _| {
            edit::set_look(map, selection, map::look(look)?)
        });
    }

    /// Returns the cliff look of the tile under `at`, or -1 off the map.
    #[func]
    fn get_cliff_look(&self, at: Vector3) -> i64 {
        let look =
            self.ask("TileTerrain.get_cliff_look", |ground| Ok(cliffs::look(ground.map, ground.under(at)?)));
        look.flatten().map_or(-1, i64::from)
    }

    /// Returns the levels of the corners of the cliff tile under `at`, above the lowest and clockwise from the north-west, such as `"1100"`. It is empty where there is no wall, or one of more than two levels.
    #[func]
    fn get_cliff_pattern(&self, at: Vector3) -> GString {
        let found = self.ask("TileTerrain.get_cliff_pattern", |ground| {
            Ok(cliffs::pattern(ground.map, ground.under(at)?))
        });
        found.flatten().map(|pattern| GString::from(&pattern.to_string())).unwrap_or_default()
    }

    /// Sets or clears the ramp flag of the samples in `region`. A one-level cliff tile whose four corners are flagged becomes a slope, and the tile below it the ramp's foot. Other flags do nothing.
    #[func(gd_self)]
    fn set_ramp(this: Gd<Self>, region: Option<Gd<TerrainRegion>>, #[opt(default = true)] enabled: bool) {
        Self::edit(&this, "TileTerrain.set_ramp", region, 0.0, |map, selection, _| {
            edit::set_ramp(map, selection, enabled)
        });
    }

    /// Makes a ramp over the cliff nearest to `at`, reaching `radius` metres along it each way, as the ramp brush does. Returns `false` if none fits; `get_ramp_problem` says why.
    #[func(gd_self)]
    fn add_ramp(this: Gd<Self>, at: Vector3, #[opt(default = 0.0)] radius: f64) -> bool {
        let added = attempt("TileTerrain.add_ramp", || {
            let target = Target::of(&this)?;
            let placement = find_ramp(&Ground { map: &target.seen, frame: target.frame }, at, radius)?;
            target.edit(|map| Ok(placement.map(|placement| placement.apply(map)).is_ok()))
        });
        added.unwrap_or_default()
    }

    /// Returns why `add_ramp` would make no ramp, as a sentence for a player, or `""` if one fits.
    #[func]
    fn get_ramp_problem(&self, at: Vector3, #[opt(default = 0.0)] radius: f64) -> GString {
        let found = self.ask("TileTerrain.get_ramp_problem", |ground| find_ramp(ground, at, radius));
        let problem = found.unwrap_or(Err(RampProblem::NoCliff)).err();
        problem.map(|problem| GString::from(&problem.to_string())).unwrap_or_default()
    }
}

impl TileTerrain {
    fn step_cliff(this: &Gd<Self>, method: &str, region: MaybeRegion, step: Step, look: i64, parity: bool) {
        Self::edit(this, method, region, 0.0, |map, selection, target| {
            // The level is that of the wall as this terrain's styles have it.
            let styled = map.with_square_looks(target.seen.layout().square_looks());
            let level = edit::stepped_level(&styled, selection.centre(), step, parity)?;
            edit::set_level(map, selection, level, optional(look, map::look)?)
        });
    }
}

fn find_ramp(
    ground: &Ground,
    at: Vector3,
    radius: f64,
) -> highground_core::Result<Result<Placement, RampProblem>> {
    Ok(Placement::find(ground.map, ground.under(at)?, distance("radius", radius)?))
}
