//! The ground's triangles, and what the engine is given to draw and collide with them.
//!
//! A cell is two triangles, split from its north-east to its south-west corner as both physics engines
//! split it. Each quarter of a cell is lifted by the cliff level of its corner, and vertical walls stand
//! between quarters that differ.

mod chunks;
mod collider;
mod mesh;
mod paint_image;
mod tile;
mod uv;

pub use chunks::Chunking;
pub use collider::{COLLIDER_SIDE, Collider};
pub use mesh::Mesh;
pub(crate) use mesh::sample_normal;
pub use paint_image::PaintTiling;
pub use tile::Tile;
pub use uv::Unwrap;
