//! Simple solids as triangles, centred on the origin. They may wind either way.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::grid::Local;

pub type Triangle = [DVec3; 3];

/// The flat sides of a round solid.
const SIDES: usize = 64;

/// A level rectangle.
pub fn rectangle(size: DVec2) -> Vec<Triangle> {
    let corner = |x: f64, z: f64| Local(size * DVec2::new(x, z)).at_height(0.0);
    quad([corner(-0.5, -0.5), corner(0.5, -0.5), corner(-0.5, 0.5), corner(0.5, 0.5)]).into()
}

/// A level ellipse that fits in `size`.
pub fn ellipse(size: DVec2) -> Vec<Triangle> {
    let rim = |side| Local(heading(side) * size / 2.0).at_height(0.0);
    (0..SIDES).map(|side| [DVec3::ZERO, rim(side), rim(side + 1)]).collect()
}

pub fn cuboid(size: DVec3) -> Vec<Triangle> {
    let corner =
        |bits: u8| size * (DVec3::from_array([0, 1, 2].map(|axis| f64::from(bits >> axis & 1))) - 0.5);
    let faces = [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [2, 3, 6, 7], [0, 2, 4, 6], [1, 3, 5, 7]];
    faces.into_iter().flat_map(|face| quad(face.map(corner))).collect()
}

pub fn cylinder(radius: f64, height: f64) -> Vec<Triangle> {
    turned(
        &[(0.0, -0.5), (radius, -0.5), (radius, 0.5), (0.0, 0.5)]
            .map(|(out, up)| DVec2::new(out, up * height)),
    )
}

/// `height` includes its ends. With none to spare it is a sphere.
pub fn capsule(radius: f64, height: f64) -> Vec<Triangle> {
    let shaft = DVec2::Y * (height / 2.0 - radius).max(0.0);
    let lower = (SIDES * 3 / 4..=SIDES).map(|side| heading(side) * radius - shaft);
    turned(&lower.chain((0..=SIDES / 4).map(|side| heading(side) * radius + shaft)).collect::<Vec<_>>())
}

/// Rows of `width` heights, a metre apart. NaN leaves a gap.
pub fn height_field(width: usize, heights: &[f32]) -> Vec<Triangle> {
    let depth = heights.len().checked_div(width).unwrap_or(0);
    let middle = (DVec2::new(width as f64, depth as f64) - 1.0) / 2.0;
    let point = |(x, z): (usize, usize)| {
        Local(DVec2::new(x as f64, z as f64) - middle).at_height(heights[z * width + x].into())
    };
    let cells =
        (1..depth).flat_map(|z| (1..width).map(move |x| [(x - 1, z - 1), (x, z - 1), (x - 1, z), (x, z)]));
    cells
        .flat_map(|cell| quad(cell.map(point)))
        .filter(|it| it.iter().all(|corner| corner.is_finite()))
        .collect()
}

/// The convex hull, grown a point at a time from the two sides of one triangle.
pub fn hull(points: &[DVec3]) -> Vec<Triangle> {
    let farthest = |measure: &dyn Fn(DVec3) -> f64| {
        (0..points.len()).max_by(|&a, &b| measure(points[a]).total_cmp(&measure(points[b]))).unwrap_or(0)
    };
    let Some(&first) = points.first() else { return Vec::new() };
    let second = farthest(&|point| point.distance(first));
    let along = points[second] - first;
    let third = farthest(&|point| along.cross(point - first).length());
    let normal = along.cross(points[third] - first).normalize_or_zero();
    let fourth = farthest(&|point| normal.dot(point - first).abs());
    let tolerance = 1e-9 * along.length();
    if normal.dot(points[fourth] - first).abs() <= tolerance {
        // Flat: every triangle from one point lies in the hull, and together they cover it.
        let pairs = (1..points.len()).flat_map(|a| (1..a).map(move |b| (a, b)));
        return pairs.map(|(a, b)| [first, points[a], points[b]]).collect();
    }
    let mut faces = vec![[0, second, third], [0, third, second]];
    for new in [fourth].into_iter().chain(0..points.len()) {
        let mut edges = BTreeSet::new();
        faces.retain(|&[a, b, c]| {
            let outward = (points[b] - points[a]).cross(points[c] - points[a]).normalize_or_zero();
            let is_seen = outward.dot(points[new] - points[a]) > tolerance;
            edges.extend([(a, b), (b, c), (c, a)].into_iter().filter(|_| is_seen));
            !is_seen
        });
        faces.extend(edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a))).map(|&(a, b)| [a, b, new]));
    }
    faces.into_iter().map(|face| face.map(|corner| points[corner])).collect()
}

/// An outline of radii and heights, turned about Y.
fn turned(outline: &[DVec2]) -> Vec<Triangle> {
    let point = |at: DVec2, side| Local(heading(side) * at.x).at_height(at.y);
    let band = |pair: &[DVec2]| {
        let [low, high] = [pair[0], pair[1]];
        (0..SIDES).flat_map(move |it| {
            quad([point(low, it), point(low, it + 1), point(high, it), point(high, it + 1)])
        })
    };
    outline.windows(2).flat_map(band).collect()
}

fn heading(side: usize) -> DVec2 {
    let angle = TAU * (side % SIDES) as f64 / SIDES as f64;
    DVec2::new(libm::cos(angle), libm::sin(angle))
}

/// The corners are two rows of two.
fn quad([a, b, c, d]: [DVec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [b, d, c]]
}
