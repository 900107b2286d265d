use glam::Vec3Swizzles;
use godot::prelude::*;
use highground_core::edit::Region;

use crate::convert::{dvec2, dvec3};
use crate::report::{attempt, required};

/// An area seen from above, in global X and Z, that tells a `TileTerrain` where to edit.
///
/// Its edge belongs to it. It takes the samples inside it, and for holes the cells whose centres are inside it.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct TerrainRegion {
    pub region: Region,
}

#[godot_api]
impl TerrainRegion {
    /// Returns a circle round `center`, whose `y` is ignored.
    #[func]
    fn circle(center: Vector3, radius: f64) -> Option<Gd<Self>> {
        Self::wrap("TerrainRegion.circle", Region::circle(dvec3(center).xz(), radius))
    }

    /// Returns a rectangle, with the `y` of `area` along Z.
    #[func]
    fn rect(area: Rect2) -> Option<Gd<Self>> {
        Self::wrap("TerrainRegion.rect", Region::rect(dvec2(area.position), dvec2(area.size)))
    }

    /// Returns a polygon of 3 to 4096 points, with their `y` along Z. It may be concave and wind either way.
    #[func]
    fn polygon(points: PackedVector2Array) -> Option<Gd<Self>> {
        Self::wrap(
            "TerrainRegion.polygon",
            Region::polygon(points.as_slice().iter().copied().map(dvec2).collect()),
        )
    }

    /// Returns a band `width` metres wide, with round ends, along a line of 2 to 4096 points. Their `y` is ignored.
    #[func]
    fn path(points: PackedVector3Array, width: f64) -> Option<Gd<Self>> {
        let points = points.as_slice().iter().map(|&point| dvec3(point).xz()).collect();
        Self::wrap("TerrainRegion.path", Region::path(points, width))
    }

    /// Returns all that the triangles of `node` and its descendants cover now, hidden or not: those of each `MeshInstance3D`, `MultiMeshInstance3D`, `TerrainRoad` and root CSG shape, or if there are none, of each `CollisionShape3D`.
    #[func]
    fn footprint(node: Option<Gd<Node3D>>) -> Option<Gd<Self>> {
        attempt("TerrainRegion.footprint", || {
            let triangles = crate::triangles::required("node", &required("node", node)?)?;
            Ok(Gd::from_object(Self { region: Region::footprint(triangles)? }))
        })
    }
}

impl TerrainRegion {
    fn wrap(method: &str, region: highground_core::Result<Region>) -> Option<Gd<Self>> {
        attempt(method, || Ok(Gd::from_object(Self { region: region? })))
    }
}
