//! Slow, plain answers, worked out from triangles alone.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use highground_core::map::Map;
use highground_core::surface::Mesh;

pub type Triangle = [DVec3; 3];

pub fn triangles(faces: &[Vec3]) -> Vec<Triangle> {
    faces.chunks_exact(3).map(|face| [0, 1, 2].map(|corner| face[corner].as_dvec3())).collect()
}

pub fn surface(map: &Map) -> Vec<Triangle> {
    triangles(&Mesh::build(map, map.layout().cells()).faces())
}

pub fn normal([a, b, c]: Triangle) -> DVec3 {
    (c - a).cross(b - a).normalize()
}

/// The distance to the nearest triangle that faces the ray, and its normal.
pub fn raycast(triangles: &[Triangle], from: DVec3, direction: DVec3) -> Option<(f64, DVec3)> {
    let hit = |&triangle: &Triangle| {
        let (facing, [a, b, c]) = (normal(triangle), triangle);
        let distance = (a - from).dot(facing) / direction.dot(facing);
        let point = from + direction * distance;
        let inside =
            [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (point - p).cross(q - p).dot(facing) >= 0.0);
        (direction.dot(facing) < 0.0 && distance >= 0.0 && inside).then_some((distance, facing))
    };
    triangles.iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The edges that no other triangle runs back along, compared bit for bit.
pub fn open_edges(triangles: &[Triangle]) -> Vec<[DVec3; 2]> {
    let mut balance = BTreeMap::new();
    for &[a, b, c] in triangles {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let [from, to] = [from, to].map(|point| (point + 0.0).to_array().map(f64::to_bits));
            *balance.entry([from.min(to), from.max(to)]).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    balance.retain(|_, count| *count != 0);
    balance.into_keys().map(|edge| edge.map(|point| DVec3::from(point.map(f64::from_bits)))).collect()
}

/// The open edges that do not lie on the map's border.
pub fn cracks(map: &Map, triangles: &[Triangle]) -> Vec<[DVec3; 2]> {
    let extent = map.layout().extent();
    let on = |a: f64, b: f64, far: f64| a == b && (a == 0.0 || (a - far).abs() < 1e-4);
    let mut edges = open_edges(triangles);
    edges.retain(|[a, b]| !on(a.x, b.x, extent.x) && !on(a.z, b.z, extent.y));
    edges
}
