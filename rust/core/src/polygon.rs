//! Convex polygons, cut down a side at a time (Sutherland and Hodgman).

use glam::DVec3;

/// The part of a convex polygon in which `excess` is not positive.
pub(crate) fn cut(polygon: Vec<DVec3>, excess: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    if polygon.iter().all(|&point| excess(point) <= 0.0) {
        return polygon;
    }
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (excess(from), excess(to));
        if here <= 0.0 {
            kept.push(from);
        }
        if here * there < 0.0 {
            kept.push(from.lerp(to, here / (here - there)));
        }
    }
    kept
}
