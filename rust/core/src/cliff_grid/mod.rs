//! A cliff grid: a map in which a level, a ramp flag and a look belong to a cell, and walls run along cells' edges.
//!
//! Each is stored at the cell's north-west sample. The last row and column of samples hold nothing, and nothing
//! is sculpted. A grid is stored with cells and levels of 1 m; a node's overlay gives it its scale.

mod edit;
mod pressing;
mod regions;
mod relief;
mod rules;
mod stamp;
mod underlay;

pub use edit::{
    MAX_LEVEL, changed_cells, check, check_pages, create, load, set_level, set_ramp, shape_hash, with_limits,
};
pub(crate) use regions::{ramp_cells, set_level_in, set_look_in, set_ramp_in, why_no_ramp};
pub use rules::{
    Shape, climb, has_wall, is_flagged, is_height_owned, level, level_beside, rise_at, rises, shape, uphill,
    walls, ways_up,
};
pub use stamp::{Mode, Stamp, box_round};
pub use underlay::Underlay;
