mod camera;
mod picture;
mod places;
mod pointer;
mod source;

use godot::classes::notify::ControlNotification;
use godot::classes::{Camera3D, Control, Engine, IControl, Image, InputEvent, Texture2D};
use godot::global::MouseButton;
use godot::prelude::*;
use highground_core::error::within;
use highground_core::minimap::RESOLUTIONS;
use picture::Picture;

use crate::any_terrain::AnyTerrain;
use crate::convert;
use crate::fog::FogOfWarManager;
use crate::link::Link;
use crate::report::assign;

/// A map of a terrain from above, under the fog of war: its layers' colours, hills, cliffs, water and blocking props.
///
/// Set `terrain`, `fog` or both. The map is drawn as large as fits, in the middle, with the terrain's own -Z at the top, and follows every edit. To show units, draw them at `world_to_minimap` in `_draw`, in a script that extends this class or in a child.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct TerrainMinimap {
    base: Base<Control>,
    terrain_link: Link<Node3D>,
    fog_link: Link<FogOfWarManager>,
    camera_link: Link<Camera3D>,
    picture: Picture,
    /// Whether something else may be showing the texture, which then has to keep up while this is hidden.
    is_texture_lent: bool,
    /// The map's rectangle and the camera's outline, as they were last drawn.
    overlay: (Rect2, Vec<Vector2>),
    /// The buttons that went down on the map and are still held.
    held: Vec<MouseButton>,
    shown_warning: Option<&'static str>,

    /// The `TileTerrain` or `CliffMap` to show. If empty, it is that of `fog`.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "TileTerrain,CliffMap")]
    terrain: PhantomVar<Option<Gd<Node3D>>>,
    /// The fog that covers the map as its `view_team` sees it, in its `hidden_color` and `explored_color`, whether or not it is `visible`. If empty, all of the map shows.
    #[export]
    #[var(get, set)]
    fog: PhantomVar<Option<Gd<FogOfWarManager>>>,
    /// The texture's pixels along the map's longer side, from 16 to 1024. It looks best at about the size that it is shown in.
    #[export(range = (16.0, 1024.0, 1.0, suffix = "px"))]
    #[var(set)]
    #[init(val = 256)]
    resolution: i64,
    /// The camera whose view of the ground is outlined. The outline is not part of the texture.
    #[export]
    #[var(get, set)]
    camera: PhantomVar<Option<Gd<Camera3D>>>,
    /// The colour of the camera's outline.
    #[export]
    #[var(set)]
    #[init(val = Color::WHITE)]
    camera_color: Color,
}

#[godot_api]
impl IControl for TerrainMinimap {
    // Notifications and a signal, not virtual methods, which a script's own would replace.
    fn on_notification(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::ENTER_TREE => self.start(),
            ControlNotification::INTERNAL_PROCESS => self.follow(),
            ControlNotification::DRAW => self.draw_map(),
            _ => {}
        }
    }

    fn has_point(&self, point: Vector2) -> bool {
        self.get_map_rect().contains_point(point)
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warning().into_iter().map(GString::from).collect()
    }
}

#[godot_api]
impl TerrainMinimap {
    /// Emitted when a mouse `button`, such as `MOUSE_BUTTON_LEFT`, goes down on the map. `position` is the global place on the ground there.
    #[signal]
    fn pressed(position: Vector3, button: i64);

    /// Emitted for each `button` that was `pressed` and is still held, whenever the pointer moves. `position` stops at the map's edge.
    #[signal]
    fn dragged(position: Vector3, button: i64);

    /// Returns the picture, fog included. It is always the same texture, and keeps itself up to date while this node is processed, even if it is hidden or has no size. With no map it is one clear pixel.
    #[func]
    fn get_texture(&mut self) -> Gd<Texture2D> {
        self.is_texture_lent = true;
        self.refresh_texture().upcast()
    }

    /// Returns a copy of the picture as it is now. It works headless and outside the tree too.
    #[func]
    fn get_image(&mut self) -> Gd<Image> {
        self.refresh_picture();
        self.picture.image()
    }

    #[func]
    fn get_terrain(&self) -> Option<Gd<Node3D>> {
        self.terrain_link.get()
    }

    #[func]
    fn set_terrain(&mut self, terrain: Option<Gd<Node3D>>) {
        assign("TerrainMinimap.terrain", &mut self.terrain_link, AnyTerrain::link(terrain));
    }

    #[func]
    fn get_fog(&self) -> Option<Gd<FogOfWarManager>> {
        self.fog_link.get()
    }

    #[func]
    fn set_fog(&mut self, fog: Option<Gd<FogOfWarManager>>) {
        self.fog_link = Link::to(fog);
    }

    #[func]
    fn get_camera(&self) -> Option<Gd<Camera3D>> {
        self.camera_link.get()
    }

    #[func]
    fn set_camera(&mut self, camera: Option<Gd<Camera3D>>) {
        self.camera_link = Link::to(camera);
    }

    #[func]
    fn set_resolution(&mut self, resolution: i64) {
        let resolution = within("resolution", resolution, RESOLUTIONS);
        assign("TerrainMinimap.resolution", &mut self.resolution, resolution);
    }

    #[func]
    fn set_camera_color(&mut self, color: Color) {
        if assign(
            "TerrainMinimap.camera_color",
            &mut self.camera_color,
            convert::color("camera_color", color),
        ) {
            self.base_mut().queue_redraw();
        }
    }

    #[func]
    fn _on_gui_input(&mut self, event: Option<Gd<InputEvent>>) {
        event.into_iter().for_each(|event| self.point(event));
    }
}

impl TerrainMinimap {
    fn start(&mut self) {
        let method = self.base().callable("_on_gui_input");
        let mut base = self.base_mut();
        if !base.is_connected("gui_input", &method) {
            base.connect("gui_input", &method);
        }
        base.set_process_internal(true);
    }

    /// It asks every frame, because a terrain or a fog may be moved, changed or freed with no signal.
    fn follow(&mut self) {
        let is_visible = self.base().is_visible_in_tree();
        if is_visible || self.is_texture_lent {
            self.refresh_texture();
        }
        if is_visible && self.overlay != self.current_overlay() {
            self.base_mut().queue_redraw();
        }
        if Engine::singleton().is_editor_hint() && self.shown_warning != self.warning() {
            self.shown_warning = self.warning();
            self.base_mut().update_configuration_warnings();
        }
    }

    fn current_overlay(&self) -> (Rect2, Vec<Vector2>) {
        (self.get_map_rect(), self.camera_outline())
    }

    fn draw_map(&mut self) {
        self.overlay = self.current_overlay();
        let ((rect, corners), color) = (self.overlay.clone(), self.camera_color);
        if !rect.has_area() {
            return;
        }
        let texture = self.refresh_texture();
        self.base_mut().draw_texture_rect(&texture, rect, false);
        if corners.len() > 2 {
            let closed: PackedVector2Array = corners.iter().chain(&corners[..1]).copied().collect();
            self.base_mut().draw_polyline_ex(&closed, color).width(1.0).antialiased(true).done();
        }
    }
}
