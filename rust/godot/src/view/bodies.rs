//! Static bodies that hold shapes by chunk.

use std::collections::BTreeMap;

use godot::classes::physics_server_3d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{PhysicsServer3D, Shape3D};
use godot::prelude::*;
use highground_core::grid::{Area, Chunk, Chunks};

use super::shapes::Handle;
use crate::convert::anchored;

pub type Shape<H = Gd<Shape3D>> = (H, Transform3D);

#[derive(Clone, Copy, PartialEq)]
pub struct BodySettings {
    pub space: Rid,
    pub transform: Transform3D,
    pub owner: InstanceId,
    pub layer: u32,
    pub mask: u32,
    pub friction: f32,
    pub bounce: f32,
}

/// Each body has `SIDE` chunks a side. A body for each small chunk would pass Jolt's default limit of 10,240,
/// and one for all would make every edit dear.
pub struct Bodies<const SIDE: i32, H = Gd<Shape3D>> {
    bodies: BTreeMap<Chunk, Body<H>>,
    settings: Option<BodySettings>,
    /// The bodies whose shapes came or went since the last flush, and whether each is new.
    restocked: BTreeMap<Chunk, bool>,
    /// Shapes that a body still holds until then.
    retired: Vec<Shape<H>>,
    /// Whether any has changed or gone since the bodies that rest on them were last woken.
    pub is_disturbed: bool,
}

impl<const SIDE: i32, H> Default for Bodies<SIDE, H> {
    fn default() -> Self {
        Self {
            bodies: BTreeMap::new(),
            settings: None,
            restocked: BTreeMap::new(),
            retired: Vec::new(),
            is_disturbed: false,
        }
    }
}

impl<const SIDE: i32, H: Handle> Bodies<SIDE, H> {
    pub fn configure(&mut self, settings: BodySettings) {
        let old = self.settings.replace(settings);
        if old != self.settings {
            self.bodies.values().for_each(|body| body.configure(&settings, old));
        }
    }

    pub fn clear(&mut self) {
        self.bodies.clear();
    }

    pub fn shapes(&self, chunk: Chunk) -> &[Shape<H>] {
        let body = self.bodies.get(&chunk.block(SIDE));
        body.and_then(|body| body.shapes.get(&chunk)).map_or(&[], Vec::as_slice)
    }

    /// Shapes that are the same objects as before need no more than to have been refilled.
    pub fn set_shapes(&mut self, chunk: Chunk, shapes: Vec<Shape<H>>) {
        let (key, old) = (chunk.block(SIDE), self.shapes(chunk));
        let are_same = old.iter().map(|(handle, _)| handle).eq(shapes.iter().map(|(handle, _)| handle));
        self.is_disturbed |= !(are_same && shapes.is_empty());
        if are_same && !self.restocked.contains_key(&key) {
            self.bodies.get_mut(&key).into_iter().for_each(|body| body.move_shapes(chunk, &shapes));
        } else if self.shapes(chunk) != shapes {
            self.restocked.entry(key).or_insert(!self.bodies.contains_key(&key));
            let held = &mut self.bodies.entry(key).or_insert_with(Body::new).shapes;
            let old = if shapes.is_empty() { held.remove(&chunk) } else { held.insert(chunk, shapes) };
            self.retired.extend(old.into_iter().flatten());
        }
    }

    /// For shapes that are relative to a local position, which all the chunks of a body must share.
    pub fn set_shapes_at(&mut self, chunk: Chunk, anchor: glam::Vec3, shapes: Vec<Shape<H>>) {
        self.set_shapes(chunk, shapes);
        let anchor = Vector3::from_array(anchor.to_array());
        let key = chunk.block(SIDE);
        if let Some(body) = self.bodies.get_mut(&key).filter(|body| body.anchor != anchor) {
            body.anchor = anchor;
            let is_new = self.restocked.get(&key) == Some(&true);
            self.settings.filter(|_| !is_new).inspect(|&settings| body.configure(&settings, Some(settings)));
        }
    }

