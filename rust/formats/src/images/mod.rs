//! What images mean to a map. `highground-rasters` decodes and encodes them, and the core shapes the result.

mod encoding;
mod exporting;
mod file;
mod heightmap;
mod pictures;
mod range_file;
mod survey;
mod textures;
mod tiles;
mod values;

pub use encoding::Encoding;
pub use exporting::{Export, HeightOptions, Range};
pub use file::{ImageFile, Reopen};
pub use heightmap::{Heightmap, Inspection, Settings};
pub use highground_rasters::{ByteOrder, Format, Hints, RawFormat};
pub use pictures::Laying;
pub use range_file::RangeFile;
pub use tiles::{Folder, TileGrid, Tiled, Tiling};

use highground_core::progress::Progress;

#[derive(Debug)]
pub enum Error {
    /// A setting or an argument is at fault, or the work was cancelled.
    Rule(highground_core::Error),
    File {
        path: String,
        cause: String,
    },
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn in_file(path: &str, cause: impl ToString) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}

impl From<highground_core::Error> for Error {
    fn from(error: highground_core::Error) -> Self {
        Self::Rule(error)
    }
}

/// Whoever asked for the work.
#[derive(Clone, Copy)]
pub struct Audience<'a> {
    pub progress: Progress<'a>,
    /// Takes a sentence on something that was worked out, mended or left out.
    pub note: &'a dyn Fn(String),
}

impl Audience<'_> {
    pub fn part(self, from: f32, to: f32) -> Self {
        Self { progress: self.progress.part(from, to), ..self }
    }
}
