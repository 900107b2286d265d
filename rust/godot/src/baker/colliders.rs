//! The terrain's own shapes, on static bodies.

use godot::classes::{CollisionShape3D, HeightMapShape3D, StaticBody3D};
use godot::prelude::*;
use highground_core::dress::Solid;
use highground_core::grid::{Area, Chunks};
use highground_core::surface::{COLLIDER_SIDE, Collider, HeightField};

use super::job::Block;
use super::stage::Stage;
use super::subject::Source;
use crate::convert::vector3;
use crate::view::{Parts, collider, field_placement, pivot, solid_shape, triangles};

pub fn add_ground(stage: &mut Stage, source: &Source, block: Block) {
    let (map, is_walls_only) = (&source.seen.map, source.seen.parts == Parts::Walls);
    let shapes = block.cells.blocks::<Chunks>(COLLIDER_SIDE).iter().flat_map(|chunk| {
        let cells = Area::of_block(chunk, COLLIDER_SIDE).intersection(block.cells);
        let Collider { field, triangles: faces } = collider(map, cells, is_walls_only);
        let field = field.map(|field| (height_map(&field).upcast(), field_placement(&field, map.layout())));
        field.into_iter().chain((!faces.is_empty()).then(|| triangles(&faces)))
    });
    add_body(stage, source, block, "Ground", source.seen.collision_layer, shapes);
}

fn height_map(field: &HeightField) -> Gd<HeightMapShape3D> {
    let mut shape = HeightMapShape3D::new_gd();
    shape.set_map_width(field.size.x);
    shape.set_map_depth(field.size.y);
    shape.set_map_data(&field.heights[..].into());
    shape
}

pub fn add_dressing(stage: &mut Stage, source: &Source, block: Block, solids: &[Solid]) {
    add_body(stage, source, block, "Cliffs", source.seen.collision_layer, solids.iter().map(solid_shape));
}

pub fn add_body(
    stage: &mut Stage,
    source: &Source,
    block: Block,
    kind: &str,
    layer: u32,
    shapes: impl Iterator<Item = (Gd<godot::classes::Shape3D>, Transform3D)>,
) {
    let mut shapes = shapes.peekable();
    if !stage.options.has_colliders || !source.seen.has_colliders || shapes.peek().is_none() {
        return;
    }
    let mut body = StaticBody3D::new_alloc();
    body.set_collision_layer(layer);
    body.set_collision_mask(source.seen.collision_mask);
    body.set_physics_material_override(source.seen.physics_material.as_ref());
    let corner = source.seen.map.layout().position(block.cells.corners().start);
    let pivot = pivot(vector3(corner.at_height(0.0)));
    body.set_position(pivot);
    stage.add(source, "Colliders", &block.name(kind), &body);
    for (number, (shape, transform)) in (1..).zip(shapes) {
        let mut node = CollisionShape3D::new_alloc();
        node.set_shape(&shape);
        node.set_transform(transform.translated(-pivot));
        stage.adopt(&body, &format!("Shape_{number}"), &node);
    }
}
