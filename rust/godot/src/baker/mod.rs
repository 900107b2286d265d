mod array_file;
mod colliders;
mod destination;
mod detach;
mod gltf;
mod job;
mod materials;
mod meshes;
mod navigation;
pub mod palette;
mod props;
mod stage;
mod subject;

use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::error::within;
use job::Job;

use crate::report::{Refusal, attempt_with_code};
use crate::setters::setters;

/// How long a started bake works in each frame.
const SLICE: Duration = Duration::from_millis(50);
const BUSY: Refusal = Refusal::State("a bake is running; wait for `finished`, or call `cancel`");

/// Writes a `TileTerrain` or a `CliffMap` as a scene of stock nodes, or as glTF, that needs nothing of this addon.
///
/// It bakes what is seen: with the `CliffMap`s over a terrain, the stamps that are only shown, and the roads' surfaces. The path's ending chooses the format: `.scn`, `.tscn`, `.glb` or `.gltf`. A bake that fails or is cancelled leaves the old files as they were. Use it on the main thread; `start` keeps the game or the editor running meanwhile.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct TerrainBaker {
    base: Base<RefCounted>,
    /// A started bake, between two of its slices.
    job: Option<Job>,
    is_running: bool,
    is_cancelled: bool,
    progress: f64,
    error_message: String,

    /// Whether the meshes of the ground and its plain walls are baked.
    #[var]
    #[init(val = true)]
    include_ground: bool,
    /// Whether the cliffs' rock and kit pieces are baked.
    #[var]
    #[init(val = true)]
    include_cliffs: bool,
    /// Whether the surfaces of the `TerrainRoad`s on the terrain are baked. The ground is shaped by them either way.
    #[var]
    #[init(val = true)]
    include_roads: bool,
    /// Whether water is baked.
    #[var]
    #[init(val = true)]
    include_water: bool,
    /// Whether props are baked.
    #[var]
    #[init(val = true)]
    include_props: bool,
    /// If `false`, the ground, cliffs, roads and water get no materials, and no textures are written.
    #[var]
    #[init(val = true)]
    include_materials: bool,
    /// Whether the colliders that the terrain has are baked. glTF gets none.
    #[var]
    #[init(val = true)]
    include_collision: bool,
    /// Whether a `NavigationRegion3D` is baked, with the terrain's navigation settings, even if its own navigation is off. glTF gets none.
    #[var]
    #[init(val = true)]
    include_navigation: bool,
    /// Whether the ground, cliffs and roads get a UV2 without overlaps, for `LightmapGI`.
    #[var]
    #[init(val = true)]
    include_uv2: bool,
    /// The metres that one texel of a lightmap covers, from 0.01 to 64.
    #[var(set)]
    #[init(val = 0.5)]
    lightmap_texel_size: f32,
    /// For glTF: how many pixels of texture lie along the map's longer side, from 64 to 16384. There are never more than 64 to a metre.
    #[var(set)]
    #[init(val = 4096)]
    gltf_texture_size: i64,
}

setters! { TerrainBaker;
    set_lightmap_texel_size(lightmap_texel_size: f32) => within("lightmap_texel_size", lightmap_texel_size, 0.01..=64.0);
    set_gltf_texture_size(gltf_texture_size: i64) => within("gltf_texture_size", gltf_texture_size, 64..=16384);
    {
        /// Emitted as a bake goes on. `ratio` rises to 1, which it reaches only when the files are written.
        #[signal]
        fn progressed(ratio: f64);

        /// Emitted when a bake that `start` began has ended, with what `bake` would have returned.
        #[signal]
        fn finished(error: i64);
    }
}

#[godot_api(secondary)]
impl TerrainBaker {
    /// Bakes `terrain`, a `TileTerrain` or a `CliffMap` of up to 2048 x 2048 cells, to the file at `path`, and returns when that is done. A scene's textures go into a folder beside it, `NAME_textures`. Returns `ERR_SKIP` if it was cancelled.
    #[func(gd_self)]
    fn bake(mut this: Gd<Self>, terrain: Option<Gd<Node3D>>, path: GString) -> Code {
        let code = Self::begin(&mut this, "TerrainBaker.bake", terrain, &path);
        if code != Code::OK {
            return code;
        }
        loop {
            if let Some(code) = Self::work(&mut this, "TerrainBaker.bake") {
                return code;
            }
        }
    }

