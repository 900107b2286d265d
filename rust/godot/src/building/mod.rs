//! Placing buildings, and showing where they may stand.

mod canvas;
mod follower;
mod ground_height;
mod overlay;
mod preview;
mod site;

pub use canvas::{Canvas, Ink};
use follower::Follower;
pub use site::{Site, footprint};

/// The steepest ground that is built on unless a script says otherwise, in degrees.
pub const DEFAULT_MAX_SLOPE: f64 = 20.0;
