//! Work on whole maps, with progress and cancel.

use glam::IVec2;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::grid::Frame;
use highground_core::map::{self, Layout, Map};
use highground_core::progress::Progress;
use highground_core::{generate, resize};

use super::{TerrainNoise, TerrainPaintRules};
use crate::convert;
use crate::data::TileTerrainData;
use crate::job::{Job, code};
use crate::report::{Outcome, required};

/// Makes, paints, crops and resizes whole maps, with progress and cancel. It is for maps so large that those take a while.
///
/// Any call may run on a `Thread`, one at a time, while the main thread watches `get_progress`. A call that fails changes nothing, logs one error, and keeps it for `get_error_message`.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct TerrainGenerator {
    base: Base<RefCounted>,
    job: Job,
}

#[godot_api]
impl TerrainGenerator {
    /// Emitted on the main thread as a call gets on, with `ratio` rising to 1.
    #[signal]
    fn progressed(ratio: f32);

    /// Returns what `TileTerrainData.from_noise` does, or `null`.
    #[func(gd_self)]
    fn from_noise(
        this: Gd<Self>,
        size: Vector2i,
        noise: Option<Gd<TerrainNoise>>,
        #[opt(default = 1.0)] cell_size: f32,
    ) -> Option<Gd<TileTerrainData>> {
        let made = Self::run(&this, "from_noise", |progress| {
            let layout = Layout::new(IVec2::new(size.x, size.y), cell_size)?;
            let heights = required("noise", noise)?.bind().heights()?;
            Ok(heights.new_map(layout, progress)?)
        });
        made.ok().map(TileTerrainData::holding)
    }

    /// Paints all of `data` as `TileTerrain.paint_auto` does for a terrain whose global Y is `elevation`.
    #[func(gd_self)]
    fn paint_auto(
        this: Gd<Self>,
        data: Option<Gd<TileTerrainData>>,
        rules: Option<Gd<TerrainPaintRules>>,
        #[opt(default = 0.0)] elevation: f64,
    ) -> Code {
        code(Self::run(&this, "paint_auto", |progress| {
            let (data, rules) = (required("data", data)?, required("rules", rules)?.bind().rules());
            let frame = Frame::IDENTITY.at_height(map::height("elevation", elevation)?);
            TileTerrainData::edit_aside(&data, progress, |map, progress| {
                Ok(generate::paint_all(map, &frame, &rules, progress)?)
            })
        }))
    }

    /// Cuts `data` down to `area`, in samples, whose corner becomes the map's origin. Everything in it is kept exactly, though props may get new ids. Where `area` reaches past the map, the ground and paint of the edge go on.
    #[func(gd_self)]
    fn crop(this: Gd<Self>, data: Option<Gd<TileTerrainData>>, area: Rect2i) -> Code {
        Self::remake(&this, "crop", data, |map, progress| resize::cropped(map, convert::area(area), progress))
    }

    /// Resamples everything in `data` to `size` samples. The cell size changes so that the map is as wide as it was. With one side 0, its shape is kept too. A `paint_resolution` of 0 keeps the map's. Props may get new ids.
    #[func(gd_self)]
    fn resize(
        this: Gd<Self>,
        data: Option<Gd<TileTerrainData>>,
        size: Vector2i,
        #[opt(default = 0)] paint_resolution: i64,
    ) -> Code {
        Self::remake(&this, "resize", data, |map, progress| {
            let texels =
                if paint_resolution == 0 { map.layout().paint_resolution().into() } else { paint_resolution };
            resize::resized(map, IVec2::new(size.x, size.y), texels, progress)
        })
    }

    /// Returns why the last call failed, or an empty string.
    #[func]
    fn get_error_message(&self) -> GString {
        self.job.error()
    }

    /// Returns how far the current call has got, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.job.progress()
    }

    /// Stops the call that is under way, if any. It changes nothing, logs nothing, and returns `null` or `ERR_SKIP`.
    #[func]
    fn cancel(&self) {
        self.job.cancel();
    }
}

impl TerrainGenerator {
    fn remake(
        this: &Gd<Self>,
        method: &str,
        data: Option<Gd<TileTerrainData>>,
        make: impl FnOnce(&Map, Progress) -> highground_core::Result<Map>,
    ) -> Code {
        code(Self::run(this, method, |progress| {
            TileTerrainData::edit_aside(&required("data", data)?, progress, |map, progress| {
                Ok(make(map, progress).map(|made| *map = made)?)
            })
        }))
    }

    /// Runs a method's body with nothing bound, so that other threads and signal handlers may call in.
    fn run<T>(this: &Gd<Self>, method: &str, body: impl FnOnce(Progress) -> Outcome<T>) -> Result<T, Code> {
        let job = this.bind().job.clone();
        job.run(this.clone().upcast(), &format!("TerrainGenerator.{method}"), |task| {
            task.heard(|audience| body(audience.progress))
        })
    }
}
