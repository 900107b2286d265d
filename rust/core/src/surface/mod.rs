//! The ground's triangles, and what the engine is given to draw and collide with them.
//!
//! A cell is two triangles, split from its north-east to its south-west corner as both physics engines
//! split it. In a cliff tile, [`Terraces`] lift parts of those triangles by their cliff levels.

mod blocks;
mod chunks;
mod coats;
mod collider;
mod corners;
mod mesh;
mod nearness;
mod packed;
mod paint_image;
mod steps;
mod terraces;
mod tile;
mod uv;
mod water;

pub use chunks::Chunking;
pub use coats::Coats;
pub(crate) use coats::{chance_variation, shader_noise};
pub use collider::{COLLIDER_SIDE, Collider, HeightField, Quarter};
pub(crate) use corners::{corner_normals, normal_between, sample_normal};
pub(crate) use mesh::vertex_from;
pub use mesh::{Mesh, MeshRows};
pub use packed::{NORMAL_BYTES, POSITION_BYTES, PackedMesh, PackedVertices};
pub use paint_image::PaintTiling;
pub use steps::Steps;
pub(crate) use steps::{can_slope, span};
pub use terraces::{Post, Terraces, Wall};
pub use tile::Tile;
pub(crate) use tile::{between, look};
pub use uv::Unwrap;
pub use water::WaterMesh;
pub(crate) use water::surface_over;
