use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Material};
use godot::obj::IndexEnum;
use godot::prelude::*;

use super::{Instance, InstanceSettings};
use crate::convert::{packed, packed_vectors};

/// The arrays of one surface of a mesh.
pub struct Surface {
    arrays: VarArray,
    pub material: Option<Gd<Material>>,
}

impl Surface {
    pub fn new(positions: &[glam::Vec3], normals: &[glam::Vec3], indices: &[u32]) -> Self {
        Self::of(positions)
            .with(ArrayType::NORMAL, packed_vectors(normals))
            .with(ArrayType::INDEX, packed(indices, |&index| index as i32))
    }

    pub fn of(positions: &[glam::Vec3]) -> Self {
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        Self { arrays, material: None }.with(ArrayType::VERTEX, packed_vectors(positions))
    }

    /// A mesh of this surface alone, which casts no shadow.
    pub fn instance(&self, settings: Option<&InstanceSettings>) -> Instance {
        Instance::new(self.mesh().upcast(), false, settings)
    }

    pub fn mesh(&self) -> Gd<ArrayMesh> {
        self.mesh_of(PrimitiveType::TRIANGLES)
    }

    pub fn mesh_of(&self, kind: PrimitiveType) -> Gd<ArrayMesh> {
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(kind, &self.arrays);
        mesh
    }

    pub fn add_to(&self, mesh: &mut Gd<ArrayMesh>) {
        let index = mesh.get_surface_count();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &self.arrays);
        self.material.as_ref().inspect(|material| mesh.surface_set_material(index, *material));
    }

    pub fn with(mut self, kind: ArrayType, array: impl ToGodot) -> Self {
        self.arrays.set(kind.to_index(), &array.to_variant());
        self
    }
}
