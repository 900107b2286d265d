//! The steps from rows of pixels to a map. Rows pass through one at a time. Only heights are ever held whole, and
//! each row of them is given up as it goes into the pages.

mod cliffs;
mod heights;
mod images;
mod plane;
mod preview;
mod resample;
mod rows;
mod splats;
mod terraces;
mod voids;

pub use cliffs::Cliffs;
pub use heights::{Ground, Metres, Placed, Shaping};
pub use images::{Target, colors, covered_share, holes, mask, normals};
pub use plane::Plane;
pub use preview::shaded;
pub use resample::Resampled;
pub use rows::{Flips, Rows, Shape};
pub use splats::{choose_layers, splats};
pub use terraces::smooth_terraces;
pub use voids::{Voids, fill_voids};
