//! The outline of what the camera sees.

use godot::prelude::*;
use highground_core::minimap::{Side, outline};
use highground_core::query::Ray;

use super::TerrainMinimap;
use super::places::vector2;
use crate::convert::dvec3;

/// Where on the screen the ground's height is taken. With several, the outline hardly jumps at a cliff.
const SPOTS: [(f32, f32); 5] = [(0.5, 0.5), (0.25, 0.35), (0.75, 0.4), (0.3, 0.75), (0.7, 0.8)];

#[godot_api(secondary)]
impl TerrainMinimap {
    /// Returns the corners, in this control, of the part of the map that `camera` sees. The ground counts as flat, at its mean height in the view. It is empty if the camera sees none, or there is no camera.
    #[func]
    fn get_camera_outline(&self) -> PackedVector2Array {
        self.camera_outline().into()
    }
}

impl TerrainMinimap {
    pub(super) fn camera_outline(&self) -> Vec<Vector2> {
        self.try_outline().unwrap_or_default()
    }

    fn try_outline(&self) -> Option<Vec<Vector2>> {
        let camera = self.camera_link.get().filter(|camera| camera.is_inside_tree())?;
        let screen = Some(camera.get_viewport()?.get_visible_rect()).filter(|screen| screen.has_area())?.size;
        let (source, fit) = self.fitted().ok()?;
        let side = |plane: Plane| Side { normal: dvec3(plane.normal), distance: plane.d.into() };
        let frustum: Vec<Side> = camera.get_frustum().iter_shared().map(side).collect();
        let rays = SPOTS.into_iter().filter_map(|spot| {
            let point = screen * Vector2::from_tuple(spot);
            let (from, direction) = (camera.project_ray_origin(point), camera.project_ray_normal(point));
            Ray::new(dvec3(from), dvec3(direction), camera.get_far().into()).ok()
        });
        let corners = outline(&source.map, &source.frame, &frustum, &rays.collect::<Vec<_>>());
        Some(corners.into_iter().map(|at| vector2(fit.to_panel(at))).collect())
    }
}
