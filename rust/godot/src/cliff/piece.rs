//! Godot's meshes and shapes as the core's cliff pieces.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, ConcavePolygonShape3D, Material, Shape3D};
use godot::meta::PackedElement;
use godot::obj::IndexEnum;
use godot::prelude::*;
use highground_core::dress::{Geometry, Piece, Solid, Vertex};

use crate::convert::vec3;
use crate::scene::{Model, Part};

/// Makes pieces, and keeps their materials, which the core knows only by number.
#[derive(Clone, Default)]
pub struct Pieces {
    pub materials: BTreeMap<i64, Gd<Material>>,
}

impl Pieces {
    /// `size` is a cell's width, a level's height and a cell's depth in the model.
    pub fn convert(&mut self, model: &Model, size: Vec3) -> Piece {
        let mut parts = Vec::new();
        for part in &model.parts {
            for surface in (0..part.mesh.get_surface_count()).filter(|&surface| is_triangles(part, surface)) {
                let material = part.material.clone().or_else(|| part.mesh.surface_get_material(surface));
                let name = material.as_ref().map(|material| material.instance_id().to_i64());
                self.materials.extend(name.zip(material));
                parts.push((name, geometry(&part.mesh.surface_get_arrays(surface), part.transform)));
            }
        }
        Piece {
            size,
            parts,
            solids: model.shapes.iter().filter_map(|(shape, at)| solid(shape, *at)).collect(),
        }
    }
}

fn is_triangles(part: &Part, surface: i32) -> bool {
    let mesh = part.mesh.clone().try_cast::<ArrayMesh>();
    mesh.ok().is_none_or(|mesh| mesh.surface_get_primitive_type(surface) == PrimitiveType::TRIANGLES)
}

fn array<T: PackedElement>(arrays: &AnyArray, kind: ArrayType) -> Vec<T> {
    let array = arrays.get(kind.to_index()).and_then(|array| array.try_to::<PackedArray<T>>().ok());
    array.map(|array| array.to_vec()).unwrap_or_default()
}

fn geometry(arrays: &AnyArray, transform: Transform3D) -> Geometry {
    let (normals, tangents) =
        (array::<Vector3>(arrays, ArrayType::NORMAL), array::<f32>(arrays, ArrayType::TANGENT));
    let [uvs, uv2s] = [ArrayType::TEX_UV, ArrayType::TEX_UV2].map(|kind| array::<Vector2>(arrays, kind));
    let colors = array::<Color>(arrays, ArrayType::COLOR);
    let [x, y, z] = transform.basis.to_cols().map(vec3);
    let basis = glam::Mat3::from_cols(x, y, z);
    let flat = |uv: Option<&Vector2>| uv.map_or(Vec2::ZERO, |uv| Vec2::new(uv.x, uv.y));

    let vertex = |(at, position): (usize, Vector3)| {
        let tangent = tangents.get(4 * at..4 * at + 4).map_or(Vec4::X + Vec4::W, Vec4::from_slice);
        Vertex {
            position: vec3(transform * position),
            normal: basis.inverse().transpose() * vec3(normals.get(at).copied().unwrap_or(Vector3::UP)),
            tangent: (basis * tangent.truncate()).extend(tangent.w),
            uv: flat(uvs.get(at)),
            uv2: flat(uv2s.get(at)),
            color: colors.get(at).map_or(Vec4::ONE, |color| Vec4::new(color.r, color.g, color.b, color.a)),
        }
    };
    let vertices: Vec<Vertex> =
        array(arrays, ArrayType::VERTEX).into_iter().enumerate().map(vertex).collect();
    let mut listed: Vec<u32> =
        array::<i32>(arrays, ArrayType::INDEX).into_iter().map(|index| index as u32).collect();
    if listed.is_empty() {
        listed.extend(0..vertices.len() as u32);
    }
    // A mirrored part would be inside out.
    let order = if basis.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    let whole =
        listed.chunks_exact(3).filter(|triangle| triangle.iter().all(|&at| (at as usize) < vertices.len()));
    Geometry { indices: whole.flat_map(|triangle| order.map(|corner| triangle[corner])).collect(), vertices }
}

/// Any shape but a triangle mesh becomes the hull of its outline, so that it can be bent.
fn solid(shape: &Gd<Shape3D>, transform: Transform3D) -> Option<Solid> {
    let placed =
        |points: Vec<Vector3>| points.into_iter().map(|point| vec3(transform * point)).collect::<Vec<_>>();
    if let Ok(triangles) = shape.clone().try_cast::<ConcavePolygonShape3D>() {
        return Some(Solid::Triangles(placed(triangles.get_faces().to_vec())));
    }
    let outline = shape.get_debug_mesh().filter(|mesh| mesh.get_surface_count() > 0)?;
    let mut points = placed(array(&outline.surface_get_arrays(0), ArrayType::VERTEX));
    points.sort_by_key(|point| point.to_array().map(f32::to_bits));
    points.dedup();
    Some(Solid::Hull(points))
}
