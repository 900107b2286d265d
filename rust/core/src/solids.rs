//! Simple solids as triangles, centred on the origin. They may wind either way.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::grid::Local;
pub use crate::hull::hull;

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
