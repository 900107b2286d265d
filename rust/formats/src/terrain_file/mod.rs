//! The `.terrain` file: records that are only ever appended, a tree that indexes them, and a header that names
//! the root. So one page can be read or saved alone, and a save that is cut off leaves the old map.

mod header;
mod index;
mod pages;
mod plan;
mod reading;
mod record;
mod saving;
mod streaming;

pub use header::MAGIC;
pub use reading::TerrainFile;
pub use saving::{Disk, save, write};
pub use streaming::Opened;

const SUBJECT: &str = "map";
