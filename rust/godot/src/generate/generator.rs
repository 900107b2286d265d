//! Work on whole maps, with progress and cancel.

use glam::IVec2;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::generate;
use highground_core::grid::Frame;
use highground_core::map::{self, Layout};
use highground_core::progress::Progress;

use super::{TerrainNoise, TerrainPaintRules};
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
            TileTerrainData::edit_aside(&data, |map| Ok(generate::paint_all(map, &frame, &rules, progress)?))
        }))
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
    /// Runs a method's body with nothing bound, so that other threads and signal handlers may call in.
    fn run<T>(this: &Gd<Self>, method: &str, body: impl FnOnce(Progress) -> Outcome<T>) -> Result<T, Code> {
        let job = this.bind().job.clone();
        job.run(this.clone().upcast(), &format!("TerrainGenerator.{method}"), |task| {
            task.heard(|audience| body(audience.progress))
        })
    }
}
