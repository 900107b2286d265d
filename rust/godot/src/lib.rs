//! Highground's Godot classes. They convert, delegate to the core and own engine objects, and hold no
//! rules. Doc comments on classes and members are the editor's F1 help.

mod any_terrain;
mod baker;
mod brush;
mod building;
mod cliff;
mod cliff_grid;
mod cliff_map;
mod convert;
mod data;
mod deformer;
mod exporter;
mod files;
mod fog;
mod generate;
mod ground;
mod ground_node;
mod importer;
mod job;
mod layer;
mod link;
mod look;
mod minimap;
mod names;
mod palette;
mod polling;
mod prop;
mod region;
mod report;
mod scene;
mod setters;
mod shared_api;
mod shipped;
mod snapshot;
mod stamps;
mod stroke;
mod synchronizer;
mod terrain;
mod texture_array;
#[cfg(target_os = "linux")]
mod thread_keys;
mod triangles;
mod view;
mod watch;
mod world_grid;

use godot::init::{InitLevel, InitStage};
use godot::prelude::*;

struct Highground;

#[gdextension]
unsafe impl ExtensionLibrary for Highground {
    fn min_level() -> InitLevel {
        // No other hook runs before gdext decides on that warning.
        allow_help_in_exports();
        InitLevel::Scene
    }

    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            shared_api::frequent::register();
            data::resource_formats::register();
            data::paging::spill_to_user_folder();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            data::resource_formats::unregister();
            // A thread that outlived the library would crash the editor when it reloads it.
            highground_core::workers::stop();
        }
    }
}

/// One library serves the editor and exported games, so it carries its F1 help into both. gdext would warn
/// of that at the start of every game, and only this variable stops it.
fn allow_help_in_exports() {
    const VARIABLE: &str = "GDRUST_SUPPRESSED_WARNINGS";
    if std::env::var_os(VARIABLE).is_none() {
        // SAFETY: a game loads the library on its main thread as it starts, while its other threads wait
        // for work.
        unsafe { std::env::set_var(VARIABLE, "RegisterDocsInExport") };
    }
}
