//! What keeps the physics server's shapes alive. The ground's have no resource, as one takes several times as long to make.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{PhysicsServer3D, Shape3D};
use godot::prelude::*;
use highground_core::surface::{HeightField, Quarter};

use crate::convert::packed_vectors;
use crate::names::{dictionary, static_key};

/// A shape and its place on a body.
pub type Shape = (Handle, Transform3D);

/// A shape that is cheap to copy and compare, which an engine reference is not.
#[derive(Clone)]
pub struct Handle {
    pub rid: Rid,
    keeper: Rc<Keeper>,
}

enum Keeper {
    Resource { _shape: Gd<Shape3D> },
    Ground(ServerShape),
}

struct ServerShape {
    rid: Rid,
    part: Part,
    /// That of the data that the server has.
    hash: Cell<Option<u64>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Field,
    Quarter(usize),
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        self.rid == other.rid
    }
}

impl Handle {
    pub fn of(shape: Gd<Shape3D>) -> Self {
        Self { rid: shape.get_rid(), keeper: Rc::new(Keeper::Resource { _shape: shape }) }
    }

    /// The one among `old` that is this part of a collider, or a new one.
    fn of_ground(part: Part, old: &[Shape]) -> Self {
        let kept = old.iter().find(|(handle, _)| handle.ground().is_some_and(|it| it.part == part));
        kept.map(|(handle, _)| handle.clone()).unwrap_or_else(|| {
            let mut server = PhysicsServer3D::singleton();
            let rid = match part {
                Part::Field => server.heightmap_shape_create(),
                Part::Quarter(_) => server.concave_polygon_shape_create(),
            };
            Self { rid, keeper: Rc::new(Keeper::Ground(ServerShape { rid, part, hash: Cell::new(None) })) }
        })
    }

    fn ground(&self) -> Option<&ServerShape> {
        match &*self.keeper {
            Keeper::Ground(shape) => Some(shape),
            Keeper::Resource { .. } => None,
        }
    }

    /// Gives the server the data of a part of a collider, unless it has what `hash` stands for.
    fn filled(part: Part, old: &[Shape], hash: u64, data: impl FnOnce() -> VarDictionary) -> Self {
        let handle = Self::of_ground(part, old);
        if handle.ground().and_then(|it| it.hash.replace(Some(hash))) != Some(hash) {
            PhysicsServer3D::singleton().shape_set_data(handle.rid, &data().to_variant());
        }
        handle
    }

    /// `old` are the shapes that the collider has had so far.
    pub fn field(field: &HeightField, old: &[Shape]) -> Self {
        Self::filled(Part::Field, old, field.hash(), || {
            dictionary([
                (static_key!(c"width"), field.size.x.to_variant()),
                (static_key!(c"depth"), field.size.y.to_variant()),
                (static_key!(c"heights"), PackedFloat32Array::from(&field.heights[..]).to_variant()),
                (static_key!(c"min_height"), field.range.low.to_variant()),
                (static_key!(c"max_height"), field.range.high.to_variant()),
            ])
        })
    }

    pub fn quarter(index: usize, quarter: &Quarter, old: &[Shape]) -> Self {
        Self::filled(Part::Quarter(index), old, quarter.hash, || {
            dictionary([
                (static_key!(c"faces"), packed_vectors(&quarter.triangles).to_variant()),
                (static_key!(c"backface_collision"), false.to_variant()),
            ])
        })
    }
}

impl Drop for ServerShape {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.rid);
    }
}
