use godot::prelude::*;

struct Highground;

#[gdextension]
unsafe impl ExtensionLibrary for Highground {}
