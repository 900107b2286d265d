//! Rewrites the shipped art.

use std::error::Error;
use std::fs;

use highground_art::{MATERIALS, image_name, maps, palette, palette_folder};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = palette_folder();
    fs::create_dir_all(&folder)?;
    for material in &MATERIALS {
        for map in maps(&material.paint()) {
            fs::write(folder.join(image_name(material, map.kind)), map.to_png()?)?;
        }
    }
    fs::write(folder.join("palette.tres"), palette())?;
    println!("Wrote {} materials to {}", MATERIALS.len(), folder.canonicalize()?.display());
    highground_art::assets::write()
}
