//! Edits of a region.

use godot::prelude::*;
use highground_core::edit::{self, Selection};
use highground_core::map::{Layer, Map};
use highground_core::{Error, Result};

use super::{Target, TileTerrain};
use crate::convert::vector3;
use crate::region::TerrainRegion;
use crate::report::attempt;

pub type MaybeRegion = Option<Gd<TerrainRegion>>;

#[godot_api(secondary)]
impl TileTerrain {
    /// Raises the ground by `amount` metres, or lowers it if that is negative. Like every edit, it has full effect inside `region` and fades out over a further `falloff` metres.
    #[func(gd_self)]
    fn raise(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        amount: f64,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        Self::edit(&this, "TileTerrain.raise", region, falloff, |map, selection, _| {
            edit::raise(map, selection, amount)
        });
    }

    /// Brings the ground to the global `height`. It changes only the sculpted height, so cliff levels and their walls stay.
    #[func(gd_self)]
    fn flatten(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        height: f64,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        Self::edit(&this, "TileTerrain.flatten", region, falloff, |map, selection, target| {
            edit::flatten(map, &target.seen, selection, height - target.frame.origin().y)
        });
    }

    /// Moves each sculpted height towards the average of the nine round it, by `strength` from 0 to 1. Cliffs stay sharp.
    #[func(gd_self)]
    fn smooth(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        Self::edit(&this, "TileTerrain.smooth", region, falloff, |map, selection, _| {
            edit::smooth(map, selection, strength)
        });
    }

    /// Flattens each sample to a height of its own. `height_at` is given the ground's global position there, as a `Vector3`, and returns the global height that it should have. If any call returns no number, nothing changes.
    #[func(gd_self)]
    fn shape(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        height_at: Callable,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        attempt("TileTerrain.shape", || {
            let target = Target::of(&this)?;
            let selection = target.select(region, falloff)?;
            if !height_at.is_valid() {
                return Err(Error::invalid("height_at", &height_at, "a valid Callable").into());
            }
            // No lock is held here, so the callable may query the terrain.
            let heights =
                edit::shape_inputs(&target.seen, &selection)?.into_iter().map(|(sample, position)| {
                    let returned = height_at.callv(&varray![vector3(target.frame.to_global(position))]);
                    Ok((sample, number(&returned)? - target.frame.origin().y))
                });
            let heights = heights.collect::<Result<Vec<_>>>()?;
            target.edit(|map| edit::shape(map, &target.seen, &selection, &heights))
        });
    }

    /// Cuts out the cells whose centres are in `region`, or with `enabled` false puts them back.
    #[func(gd_self)]
    fn set_hole(this: Gd<Self>, region: Option<Gd<TerrainRegion>>, #[opt(default = true)] enabled: bool) {
        Self::edit(&this, "TileTerrain.set_hole", region, 0.0, |map, selection, _| {
            edit::set_hole(map, selection, enabled)
        });
    }

    /// Makes the samples in `region` hide what is behind them in the fog of war, as a prop that blocks sight does, or with `enabled` false ends that. It is stored in the map.
    #[func(gd_self)]
    fn set_sight_blocker(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        #[opt(default = true)] enabled: bool,
    ) {
        Self::edit(&this, "TileTerrain.set_sight_blocker", region, 0.0, |map, selection, _| {
            edit::set_sight_blocker(map, selection, enabled)
        });
    }

    /// Lays a coat of the palette's `layer`, 0 to 15, over the ground. `strength` is its opacity, from 0 to 1.
    #[func(gd_self)]
    fn paint_layer(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        layer: i64,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        Self::edit(&this, "TileTerrain.paint_layer", region, falloff, |map, selection, _| {
            edit::paint(map, selection, Some(Layer::new(layer)?), strength)
        });
    }

    /// Takes away `strength`, from 0 to 1, of whatever `paint_layer` put on the ground.
    #[func(gd_self)]
    fn erase_paint(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        Self::edit(&this, "TileTerrain.erase_paint", region, falloff, |map, selection, _| {
            edit::paint(map, selection, None, strength)
        });
    }
}

impl TileTerrain {
    pub fn edit(
        this: &Gd<Self>,
        method: &str,
        region: MaybeRegion,
        falloff: f64,
        change: impl FnOnce(&mut Map, &Selection, &Target) -> Result<()>,
    ) {
        attempt(method, || {
            let target = Target::of(this)?;
            let selection = target.select(region, falloff)?;
            target.edit(|map| change(map, &selection, &target))
        });
    }
}

fn number(value: &Variant) -> Result<f64> {
    crate::convert::number(value).ok_or_else(|| {
        Error::invalid("a returned height", value, "a number, from a Callable that takes one Vector3")
    })
}
