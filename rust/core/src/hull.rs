//! The convex hull of some points, grown a point at a time.

use std::collections::BTreeSet;

use glam::DVec3;

/// A point nearer to a face than this share of the hull's size is on it.
const FLAT: f64 = 1e-9;

/// Its triangles. Points in one plane give a flat hull, and points on one line none.
pub fn hull(points: &[DVec3]) -> Vec<[DVec3; 3]> {
    let Some(&first) = points.first() else { return Vec::new() };
    let furthest = |measure: &dyn Fn(DVec3) -> f64| {
        let of = |&at: &usize| measure(points[at] - first);
        (0..points.len()).max_by(|a, b| of(a).total_cmp(&of(b))).unwrap_or(0)
    };
    let second = furthest(&|it| it.length_squared());
    let edge = points[second] - first;
    let third = furthest(&|it| it.cross(edge).length_squared());
    let Some(normal) = edge.cross(points[third] - first).try_normalize() else { return Vec::new() };
    let fourth = furthest(&|it| it.dot(normal).abs());

    let mut points = points.to_vec();
    let (tolerance, apex) = (FLAT * edge.length(), points.len());
    let is_flat = (points[fourth] - first).dot(normal).abs() <= tolerance;
    // A flat hull is grown as a pyramid, whose apex is dropped at the end.
    points.push(first + normal * edge.length());
    let face = |corners: [usize; 3]| {
        let [a, b, c] = corners.map(|at| points[at]);
        (corners, (b - a).cross(c - a).normalize_or_zero())
    };
    let mut faces = vec![face([0, second, third]), face([0, third, second])];
    for next in [if is_flat { apex } else { fourth }].into_iter().chain(1..apex) {
        let mut rim = BTreeSet::new();
        faces.retain(|&([a, b, c], normal)| {
            let is_seen = normal.dot(points[next] - points[a]) > tolerance;
            for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|_| is_seen) {
                if !rim.remove(&(to, from)) {
                    rim.insert((from, to));
                }
            }
            !is_seen
        });
        faces.extend(rim.into_iter().map(|(from, to)| face([from, to, next])));
    }
    let kept = faces.into_iter().filter(|(corners, _)| !corners.contains(&apex));
    kept.map(|(corners, _)| corners.map(|at| points[at])).collect()
}
