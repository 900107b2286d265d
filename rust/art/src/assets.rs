//! The files that are shipped beside the palette: props, the example kit and sheet, and the brushes.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

pub use crate::brushes::brush_files;
pub use crate::cobbles::{PIECE_SIZE, cobble_sheet};
pub use crate::models::model_files;

pub const SHEET_FILE: &str = "example_sheet/cobbles.png";

/// Where a file of the addon is in this checkout.
pub fn addon_path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../addons/highground").join(file)
}

pub fn write() -> Result<(), Box<dyn Error>> {
    for (file, bytes) in
        model_files().into_iter().chain([(SHEET_FILE.into(), cobble_sheet()?)]).chain(brush_files()?)
    {
        let path = addon_path(&file);
        fs::create_dir_all(path.parent().expect("every file is in a folder"))?;
        fs::write(path, bytes)?;
    }
    println!("Wrote the default props, the example kit and sheet, and the brushes");
    Ok(())
}
