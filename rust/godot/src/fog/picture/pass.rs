//! The triangle over the whole screen that fogs everything opaque.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::{InstanceFlags, ShadowCastingSetting};
use godot::classes::{ArrayMesh, Material, RenderingServer, ShaderMaterial};
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::look::BuiltIn;
use crate::view::{Instance, InstanceSettings};

/// Bounds that hold any camera. Switching culling off instead would switch the render layers off too.
const REACH: f32 = 1e9;

pub struct Pass {
    instance: Instance,
    pub material: Gd<ShaderMaterial>,
    settings: Option<InstanceSettings>,
}

impl Pass {
    pub fn new() -> Self {
        let mut material = BuiltIn::FogOfWar.material();
        material.set_render_priority(Material::RENDER_PRIORITY_MIN);
        let mut instance = Instance::new(triangle().upcast(), false, None);
        instance.set_material(Some(&material.clone().upcast()));
        let mut server = RenderingServer::singleton();
        let everywhere = Aabb::new(Vector3::splat(-REACH), Vector3::splat(2.0 * REACH));
        server.instance_set_custom_aabb(instance.rid, everywhere);
        server.instance_geometry_set_flag(instance.rid, InstanceFlags::IGNORE_OCCLUSION_CULLING, true);
        server.instance_geometry_set_flag(instance.rid, InstanceFlags::USE_BAKED_LIGHT, false);
        Self { instance, material, settings: None }
    }

    pub fn place(&mut self, scenario: Rid, layers: u32) {
        let settings = InstanceSettings {
            scenario,
            transform: Transform3D::IDENTITY,
            is_visible: true,
            layers,
            shadows: ShadowCastingSetting::OFF,
        };
        if self.settings.replace(settings) != Some(settings) {
            self.instance.configure(&settings, None);
        }
    }
}

fn triangle() -> Gd<ArrayMesh> {
    let corners = [(-1.0, -1.0), (3.0, -1.0), (-1.0, 3.0)].map(|(x, y)| Vector3::new(x, y, 0.0));
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    arrays.set(ArrayType::VERTEX.to_index(), &PackedVector3Array::from(corners).to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh
}
