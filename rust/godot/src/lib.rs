//! Highground's Godot classes. They convert, delegate to the core and own engine objects, and hold no
//! rules. Doc comments on classes and members are the editor's F1 help.

mod brush;
mod convert;
mod data;
mod ground;
mod layer;
mod look;
mod palette;
mod region;
mod report;
mod snapshot;
mod stroke;
mod terrain;
mod view;
mod watch;

use godot::init::InitStage;
use godot::prelude::*;

struct Highground;

#[gdextension]
unsafe impl ExtensionLibrary for Highground {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            // A thread that outlived the library would crash the editor when it reloads it.
            highground_core::workers::stop();
        }
    }
}
