//! Convex hulls of a few dozen points, by trying every triangle.

use glam::Vec3;

use super::mesh::{Mesh, Point};
use crate::noise::Random;

/// The hull's triangles, anticlockwise from outside.
pub fn hull(points: &[Vec3]) -> Vec<[Vec3; 3]> {
    // Shaken, so that no four lie in a plane.
    let mut random = Random::new(1);
    let mut shake = || Vec3::from([(); 3].map(|()| random.between(-1e-4, 1e-4))).as_dvec3();
    let shaken: Vec<_> = points.iter().map(|point| point.as_dvec3() + shake()).collect();
    let mut triangles = Vec::new();
    for a in 0..points.len() {
        for b in a + 1..points.len() {
            for c in (a + 1..points.len()).filter(|&c| c != b) {
                let out = (shaken[b] - shaken[a]).cross(shaken[c] - shaken[a]);
                if shaken.iter().all(|&other| out.dot(other - shaken[a]) < 1e-12) {
                    triangles.push([points[a], points[b], points[c]]);
                }
            }
        }
    }
    triangles
}

pub fn collider(points: impl IntoIterator<Item = Vec3>) -> Mesh {
    let mut mesh = Mesh::default();
    for triangle in hull(&Vec::from_iter(points)) {
        mesh.face(&triangle.map(|corner| Point::new(corner, Vec3::ONE)));
    }
    mesh
}
