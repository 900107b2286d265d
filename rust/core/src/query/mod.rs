//! Questions about the surface, answered on the triangles that are drawn. All are in local metres.

mod ground;
mod layers;
mod ray;

pub use ground::{face_normal, height, height_over_holes, level, smooth_normal};
pub use layers::{dominant_layer, layer_weights};
pub(crate) use ray::clip;
pub use ray::{Hit, HoleRule, Ray, raycast};
