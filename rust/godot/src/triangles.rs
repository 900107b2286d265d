//! The triangles of meshes, shapes and nodes.

use glam::{DAffine3, DVec3};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    ArrayMesh, BoxShape3D, CapsuleShape3D, CollisionShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CsgShape3D, CylinderShape3D, HeightMapShape3D, Mesh, MeshInstance3D, MultiMeshInstance3D, PrimitiveMesh,
    Shape3D, SphereShape3D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;
use highground_core::solids::{self, Triangle};
use highground_core::{Error, Result};

use crate::convert::dvec3;
use crate::scene;
use crate::stamps::TerrainRoad;

/// A mesh or a shape, and where it stands. Comparing two is cheap, and reading one is not.
#[derive(Clone, PartialEq)]
pub struct Piece {
    pub source: Gd<Resource>,
    transform: Transform3D,
}

/// Lines and points have none.
pub fn of_mesh(mesh: &Gd<Mesh>) -> Vec<Triangle> {
    let primitive = |surface| match mesh.clone().try_cast::<ArrayMesh>() {
        Ok(mesh) => Some(mesh.surface_get_primitive_type(surface)),
        Err(mesh) => mesh.try_cast::<PrimitiveMesh>().ok().map(|_| PrimitiveType::TRIANGLES),
    };
    let mut triangles = Vec::new();
    for surface in 0..mesh.get_surface_count() {
        match primitive(surface) {
            Some(PrimitiveType::TRIANGLES) => triangles.extend(corners(mesh, surface).as_chunks().0),
            Some(PrimitiveType::TRIANGLE_STRIP) => {
                triangles.extend(corners(mesh, surface).windows(3).map(|it| [it[0], it[1], it[2]]));
            }
            Some(_) => {}
            // It rounds the corners and builds a tree, but knows every kind of mesh.
            None => return of_faces(&mesh.get_faces()),
        }
    }
    triangles
}

/// Three points to a triangle.
pub fn of_faces(faces: &PackedVector3Array) -> Vec<Triangle> {
    faces.as_slice().as_chunks().0.iter().map(|corners| corners.map(dvec3)).collect()
}

/// Round shapes are given flat sides. Rays and boundaries have none.
pub fn of_shape(shape: &Gd<Shape3D>) -> Vec<Triangle> {
    let rounded = |radius: f32, height: f32| solids::capsule(radius.into(), height.into());
    match_class! { shape.clone(),
        it @ BoxShape3D => solids::cuboid(dvec3(it.get_size())),
        it @ SphereShape3D => rounded(it.get_radius(), 0.0),
        it @ CapsuleShape3D => rounded(it.get_radius(), it.get_height()),
        it @ CylinderShape3D => solids::cylinder(it.get_radius().into(), it.get_height().into()),
        it @ ConcavePolygonShape3D => of_faces(&it.get_faces()),
        it @ ConvexPolygonShape3D => solids::hull(&it.get_points().as_slice().iter().copied().map(dvec3).collect::<Vec<_>>()),
        it @ HeightMapShape3D => solids::height_field(it.get_map_width() as usize, it.get_map_data().as_slice()),
        _ => Vec::new(),
    }
}

/// Those of a node and its descendants, in global space.
pub fn of_node(node: &Gd<Node3D>) -> Vec<Triangle> {
    build_csg(&node.clone().upcast());
    placed(&of_pieces(&pieces(&node.clone().upcast(), |_| true)), scene::global_transform(node)).collect()
}

/// Like [`of_node`], for an argument called `name` that must have some.
pub fn required(name: &'static str, node: &Gd<Node3D>) -> Result<Vec<Triangle>> {
    Some(of_node(node)).filter(|it| !it.is_empty()).ok_or_else(|| {
        let value = format!("{}, which has no triangles", node.get_name());
        Error::invalid(name, value, "a node with a mesh or a collision shape, in it or below it")
    })
}

pub fn of_pieces(pieces: &[Piece]) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    for run in pieces.chunk_by(|a, b| a.source == b.source) {
        let own = match_class! { run[0].source.clone(),
            mesh @ Mesh => of_mesh(&mesh),
            shape @ Shape3D => of_shape(&shape),
            _ => Vec::new(),
        };
        triangles.extend(run.iter().flat_map(|piece| placed(&own, piece.transform)));
    }
    triangles
}

