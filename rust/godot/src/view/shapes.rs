//! Shapes that only the physics server knows of. A resource for each would take several times as long to make.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{PhysicsServer3D, Shape3D};
use godot::prelude::*;
use highground_core::surface::HeightField;

use crate::convert::packed_vectors;
use crate::names::static_name;

/// What keeps a shape alive.
pub trait Handle: PartialEq {
    fn rid(&self) -> Rid;
}

impl Handle for Gd<Shape3D> {
    fn rid(&self) -> Rid {
        self.get_rid()
    }
}

#[derive(PartialEq)]
pub struct ServerShape {
    rid: Rid,
    is_field: bool,
}

impl<H: Handle> Handle for Rc<H> {
    fn rid(&self) -> Rid {
        H::rid(self)
    }
}

impl Handle for ServerShape {
    fn rid(&self) -> Rid {
        self.rid
    }
}

impl ServerShape {
    /// Refills `old` if it is of the right kind.
    pub fn field(field: &HeightField, old: Option<&Rc<Self>>) -> Rc<Self> {
        let data = vdict! {
            static_name!(c"width") => field.size.x,
            static_name!(c"depth") => field.size.y,
            static_name!(c"heights") => &PackedFloat32Array::from(&field.heights[..]),
            static_name!(c"min_height") => field.range.low,
            static_name!(c"max_height") => field.range.high,
        };
        Self::filled(true, &data, old)
    }

    /// Refills `old` if it is of the right kind.
    pub fn triangles(faces: &[Vec3], old: Option<&Rc<Self>>) -> Rc<Self> {
        let data = vdict! {
            static_name!(c"faces") => &packed_vectors(faces),
            static_name!(c"backface_collision") => false,
        };
        Self::filled(false, &data, old)
    }

    fn filled(is_field: bool, data: &VarDictionary, old: Option<&Rc<Self>>) -> Rc<Self> {
        let mut server = PhysicsServer3D::singleton();
        let shape = old.filter(|old| old.is_field == is_field).cloned().unwrap_or_else(|| {
            let rid = if is_field {
                server.heightmap_shape_create()
            } else {
                server.concave_polygon_shape_create()
            };
            Rc::new(Self { rid, is_field })
        });
        server.shape_set_data(shape.rid, &data.to_variant());
        shape
    }
}

impl Drop for ServerShape {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.rid);
    }
}
