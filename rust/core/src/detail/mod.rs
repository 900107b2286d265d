//! Which small things are worth building: those that a camera would notice, and those that something may touch.

mod nearby;
mod ranking;
mod touchable;

use glam::Vec3;
pub use nearby::Nearby;
pub use ranking::{Square, rank};
pub use touchable::Touchable;

use crate::grid::Cell;
use crate::map::Layout;

/// The local position from which the dressing and the props of `cell` are placed.
pub fn anchor(layout: &Layout, cell: Cell) -> Vec3 {
    if layout.is_large() && !layout.is_cliff_grid() { layout.anchor(cell) } else { Vec3::ZERO }
}
