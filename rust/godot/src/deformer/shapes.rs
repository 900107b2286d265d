//! Finding a deformer's shapes, and turning them into a solid.

use std::sync::Arc;

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, CollisionShape3D, ConcavePolygonShape3D,
    ConvexPolygonShape3D, CylinderShape3D, Mesh, MeshInstance3D, SphereShape3D,
};
use godot::prelude::*;
use highground_core::deform::{Faceted, Form, Path, Primitive, Solid};
use highground_core::{Error, Result};

use super::TerrainDeformer;
use crate::convert::dvec3;
use crate::report::{Outcome, Refusal};
use crate::scene;
use crate::triangles::{self, affine};
use crate::watch::Watch;

const NO_SHAPE: Refusal = Refusal::State(
    "there is no shape; set `shape` or `mesh`, or make it a child of a body that has a collision shape",
);

/// Shapes or meshes, and the global transform of the node that they move with.
#[derive(Clone, PartialEq)]
pub(super) struct Shapes {
    pub pose: Transform3D,
    pub parts: Vec<(Gd<Resource>, Transform3D)>,
}

/// The triangles that were read, with their rasters, until their resource changes.
#[derive(Default)]
pub(super) struct Forms {
    read: Vec<(Gd<Resource>, Arc<Faceted>)>,
    watch: Watch,
}

impl Shapes {
    /// What can be checked without reading any triangles.
    pub fn check(&self) -> Outcome<()> {
        Path::still(affine(self.pose))?;
        Ok(self.parts.iter().try_for_each(|(resource, _)| primitive(resource).map(drop))?)
    }
}

#[godot_api(secondary)]
impl TerrainDeformer {
    #[func]
    fn _on_shape_changed(&mut self) {
        self.forms.read.clear();
    }

    #[func]
    fn _get_rasterisations(&self) -> i64 {
        self.forms.read.iter().map(|(_, faceted)| faceted.rasterisations() as i64).sum()
    }
}

impl TerrainDeformer {
    pub(super) fn shapes(&self) -> Outcome<Shapes> {
        let alone =
            |resource: Option<Gd<Resource>>| Vec::from_iter(resource.zip(Some(Transform3D::IDENTITY)));
        let own = alone(self.shape.clone().map(Gd::upcast).or_else(|| self.mesh.clone().map(Gd::upcast)));
        if !own.is_empty() {
            return Ok(Shapes { pose: scene::global_transform(&self.base()), parts: own });
        }
        let parent: Gd<Node3D> =
            self.base().get_parent().and_then(|it| it.try_cast().ok()).ok_or(NO_SHAPE)?;
        let parts = match_class! { parent.clone(),
            body @ CollisionObject3D => shapes_of(body),
            it @ CollisionShape3D => alone(it.get_shape().map(Gd::upcast)),
            it @ MeshInstance3D => alone(it.get_mesh().map(Gd::upcast)),
            _ => Vec::new(),
        };
        (!parts.is_empty()).then(|| Shapes { pose: scene::global_transform(&parent), parts }).ok_or(NO_SHAPE)
    }

    /// Nothing is bound meanwhile, as reading a mesh may make it emit `changed`.
    pub(super) fn solid(this: &Gd<Self>, shapes: &Shapes) -> Outcome<Solid> {
        let (known, mut read) = (this.bind().forms.read.clone(), Vec::new());
        let mut form = |resource: &Gd<Resource>| -> Result<Form> {
            if let Some(primitive) = primitive(resource)? {
                return Ok(Form::Primitive(primitive));
            }
            let known = known.iter().find(|(other, _)| other == resource).map(|(_, faceted)| faceted.clone());
            let faceted = known.map_or_else(|| faceted(resource).map(Arc::new), Ok)?;
            read.push((resource.clone(), faceted.clone()));
            Ok(Form::Faceted(faceted))
        };
        let parts = shapes.parts.iter().map(|(resource, place)| Ok((form(resource)?, affine(*place))));
        let solid = Solid::new(parts.collect::<Result<_>>()?)?;
        let is_kept =
            read.len() == known.len() && read.iter().zip(&known).all(|(a, b)| Arc::ptr_eq(&a.1, &b.1));
        if !is_kept {
            let (method, mut this) = (this.callable("_on_shape_changed"), this.clone());
            let forms = &mut this.bind_mut().forms;
            forms.watch.follow(read.iter().map(|(resource, _)| resource.clone()), &method);
            forms.read = read;
        }
        Ok(solid)
    }
}

fn shapes_of(body: Gd<CollisionObject3D>) -> Vec<(Gd<Resource>, Transform3D)> {
    let owners = body.get_shape_owners();
    let enabled =
        owners.as_slice().iter().map(|&owner| owner as u32).filter(|&it| !body.is_shape_owner_disabled(it));
    let of_owner = |owner| {
        let (body, place) = (&body, body.shape_owner_get_transform(owner));
        let shapes = (0..body.shape_owner_get_shape_count(owner))
            .filter_map(move |at| body.shape_owner_get_shape(owner, at));
        shapes.map(move |shape| (shape.upcast(), place))
    };
    enabled.flat_map(of_owner).collect()
}

/// `None` for what is made of triangles.
fn primitive(resource: &Gd<Resource>) -> Result<Option<Primitive>> {
    Ok(match_class! { resource.clone(),
        it @ BoxShape3D => Some(Primitive::Box { size: dvec3(it.get_size()) }),
        it @ SphereShape3D => Some(Primitive::Sphere { radius: it.get_radius().into() }),
        it @ CapsuleShape3D => Some(Primitive::Capsule { radius: it.get_radius().into(), height: it.get_height().into() }),
        it @ CylinderShape3D => Some(Primitive::Cylinder { radius: it.get_radius().into(), height: it.get_height().into() }),
        _ @ ConvexPolygonShape3D => None,
        _ @ ConcavePolygonShape3D => None,
        _ @ Mesh => None,
        other => {
            let allowed = "a box, sphere, capsule, cylinder, convex or concave shape";
            return Err(Error::invalid("the shape", format_args!("a {}", other.get_class()), allowed));
        }
    })
}

fn faceted(resource: &Gd<Resource>) -> Result<Faceted> {
    match_class! { resource.clone(),
        it @ ConvexPolygonShape3D => {
            Faceted::hull_of(&it.get_points().as_slice().iter().copied().map(dvec3).collect::<Vec<_>>())
        },
        it @ ConcavePolygonShape3D => Faceted::new(triangles::of_faces(&it.get_faces())),
        it @ Mesh => Faceted::new(triangles::of_mesh(&it)),
        _ => Faceted::new(Vec::new()),
    }
}
