//! Meshes from bytes that are ready for the graphics card, and changing some of their vertices in place.

use std::ops::Range;

use glam::Vec3;
use godot::classes::mesh::{ArrayFormat, PrimitiveType};
use godot::classes::{ArrayMesh, Material, RenderingServer, rendering_server};
use godot::prelude::*;
use highground_core::surface::{NORMAL_BYTES, POSITION_BYTES, PackedMesh, PackedVertices};

use crate::names::{dictionary, static_key, static_name};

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

/// Makes `packed` the only surface.
pub fn upload(mesh: &mut Gd<ArrayMesh>, packed: &PackedMesh) -> Uploaded {
    set_surfaces(mesh, [surface(packed, None)]);
    let PackedVertices { positions, bounds, .. } = &packed.vertices;
    Uploaded { rid: mesh.get_rid(), vertex_count: positions.len(), bounds: *bounds, has_grown: false }
}

pub fn set_surfaces(mesh: &mut Gd<ArrayMesh>, surfaces: impl IntoIterator<Item = VarDictionary>) {
    let surfaces: VarArray = surfaces.into_iter().map(|surface| surface.to_variant()).collect();
    mesh.set(static_name!(c"_surfaces"), &surfaces.to_variant());
}

/// In the form that a scene file stores it in.
pub fn surface(packed: &PackedMesh, material: Option<&Gd<Material>>) -> VarDictionary {
    let PackedMesh { vertices, indices, index_count, uv2s } = packed;
    let vertex_count = vertices.positions.len();
    let [positions, normals] = vertices.bytes(0..vertex_count);
    let mut vertex_data = PackedByteArray::new();
    vertex_data.resize(positions.len() + normals.len());
    let parts = vertex_data.as_mut_slice().split_at_mut(positions.len());
    parts.0.copy_from_slice(positions);
    parts.1.copy_from_slice(normals);
    let format = (ArrayFormat::VERTEX | ArrayFormat::NORMAL | ArrayFormat::INDEX).ord()
        | if uv2s.is_empty() { 0 } else { ArrayFormat::TEX_UV2.ord() }
        | rendering_server::ArrayFormat::FLAG_FORMAT_VERSION_2.ord();
    let mut surface = dictionary([
        (static_key!(c"format"), (format as i64).to_variant()),
        (static_key!(c"primitive"), PrimitiveType::TRIANGLES.ord().to_variant()),
        (static_key!(c"aabb"), aabb(vertices.bounds).to_variant()),
        (static_key!(c"vertex_count"), (vertex_count as i64).to_variant()),
        (static_key!(c"vertex_data"), vertex_data.to_variant()),
        (static_key!(c"index_count"), (*index_count as i64).to_variant()),
        (static_key!(c"index_data"), PackedByteArray::from(&indices[..]).to_variant()),
    ]);
    if !uv2s.is_empty() {
        surface.set(static_name!(c"attribute_data"), &PackedByteArray::from(&uv2s[..]));
    }
    material.inspect(|&material| surface.set(static_name!(c"material"), material));
    surface
}

impl Uploaded {
    /// Replaces vertices with `runs` of `vertices`, each from the place that it comes with.
    pub fn replace(&mut self, vertices: &PackedVertices, runs: impl Iterator<Item = (Range<usize>, usize)>) {
        let mut server = RenderingServer::singleton();
        let server = &mut *server;
        for (run, first) in runs {
            let offsets = [first * POSITION_BYTES, self.vertex_count * POSITION_BYTES + first * NORMAL_BYTES];
            for (offset, bytes) in offsets.into_iter().zip(vertices.bytes(run)) {
                server.mesh_surface_update_vertex_region(self.rid, 0, offset as i32, &bytes.into());
            }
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
