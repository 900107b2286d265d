//! Placing buildings, and showing where they may stand.

mod canvas;
mod follower;
mod ground_height;
mod overlay;
mod preview;
mod site;

use canvas::Canvas;
use follower::Follower;
pub use site::{Site, footprint};

/// The steepest ground that is built on unless a script says otherwise, in degrees.
pub const DEFAULT_MAX_SLOPE: f64 = 20.0;

pub fn build_grid<T: crate::ground_node::GroundNode>(
    node: &godot::obj::Gd<T>,
) -> crate::report::Outcome<highground_core::building::BuildGrid> {
    let frame = T::carrier(node)?.bind().with_ground(|ground| Ok(ground.frame))?;
    Ok(highground_core::building::BuildGrid { frame, cell_size: 1.0, subdivisions: 1 })
}