    /// Takes the shapes off the chunks that are not kept.
    pub fn retain(&mut self, is_kept: impl Fn(Chunk) -> bool) {
        let chunks = self.bodies.values().flat_map(|body| body.shapes.keys().copied());
        for chunk in Vec::from_iter(chunks.filter(|&chunk| !is_kept(chunk))) {
            self.set_shapes(chunk, Vec::new());
        }
    }

    pub fn flush(&mut self) {
        for (key, is_new) in std::mem::take(&mut self.restocked) {
            let Some(body) = self.bodies.get(&key).filter(|body| !body.shapes.is_empty()) else {
                self.bodies.remove(&key);
                continue;
            };
            body.attach_shapes();
            // A new body enters the space last, so that it is taken in once.
            self.settings.filter(|_| is_new).inspect(|settings| body.configure(settings, None));
        }
        self.retired.clear();
    }

    pub fn space(&self) -> Option<Rid> {
        self.settings.map(|settings| settings.space).filter(Rid::is_valid)
    }

    /// The bodies that hold any of `chunks`.
    pub fn over(&self, chunks: Area<Chunks>) -> impl Iterator<Item = Rid> {
        let keys = chunks.blocks::<Chunks>(SIDE);
        let between = self.bodies.range(keys.start..=keys.last().max(keys.start));
        between.filter(move |&(&key, _)| keys.contains(key)).map(|(_, body)| body.rid)
    }
}

struct Body<H> {
    rid: Rid,
    anchor: Vector3,
    shapes: BTreeMap<Chunk, Vec<Shape<H>>>,
}

impl<H: Handle> Body<H> {
    fn new() -> Self {
        let mut server = PhysicsServer3D::singleton();
        let rid = server.body_create();
        server.body_set_mode(rid, BodyMode::STATIC);
        Self { rid, anchor: Vector3::ZERO, shapes: BTreeMap::new() }
    }

    fn configure(&self, settings: &BodySettings, old: Option<BodySettings>) {
        let mut server = PhysicsServer3D::singleton();
        let transform = anchored(settings.transform, self.anchor);
        server.body_set_state(self.rid, BodyState::TRANSFORM, &transform.to_variant());
        if old.is_some_and(|old| BodySettings { transform: settings.transform, ..old } == *settings) {
            return;
        }
        server.body_attach_object_instance_id(self.rid, settings.owner.to_i64() as u64);
        server.body_set_collision_layer(self.rid, settings.layer);
        server.body_set_collision_mask(self.rid, settings.mask);
        server.body_set_param(self.rid, BodyParameter::FRICTION, &settings.friction.to_variant());
        server.body_set_param(self.rid, BodyParameter::BOUNCE, &settings.bounce.to_variant());
        server.body_set_space(self.rid, settings.space);
    }

    /// `shapes` must be those that the chunk has, and attached.
    fn move_shapes(&mut self, chunk: Chunk, shapes: &[Shape<H>]) {
        let first: usize = self.shapes.range(..chunk).map(|(_, earlier)| earlier.len()).sum();
        let held = self.shapes.get_mut(&chunk).into_iter().flatten();
        for (index, ((_, old), (_, new))) in
            (first..).zip(held.zip(shapes)).filter(|(_, (old, new))| old.1 != new.1)
        {
            PhysicsServer3D::singleton().body_set_shape_transform(self.rid, index as i32, *new);
            *old = *new;
        }
    }

    fn attach_shapes(&self) {
        let mut server = PhysicsServer3D::singleton();
        server.body_clear_shapes(self.rid);
        for (shape, transform) in self.shapes.values().flatten() {
            server.body_add_shape_ex(self.rid, shape.rid()).transform(*transform).done();
        }
    }
}

impl<H> Drop for Body<H> {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.rid);
    }
}
