//! Strips that hang from a node's edges, as far as a neighbour one level finer or coarser can lie below them.
//! So a node's mesh does not depend on its neighbours, and any material draws it with no cracks.

use glam::Vec3;

use super::coarse::Coarse;
use crate::grid::{Cell, Sample};
use crate::stream::OffAreas;
use crate::surface::{Mesh, vertex_from};

/// Even equal edges have pinholes between them where their vertices or anchors differ. This part of a quad
/// closes those.
const OVERLAP: f64 = 1.0 / 16.0;

/// One of a node's four edges.
#[derive(Clone, Copy)]
struct Edge {
    is_along_x: bool,
    /// Its row or column of points.
    line: i32,
    /// From a sample on it to the cell outside.
    outside: i32,
}

impl Edge {
    fn point(self, along: i32) -> Sample {
        if self.is_along_x { Sample::new(along, self.line) } else { Sample::new(self.line, along) }
    }

    /// Along it, and across it.
    fn split<T>(self, x: T, z: T) -> (T, T) {
        if self.is_along_x { (x, z) } else { (z, x) }
    }
}

pub(super) fn hang(mesh: &mut Mesh, coarse: &Coarse, off: &OffAreas, anchor: Vec3) {
    let (first, last, spacing) = (coarse.own.start, coarse.own.last(), coarse.points.spacing);
    let edges = [(true, first.z, -1), (true, last.z, 0), (false, first.x, -1), (false, last.x, 0)]
        .map(|(is_along_x, line, outside)| Edge { is_along_x, line, outside });
    let lines = edges.map(|edge| {
        let at = vertex_from(&coarse.layout, spacing.sample(edge.point(0)), 0.0, anchor);
        edge.split(at.x, at.z).1
    });
    let edges_under = |at: &Vec3| {
        let is_on = [at.z == lines[0], at.z == lines[1], at.x == lines[2], at.x == lines[3]];
        is_on.into_iter().rev().fold(0u8, |bits, is_on| bits << 1 | u8::from(is_on))
    };
    let bits: Vec<u8> = mesh.positions.iter().map(edges_under).collect();
    let sides = mesh.indices.chunks_exact(3).flat_map(|it| [[it[0], it[1]], [it[1], it[2]], [it[2], it[0]]]);
    let shared = |[a, b]: [u32; 2]| bits[a as usize] & bits[b as usize];
    let rim: Vec<[u32; 2]> = sides.filter(|&side| shared(side) != 0).collect();
    for side in rim {
        let edge = edges[shared(side).trailing_zeros() as usize];
        let tops = side.map(|vertex| mesh.positions[vertex as usize]);
        let along = tops.map(|top| {
            let at = (top.as_dvec3() + anchor.as_dvec3()) / f64::from(coarse.layout.cell_size());
            edge.split(at.x, at.z).0
        });
        let middle = along[0].midpoint(along[1]);
        let across = spacing.sample(edge.point(0));
        let (x, z) = edge.split(middle as i32, edge.split(across.x, across.z).1 + edge.outside);
        let beyond = Cell::new(x, z);
        let is_upright = tops[0].x == tops[1].x && tops[0].z == tops[1].z;
        let is_hole = || spacing.level == 0 && coarse.points.hole(beyond.cast()) != 0;
        if is_upright || !coarse.layout.cells().contains(beyond) || off.contains(beyond) || is_hole() {
            continue;
        }
        let feet = mesh.positions.len() as u32;
        for end in 0..2 {
            let floor = floor(coarse, edge, middle as i32 / spacing.step(), along[end]);
            mesh.positions.push(tops[end].with_y(floor as f32));
            mesh.normals.push(mesh.normals[side[end] as usize]);
        }
        mesh.indices.extend([side[1], side[0], feet, side[1], feet, feet + 1]);
    }
}

/// A height below this node, its children and its parent, `along` cells along a quad's side of an edge.
fn floor(coarse: &Coarse, edge: Edge, quad: i32, along: f64) -> f64 {
    let (points, last) = (&coarse.points, coarse.own.last());
    let parent = [quad & !1, ((quad & !1) + 2).min(edge.split(last.x, last.z).0)];
    let sculpted = |ends: [i32; 2]| {
        let [from, to] =
            ends.map(|it| points.spacing.sample(edge.point(it))).map(|it| edge.split(it.x, it.z).0);
        let [a, b] = ends.map(|it| f64::from(points.height(edge.point(it))));
        a + (b - a) * (along - f64::from(from)) / f64::from(to - from)
    };
    let level = (parent[0]..=parent[1]).map(|it| points.level(edge.point(it))).min().unwrap_or(0);
    let rise = (f64::from(level) - f64::from(coarse.loss.levels)) * f64::from(coarse.layout.level_height());
    sculpted([quad, quad + 1]).min(sculpted(parent)) + rise
        - f64::from(coarse.loss.height)
        - OVERLAP * coarse.step()
}
