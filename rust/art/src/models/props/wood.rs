//! Trunks and branches.

use glam::Vec3;

use super::FOOTING;
use crate::canvas::rgb;
use crate::models::hull::collider;
use crate::models::mesh::{Mesh, Point, heading};

/// A limb's centre, radius and colour at one height.
pub struct Joint(pub Vec3, pub f32, pub u32);

/// An open tube through rising joints. Below knee height, every other side swells into a root.
pub fn add_limb(mesh: &mut Mesh, sides: usize, joints: &[Joint]) {
    let ring = |&Joint(centre, radius, color): &Joint| -> Vec<Point> {
        let point = |side: usize| {
            let out = heading(side as f32 / sides as f32);
            let (roots, shade) =
                if side.is_multiple_of(2) { ((0.5 - centre.y).max(0.0), 1.0) } else { (0.0, 0.8) };
            Point::new(centre + out * radius * (1.0 + roots), rgb(color) * shade).leaning(out)
        };
        (0..sides).map(point).collect()
    };
    for pair in joints.windows(2) {
        mesh.band(&ring(&pair[0]), &ring(&pair[1]));
    }
}

pub fn trunk_collider(radius: f32, height: f32) -> Mesh {
    let ring = |y: f32| (0..6).map(move |side| heading(side as f32 / 6.0) * radius + Vec3::Y * y);
    collider(ring(-FOOTING).chain(ring(height)))
}
