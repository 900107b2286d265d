use std::collections::{BTreeMap, BTreeSet};

use godot::classes::physics_server_3d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{
    BoxShape3D, ConcavePolygonShape3D, HeightMapShape3D, PhysicsServer3D, PhysicsShapeQueryParameters3D,
    Shape3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use highground_core::grid::Chunk;
use highground_core::map::{Changes, Map};
use highground_core::surface::{Chunking, Collider};

use crate::convert::packed_vectors;

/// Shapes along the side of one body. A body for each would pass Jolt's default limit of 10,240, and one
/// for all would make every edit dear.
const SHAPES_PER_SIDE: i32 = 4;
/// Metres that a body may rest above the ground.
const RESTING_GAP: f32 = 0.1;
const MOST_WOKEN: i32 = 4096;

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

/// Static bodies that hold the ground's shapes.
#[derive(Default)]
pub struct Colliders {
    bodies: BTreeMap<Chunk, Body>,
    settings: Option<BodySettings>,
    /// The bodies that changed since the last waking.
    disturbed: BTreeSet<Chunk>,
}

impl Colliders {
    pub fn configure(&mut self, settings: BodySettings) {
        let old = self.settings.replace(settings);
        if old != self.settings {
            self.bodies.values().for_each(|body| body.configure(&settings, old));
        }
    }

    pub fn is_disturbed(&self) -> bool {
        !self.disturbed.is_empty()
    }

    /// Wakes the rigid bodies in a global box, which Jolt would leave asleep over a new crater.
    pub fn wake(&mut self, area: Aabb) {
        let own = std::mem::take(&mut self.disturbed);
        let mut server = PhysicsServer3D::singleton();
        let space = self.settings.map(|settings| settings.space).filter(Rid::is_valid);
        let Some(mut space) = space.and_then(|space| server.space_get_direct_state(space)) else { return };
        let mut shape = BoxShape3D::new_gd();
        shape.set_size(area.grow(RESTING_GAP).size);
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape(&shape);
        query.set_transform(Transform3D::IDENTITY.translated(area.center()));
        query.set_exclude(&own.iter().filter_map(|key| Some(self.bodies.get(key)?.rid)).collect());
        for hit in space.intersect_shape_ex(&query).max_results(MOST_WOKEN).done().iter_shared() {
            let body = hit.get("rid").and_then(|rid| rid.try_to::<Rid>().ok());
            if let Some(body) = body.filter(|&body| server.body_get_mode(body).ord() >= BodyMode::RIGID.ord())
            {
                server.body_set_state(body, BodyState::SLEEPING, &false.to_variant());
            }
        }
    }

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>) {
        let changes = changes.filter(|_| map.is_some() && !self.bodies.is_empty());
        if changes.is_none() {
            self.bodies.clear();
        }
        let Some(map) = map else { return };
        let mut restocked = BTreeSet::new();
        Chunking::COLLIDERS.derive(map, changes, Collider::build, |chunk, collider| {
            let key: Chunk = chunk.block(SHAPES_PER_SIDE);
            self.disturbed.insert(key);
            if self.bodies.entry(key).or_insert_with(Body::new).set_shape(
                chunk,
                collider,
                map.layout().cell_size(),
            ) {
                restocked.insert(key);
            }
        });
        restocked.iter().for_each(|key| self.bodies[key].attach_shapes());
        // New bodies enter the space last, so that it takes each in once.
        if let (None, Some(settings)) = (changes, &self.settings) {
            self.bodies.values().for_each(|body| body.configure(settings, None));
        }
    }
}

struct Body {
    rid: Rid,
    shapes: BTreeMap<Chunk, (Gd<Shape3D>, Transform3D)>,
}

impl Body {
    fn new() -> Self {
        let mut server = PhysicsServer3D::singleton();
        let rid = server.body_create();
        server.body_set_mode(rid, BodyMode::STATIC);
        Self { rid, shapes: BTreeMap::new() }
    }

    fn configure(&self, settings: &BodySettings, old: Option<BodySettings>) {
        let mut server = PhysicsServer3D::singleton();
        server.body_set_state(self.rid, BodyState::TRANSFORM, &settings.transform.to_variant());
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

    /// Refills the chunk's shape if it is of the right kind. Returns `true` if it had to be replaced.
    fn set_shape(&mut self, chunk: Chunk, collider: Collider, cell_size: f32) -> bool {
        let old = self.shapes.remove(&chunk).map(|(shape, _)| shape);
        let new = match collider {
            Collider::Empty => None,
            Collider::HeightField { size, centre, heights } => {
                let mut shape = reused::<HeightMapShape3D>(old.as_ref());
                if (shape.get_map_width(), shape.get_map_depth()) != (size.x, size.y) {
                    shape.set_map_width(size.x);
                    shape.set_map_depth(size.y);
                }
                shape.set_map_data(&heights.into());
                let scale = Basis::from_scale(Vector3::splat(cell_size));
                Some((shape.upcast(), Transform3D::new(scale, Vector3::from_array(centre.to_array()))))
            }
            Collider::Triangles(faces) => {
                let mut shape = reused::<ConcavePolygonShape3D>(old.as_ref());
                shape.set_faces(&packed_vectors(&faces));
                Some((shape.upcast(), Transform3D::IDENTITY))
            }
        };
        let is_replaced = new.as_ref().map(|(shape, _)| shape) != old.as_ref();
        self.shapes.extend(new.map(|new| (chunk, new)));
        is_replaced
    }

    fn attach_shapes(&self) {
        let mut server = PhysicsServer3D::singleton();
        server.body_clear_shapes(self.rid);
        for (shape, transform) in self.shapes.values() {
            server.body_add_shape_ex(self.rid, shape.get_rid()).transform(*transform).done();
        }
    }
}

impl Drop for Body {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.rid);
    }
}

fn reused<T: Inherits<Shape3D> + NewGd>(old: Option<&Gd<Shape3D>>) -> Gd<T> {
    old.and_then(|old| old.clone().try_cast().ok()).unwrap_or_else(T::new_gd)
}
