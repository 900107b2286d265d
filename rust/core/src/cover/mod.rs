//! What covers the ground, as seen from afar: coarse colour and normal maps, and which of them to keep at hand.

mod digest;
mod image;
mod mean;
mod packing;
mod table;
mod tiles;

pub use digest::Cover;
pub use image::{far_means, far_planes};
pub use mean::Mean;
pub use table::{Listed, MOST_LISTED, TABLE_SIZE, table};
pub use tiles::{MOST_TILES, Outdated, level, tile_count, top_level, wanted_tiles};
