use glam::{Vec2, Vec3};

use super::Mesh;

/// Texture coordinates in metres and tangents, which materials other than ours expect.
pub struct Unwrap {
    pub uvs: Vec<Vec2>,
    /// The direction of U, and 1 for the handedness.
    pub tangents: Vec<[f32; 4]>,
}

impl Unwrap {
    /// Ground is projected from above with north at the top, and walls from the front.
    pub fn of(mesh: &Mesh) -> Self {
        Self::anchored(mesh, Vec3::ZERO)
    }

    /// For a mesh that is relative to `anchor`.
    pub fn anchored(mesh: &Mesh, anchor: Vec3) -> Self {
        let vertex = |(position, normal): (&Vec3, &Vec3)| {
            let position = *position + anchor;
            let (right, down) =
                if normal.y == 0.0 { (Vec3::Y.cross(*normal), Vec3::NEG_Y) } else { (Vec3::X, Vec3::Z) };
            (
                Vec2::new(position.dot(right), position.dot(down)),
                normal.cross(down).normalize_or(right).extend(1.0).to_array(),
            )
        };
        let (uvs, tangents) = mesh.positions.iter().zip(&mesh.normals).map(vertex).unzip();
        Self { uvs, tangents }
    }
}
