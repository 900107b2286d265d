//! Questions about the surface, answered on the triangles that are drawn. All are in local metres.

pub mod cliffs;
mod ground;
mod layers;
mod plain;
mod ray;
mod walking;
pub mod water;

pub(crate) use ground::Spot;
pub use ground::{cell, face_normal, height, height_over_holes, level, sample, smooth_normal};
pub(crate) use layers::{added_lean, weights_and_bare};
pub use layers::{color, dominant_layer, layer_weights};
pub use plain::heights;
pub(crate) use ray::clip;
pub use ray::{Hit, HoleRule, Ray, raycast};
pub(crate) use walking::WADING_DEPTH;
pub use walking::{Slopes, is_walkable};
