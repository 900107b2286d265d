//! A chunk's rectangles as polygons that share their edges exactly.

use glam::Vec3;

use super::ticks::{Gauge, Rectangle, Tick, corners};

/// A vertex and the ground's height there.
pub(super) type Point = (Tick, f32);

/// Convex, clockwise polygons in the map's local metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavigationMesh {
    pub vertices: Vec<Vec3>,
    indices: Vec<i32>,
    /// Where each polygon ends in `indices`.
    ends: Vec<usize>,
}

impl NavigationMesh {
    pub fn polygons(&self) -> impl Iterator<Item = &[i32]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.indices[start..end])
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// `points` has every corner, and the next chunks' corners on the seams, sorted.
    pub(super) fn build(gauge: &Gauge, rectangles: &[Rectangle], points: &[Point]) -> Self {
        let vertices = points.iter().map(|&(tick, height)| gauge.vertex(tick, height)).collect();
        let (indices, ends) =
            (Vec::with_capacity(8 * rectangles.len()), Vec::with_capacity(rectangles.len()));
        let mut mesh = Self { vertices, indices, ends };
        // The points as columns of X, and where each stands among them.
        let mut columns = Vec::from_iter((0..).zip(points).map(|(index, (tick, _))| key(tick.x, index)));
        columns.sort_unstable();
        let columns = Vec::from_iter(columns.into_iter().map(|key| key as u32 as usize));
        let keys = Vec::from_iter(points.iter().map(|(tick, _)| key(tick.z, tick.x)));
        let mut places = vec![0; points.len()];
        columns.iter().enumerate().for_each(|(place, &index)| places[index] = place);

        for &rectangle in rectangles {
            let [north_west, north_east, south_west, south_east] =
                corners(rectangle).map(|it| key(it.z, it.x));
            // Few points lie along one side.
            let onward = |from: usize, to: u64| from + keys[from..].iter().take_while(|&&it| it < to).count();
            let north_west = keys.partition_point(|&it| it < north_west);
            let south_west = keys.partition_point(|&it| it < south_west);
            let (north_east, south_east) = (onward(north_west, north_east), onward(south_west, south_east));
            let (start, indices) = (mesh.indices.len(), &mut mesh.indices);
            let mut turns = [0; 4];
            indices.extend(north_west as i32..north_east as i32);
            turns[1] = indices.len() - start;
            indices.extend(columns[places[north_east]..places[south_east]].iter().map(|&it| it as i32));
            turns[2] = indices.len() - start;
            indices.extend((south_west as i32 + 1..=south_east as i32).rev());
            turns[3] = indices.len() - start;
            indices.extend(
                columns[places[north_west] + 1..=places[south_west]].iter().rev().map(|&it| it as i32),
            );
            lead_with_best_corner(&mut indices[start..], turns, &mesh.vertices);
            mesh.ends.push(mesh.indices.len());
        }
        mesh
    }
}

/// Sorts like a pair, but faster. Neither is negative.
pub(super) fn key(major: i32, minor: i32) -> u64 {
    (major as u64) << 32 | minor as u64
}

/// Godot takes a polygon's plane from its first three vertices, so they must turn a corner and stand for the rest.
fn lead_with_best_corner(polygon: &mut [i32], turns: [usize; 4], vertices: &[Vec3]) {
    let count = polygon.len();
    if count == 4 {
        return;
    }
    let vertex = |place: usize| vertices[polygon[if place < count { place } else { place - count }] as usize];
    let misfit = |turn: usize| {
        let corner = vertex(turn);
        let normal = (vertex(turn + count - 1) - corner).cross(vertex(turn + 1) - corner);
        let off = turns.map(|other| normal.dot(vertex(other) - corner).abs());
        off.into_iter().fold(0.0, f32::max) / normal.y.abs()
    };
    let best = turns.map(|turn| (misfit(turn), turn)).into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    polygon.rotate_left((best.map_or(0, |(_, turn)| turn) + count - 1) % count);
}
