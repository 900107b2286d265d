//! Dabs, height stamps, noise and automatic paint.

use godot::classes::Image;
use godot::prelude::*;
use highground_core::Error;
use highground_core::brush::{Brush, Dab, DabMode};
use highground_core::error::distance;
use highground_core::generate::{self, Blend, HeightStamp};
use highground_core::map::affordable;

use super::{Target, TileTerrain};
use crate::convert::{choice, dvec2, dvec3, place};
use crate::generate::{NoiseHeights, RegionOrAll, TerrainNoise, TerrainPaintRules, height_image};
use crate::region::TerrainRegion;
use crate::report::{attempt, required};

#[godot_api(secondary)]
impl TileTerrain {
    /// For `sculpt`: raises the ground by `amount`.
    #[constant]
    const SCULPT_RAISE: i64 = 0;
    /// For `sculpt`: lowers the ground by `amount`.
    #[constant]
    const SCULPT_LOWER: i64 = 1;
    /// For `sculpt`: evens the ground out, moving it by at most `amount`.
    #[constant]
    const SCULPT_SMOOTH: i64 = 2;
    /// For `sculpt`: moves the ground towards `target_height`, by at most `amount`.
    #[constant]
    const SCULPT_FLATTEN: i64 = 3;

    /// For `stamp_heights`: adds the image's heights to the ground.
    #[constant]
    const BLEND_ADD: i64 = 0;
    /// For `stamp_heights`: brings the ground to the image's heights, measured from `center.y`.
    #[constant]
    const BLEND_REPLACE: i64 = 1;
    /// For `stamp_heights`: as `BLEND_REPLACE`, but only raises.
    #[constant]
    const BLEND_HIGHEST: i64 = 2;
    /// For `stamp_heights`: as `BLEND_REPLACE`, but only lowers.
    #[constant]
    const BLEND_LOWEST: i64 = 3;

    /// One dab of the round brush, in a `SCULPT_` mode. It has full effect within `hardness` times `radius` of `at`, and none at `radius`, which counts as at least a cell.
    ///
    /// `amount` is the metres that the centre moves, whatever `sculpt_range` is. Smoothing and flattening stop short where they are done, and with `INF` go all the way. `target_height` is global; left out, it is the ground's height at `at`.
    #[func(gd_self)]
    fn sculpt(
        this: Gd<Self>,
        at: Vector3,
        radius: f64,
        mode: i64,
        #[opt(default = 1.0)] amount: f64,
        #[opt(default = Brush::default().hardness)] hardness: f64,
        #[opt(default = f64::NAN)] target_height: f64,
    ) {
        attempt("TileTerrain.sculpt", || {
            let target = Target::of(&this)?;
            let height = (!target_height.is_nan()).then(|| target_height - target.frame.origin().y);
            let modes = [DabMode::Raise, DabMode::Lower, DabMode::Smooth, DabMode::Flatten(height)];
            let (at, mode) = (target.frame.under(place("at", at)?), choice("mode", mode, &modes)?);
            target.edit(|map| Dab { at, radius, mode, amount, hardness }.apply(map, &target.seen))
        });
    }

    /// Presses `image` into the ground. Its red channel times `height_scale` is the height, and its alpha is a mask. It may be in any format, and is not changed.
    ///
    /// It lies round `center` with its top to the north, and then turns by `turn` radians about the global Y. `size` is the metres between its outermost pixels. `blend` is a `BLEND_` constant. The stamp fades in over `edge_fade` metres from its edge.
    #[func(gd_self)]
    #[expect(clippy::too_many_arguments)]
    fn stamp_heights(
        this: Gd<Self>,
        image: Option<Gd<Image>>,
        center: Vector3,
        size: Vector2,
        #[opt(default = 1.0)] height_scale: f64,
        #[opt(default = 0.0)] turn: f64,
        #[opt(default = 0)] blend: i64,
        #[opt(default = 0.0)] edge_fade: f64,
    ) {
        attempt("TileTerrain.stamp_heights", || {
            let target = Target::of(&this)?;
            let blend = choice("blend", blend, &[Blend::Add, Blend::Replace, Blend::Highest, Blend::Lowest])?;
            let stamp = HeightStamp {
                centre: dvec3(center),
                size: dvec2(size),
                turn,
                height_scale,
                blend,
                edge_fade,
            };
            let image = height_image(required("image", image)?)?;
            target.edit(|map| stamp.press(map, &target.seen, &target.frame, &image))
        });
    }

    /// Adds the heights of `noise` to the ground. The noise lies in the map's local metres, so it moves and turns with the terrain.
    #[func(gd_self)]
    fn add_noise(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        noise: Option<Gd<TerrainNoise>>,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        attempt("TileTerrain.add_noise", || {
            let target = Target::of(&this)?;
            let selection = target.select(region, falloff)?;
            let heights = required("noise", noise)?.bind().heights()?;
            target.edit(|map| match &heights {
                NoiseHeights::Fractal(fractal) => generate::add_fractal(map, &selection, fractal),
                NoiseHeights::Engine { .. } => generate::add_heights(map, &selection, |at| heights.at(at)),
            })
        });
    }

    /// Paints the ground by its slope and global height, as `rules` say. With no `region` it paints the whole map, of up to 8193 x 8193 texels. For a larger one, or for progress and cancel, use `TerrainGenerator`.
    #[func(gd_self)]
    fn paint_auto(
        this: Gd<Self>,
        rules: Option<Gd<TerrainPaintRules>>,
        #[opt(default = RegionOrAll::default())] region: RegionOrAll,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        attempt("TileTerrain.paint_auto", || {
            let target = Target::of(&this)?;
            let (rules, falloff) = (required("rules", rules)?.bind().rules(), distance("falloff", falloff)?);
            let selection =
                region.to_godot().map(|region| target.select(Some(region), falloff)).transpose()?;
            if selection.is_none() && affordable(target.seen.layout().texels()).is_err() {
                let allowed = "painted region by region, or with TerrainGenerator.paint_auto";
                return Err(Error::invalid("the map", "over 8193 x 8193 texels", allowed).into());
            }
            target.edit(|map| {
                generate::paint_auto(map, &target.seen, &target.frame, selection.as_ref(), &rules)
            })
        });
    }
}
