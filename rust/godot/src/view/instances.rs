//! Things that the rendering server draws, by chunk.

use std::collections::BTreeMap;

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, Material, RenderingServer};
use godot::obj::IndexEnum;
use godot::prelude::*;
use highground_core::grid::Chunk;

use crate::convert::{anchored, packed, packed_vectors};

#[derive(Clone, Copy, PartialEq)]
pub struct InstanceSettings {
    pub scenario: Rid,
    pub transform: Transform3D,
    pub is_visible: bool,
    pub layers: u32,
    pub shadows: ShadowCastingSetting,
}

/// A mesh or multimesh in the world.
pub struct Instance {
    pub rid: Rid,
    pub base: Gd<Resource>,
    material: Option<Gd<Material>>,
    casts_shadow: bool,
    anchor: Vector3,
}

impl Instance {
    pub fn new(base: Gd<Resource>, casts_shadow: bool, settings: Option<&InstanceSettings>) -> Self {
        let mut server = RenderingServer::singleton();
        let instance =
            Self { rid: server.instance_create(), base, material: None, casts_shadow, anchor: Vector3::ZERO };
        server.instance_set_base(instance.rid, instance.base.get_rid());
        settings.inspect(|settings| instance.configure(settings, None));
        instance
    }

    pub fn configure(&self, settings: &InstanceSettings, old: Option<InstanceSettings>) {
        let mut server = RenderingServer::singleton();
        server.instance_set_transform(self.rid, anchored(settings.transform, self.anchor));
        if old.is_some_and(|old| InstanceSettings { transform: settings.transform, ..old } == *settings) {
            return;
        }
        server.instance_set_scenario(self.rid, settings.scenario);
        let is_hidden = !self.casts_shadow && settings.shadows == ShadowCastingSetting::SHADOWS_ONLY;
        server.instance_set_visible(self.rid, settings.is_visible && !is_hidden);
        server.instance_set_layer_mask(self.rid, settings.layers);
        let shadows = if self.casts_shadow { settings.shadows } else { ShadowCastingSetting::OFF };
        server.instance_geometry_set_cast_shadows_setting(self.rid, shadows);
    }

    /// Puts the origin of the mesh at a local position.
    pub fn set_anchor(&mut self, anchor: glam::Vec3, settings: Option<&InstanceSettings>) {
        let anchor = Vector3::from_array(anchor.to_array());
        if std::mem::replace(&mut self.anchor, anchor) != anchor {
            settings.inspect(|&&settings| self.configure(&settings, Some(settings)));
        }
    }

    pub fn set_material(&mut self, material: Option<&Gd<Material>>) {
        if material != self.material.as_ref() {
            let rid = material.map_or(Rid::Invalid, |material| material.get_rid());
            RenderingServer::singleton().instance_geometry_set_material_override(self.rid, rid);
            self.material = material.cloned();
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // When the library is unloaded, a brush and its overlay are dropped after the servers are out of reach.
        if godot::init::is_singleton_available::<RenderingServer>() {
            RenderingServer::singleton().free_rid(self.rid);
        }
    }
}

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

/// An `ArrayMesh` for each chunk that has any triangles.
#[derive(Default)]
pub struct Meshes {
    chunks: BTreeMap<Chunk, Instance>,
    settings: Option<InstanceSettings>,
    material: Option<Gd<Material>>,
}

impl Meshes {
    pub fn all(&self) -> impl Iterator<Item = Gd<ArrayMesh>> {
        self.chunks.values().filter_map(|instance| instance.base.clone().try_cast().ok())
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn clear(&mut self) {
        self.chunks.clear();
    }

    pub fn configure(&mut self, settings: InstanceSettings) {
        let old = self.settings.replace(settings);
        if old != self.settings {
            self.chunks.values().for_each(|instance| instance.configure(&settings, old));
        }
    }

    /// Draws every surface with this, whatever its own material.
    pub fn set_material(&mut self, material: Option<Gd<Material>>) {
        if material != self.material {
            self.chunks.values_mut().for_each(|instance| instance.set_material(material.as_ref()));
            self.material = material;
        }
    }

    pub fn remove(&mut self, chunk: Chunk) {
        self.chunks.remove(&chunk);
    }

    /// For a chunk whose surfaces are relative to `anchor`.
    pub fn set_anchor(&mut self, chunk: Chunk, anchor: glam::Vec3) {
        if let Some(instance) = self.chunks.get_mut(&chunk) {
            instance.set_anchor(anchor, self.settings.as_ref());
        }
    }

    pub fn fill(&mut self, chunk: Chunk, surfaces: impl IntoIterator<Item = Surface>, casts_shadow: bool) {
        let mut surfaces = surfaces.into_iter().peekable();
        if surfaces.peek().is_none() {
            self.chunks.remove(&chunk);
            return;
        }
        let create = || Instance::new(ArrayMesh::new_gd().upcast(), casts_shadow, self.settings.as_ref());
        let instance = self.chunks.entry(chunk).or_insert_with(create);
        instance.set_material(self.material.as_ref());
        let Ok(mut mesh) = instance.base.clone().try_cast::<ArrayMesh>() else { return };
        mesh.clear_surfaces();
        surfaces.for_each(|surface| surface.add_to(&mut mesh));
    }
}
