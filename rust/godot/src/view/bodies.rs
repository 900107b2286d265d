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

/// Each body has `SIDE` chunks a side, unless it is regrouped. A body for each small chunk would pass Jolt's default limit of 10,240,
/// and one for all would make every edit dear.
#[derive(Default)]
pub struct Bodies<const SIDE: i32> {
    regrouped: Option<i32>,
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

    /// Clears them, and has each hold `side` chunks a side from now on.
    pub fn regroup(&mut self, side: Option<i32>) {
        self.clear();
        self.regrouped = side;
    }

    fn side(&self) -> i32 {
        self.regrouped.unwrap_or(SIDE)
    }

    pub fn shapes(&self, chunk: Chunk) -> &[Shape] {
        let body = self.bodies.get(&chunk.block(self.side()));
        body.and_then(|body| body.shapes.get(&chunk)).map_or(&[], Vec::as_slice)
    }

    /// Shapes that are the same objects as before need no more than to have been refilled.
    pub fn set_shapes(&mut self, chunk: Chunk, shapes: Vec<Shape>) {
        let key = chunk.block(self.side());
        // GodotPhysics itself wakes what rests on a shape that is refilled.
        self.is_disturbed |= !shapes.is_empty() && *ENGINE != Engine::GodotPhysics;
        if self.shapes(chunk) != shapes {
            self.is_disturbed = true;
            self.restocked.entry(key).or_insert(!self.bodies.contains_key(&key));
            let held = &mut self.bodies.entry(key).or_insert_with(Body::new).shapes;
            let old = if shapes.is_empty() { held.remove(&chunk) } else { held.insert(chunk, shapes) };
            self.retired.extend(old);
        }
    }

    /// For shapes that are relative to a local position, which all the chunks of a body must share. A chunk is `metres` wide.
    pub fn set_shapes_at(&mut self, chunk: Chunk, metres: f32, anchor: glam::Vec3, shapes: Vec<Shape>) {
        self.set_shapes(chunk, shapes);
        let (key, anchor) = (chunk.block(self.side()), Vector3::from_array(anchor.to_array()));
        let corner = Vector3::new(key.x as f32, 0.0, key.z as f32) * self.side() as f32 * metres;
        let pivot = if anchor == Vector3::ZERO { pivot(corner) } else { Vector3::ZERO };
        if let Some(body) = self.bodies.get_mut(&key).filter(|it| (it.anchor, it.pivot) != (anchor, pivot)) {
            (body.anchor, body.pivot) = (anchor, pivot);
            let is_new = self.restocked.get(&key) == Some(&true);
            self.settings.filter(|_| !is_new).inspect(|&settings| body.configure(&settings, Some(settings)));
        }
    }

    /// Returns whether `chunk` has the shape.
    pub fn move_shape(&mut self, chunk: Chunk, shape: &Shape, to: Transform3D) -> bool {
        let key = chunk.block(self.side());
        let shapes = self.bodies.get_mut(&key).and_then(|body| body.shapes.get_mut(&chunk));
        let Some(held) = shapes.into_iter().flatten().find(|held| *held == shape) else { return false };
        (held.1, self.is_disturbed) = (to, true);
        self.restocked.entry(key).or_insert(false);
        true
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
        let keys = chunks.blocks::<Chunks>(self.side());
        let between = self.bodies.range(keys.start..=keys.last().max(keys.start));
        between.filter(move |&(&key, _)| keys.contains(key)).map(|(_, body)| body.rid)
    }
}

struct Body {
    rid: Rid,
    anchor: Vector3,
    /// Where it stands, from the anchor.
    pivot: Vector3,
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
        Self {
            rid,
            anchor: Vector3::ZERO,
            pivot: Vector3::ZERO,
            shapes: BTreeMap::new(),
            attached: Vec::new(),
        }
    }

    fn configure(&self, settings: &BodySettings, old: Option<BodySettings>) {
        let mut server = PhysicsServer3D::singleton();
        let transform = anchored(settings.transform, self.anchor + self.pivot);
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
                    let (rid, transform) = (wanted[at].0, shapes[at].1.translated(-self.pivot));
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

/// Where a body should stand whose shapes begin at `corner`. Jolt's box round a body of many shapes takes in its origin,
/// so bodies that shared one would all overlap, and every query would try most of them. Whole metres subtract exactly.
pub fn pivot(corner: Vector3) -> Vector3 {
    corner.floor()
}

#[derive(PartialEq)]
enum Engine {
    GodotPhysics,
    Jolt,
    Other,
}

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    match &*ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine").to_string() {
        "DEFAULT" | "GodotPhysics3D" => Engine::GodotPhysics,
        name if name.contains("Jolt") => Engine::Jolt,
        _ => Engine::Other,
    }
});

pub fn is_jolt() -> bool {
    *ENGINE == Engine::Jolt
}

impl Drop for Body {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.rid);
    }
}
