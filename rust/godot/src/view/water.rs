use glam::Vec3;
use godot::classes::mesh::ArrayType;
use godot::prelude::*;
use highground_core::map::{Changes, Map};
use highground_core::surface::{Chunking, WaterMesh};

use super::Build;
use super::instances::{Meshes, Surface};
use crate::convert::packed;
use crate::look::Look;
use crate::view::Watching;

#[derive(Default)]
pub struct Water {
    pub meshes: Meshes,
}

impl Water {
    pub fn follow(&mut self, _watching: &Watching, _look: &mut Look) {}

    pub fn is_settled(&self) -> bool {
        true
    }

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, look: &mut Look, build: &Build) {
        let custom = build.water_material.as_ref();
        if changes.is_none() {
            self.meshes.clear();
        }
        let Some(map) = map else { return };
        Chunking::WATER.derive(map, changes, WaterMesh::build, |chunk, mesh| {
            self.meshes.fill(chunk, (!mesh.indices.is_empty()).then(|| surface(&mesh)), false);
        });
        if !self.meshes.is_empty() {
            self.meshes.set_material(look.water.material(map.layout(), custom));
        }
    }
}

pub fn surface(mesh: &WaterMesh) -> Surface {
    let count = mesh.positions.len();
    Surface::new(&mesh.positions, &vec![Vec3::Y; count], &mesh.indices)
        .with(ArrayType::TANGENT, PackedArray::from([1.0f32, 0.0, 0.0, 1.0].repeat(count)))
        .with(ArrayType::TEX_UV, packed(&mesh.positions, |at| Vector2::new(at.x, at.z)))
        .with(ArrayType::TEX_UV2, packed(&mesh.within, |at| Vector2::new(at.x, at.y)))
        .with(ArrayType::COLOR, packed(&mesh.corner_depths, |&[r, g, b, a]| Color::from_rgba(r, g, b, a)))
}
