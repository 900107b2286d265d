//! The meshes of the ground and its plain walls.

use godot::classes::mesh::ArrayType;
use godot::prelude::*;
use highground_core::grid::{Area, Cells};
use highground_core::map::{Changes, Map};
use highground_core::surface::{Chunking, Mesh, Unwrap};

use super::instances::{Meshes, Surface};
use super::{Build, Parts};
use crate::convert::packed;
use crate::view::Watching;

#[derive(Default)]
pub struct Ground {
    pub meshes: Meshes,
    /// How the meshes were cut, and whether they have UVs.
    form: Option<(Chunking, bool)>,
    is_walls_only: bool,
}

impl Ground {
    pub fn follow(&mut self, _watching: &Watching) {}

    pub fn is_settled(&self) -> bool {
        true
    }

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, build: &Build) {
        let was_walls_only = std::mem::replace(&mut self.is_walls_only, build.parts == Parts::Walls);
        let changes = changes.filter(|_| was_walls_only == self.is_walls_only);
        self.update_meshes(map, changes, Chunking::meshes(build.chunk_size), build.material.is_some());
    }

    fn update_meshes(
        &mut self,
        map: Option<&Map>,
        changes: Option<&Changes>,
        chunking: Chunking,
        with_uvs: bool,
    ) {
        let form = map.map(|_| (chunking, with_uvs));
        let was = std::mem::replace(&mut self.form, form);
        let changes = changes.filter(|_| was == form);
        if changes.is_none() {
            self.meshes.clear();
        }
        let Some(map) = map else { return };
        let is_walls_only = self.is_walls_only;
        let build = |map: &Map, cells| {
            let mesh = if is_walls_only { walls(map, cells) } else { Mesh::build(map, cells) };
            let unwrap = with_uvs.then(|| Unwrap::of(&mesh));
            (mesh, unwrap)
        };
        chunking.derive(map, changes, build, |chunk, (mesh, unwrap)| {
            self.meshes.fill(chunk, (!mesh.indices.is_empty()).then(|| surface(&mesh, unwrap)), true);
        });
    }
}

pub(super) fn walls(map: &Map, cells: Area<Cells>) -> Mesh {
    Mesh::build(map, cells).without_ground()
}

fn surface(mesh: &Mesh, unwrap: Option<Unwrap>) -> Surface {
    let surface = Surface::new(&mesh.positions, &mesh.normals, &mesh.indices);
    let Some(unwrap) = unwrap else { return surface };
    surface
        .with(ArrayType::TEX_UV, packed(&unwrap.uvs, |uv| Vector2::new(uv.x, uv.y)))
        .with(ArrayType::TANGENT, PackedArray::from(unwrap.tangents.as_flattened()))
}
