//! Generates the shipped art: the default palette and props, the example cliff kit and the example sheet.

pub mod assets;
mod brushes;
mod canvas;
mod cobbles;
mod maps;
mod materials;
mod models;
mod noise;
mod resources;

use std::path::{Path, PathBuf};

pub use canvas::TEXTURE_SIZE;
pub use maps::{Map, maps};
pub use materials::MATERIALS;
pub use resources::{image_name, palette};

/// The default palette's folder in this checkout.
pub fn palette_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(resources::FOLDER)
}
