//! Procedural rock: a faceted face in front of each plain wall, and a rim over its top, which shows the
//! cliff from behind too.

use super::face::{Face, RIM_ROWS};
use super::site::Site;
use super::{Dressing, Finishes};
use crate::surface::Wall;

/// Each setting but the last runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rock {
    pub relief: f32,
    pub strata: f32,
    pub rim: f32,
    /// Repeats of the UVs to a metre.
    pub uv_scale: f32,
}

impl Default for Rock {
    fn default() -> Self {
        Self { relief: 0.7, strata: 0.5, rim: 0.9, uv_scale: 1.0 }
    }
}

impl Rock {
    /// `is_open` says whether the rock ends at an edge, or for `None` at the centre, and so must be closed.
    pub(super) fn dress(
        &self,
        site: &Site,
        walls: impl Iterator<Item = Wall>,
        finishes: Finishes,
        is_open: impl Fn(Option<usize>) -> bool,
        dressing: &mut Dressing,
    ) {
        let has_own_rim = finishes.rim != finishes.wall;
        for wall in straightened(walls.collect()) {
            let face = Face::new(self, site, wall);
            let (vertices, rows) = (face.vertices(), face.rows());
            let below_rim = if has_own_rim { rows - RIM_ROWS } else { rows };

            let geometry = dressing.surface(finishes.wall);
            let faces = vertices.chunks(rows).flat_map(|column| &column[..below_rim]);
            match has_own_rim {
                true => geometry.add_sheet(faces.copied(), below_rim),
                false => geometry.add_sheet(vertices.iter().copied(), rows),
            }
            for (side, end) in wall.ends.iter().enumerate() {
                // At the centre it goes on only if the walls that meet there are all of one height.
                let is_uneven =
                    || site.terraces.inner_rises().iter().any(|it| ![end.foot, end.top].contains(it));
                if is_open(end.edge) || end.edge.is_none() && is_uneven() {
                    geometry.add_sheet(face.end(side), rows);
                }
            }
            if has_own_rim {
                let rim = vertices.chunks(rows).flat_map(|column| &column[below_rim - 1..]);
                let geometry = dressing.surface(finishes.rim);
                geometry.add_sheet(rim.map(|vertex| vertex.mapped_from_above()), RIM_ROWS + 1);
            }
        }
    }
}

/// Joins the two halves of a wall that runs straight through the tile.
fn straightened(walls: Vec<Wall>) -> Vec<Wall> {
    let [a, b] = walls[..] else { return walls };
    let [left, right] = if a.ends[1].edge.is_none() { [a, b] } else { [b, a] };
    let is_even = [a.ends, b.ends]
        .as_flattened()
        .iter()
        .all(|end| (end.foot, end.top) == (a.ends[0].foot, a.ends[0].top));
    if a.facing == b.facing && is_even && left.ends[1] == right.ends[0] {
        vec![Wall { ends: [left.ends[0], right.ends[1]], ..left }]
    } else {
        walls
    }
}
