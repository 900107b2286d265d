//! The ground as source geometry for Godot's own baker.

use godot::classes::{NavigationMeshSourceGeometryData3D, NavigationServer3D};
use godot::prelude::*;
use highground_core::Result;
use highground_core::grid::Local;
use highground_core::navigation::{Rules, obstructions};

use crate::convert::{self, packed, vector3};
use crate::ground::Ground;

/// Metres above and below its ground that an obstruction reaches, because the baker rounds heights.
const OBSTRUCTION_MARGIN: f32 = 0.5;

/// While it lives, every bake calls a method with each node that it meets.
pub struct Parser(Rid);

impl Parser {
    pub fn new(method: &Callable) -> Self {
        let mut server = NavigationServer3D::singleton();
        let rid = server.source_geometry_parser_create();
        server.source_geometry_parser_set_callback(rid, method);
        Self(rid)
    }
}

impl Drop for Parser {
    fn drop(&mut self) {
        NavigationServer3D::singleton().free_rid(self.0);
    }
}

pub fn add_source_geometry(
    source: &mut Gd<NavigationMeshSourceGeometryData3D>,
    ground: &Ground,
    rules: &Rules,
) -> Result<()> {
    let faces = ground.faces()?;
    let place = root_transform(source) * convert::transform(&ground.frame);
    if !faces.is_empty() {
        source.add_faces(&faces, Transform3D::IDENTITY);
    }
    for obstruction in obstructions(ground.map, rules) {
        let [low, high] = obstruction.heights;
        let outline = packed(&obstruction.outline, |&at| place * vector3(Local(at).at_height(low.into())));
        let bottom = outline[0].y - OBSTRUCTION_MARGIN;
        source.add_projected_obstruction(&outline, bottom, high - low + 2.0 * OBSTRUCTION_MARGIN, false);
    }
    Ok(())
}

/// From global coordinates to the bake's. Godot applies it to faces but not to obstructions, and does not tell it.
fn root_transform(source: &mut Gd<NavigationMeshSourceGeometryData3D>) -> Transform3D {
    /// Long, so that rounding hardly turns them.
    const AXIS: f32 = 4096.0;
    let (vertices, indices) = (source.get_vertices(), source.get_indices());
    source.add_faces(
        &[Vector3::ZERO, Vector3::RIGHT * AXIS, Vector3::BACK * AXIS].into(),
        Transform3D::IDENTITY,
    );
    let probed = source.get_vertices();
    let [origin, x, z] = [0, 3, 6]
        .map(|start| Vector3::from_array([0, 1, 2].map(|axis| probed[vertices.len() + start + axis])));
    source.set_indices(&indices);
    source.set_vertices(&vertices);
    let [x, z] = [x, z].map(|end| (end - origin) / AXIS);
    Transform3D::from_cols(x, z.cross(x).normalized_or_zero(), z, origin)
}
