//! The part of the map that a camera sees.

use glam::{DVec2, DVec3};

use crate::grid::{Frame, Local};
use crate::map::Map;
use crate::query::{self, HoleRule, Ray};

/// One side of a camera's frustum, in global space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    /// It points outwards.
    pub normal: DVec3,
    pub distance: f64,
}

/// The corners of what `frustum` holds of the map, taken to be flat at the mean height at which the global
/// `rays` meet it. It cuts the map's rectangle by each side in turn (Sutherland and Hodgman).
pub fn outline(map: &Map, frame: &Frame, frustum: &[Side], rays: &[Ray]) -> Vec<Local> {
    let hits = rays.iter().filter_map(|ray| query::raycast(map, ray.to_local(frame), HoleRule::Solid));
    let (sum, count) = hits.fold((0.0, 0.0), |(sum, count), hit| (sum + hit.position.y, count + 1.0));
    let height = if count > 0.0 { sum / count } else { map.height_range().low.into() };
    let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|it| Local(it * map.layout().extent()));
    frustum.iter().fold(corners.into(), |polygon, side| {
        cut(&polygon, |at| side.normal.dot(frame.to_global(at.at_height(height))) - side.distance)
    })
}

/// The part of a convex polygon in which `excess` is not positive.
fn cut(polygon: &[Local], excess: impl Fn(Local) -> f64) -> Vec<Local> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (excess(from), excess(to));
        if here <= 0.0 {
            kept.push(from);
        }
        if here * there < 0.0 {
            kept.push(Local(from.0.lerp(to.0, here / (here - there))));
        }
    }
    kept
}
