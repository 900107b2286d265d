//! A mesh as the bytes that Godot gives the graphics card, so that workers can make them and edits can replace a few.

use std::ops::Range;

use glam::{Vec3, Vec3A, Vec4};

use super::Mesh;
use crate::dress::Geometry;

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
    /// Empty if it has none.
    pub uv2s: Vec<u8>,
}

impl PackedVertices {
    pub fn of(mesh: &Mesh) -> Self {
        let positions = Vec::from_iter(mesh.positions.iter().map(Vec3::to_array));
        let (fours, rest) = mesh.normals.as_chunks();
        let mut normals = Vec::with_capacity(mesh.normals.len() + 4);
        fours.iter().for_each(|four| normals.extend(octahedral(four)));
        normals.extend(octahedral(&std::array::from_fn(|at| *rest.get(at).unwrap_or(&Vec3::Y))));
        normals.truncate(mesh.normals.len());
        Self { bounds: bounds(&positions), positions, normals }
    }

    pub fn bytes(&self, run: Range<usize>) -> [&[u8]; 2] {
        [bytemuck::cast_slice(&self.positions[run.clone()]), bytemuck::cast_slice(&self.normals[run])]
    }
}

impl PackedMesh {
    pub fn of(mesh: &Mesh) -> Self {
        let indices = match mesh.positions.len() <= MOST_SHORT_VERTICES {
            true => Vec::from_iter(mesh.indices.iter().map(|&it| (it as u16).to_ne_bytes())).into_flattened(),
            false => bytemuck::cast_slice(&mesh.indices).to_vec(),
        };
        Self {
            vertices: PackedVertices::of(mesh),
            indices,
            index_count: mesh.indices.len(),
            uv2s: Vec::new(),
        }
    }

    /// With only the UV2s besides positions and normals, which is all that the built-in rock reads.
    pub fn of_rock(geometry: &Geometry) -> Self {
        let Geometry { vertices, indices } = geometry;
        let (positions, normals) = vertices.iter().map(|it| (it.position, it.normal)).unzip();
        let uv2s = Vec::from_iter(vertices.iter().map(|it| it.uv2.to_array().map(f32::to_ne_bytes)));
        let mesh = Mesh { positions, normals, indices: indices.clone() };
        Self { uv2s: uv2s.into_flattened().into_flattened(), ..Self::of(&mesh) }
    }
}

fn bounds(positions: &[[f32; 3]]) -> [Vec3; 2] {
    let around = |[low, high]: [Vec3A; 2], &at: &[f32; 3]| [low.min(at.into()), high.max(at.into())];
    positions.iter().fold([Vec3A::INFINITY, Vec3A::NEG_INFINITY], around).map(Vec3::from)
}

/// Each normal's place on an octahedron whose half towards -Z is folded outwards.
#[inline]
fn octahedral(normals: &[Vec3; 4]) -> [[u16; 2]; 4] {
    let [x, y, z] = [0, 1, 2].map(|axis| Vec4::from(normals.map(|normal| normal[axis])));
    let (length, is_folded) = (x.abs() + y.abs() + z.abs(), z.cmplt(Vec4::ZERO));
    let (x, y) = (x / length, y / length);
    let [u, v] = [(x, y), (y, x)].map(|(own, other)| {
        let part = Vec4::select(is_folded, (1.0 - other.abs()).copysign(own), own);
        // Adding 2 to the power of 23 leaves a whole number in the lowest bits, which vectorises as a cast does not.
        (part * 32767.5 + 32767.5 + 8_388_608.0).to_array().map(|it| it.to_bits() as u16)
    });
    // All four corners are -Z, and Godot's shaders take one of them for a mark of compression.
    std::array::from_fn(|at| [if u[at] == 0 && v[at] == u16::MAX { u16::MAX } else { u[at] }, v[at]])
}