/// The meshes from `root` down, hidden or not, in its space; or if there are none, the collision shapes.
/// A descendant that is not `wanted` is left out with all below it.
pub fn pieces(root: &Gd<Node>, wanted: impl Fn(&Gd<Node>) -> bool) -> Vec<Piece> {
    let (mut meshes, mut shapes) = (Vec::new(), Vec::new());
    let mut open = vec![(root.clone(), Transform3D::IDENTITY)];
    while let Some((node, transform)) = open.pop() {
        let piece = |(source, own): (Gd<Resource>, Transform3D)| Piece { source, transform: transform * own };
        meshes.extend(meshes_of(&node).into_iter().map(|(mesh, own)| piece((mesh.upcast(), own))));
        let collision = node.clone().try_cast::<CollisionShape3D>().ok().filter(|it| !it.is_disabled());
        shapes.extend(
            collision.and_then(|it| it.get_shape()).map(|it| piece((it.upcast(), Transform3D::IDENTITY))),
        );
        for child in node.get_children().iter_shared().filter(&wanted) {
            open.push((child.clone(), placement(root, &child, transform)));
        }
    }
    if meshes.is_empty() { shapes } else { meshes }
}

/// Godot would build CSG meshes only at the end of the frame.
pub fn build_csg(node: &Gd<Node>) {
    match node.clone().try_cast::<CsgShape3D>() {
        Ok(mut csg) if csg.is_root_shape() && csg.has_method("_update_shape") => {
            drop(csg.call("_update_shape", &[]))
        }
        _ => {}
    }
    node.get_children().iter_shared().for_each(|child| build_csg(&child));
}

pub fn affine(transform: Transform3D) -> DAffine3 {
    let [x, y, z] = transform.basis.to_cols().map(dvec3);
    DAffine3::from_cols(x, y, z, dvec3(transform.origin))
}

pub fn placed(triangles: &[Triangle], transform: Transform3D) -> impl Iterator<Item = Triangle> {
    let affine = affine(transform);
    triangles.iter().map(move |triangle| triangle.map(|corner| affine.transform_point3(corner)))
}

/// Where `child` stands in the space of `root`. Local transforms keep that exact however the root is moved.
fn placement(root: &Gd<Node>, child: &Gd<Node>, parent: Transform3D) -> Transform3D {
    let Ok(child) = child.clone().try_cast::<Node3D>() else { return parent };
    if child.get_parent().is_some_and(|it| it.is_class("Node3D")) && !child.is_set_as_top_level() {
        return parent * child.get_transform();
    }
    let root = root.clone().try_cast::<Node3D>().ok().map(|root| scene::global_transform(&root));
    let root = root.filter(|it| it.basis.determinant() != 0.0).unwrap_or(Transform3D::IDENTITY);
    root.affine_inverse() * child.get_transform()
}

fn meshes_of(node: &Gd<Node>) -> Vec<(Gd<Mesh>, Transform3D)> {
    let alone = |mesh: Option<Gd<Mesh>>| Vec::from_iter(mesh.zip(Some(Transform3D::IDENTITY)));
    match_class! { node.clone(),
        it @ MeshInstance3D => alone(it.get_mesh()),
        it @ CsgShape3D => alone(it.get_meshes().get(1).and_then(|mesh| mesh.try_to().ok()).filter(|_| it.is_root_shape())),
        mut it @ TerrainRoad => alone(it.bind_mut().get_ribbon().map(Gd::upcast)),
        it @ MultiMeshInstance3D => copies(&it).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// They are read from the buffer, which is all that a headless Godot keeps.
fn copies(node: &Gd<MultiMeshInstance3D>) -> Option<Vec<(Gd<Mesh>, Transform3D)>> {
    let copies =
        node.get_multimesh().filter(|it| it.get_transform_format() == TransformFormat::TRANSFORM_3D)?;
    let (mesh, buffer) = (copies.get_mesh()?, copies.get_buffer());
    let stride =
        12 + 4 * (usize::from(copies.is_using_colors()) + usize::from(copies.is_using_custom_data()));
    let shown = usize::try_from(copies.get_visible_instance_count()).unwrap_or(usize::MAX);
    let transform = |rows: &[f32]| {
        let [x, y, z, origin] = [0, 1, 2, 3].map(|at| Vector3::new(rows[at], rows[at + 4], rows[at + 8]));
        Transform3D::from_cols(x, y, z, origin)
    };
    let transforms = buffer.as_slice().chunks_exact(stride).take(shown).map(transform);
    Some(transforms.filter(|it| it.basis.determinant() != 0.0).map(|it| (mesh.clone(), it)).collect())
}

/// A surface's vertices, in the order of its indices.
fn corners(mesh: &Gd<Mesh>, surface: i32) -> Vec<DVec3> {
    let arrays = mesh.surface_get_arrays(surface);
    let array = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
    let vertices = array(ArrayType::VERTEX).try_to::<PackedVector3Array>().unwrap_or_default();
    let indices = array(ArrayType::INDEX).try_to::<PackedInt32Array>().unwrap_or_default();
    let vertices = vertices.as_slice();
    if indices.is_empty() {
        return vertices.iter().copied().map(dvec3).collect();
    }
    let listed = indices.as_slice().iter().map(|&at| vertices.get(at as usize).copied().map(dvec3));
    listed.collect::<Option<_>>().unwrap_or_default()
}
