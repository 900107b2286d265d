mod drawing;
mod knowledge;
mod queries;
mod roster;
mod subjects;
mod updating;
mod viewers;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, ShaderMaterial, World3D};
use godot::prelude::*;
use highground_core::error::{distance, within};
use highground_core::fog::{Fog, MAX_STRIDE, Mask, Team, Teams};
use highground_core::grid::Frame;
use roster::Roster;
pub(super) use subjects::Subject;
use subjects::Subjects;
pub(super) use viewers::Revealer;
use viewers::Viewers;

use super::membership::announce;
use super::picture::{ALL_LAYERS, BeyondEdge, MAX_BLUR, Picture};
use crate::any_terrain::AnyTerrain;
use crate::convert;
use crate::link::Link;
use crate::report::assign;
use crate::scene::crossing;
use crate::setters::{bit_mask, setters};

/// Fog of war over a terrain, for up to 32 teams: high ground sees down, and low ground does not see up.
///
/// Set `terrain`, and give units a `FogRevealer` or call `set_viewers`. Each place is hidden, explored or visible for each team, as of the last `update`. That state is worked out in whole numbers, so it is the same on every machine, and needs no physics and no display. The fog of `view_team` is drawn over everything opaque while this node is `visible`. Its own transform is not used.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FogOfWarManager {
    base: Base<Node3D>,
    fog: Fog,
    terrain_link: Link<Node3D>,
    viewers: Viewers,
    subjects: Subjects,
    has_new_subjects: bool,
    picture: Picture,
    world: Option<Gd<World3D>>,
    /// Seconds of the game's time since the last update; `None` before the first.
    since_update: Option<f64>,

    /// The `TileTerrain` or `CliffMap` that the fog lies over.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "TileTerrain,CliffMap")]
    terrain: PhantomVar<Option<Gd<Node3D>>>,
    /// The team whose fog is drawn, and that `FogVisibility` nodes follow, from 0 to 31.
    #[export(range = (0.0, 31.0, 1.0))]
    #[var(set)]
    view_team: i64,
    /// If `true`, `update` runs by itself at the end of a frame. Turn it off for lockstep.
    #[export]
    #[var(set)]
    #[init(val = true)]
    auto_update: bool,
    /// The least time from one automatic update to the next. At 0 there is one every frame. The picture fades every frame regardless.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    update_interval: f64,
    /// If `true`, the fog is updated and drawn in the editor too.
    #[export]
    #[var(set)]
    preview: bool,

    /// Terrain cells along the side of a fog cell, up to 64. Raise it on a fine or a large map. Changing it, or the map's size, forgets what was explored.
    #[export_group(name = "Sight")]
    #[export(range = (1.0, 16.0, 1.0, or_greater, suffix = "cells"))]
    #[var(set)]
    #[init(val = 1)]
    cell_stride: i64,
    /// If `true`, sculpted hills hide what is behind them too. It makes a moving viewer many times dearer.
    #[export]
    #[var(set)]
    hills_block_sight: bool,
    /// With `hills_block_sight`, a cell is seen if no hill rises above the line from this far above the viewer to this far above that cell.
    #[export(range = (0.0, 8.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 2.0)]
    eye_height: f64,

    /// How fast a place lights up, in whole fades a second. `INF` is at once. Like all that is drawn, it never changes the state.
    #[export_group(name = "Picture")]
    #[export(range = (0.1, 30.0, 0.1, or_greater, or_less, suffix = "/s"))]
    #[var(set)]
    #[init(val = 4.0)]
    rise_rate: f64,
    /// How fast a place darkens, in whole fades a second. `INF` is at once.
    #[export(range = (0.1, 30.0, 0.1, or_greater, or_less, suffix = "/s"))]
    #[var(set)]
    #[init(val = 2.0)]
    fall_rate: f64,
    /// If `true`, only the outer part of a viewer's sight lights up at `rise_rate`. Nearer places are quicker, and the one under it is lit at once.
    #[export]
    #[var(set)]
    #[init(val = true)]
    snap_near_viewers: bool,
    /// The fog over what has never been seen. Its alpha is how much it covers.
    #[export]
    #[var(set)]
    #[init(val = Color::BLACK)]
    pub hidden_color: Color,
    /// The fog over what is explored but out of sight. Its alpha is how much it covers.
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgba(0.02, 0.03, 0.06, 0.55))]
    pub explored_color: Color,
    /// How soft the fog's edge is, in fog cells from 0 to 4. More is rounder and dearer to draw, and dims narrow gaps and the foot of cliffs.
    #[export(range = (0.0, 4.0, 0.05, suffix = "cells"))]
    #[var(set)]
    #[init(val = 1.0)]
    blur: f64,
    /// The fog over what lies past the map's edge: one of the `BEYOND_EDGE_` constants. The sky is never fogged.
    #[export(enum = (Hidden, Explored, Clear))]
    #[var(set)]
    beyond_edge: i64,
    /// Only cameras whose `cull_mask` has one of these layers show the fog. On a split screen, give each team's manager its own.
    #[export(flags_3d_render)]
    #[var(set)]
    #[init(val = 1)]
    render_layers: i64,
    /// When the fog is drawn, as `Material.render_priority`. A transparent material with a lower one takes the fog of whatever opaque thing is behind it, with no change to its shader: at 1, that is all ordinary particles and glass. One with a higher priority, such as a health bar, is drawn over the fog.
    #[export(range = (-128.0, 127.0, 1.0))]
    #[var(set)]
    #[init(val = -128)]
    render_priority: i64,
    /// Transparent materials to fog, whose shaders include `fog_of_war.gdshaderinc`. Opaque things and the terrain's water need not be listed. Nothing is stored in the materials.
    #[export]
    #[var(set)]
    materials: Array<Option<Gd<ShaderMaterial>>>,
}

