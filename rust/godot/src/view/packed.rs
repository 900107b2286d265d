//! Meshes from bytes that are ready for the graphics card, and changing some of their vertices in place.

use glam::Vec3;
use godot::classes::mesh::{ArrayFormat, PrimitiveType};
use godot::classes::{ArrayMesh, RenderingServer, rendering_server};
use godot::prelude::*;
use highground_core::surface::{NORMAL_BYTES, POSITION_BYTES, PackedMesh, PackedVertices};

use crate::names::static_name;

/// Bounds that have to grow take this many metres more, so that they seldom do.
const HEADROOM: f32 = 2.0;

/// What has to be known of a mesh to change its vertices.
pub struct Uploaded {
    rid: Rid,
    vertex_count: usize,
    bounds: [Vec3; 2],
    /// Whether the server has bounds for it that a new surface would not replace.
    pub has_grown: bool,
}

/// Makes `packed` the only surface, in the form that a scene file stores it in.
pub fn upload(mesh: &mut Gd<ArrayMesh>, packed: &PackedMesh) -> Uploaded {
    let PackedMesh { vertices, indices, index_count } = packed;
    let (vertex_count, [positions, normals]) = (vertices.positions.len(), vertices.bytes());
    let mut vertex_data = PackedByteArray::new();
    vertex_data.resize(positions.len() + normals.len());
    let parts = vertex_data.as_mut_slice().split_at_mut(positions.len());
    parts.0.copy_from_slice(positions);
    parts.1.copy_from_slice(normals);
    let format = (ArrayFormat::VERTEX | ArrayFormat::NORMAL | ArrayFormat::INDEX).ord()
        | rendering_server::ArrayFormat::FLAG_FORMAT_VERSION_2.ord();
    let surface = vdict! {
        static_name!(c"format") => format as i64,
        static_name!(c"primitive") => PrimitiveType::TRIANGLES.ord(),
        static_name!(c"aabb") => aabb(vertices.bounds),
        static_name!(c"vertex_count") => vertex_count as i64,
        static_name!(c"vertex_data") => &vertex_data,
        static_name!(c"index_count") => *index_count as i64,
        static_name!(c"index_data") => &PackedByteArray::from(&indices[..]),
    };
    mesh.set(static_name!(c"_surfaces"), &varray![&surface].to_variant());
    Uploaded { rid: mesh.get_rid(), vertex_count, bounds: vertices.bounds, has_grown: false }
}

impl Uploaded {
    /// Replaces the vertices from `first` on.
    pub fn replace(&mut self, first: usize, vertices: &PackedVertices) {
        let mut server = RenderingServer::singleton();
        let offsets = [first * POSITION_BYTES, self.vertex_count * POSITION_BYTES + first * NORMAL_BYTES];
        for (offset, bytes) in offsets.into_iter().zip(vertices.bytes()) {
            server.mesh_surface_update_vertex_region(self.rid, 0, offset as i32, &bytes.into());
        }
        let ([low, high], [new_low, new_high]) = (&mut self.bounds, vertices.bounds);
        if new_low.y < low.y || new_high.y > high.y {
            (low.y, high.y) = (low.y.min(new_low.y - HEADROOM), high.y.max(new_high.y + HEADROOM));
            server.mesh_set_custom_aabb(self.rid, aabb(self.bounds));
            self.has_grown = true;
        }
    }
}

fn aabb([low, high]: [Vec3; 2]) -> Aabb {
    Aabb::new(Vector3::from_array(low.to_array()), Vector3::from_array((high - low).to_array()))
}
