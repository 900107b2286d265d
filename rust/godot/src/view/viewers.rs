//! The cameras that show a terrain.

use glam::{DMat3, DVec2};
use godot::classes::camera_3d::ProjectionType;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Camera3D, EditorInterface, Engine, SubViewport, Viewport, Window};
use godot::prelude::*;
use highground_core::grid::Frame;
use highground_core::stream::{Lens, Viewer};

use crate::convert::dvec3;

/// The engine puts every viewport in this group.
const VIEWPORTS: &str = "_viewports";
const EDITOR_VIEWPORTS: i32 = 4;

/// Every camera that draws any of the render `layers` in the world of `node`, in the local metres of `frame`.
pub fn viewers(node: &Gd<Node3D>, frame: Frame, layers: u32) -> Vec<Viewer> {
    if !node.is_inside_tree() {
        return Vec::new();
    }
    let world = node.get_world_3d();
    let cameras = if Engine::singleton().is_editor_hint() { in_editor() } else { in_game(node) };
    (cameras.iter())
        .filter(|(camera, _)| camera.get_cull_mask() & layers != 0 && camera.get_world_3d() == world)
        .filter_map(|(camera, viewport)| viewer(camera, viewport, frame))
        .collect()
}

fn in_game(node: &Gd<Node3D>) -> Vec<(Gd<Camera3D>, Gd<Viewport>)> {
    let viewports = node.get_tree().get_nodes_in_group(VIEWPORTS);
    viewports.iter_shared().filter_map(|viewport| with_camera(viewport.try_cast().ok()?)).collect()
}

/// A viewport does not tell which camera it previews, but previewing one starts with selecting it.
fn in_editor() -> Vec<(Gd<Camera3D>, Gd<Viewport>)> {
    let editor = EditorInterface::singleton();
    let mut cameras: Vec<_> = (0..EDITOR_VIEWPORTS)
        .filter_map(|index| with_camera(editor.get_editor_viewport_3d_ex().idx(index).done()?.upcast()))
        .collect();
    if let (Some((_, viewport)), Some(selection)) = (cameras.first().cloned(), editor.get_selection()) {
        let selected = selection.get_selected_nodes();
        let selected = selected.iter_shared().filter_map(|node| node.try_cast::<Camera3D>().ok());
        cameras.extend(selected.filter(|it| it.is_inside_tree()).take(1).map(|it| (it, viewport.clone())));
    }
    cameras
}

fn with_camera(viewport: Gd<Viewport>) -> Option<(Gd<Camera3D>, Gd<Viewport>)> {
    let camera = viewport.get_camera_3d()?;
    let is_drawn = match viewport.clone().try_cast::<SubViewport>() {
        Ok(viewport) => viewport.get_update_mode() != UpdateMode::DISABLED,
        Err(viewport) => viewport.try_cast::<Window>().is_ok_and(|window| window.is_visible()),
    };
    (is_drawn && !viewport.is_3d_disabled()).then_some((camera, viewport))
}

fn viewer(camera: &Gd<Camera3D>, viewport: &Gd<Viewport>, frame: Frame) -> Option<Viewer> {
    // Unlike the visible rectangle, the texture has the pixels that are rendered however the window stretches.
    let half_height = f64::from(viewport.get_texture()?.get_height()) / 2.0;
    let (transform, projection) = (camera.get_camera_transform(), camera.get_camera_projection());
    let zoom = DVec2::new(projection.cols[0].x.into(), projection.cols[1].y.into()).abs();
    let lens = match camera.get_projection() {
        ProjectionType::ORTHOGONAL => {
            Lens::Orthographic { pixels_per_metre: half_height * zoom.y, half_size: zoom.recip() }
        }
        _ => Lens::Perspective { focal_pixels: half_height * zoom.y },
    };
    let [right, up, back] = transform.basis.to_cols().map(|axis| frame.direction_to_local(dvec3(axis)));
    let (position, axes) = (frame.to_local(dvec3(transform.origin)), DMat3::from_cols(right, up, back));
    let is_usable = position.is_finite() && axes.is_finite() && zoom.is_finite() && zoom.min_element() > 0.0;
    is_usable.then(|| Viewer { position, axes, lens, far: camera.get_far().into() })
}
