//! Where buildings may stand. A [`Footprint`] is a rectangle on the world's grid, and a [`Plot`] is one laid on
//! a map, whose own cells may be of another size and turned against it.

mod drape;
mod footprint;
mod occupancy;
mod placement;
mod plot;
mod sheets;

pub use drape::Drape;
pub use footprint::{BuildCell, BuildCells, Footprint, MAX_FOOTPRINT_SIDE, footprint_size};
pub use occupancy::{is_occupied, occupy, vacate};
pub use placement::{Placement, Rules, any_blocked, is_blocked, is_one_flat_level};
pub use plot::Plot;
pub use sheets::{Cover, Scene, Sheet, Sheets};
