//! What everything that is built in parts, near something that moves, has in common.

mod feed;
mod off;
mod solid;
mod viewer;

pub use feed::Feed;
pub use off::OffAreas;
pub use solid::Solid;
pub use viewer::{Lens, Viewer};