    /// As `bake`, but works a little in each frame and then emits `finished`. Later edits of the map are not baked. If it returns an error, nothing was started. Keep the baker until it has finished.
    #[func(gd_self)]
    fn start(mut this: Gd<Self>, terrain: Option<Gd<Node3D>>, path: GString) -> Code {
        let Some(mut tree) = scene_tree() else {
            let no_frames = Refusal::State("there is no scene tree yet; call `bake` instead");
            return Self::refuse(&mut this, "TerrainBaker.start", no_frames);
        };
        let code = Self::begin(&mut this, "TerrainBaker.start", terrain, &path);
        if code == Code::OK {
            tree.connect("process_frame", &this.callable("_on_frame"));
        }
        code
    }

    /// Ends the running bake at its next step, with `ERR_SKIP` and no file changed. A handler of `progressed` may call it.
    #[func]
    fn cancel(&mut self) {
        self.is_cancelled = true;
    }

    /// Returns whether a bake has begun and not ended.
    #[func]
    fn is_running(&self) -> bool {
        self.is_running
    }

    /// Returns how far the running or last bake has come, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f64 {
        self.progress
    }

    /// Returns why the last bake failed, or `""` if it did not.
    #[func]
    fn get_error_message(&self) -> GString {
        GString::from(&self.error_message)
    }

    #[func(gd_self)]
    fn _on_frame(mut this: Gd<Self>) {
        let Some(code) = Self::work(&mut this, "TerrainBaker.start") else { return };
        scene_tree()
            .into_iter()
            .for_each(|mut it| it.disconnect("process_frame", &this.callable("_on_frame")));
        this.signals().finished().emit(i64::from(code.ord()));
    }
}

impl TerrainBaker {
    fn changed(&self) {}

    fn begin(this: &mut Gd<Self>, method: &str, terrain: Option<Gd<Node3D>>, path: &GString) -> Code {
        if this.bind().is_running {
            return attempt_with_code(method, || Err(BUSY));
        }
        let options = this.bind().options();
        let job = Job::new(terrain, &path.to_string(), options);
        this.bind_mut().progress = 0.0;
        match job {
            Ok(job) => {
                let mut this = this.bind_mut();
                (this.job, this.is_running, this.is_cancelled) = (Some(job), true, false);
                this.error_message.clear();
                Code::OK
            }
            Err(refusal) => Self::refuse(this, method, refusal),
        }
    }

    /// Does a slice of the job, and returns how it ended if it did. Scripts run in here, so nothing is bound.
    fn work(this: &mut Gd<Self>, method: &str) -> Option<Code> {
        let (mut job, began) = (this.bind_mut().job.take()?, Instant::now());
        while began.elapsed() < SLICE {
            if this.bind().is_cancelled {
                let mut this = this.bind_mut();
                (this.is_running, this.error_message) = (false, "the bake was cancelled".into());
                return Some(Code::ERR_SKIP);
            }
            let ratio = match job.step() {
                Ok(ratio) => ratio,
                Err(refusal) => {
                    this.bind_mut().is_running = false;
                    return Some(Self::refuse(this, method, refusal));
                }
            };
            this.bind_mut().progress = ratio;
            this.signals().progressed().emit(ratio);
            if ratio == 1.0 {
                this.bind_mut().is_running = false;
                return Some(Code::OK);
            }
        }
        this.bind_mut().job = Some(job);
        None
    }

    fn refuse(this: &mut Gd<Self>, method: &str, refusal: Refusal) -> Code {
        this.bind_mut().error_message = refusal.to_string();
        attempt_with_code(method, || Err(refusal))
    }

    fn options(&self) -> job::Options {
        job::Options {
            has_ground: self.include_ground,
            has_cliffs: self.include_cliffs,
            has_roads: self.include_roads,
            has_water: self.include_water,
            has_props: self.include_props,
            has_materials: self.include_materials,
            has_colliders: self.include_collision,
            has_navigation: self.include_navigation,
            lightmap_texel: self.include_uv2.then_some(self.lightmap_texel_size),
            texture_size: self.gltf_texture_size as f32,
        }
    }
}

fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}
