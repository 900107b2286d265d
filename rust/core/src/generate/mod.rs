//! Making land: plateaus, heights from noise, functions and images, and paint from the land's shape.

mod access;
mod auto_paint;
mod digests;
mod fractal;
mod height_stamp;
mod heights;
mod pages;
mod plateaus;
mod simplex;

pub use auto_paint::{Band, PaintRules, paint_all, paint_auto};
pub use digests::digest_edits;
pub use fractal::{Fractal, FractalSettings, MAX_OCTAVES, coordinate};
pub use height_stamp::{Blend, HeightImage, HeightStamp};
pub use heights::{add_fractal, add_heights, fractal_map, from_function, function_map};
pub(crate) use pages::edit_by_page;
pub use plateaus::Plateaus;
