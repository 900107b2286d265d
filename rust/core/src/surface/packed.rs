//! A mesh as the bytes that Godot gives the graphics card, so that workers can make them and edits can replace a few.

use glam::{Vec3, Vec3A};

use super::Mesh;

pub const POSITION_BYTES: usize = 12;
pub const NORMAL_BYTES: usize = 4;
/// A larger mesh has indices of 32 bits.
const MOST_SHORT_VERTICES: usize = 1 << 16;

pub struct PackedVertices {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[u16; 2]>,
    /// The lowest and the highest corner of the box round them.
    pub bounds: [Vec3; 2],
}

pub struct PackedMesh {
    pub vertices: PackedVertices,
    pub indices: Vec<u8>,
    pub index_count: usize,
}

impl PackedVertices {
    pub fn of(mesh: &Mesh) -> Self {
        let positions = Vec::from_iter(mesh.positions.iter().map(Vec3::to_array));
        Self {
            bounds: bounds(&positions),
            positions,
            normals: mesh.normals.iter().map(|&normal| octahedral(normal)).collect(),
        }
    }

    pub fn bytes(&self) -> [&[u8]; 2] {
        [bytemuck::cast_slice(&self.positions), bytemuck::cast_slice(&self.normals)]
    }
}

impl PackedMesh {
    pub fn of(mesh: &Mesh) -> Self {
        let indices = match mesh.positions.len() <= MOST_SHORT_VERTICES {
            true => Vec::from_iter(mesh.indices.iter().map(|&it| (it as u16).to_ne_bytes())).into_flattened(),
            false => bytemuck::cast_slice(&mesh.indices).to_vec(),
        };
        Self { vertices: PackedVertices::of(mesh), indices, index_count: mesh.indices.len() }
    }
}

fn bounds(positions: &[[f32; 3]]) -> [Vec3; 2] {
    let around = |[low, high]: [Vec3A; 2], &at: &[f32; 3]| [low.min(at.into()), high.max(at.into())];
    positions.iter().fold([Vec3A::INFINITY, Vec3A::NEG_INFINITY], around).map(Vec3::from)
}

/// The normal's place on an octahedron whose half towards -Z is folded outwards.
#[inline]
fn octahedral(normal: Vec3) -> [u16; 2] {
    let Vec3 { x, y, z } = normal / normal.abs().element_sum();
    let (u, v) = if z >= 0.0 { (x, y) } else { ((1.0 - y.abs()).copysign(x), (1.0 - x.abs()).copysign(y)) };
    // Adding 2 to the power of 23 leaves a whole number in the lowest bits, which vectorises as a cast does not.
    let [u, v] = [u, v].map(|part| (part * 32767.5 + 32767.5 + 8_388_608.0).to_bits() as u16);
    // All four corners are -Z, and Godot's shaders take one of them for a mark of compression.
    [if u == 0 && v == u16::MAX { u16::MAX } else { u }, v]
}
