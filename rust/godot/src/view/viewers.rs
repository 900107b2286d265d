//! The cameras that show a terrain.

use godot::prelude::*;
use highground_core::grid::Frame;
use highground_core::stream::Viewer;

pub fn viewers(_node: &Gd<Node3D>, _frame: Frame) -> Vec<Viewer> {
    Vec::new()
}
