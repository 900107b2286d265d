//! Edits of a region. Each checks its arguments first, so a refused edit changes nothing.

mod cliff;
mod height;
mod hole;
mod paint;
mod region;
mod selection;

pub(crate) use cliff::level_beside;
pub use cliff::{set_level, step_level};
pub(crate) use height::{Aim, sculpt, smoothed};
pub use height::{flatten, raise, shape, shape_inputs, smooth};
pub use hole::set_hole;
pub use paint::paint;
pub use region::{MAX_POLYGON_POINTS, Region};
pub use selection::Selection;
pub(crate) use selection::smoothstep;
