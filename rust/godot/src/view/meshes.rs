use std::collections::BTreeMap;

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, Material, RenderingServer};
use godot::obj::IndexEnum;
use godot::prelude::*;
use highground_core::grid::Chunk;
use highground_core::map::{Changes, Map};
use highground_core::surface::{Chunking, Mesh, Unwrap};

use crate::convert::{packed, packed_vectors};

#[derive(Clone, Copy, PartialEq)]
pub struct InstanceSettings {
    pub scenario: Rid,
    pub transform: Transform3D,
    pub is_visible: bool,
    pub layers: u32,
    pub shadows: ShadowCastingSetting,
}

/// An `ArrayMesh` for each chunk.
#[derive(Default)]
pub struct Meshes {
    chunks: BTreeMap<Chunk, Instance>,
    /// How the chunks were cut, and whether they have UVs.
    form: Option<(Chunking, bool)>,
    settings: Option<InstanceSettings>,
    material: Option<Gd<Material>>,
}

impl Meshes {
    pub fn all(&self) -> impl Iterator<Item = Gd<ArrayMesh>> {
        self.chunks.values().map(|instance| instance.mesh.clone())
    }

    pub fn configure(&mut self, settings: InstanceSettings) {
        let old = self.settings.replace(settings);
        if old != self.settings {
            self.chunks.values().for_each(|instance| instance.configure(&settings, old));
        }
    }

    pub fn set_material(&mut self, material: Option<Gd<Material>>) {
        if material != self.material {
            self.chunks.values().for_each(|instance| instance.set_material(material.as_ref()));
            self.material = material;
        }
    }

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, chunk_size: i32, with_uvs: bool) {
        let chunking = Chunking::meshes(chunk_size);
        let form = map.map(|_| (chunking, with_uvs));
        let changes = changes.filter(|_| self.form == form);
        self.form = form;
        if changes.is_none() {
            self.chunks.clear();
        }
        let Some(map) = map else { return };
        let build = |map: &Map, cells| {
            let mesh = Mesh::build(map, cells);
            let unwrap = with_uvs.then(|| Unwrap::of(&mesh));
            (mesh, unwrap)
        };
        chunking.derive(map, changes, build, |chunk, (mesh, unwrap)| {
            let create = || Instance::new(self.settings.as_ref(), self.material.as_ref());
            self.chunks.entry(chunk).or_insert_with(create).fill(&mesh, unwrap.as_ref());
        });
    }
}

struct Instance {
    rid: Rid,
    mesh: Gd<ArrayMesh>,
}

impl Instance {
    fn new(settings: Option<&InstanceSettings>, material: Option<&Gd<Material>>) -> Self {
        let mut server = RenderingServer::singleton();
        let instance = Self { rid: server.instance_create(), mesh: ArrayMesh::new_gd() };
        server.instance_set_base(instance.rid, instance.mesh.get_rid());
        instance.set_material(material);
        if let Some(settings) = settings {
            instance.configure(settings, None);
        }
        instance
    }

    fn configure(&self, settings: &InstanceSettings, old: Option<InstanceSettings>) {
        let mut server = RenderingServer::singleton();
        server.instance_set_transform(self.rid, settings.transform);
        if old.is_some_and(|old| InstanceSettings { transform: settings.transform, ..old } == *settings) {
            return;
        }
        server.instance_set_scenario(self.rid, settings.scenario);
        server.instance_set_visible(self.rid, settings.is_visible);
        server.instance_set_layer_mask(self.rid, settings.layers);
        server.instance_geometry_set_cast_shadows_setting(self.rid, settings.shadows);
    }

    fn set_material(&self, material: Option<&Gd<Material>>) {
        let material = material.map_or(Rid::Invalid, |material| material.get_rid());
        RenderingServer::singleton().instance_geometry_set_material_override(self.rid, material);
    }

    fn fill(&mut self, mesh: &Mesh, unwrap: Option<&Unwrap>) {
        self.mesh.clear_surfaces();
        if mesh.indices.is_empty() {
            return;
        }
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        let mut set = |kind: ArrayType, array: Variant| arrays.set(kind.to_index(), &array);
        set(ArrayType::VERTEX, packed_vectors(&mesh.positions).to_variant());
        set(ArrayType::NORMAL, packed_vectors(&mesh.normals).to_variant());
        set(ArrayType::INDEX, packed(&mesh.indices, |&index| index as i32).to_variant());
        if let Some(unwrap) = unwrap {
            set(ArrayType::TEX_UV, packed(&unwrap.uvs, |uv| Vector2::new(uv.x, uv.y)).to_variant());
            set(ArrayType::TANGENT, PackedArray::from(unwrap.tangents.as_flattened()).to_variant());
        }
        self.mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.rid);
    }
}
