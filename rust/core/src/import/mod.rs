//! The steps from rows of pixels to a map. Rows pass through one at a time, and at most a band of a large image is
//! held.

mod bands;
mod cliffs;
mod guide;
mod heights;
mod images;
mod plane;
mod preview;
mod resample;
mod rows;
mod splats;
mod terraces;
mod voids;

pub use bands::{Laid, Pass, heights, in_bands};
pub use cliffs::Cliffs;
pub(crate) use cliffs::limit_steps;
pub use heights::{Ground, Metres, Placed, Shaping};
pub(crate) use images::lay;
pub use images::{Target, colors, covered_share, holes, mask, normals, srgb};
pub use plane::Plane;
pub use preview::shaded;
pub use resample::Resampled;
pub use rows::{Flips, Rows, Shape};
pub use splats::{choose_layers, splats};
pub use terraces::smooth_terraces;
pub use voids::{Voids, fill_voids};
