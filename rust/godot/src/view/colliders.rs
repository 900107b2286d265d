//! The colliders of the ground and its plain walls.

use std::borrow::Cow;

use godot::classes::{ConcavePolygonShape3D, HeightMapShape3D, Shape3D};
use godot::obj::NewGd;
use godot::prelude::*;
use highground_core::grid::{Area, Cells};
use highground_core::map::{Changes, Map};
use highground_core::surface::{Chunking, Collider, HeightField};

use super::bodies::{Bodies, Shape};
use super::ground::walls;
use super::{Build, Parts};
use crate::convert::{packed, packed_vectors};
use crate::view::Watching;

#[derive(Default)]
pub struct Colliders {
    pub bodies: Bodies<4>,
    /// The map that the colliders show, and whether that is older than the meshes'.
    collided: Option<(Map, bool)>,
    is_walls_only: bool,
}

impl Colliders {
    pub fn follow_solid(&mut self, _watching: &Watching) {}

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, build: &Build) {
        let was_walls_only = std::mem::replace(&mut self.is_walls_only, build.parts == Parts::Walls);
        let changes = changes.filter(|_| was_walls_only == self.is_walls_only);
        self.update_colliders(map.filter(|_| build.has_colliders), changes, build.is_deferred);
    }

    fn update_colliders(&mut self, map: Option<&Map>, changes: Option<&Changes>, is_deferred: bool) {
        if let (Some((_, is_behind)), Some(_), true) = (&mut self.collided, map.and(changes), is_deferred) {
            *is_behind = true;
            return;
        }
        let collided = std::mem::replace(&mut self.collided, map.map(|map| (map.clone(), false)));
        let changes = changes.zip(map).zip(collided).and_then(|((changes, map), (collided, is_behind))| {
            if is_behind {
                map.changes_since(&collided).map(Cow::Owned)
            } else {
                Some(Cow::Borrowed(changes))
            }
        });
        let changes = changes.as_deref();
        if changes.is_none() {
            self.bodies.clear();
        }
        let Some(map) = map else { return };
        let is_walls_only = self.is_walls_only;
        let build = |map: &Map, cells| collider(map, cells, is_walls_only);
        Chunking::COLLIDERS.derive(map, changes, build, |chunk, collider| {
            let shapes = collider_shapes(collider, self.bodies.shapes(chunk), map.layout().cell_size());
            self.bodies.set_shapes(chunk, shapes);
        });
        self.bodies.flush();
    }
}

pub fn collider(map: &Map, cells: Area<Cells>, is_walls_only: bool) -> Collider {
    match is_walls_only {
        true => Collider { field: None, triangles: walls(map, cells).faces() },
        false => Collider::build(map, cells),
    }
}

/// Refills the `old` shapes where it can.
pub fn collider_shapes(collider: Collider, old: &[Shape], cell_size: f32) -> Vec<Shape> {
    let field = collider.field.map(|field| height_field(&field, old.first(), cell_size));
    let rest = (!collider.triangles.is_empty()).then(|| triangles(&collider.triangles, old.last()));
    field.into_iter().chain(rest).collect()
}

/// Refills `old` if it is of the right kind.
fn height_field(field: &HeightField, old: Option<&Shape>, cell_size: f32) -> Shape {
    let mut shape = reused::<HeightMapShape3D>(old);
    if (shape.get_map_width(), shape.get_map_depth()) != (field.size.x, field.size.y) {
        shape.set_map_width(field.size.x);
        shape.set_map_depth(field.size.y);
    }
    shape.set_map_data(&packed(&field.heights, |height| height.unwrap_or(f32::NAN)));
    let scale = Basis::from_scale(Vector3::splat(cell_size));
    (shape.upcast(), Transform3D::new(scale, Vector3::from_array(field.centre.to_array())))
}

pub fn triangles(faces: &[glam::Vec3], old: Option<&Shape>) -> Shape {
    let mut shape = reused::<ConcavePolygonShape3D>(old);
    shape.set_faces(&packed_vectors(faces));
    (shape.upcast(), Transform3D::IDENTITY)
}

fn reused<T: Inherits<Shape3D> + NewGd>(old: Option<&Shape>) -> Gd<T> {
    old.and_then(|(old, _)| old.clone().try_cast().ok()).unwrap_or_else(T::new_gd)
}