/// The viewed team's fog as it is drawn, and where it lies.
pub struct Shown<'a> {
    pub mask: &'a Mask,
    pub frame: Frame,
}

#[godot_api]
impl INode3D for FogOfWarManager {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::INTERNAL_PROCESS {
            // Deferred, so that it comes after every unit has moved.
            let delta = self.base().get_process_delta_time();
            self.base().clone().call_deferred(crate::names::static_name!(c"_end_frame"), vslice![delta]);
        } else if what == Node3DNotification::VISIBILITY_CHANGED {
            self.show_picture();
        } else if let Some(is_in_world) = crossing(self, what) {
            self.world = is_in_world.then(|| self.base().get_world_3d()).flatten();
            self.show_picture();
            let mut base = self.base_mut();
            base.set_process_internal(is_in_world);
            announce(&mut base, is_in_world);
        }
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        crate::convert::set_array("FogOfWarManager.materials", &property, &value, |items| {
            self.set_materials(items)
        })
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = "There is no ground for the fog to lie over. Assign Terrain.";
        self.get_terrain().is_none().then_some(warning).into_iter().map(GString::from).collect()
    }
}

setters! { FogOfWarManager;
    set_view_team(view_team: i64) => Team::new("view_team", view_team).map(|_| view_team);
    set_auto_update(auto_update: bool) => Ok(auto_update);
    set_update_interval(update_interval: f64) => within("update_interval", update_interval, 0.0..=3600.0);
    set_preview(preview: bool) => Ok(preview);
    set_cell_stride(cell_stride: i64) => within("cell_stride", cell_stride, 1..=MAX_STRIDE);
    set_hills_block_sight(hills_block_sight: bool) => Ok(hills_block_sight);
    set_eye_height(eye_height: f64) => distance("eye_height", eye_height)
        .and_then(|metres| highground_core::map::height("eye_height", metres));
    set_rise_rate(rise_rate: f64) => within("rise_rate", rise_rate, 0.001..=f64::INFINITY);
    set_fall_rate(fall_rate: f64) => within("fall_rate", fall_rate, 0.001..=f64::INFINITY);
    set_snap_near_viewers(snap_near_viewers: bool) => Ok(snap_near_viewers);
    set_hidden_color(hidden_color: Color) => convert::color("hidden_color", hidden_color);
    set_explored_color(explored_color: Color) => convert::color("explored_color", explored_color);
    set_blur(blur: f64) => within("blur", blur, 0.0..=MAX_BLUR);
    set_beyond_edge(beyond_edge: i64) =>
        convert::choice("beyond_edge", beyond_edge, &BeyondEdge::ALL).map(|_| beyond_edge);
    set_render_layers(render_layers: i64) =>
        bit_mask(render_layers).map(|layers| layers & ALL_LAYERS);
    set_render_priority(render_priority: i64) => within("render_priority", render_priority, -128..=127);
    set_materials(materials: Array<Option<Gd<ShaderMaterial>>>) => Ok(materials);
    {
        /// The place has never been seen, or only by flashlights.
        #[constant]
        const STATE_HIDDEN: i64 = 0;
        /// The place has been seen, but is out of sight.
        #[constant]
        const STATE_EXPLORED: i64 = 1;
        /// The place is in sight.
        #[constant]
        const STATE_VISIBLE: i64 = 2;

        /// Past the map's edge, things fade to `hidden_color`.
        #[constant]
        const BEYOND_EDGE_HIDDEN: i64 = 0;
        /// Past the map's edge, things fade to `explored_color`, so scenery there shows dimly.
        #[constant]
        const BEYOND_EDGE_EXPLORED: i64 = 1;
        /// The fog ends at the map's edge. Use it when several terrains in one world have a fog each.
        #[constant]
        const BEYOND_EDGE_CLEAR: i64 = 2;

        /// Emitted after each update, when queries and `FogVisibility` nodes have followed it.
        #[signal]
        fn updated();

        #[func]
        pub fn get_terrain(&self) -> Option<Gd<Node3D>> {
            self.terrain_link.get()
        }

        #[func]
        fn set_terrain(&mut self, terrain: Option<Gd<Node3D>>) {
            if assign("FogOfWarManager.terrain", &mut self.terrain_link, AnyTerrain::link(terrain)) {
                self.base_mut().update_configuration_warnings();
            }
        }
    }
}

impl FogOfWarManager {
    pub(super) fn is_in_world(&self) -> bool {
        self.world.is_some()
    }

    /// In the editor it is on only for a preview.
    pub fn is_on(&self) -> bool {
        self.preview || !Engine::singleton().is_editor_hint()
    }

    fn viewed_team(&self) -> Team {
        Team::new("view_team", self.view_team).unwrap_or_default()
    }

    fn changed(&mut self) {
        if self.fog.view(self.viewed_team()) {
            self.tell_subjects_now();
        }
        if !self.is_on() {
            // Each preview starts afresh, without the trails of revealers that were dragged about.
            self.fog.reset(Teams::ALL);
        }
        // A paused game has no end of frame to do it.
        self.show_picture();
    }
}
