//! All of Highground's logic. Data flows down: [`edit`] and [`brush`] write the [`map`], the
//! [`overlay`] adds what one node lays over it, and [`surface`] and [`query`] derive the rest.
//!
//! Edits use only IEEE arithmetic and square roots, in a fixed order, so that they give the same
//! bytes on every machine.

#![forbid(unsafe_code)]

#[cfg(target_endian = "big")]
compile_error!("channels are hashed and stored as their little-endian bytes");

pub mod bake;
pub mod brush;
pub mod building;
pub mod cliff_grid;
pub mod cover;
pub mod deform;
pub mod detail;
pub mod dress;
pub mod edit;
pub mod error;
pub mod export;
pub mod focus;
pub mod fog;
pub mod generate;
pub mod grid;
mod hull;
pub mod import;
pub mod lod;
pub mod map;
pub mod minimap;
pub mod navigation;
mod noise;
pub mod overlay;
mod polygon;
pub mod progress;
pub mod props;
pub mod query;
pub mod resize;
pub mod roads;
mod sets;
pub mod slots;
pub mod solids;
pub mod stream;
pub mod surface;
mod triangle_tree;
pub mod workers;

pub use error::{Error, Result};
