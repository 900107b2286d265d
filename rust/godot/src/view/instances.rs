//! Things that the rendering server draws, by chunk.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use godot::classes::geometry_instance_3d::GiMode;
use godot::classes::rendering_server::{InstanceFlags, ShadowCastingSetting};
use godot::classes::{ArrayMesh, ArrayOccluder3D, Material, RenderingServer};
use godot::prelude::*;
use highground_core::lod::Node;

use super::Surface;
use crate::convert::anchored;

#[derive(Clone, Copy, PartialEq)]
pub struct InstanceSettings {
    pub scenario: Rid,
    pub transform: Transform3D,
    pub is_visible: bool,
    pub layers: u32,
    pub shadows: ShadowCastingSetting,
    pub gi_mode: GiMode,
}

impl InstanceSettings {
    /// For what is drawn over the world, and takes no part in its light.
    pub fn of_overlay(scenario: Rid, transform: Transform3D, layers: u32) -> Self {
        let (shadows, gi_mode) = (ShadowCastingSetting::OFF, GiMode::DISABLED);
        Self { scenario, transform, is_visible: true, layers, shadows, gi_mode }
    }
}

/// A mesh, multimesh or occluder in the world.
pub struct Instance {
    pub rid: Rid,
    pub base: Gd<Resource>,
    material: Option<Gd<Material>>,
    casts_shadow: bool,
    anchor: Vector3,
    is_shown: bool,
}

impl Instance {
    pub fn new(base: Gd<Resource>, casts_shadow: bool, settings: Option<&InstanceSettings>) -> Self {
        let mut server = RenderingServer::singleton();
        let instance = Self {
            rid: server.instance_create(),
            base,
            material: None,
            casts_shadow,
            anchor: Vector3::ZERO,
            is_shown: true,
        };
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
        server.instance_set_visible(self.rid, self.is_visible(settings));
        server.instance_set_layer_mask(self.rid, settings.layers);
        let shadows = if self.casts_shadow { settings.shadows } else { ShadowCastingSetting::OFF };
        server.instance_geometry_set_cast_shadows_setting(self.rid, shadows);
        let flags = [
            (InstanceFlags::USE_BAKED_LIGHT, GiMode::STATIC),
            (InstanceFlags::USE_DYNAMIC_GI, GiMode::DYNAMIC),
        ];
        for (flag, mode) in flags {
            server.instance_geometry_set_flag(self.rid, flag, settings.gi_mode == mode);
        }
    }

    fn is_visible(&self, settings: &InstanceSettings) -> bool {
        let is_hidden = !self.casts_shadow && settings.shadows == ShadowCastingSetting::SHADOWS_ONLY;
        self.is_shown && settings.is_visible && !is_hidden
    }

