//! The triangle over the whole screen that fogs everything opaque.

use godot::classes::rendering_server::InstanceFlags;
use godot::classes::{RenderingServer, ShaderMaterial};
use godot::prelude::*;

use crate::look::BuiltIn;
use crate::view::{Instance, InstanceSettings, Surface};

/// Bounds that hold any camera. Switching culling off instead would switch the render layers off too.
const REACH: f32 = 1e9;

pub struct Pass {
    instance: Instance,
    pub material: Gd<ShaderMaterial>,
    settings: Option<InstanceSettings>,
}

impl Pass {
    pub fn new() -> Self {
        let material = BuiltIn::FogOfWar.material();
        let corners = [(-1.0, -1.0), (3.0, -1.0), (-1.0, 3.0)].map(|(x, y)| glam::Vec3::new(x, y, 0.0));
        let mut instance = Surface::of(&corners).instance(None);
        instance.set_material(Some(&material.clone().upcast()));
        let mut server = RenderingServer::singleton();
        let everywhere = Aabb::new(Vector3::splat(-REACH), Vector3::splat(2.0 * REACH));
        server.instance_set_custom_aabb(instance.rid, everywhere);
        server.instance_geometry_set_flag(instance.rid, InstanceFlags::IGNORE_OCCLUSION_CULLING, true);
        Self { instance, material, settings: None }
    }

    pub fn place(&mut self, scenario: Rid, layers: u32) {
        let settings = InstanceSettings::of_overlay(scenario, Transform3D::IDENTITY, layers);
        if self.settings.replace(settings) != Some(settings) {
            self.instance.configure(&settings, None);
        }
    }
}
