//! Static bodies that hold shapes by chunk.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use godot::classes::physics_server_3d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{PhysicsServer3D, ProjectSettings};
use godot::prelude::*;
use highground_core::grid::{Area, Chunk, Chunks};
use highground_core::slots::{self, Step};

use super::shapes::Shape;
use crate::convert::anchored;

/// Jolt puts a whole body together again for each shape that changes in a space. When the changes times the shapes are
/// more than this, the body leaves the space meanwhile. It does not always, as areas then see it go and come.
const MOST_WORK_IN_JOLT: usize = 2048;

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
#[derive(Default)]
pub struct Bodies<const SIDE: i32> {
    bodies: BTreeMap<Chunk, Body>,
    settings: Option<BodySettings>,
    /// The bodies whose shapes came, went or moved since the last flush, and whether each is new.
    restocked: BTreeMap<Chunk, bool>,
    /// Shapes that a body still holds until then.
    retired: Vec<Vec<Shape>>,
    /// Whether any has changed or gone since the bodies that rest on them were last woken.
    pub is_disturbed: bool,
}

impl<const SIDE: i32> Bodies<SIDE> {
    pub fn configure(&mut self, settings: BodySettings) {
        let old = self.settings.replace(settings);
        if old != self.settings {
            self.bodies.values().for_each(|body| body.configure(&settings, old));
        }
    }

    pub fn clear(&mut self) {
        self.bodies.clear();
    }

    pub fn shapes(&self, chunk: Chunk) -> &[Shape] {
        let body = self.bodies.get(&chunk.block(SIDE));
        body.and_then(|body| body.shapes.get(&chunk)).map_or(&[], Vec::as_slice)
    }

    /// Shapes that are the same objects as before need no more than to have been refilled.
    pub fn set_shapes(&mut self, chunk: Chunk, shapes: Vec<Shape>) {
        let (key, old) = (chunk.block(SIDE), self.shapes(chunk));
        let is_same = old == shapes;
        self.is_disturbed |= !(is_same && shapes.is_empty());
        if !is_same {
            self.restocked.entry(key).or_insert(!self.bodies.contains_key(&key));
            let held = &mut self.bodies.entry(key).or_insert_with(Body::new).shapes;
            let old = if shapes.is_empty() { held.remove(&chunk) } else { held.insert(chunk, shapes) };
            self.retired.extend(old);
        }
    }

    /// For shapes that are relative to a local position, which all the chunks of a body must share.
    pub fn set_shapes_at(&mut self, chunk: Chunk, anchor: glam::Vec3, shapes: Vec<Shape>) {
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
            let Some(body) = self.bodies.get_mut(&key).filter(|body| !body.shapes.is_empty()) else {
                self.bodies.remove(&key);
                continue;
            };
            body.attach_shapes(self.settings.filter(|_| !is_new).map(|settings| settings.space));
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

struct Body {
    rid: Rid,
    anchor: Vector3,
    shapes: BTreeMap<Chunk, Vec<Shape>>,
    /// What the server has, in its order.
    attached: Vec<Attached>,
}

/// A shape and the bits of its transform.
type Attached = (Rid, [[u32; 3]; 4]);

impl Body {
    fn new() -> Self {
        let mut server = PhysicsServer3D::singleton();
        let rid = server.body_create();
        server.body_set_mode(rid, BodyMode::STATIC);
        Self { rid, anchor: Vector3::ZERO, shapes: BTreeMap::new(), attached: Vec::new() }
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

    /// `space` is the one that it is in.
    fn attach_shapes(&mut self, space: Option<Rid>) {
        let shapes = Vec::from_iter(self.shapes.values().flatten());
        let wanted = Vec::from_iter(shapes.iter().map(|(shape, Transform3D { basis, origin })| {
            let [a, b, c] = basis.rows;
            (shape.rid, [a, b, c, *origin].map(|row| row.to_array().map(f32::to_bits)))
        }));
        let steps = slots::steps(&self.attached, &wanted);
        let left =
            space.filter(|_| steps.len() > 2 && steps.len() * wanted.len() > MOST_WORK_IN_JOLT && is_jolt());
        let mut server = PhysicsServer3D::singleton();
        let server = &mut *server;
        left.inspect(|_| server.body_set_space(self.rid, Rid::Invalid));
        for step in steps {
            match step {
                Step::Pop { slot } => {
                    server.body_remove_shape(self.rid, slot as i32);
                    self.attached.pop();
                }
                Step::Put { slot, wanted: at } => {
                    let (rid, transform) = (wanted[at].0, shapes[at].1);
                    let Some(old) = self.attached.get_mut(slot) else {
                        server.body_add_shape_ex(self.rid, rid).transform(transform).done();
                        self.attached.push(wanted[at]);
                        continue;
                    };
                    if std::mem::replace(old, wanted[at]).0 != rid {
                        server.body_set_shape(self.rid, slot as i32, rid);
                    }
                    server.body_set_shape_transform(self.rid, slot as i32, transform);
                }
            }
        }
        left.inspect(|&space| server.body_set_space(self.rid, space));
    }
}

pub fn is_jolt() -> bool {
    static IS_JOLT: LazyLock<bool> = LazyLock::new(|| {
        let engine = ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine");
        engine.to_string().contains("Jolt")
    });
    *IS_JOLT
}

impl Drop for Body {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.rid);
    }
}
