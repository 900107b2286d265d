//! The part of the map that a camera sees.

use glam::{DVec2, DVec3};

use crate::grid::{Frame, Local};
use crate::map::Map;
use crate::polygon::cut;
use crate::query::{self, HoleRule, Ray};

/// One side of a camera's frustum, in global space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    /// It points outwards.
    pub normal: DVec3,
    pub distance: f64,
}

/// The corners of what `frustum` holds of the map, taken to be flat at the mean height at which the global
/// `rays` meet it.
pub fn outline(map: &Map, frame: &Frame, frustum: &[Side], rays: &[Ray]) -> Vec<Local> {
    let hits = rays.iter().filter_map(|ray| query::raycast(map, ray.to_local(frame), HoleRule::Solid));
    let (sum, count) = hits.fold((0.0, 0.0), |(sum, count), hit| (sum + hit.position.y, count + 1.0));
    let height = if count > 0.0 { sum / count } else { map.height_range().low.into() };
    let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|it| Local(it * map.layout().extent()));
    let seen = frustum.iter().fold(corners.map(|at| at.at_height(height)).into(), |polygon, side| {
        cut(polygon, |point| side.normal.dot(frame.to_global(point)) - side.distance)
    });
    seen.into_iter().map(Local::under).collect()
}
