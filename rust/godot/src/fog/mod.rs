//! Fog of war: its manager, the nodes that report to it, and its picture.

mod manager;
mod membership;
mod picture;
mod revealer;
mod visibility;

pub use manager::{FogOfWarManager, Shown};