    pub fn set_shown(&mut self, is_shown: bool, settings: Option<&InstanceSettings>) {
        if std::mem::replace(&mut self.is_shown, is_shown) != is_shown
            && let Some(settings) = settings
        {
            RenderingServer::singleton().instance_set_visible(self.rid, self.is_visible(settings));
        }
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

/// An `ArrayMesh` for each chunk, or node of a tree, that has any triangles.
#[derive(Default)]
pub struct Meshes {
    chunks: BTreeMap<Node, Instance>,
    occluders: BTreeMap<Node, Instance>,
    /// `None` if all are.
    shown: Option<BTreeSet<Node>>,
    /// Hidden, and freed a few at a time, because a camera's jump leaves hundreds.
    retired: Vec<Instance>,
    settings: Option<InstanceSettings>,
    material: Option<Gd<Material>>,
}

impl Meshes {
    /// Those that are shown.
    pub fn all(&self) -> impl Iterator<Item = Gd<ArrayMesh>> {
        self.chunks.values().filter(|it| it.is_shown).filter_map(|it| it.base.clone().try_cast().ok())
    }

    pub fn rid(&self, chunk: impl Into<Node>) -> Option<Rid> {
        self.chunks.get(&chunk.into()).map(|instance| instance.base.get_rid())
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn clear(&mut self) {
        *self = Self { settings: self.settings, material: self.material.take(), ..Self::default() };
    }

    pub fn configure(&mut self, settings: InstanceSettings) {
        let old = self.settings.replace(settings);
        if old != self.settings {
            let instances = self.chunks.values().chain(self.occluders.values());
            instances.for_each(|instance| instance.configure(&settings, old));
            self.retired.clear();
        }
    }

    /// Draws every surface with this, whatever its own material.
    pub fn set_material(&mut self, material: Option<Gd<Material>>) {
        if material != self.material {
            self.chunks.values_mut().for_each(|instance| instance.set_material(material.as_ref()));
            self.material = material;
        }
    }

    pub fn remove(&mut self, chunk: impl Into<Node>) {
        self.chunks.remove(&chunk.into());
    }

    /// For a chunk whose surfaces are relative to `anchor`.
    pub fn set_anchor(&mut self, chunk: impl Into<Node>, anchor: glam::Vec3) {
        let settings = self.settings;
        self.instances(chunk.into()).for_each(|instance| instance.set_anchor(anchor, settings.as_ref()));
    }

    pub fn fill(
        &mut self,
        chunk: impl Into<Node>,
        surfaces: impl IntoIterator<Item = Surface>,
        casts_shadow: bool,
    ) {
        let (node, mut surfaces) = (chunk.into(), surfaces.into_iter().peekable());
        if surfaces.peek().is_none() {
            return self.remove(node);
        }
        let Some(mut mesh) = self.mesh(node, casts_shadow) else { return };
        mesh.clear_surfaces();
        surfaces.for_each(|surface| surface.add_to(&mut mesh));
    }

    /// The chunk's mesh, which is made if there is none.
    pub fn mesh(&mut self, node: Node, casts_shadow: bool) -> Option<Gd<ArrayMesh>> {
        let is_shown = self.is_shown(node);
        let create = || Instance::new(ArrayMesh::new_gd().upcast(), casts_shadow, self.settings.as_ref());
        let instance = self.chunks.entry(node).or_insert_with(create);
        instance.set_shown(is_shown, self.settings.as_ref());
        instance.set_material(self.material.as_ref());
        instance.base.clone().try_cast().ok()
    }

    pub fn set_occluder(&mut self, node: Node, occluder: Option<Gd<ArrayOccluder3D>>) {
        self.occluders.remove(&node);
        if let Some(occluder) = occluder {
            let mut instance = Instance::new(occluder.upcast(), false, self.settings.as_ref());
            instance.set_shown(self.is_shown(node), self.settings.as_ref());
            self.occluders.insert(node, instance);
        }
    }

    /// From the first call until it is cleared, whatever is filled is hidden until this shows it.
    pub fn set_shown(&mut self, node: Node, is_shown: bool) {
        let (shown, settings) = (self.shown.get_or_insert_default(), self.settings);
        let _ = if is_shown { shown.insert(node) } else { shown.remove(&node) };
        self.instances(node).for_each(|instance| instance.set_shown(is_shown, settings.as_ref()));
    }

    /// Removes a node that is hidden.
    pub fn retire(&mut self, node: Node) {
        self.retired.extend(self.chunks.remove(&node).into_iter().chain(self.occluders.remove(&node)));
    }

    /// However late it is, it frees more than the `arrived` nodes have made, so that none pile up.
    pub fn free_retired(&mut self, arrived: usize, deadline: Instant) {
        self.retired.truncate(self.retired.len().saturating_sub(2 * arrived + 1));
        while !self.retired.is_empty() && Instant::now() < deadline {
            self.retired.pop();
        }
    }

    fn is_shown(&self, node: Node) -> bool {
        self.shown.as_ref().is_none_or(|shown| shown.contains(&node))
    }

    fn instances(&mut self, node: Node) -> impl Iterator<Item = &mut Instance> {
        self.chunks.get_mut(&node).into_iter().chain(self.occluders.get_mut(&node))
    }
}
