//! Making land: what it is made from, and the methods of `TileTerrain` and `TileTerrainData` that take that.

mod generator;
mod image;
mod noise;
mod paint_rules;
mod plateaus;
mod region_or_all;

pub use image::height_image;
pub use noise::{NoiseHeights, TerrainNoise};
pub use paint_rules::TerrainPaintRules;
pub use plateaus::TerrainPlateaus;
pub use region_or_all::RegionOrAll;
