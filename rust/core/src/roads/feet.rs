//! The parts of a model that rest on the ground.
//!
//! Triangles that are not walls join at their corners into sheets, such as a floor, a roof or a road. A sheet
//! overhangs if most of its outermost corners are above some other part, within 45 degrees of straight down.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use crate::sets::Sets;
use crate::solids::Triangle;
use crate::triangle_tree::TriangleTree;

/// The cosine of the slope from which a triangle is a wall: 75 degrees.
const WALL_COSINE: f64 = 0.26;
/// A part that is less than this many metres above another is beside it, as a kerb is.
const STEP: f64 = 0.25;
/// The ends of a wall's lower edge differ by at most this many metres.
const LEVEL: f64 = 0.05;
/// Corners join within about a millimetre.
const JOINS_PER_METRE: f64 = 1024.0;

/// There is always one. `tree` holds `triangles`.
pub(super) fn feet(triangles: &[Triangle], tree: &TriangleTree) -> Vec<Triangle> {
    let sheets = sheets(triangles);
    let overhangs = |corner: DVec3, sheet: Option<usize>| {
        let is_other = |number: usize| sheet.is_none() || sheets[number] != sheet;
        tree.cheapest(corner.xz(), 1.0, corner.y - STEP, is_other).is_some()
    };
    let mut outermost = BTreeMap::new();
    for (sheet, triangle) in sheets.iter().zip(triangles).filter_map(|(sheet, it)| sheet.zip(Some(it))) {
        let corners = outermost.entry(sheet).or_insert([triangle[0]; 5]);
        for (kept, way) in
            corners.iter_mut().zip([DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Y])
        {
            *kept =
                triangle.iter().fold(*kept, |kept, &it| if it.dot(way) > kept.dot(way) { it } else { kept });
        }
    }
    outermost.retain(|&sheet, corners| corners.iter().filter(|&&it| overhangs(it, Some(sheet))).count() < 3);

    let mut feet = Vec::new();
    for (sheet, &[a, b, c]) in sheets.iter().zip(triangles) {
        match sheet {
            Some(sheet) => feet.extend(outermost.contains_key(sheet).then_some([a, b, c])),
            // A house may have no floor.
            None => {
                let rests =
                    |&[from, to, _]: &Triangle| (from.y - to.y).abs() <= LEVEL && !overhangs(from, None);
                feet.extend([[a, b, b], [b, c, c], [c, a, a]].into_iter().filter(rests));
            }
        }
    }
    if feet.is_empty() {
        feet.extend(triangles.as_flattened().iter().min_by(|a, b| a.y.total_cmp(&b.y)).map(|&it| [it; 3]));
    }
    feet
}

/// Each triangle's sheet, named after its first triangle, or `None` for a wall.
fn sheets(triangles: &[Triangle]) -> Vec<Option<usize>> {
    let is_sheet = |number: usize| {
        let [a, b, c] = triangles[number];
        let normal = (b - a).cross(c - a);
        normal.y.abs() > WALL_COSINE * normal.length()
    };
    let (mut sets, mut owners) = (Sets((0..triangles.len()).collect()), FxHashMap::default());
    for number in (0..triangles.len()).filter(|&number| is_sheet(number)) {
        for corner in triangles[number] {
            let other = *owners.entry((corner * JOINS_PER_METRE).round().as_i64vec3()).or_insert(number);
            let [a, b] = [number, other].map(|it| sets.root(it));
            sets.0[a.max(b)] = a.min(b);
        }
    }
    (0..triangles.len()).map(|number| is_sheet(number).then(|| sets.root(number))).collect()
}
