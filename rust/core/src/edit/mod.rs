//! Edits of a region. Each checks its arguments first, so a refused edit changes nothing.

mod base_normals;
mod cliff;
mod earthworks;
mod flags;
mod height;
mod paint;
mod ramp;
mod refine;
mod region;
mod selection;
mod tiles;
mod water;

pub use base_normals::{drop_baked_slopes, lit_normals, set_lit_normals};
pub(crate) use cliff::level_near;
pub use cliff::{Step, set_level, set_look, stepped_level};
pub(crate) use earthworks::Earthworks;
pub use earthworks::{MAX_STEP, replay};
pub use flags::{set_blocked, set_hole, set_sight_blocker};
pub(crate) use height::{Aim, Shores, sculpt, smoothed};
pub use height::{flatten, raise, shape, shape_inputs, smooth};
pub use paint::{paint, paint_color};
pub use ramp::{Placement, RampProblem, ramp_flags, set_ramp};
pub use refine::refined;
pub use region::{MAX_POLYGON_POINTS, Region};
pub use selection::Selection;
pub(crate) use selection::{Weights, smoothstep};
pub use tiles::{erase_tile, paint_tile, set_tiles};
pub use water::{Depth, add_water, lake_at, remove_water};
