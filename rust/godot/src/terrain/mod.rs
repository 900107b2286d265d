mod baking;
mod colors;
mod commit;
mod conforming;
mod deferring;
mod edits;
mod finding;
mod focus;
mod generating;
mod hosting;
mod listing;
mod navigation;
mod placement;
mod props;
mod queries;
mod streaming;
mod target;
mod tiles;
mod warnings;
mod water;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub use baking::Seen;
pub use conforming::fit;
pub use finding::{any_without_map, find, in_world_of, under};
use godot::classes::notify::Node3DNotification;
use godot::classes::{ArrayMesh, Material, MultiMesh, PhysicsMaterial};
use godot::prelude::*;
use highground_core::error::{distance, within};
use highground_core::map::LOOK_COUNT;
use highground_core::navigation::{agent_radius, height_tolerance};
use highground_core::overlay::Overlay;
use highground_core::stream::OffAreas;
pub use hosting::{Host, Role};
pub use listing::with_listed_ground;
use navigation::NavigationState;
pub use navigation::{DEFAULT_HEIGHT_TOLERANCE, NavigationRequest};
pub use target::Target;

use crate::cliff::CliffStyle;
use crate::data::{SharedMap, TileTerrainData};
use crate::link::Link;
use crate::palette::TileTerrainPalette;
use crate::prop::TerrainPropPalette;
use crate::setters::{bit_mask, setters};
use crate::view::View;
use crate::watch::Watch;
use crate::world_grid::WorldGrid;

/// Ground with hills, cliffs, ramps, water, holes, paint and props, which can be edited while the game runs.
///
/// It needs nothing but `data`. Its methods take and return global coordinates; `TileTerrainData` has the same queries in local ones. It may be moved and turned about Y, and ignores tilt and scale.
///
/// Queries see an edit at once. Meshes and colliders follow at `commit`, which runs by itself at the end of the frame. A physics hit on the ground names this node as its `collider`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TileTerrain {
    base: Base<Node3D>,
    map: Option<SharedMap>,
    overlay: Overlay,
    listing: Option<listing::Listing>,
    /// The `CliffMap` that this is the floor of, if any.
    host: Option<Host>,
    pub world_grid_link: Link<WorldGrid>,
    view: View,
    navigation: NavigationState,
    focus: focus::Focuses,
    off: OffAreas,
    data_watch: Watch,
    watch: Watch,
    style_watch: Watch,
    cliff_revision: u64,
    default_props: Arc<OnceLock<Gd<TerrainPropPalette>>>,
    is_in_world: bool,
    /// While the view is being rebuilt: whether a script has moved or changed the terrain meanwhile.
    rebuilding: Option<bool>,
    is_update_queued: AtomicBool,
    /// Whether more than the map has changed since the last queued update.
    are_settings_stale: AtomicBool,
    /// Set by tests. Otherwise a server has no meshes of ground or water.
    has_meshes_headless: bool,
    /// The seconds that colliders and navigation still wait.
    deferred_for: Option<f64>,

    /// The map. Terrains that share one show each other's edits.
    #[export]
    #[var(set)]
    data: Option<Gd<TileTerrainData>>,
    /// The textures that the ground is painted with. If empty: grass, dirt, rock, sand, snow and paving.
    #[export]
    #[var(set)]
    pub palette: Option<Gd<TileTerrainPalette>>,
    /// One style for each cliff look, up to 32. A look that has none takes the first, and with none at all cliffs are the default rock. A change made inside the array, as by `append`, counts from the next `commit`.
    #[export]
    #[var(set)]
    cliff_styles: Array<Option<Gd<CliffStyle>>>,
    /// The kinds of prop. If empty: two pines, an oak, an autumn tree, a boulder, rocks and two bushes.
    #[export]
    #[var(set)]
    prop_palette: Option<Gd<TerrainPropPalette>>,
    /// The grid that buildings snap to. If empty: the scene's, or else cells of 1 m from this node's origin.
    #[export]
    #[var(get, set)]
    world_grid: PhantomVar<Option<Gd<WorldGrid>>>,
    /// If `true`, `commit` runs by itself at the end of any frame in which the map changed.
    #[export]
    #[var(set)]
    #[init(val = true)]
    auto_commit: bool,
    /// How far brushes may sculpt above or below the cliff level. 0 is no limit. It does not limit methods such as `raise`.
    #[export(range = (0.0, 32.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    pub sculpt_range: f64,
    /// The steepest ground that `is_walkable`, in degrees.
    #[export(range = (0.0, 90.0, 0.5, degrees))]
    #[var(set)]
    #[init(val = 45.0)]
    max_walkable_slope: f64,
    /// Rectangles of cells that are neither drawn, collided nor navigated. Queries and edits there work as ever. It gives a copy: assign the array, or call `set_area_enabled`.
    #[export]
    #[var(get, set)]
    disabled_areas: PhantomVar<Array<Rect2i>>,

    /// Replaces the built-in material. A `ShaderMaterial` whose shader includes `terrain.gdshaderinc` is given the palette and the paint. Any material gets UVs in metres, and tangents.
    #[export_group(name = "Rendering")]
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial")]
    material: Option<Gd<Material>>,
    /// Replaces the built-in water. To tune that instead, use a `ShaderMaterial` with `shaders/water.gdshader`. Any material gets UVs in metres, and tangents.
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial")]
    water_material: Option<Gd<Material>>,
    /// How much of the colour map the painted layers and tiles take, from 0 to 1. At 0 they hide it, and at 1 they keep only their grain.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    pub color_map_tint: f32,
    /// Cells along the side of each mesh. Small chunks make edits cheaper, and large ones take fewer draw calls.
    #[export(range = (8.0, 256.0, 1.0, suffix = "cells"))]
    #[var(set)]
    #[init(val = 32)]
    chunk_size: i64,
    /// The render layers that the ground is on, as `VisualInstance3D.layers`.
    #[export(flags_3d_render)]
    #[var(set)]
    #[init(val = 1)]
    render_layers: i64,
    /// How the ground casts shadows, as `GeometryInstance3D.cast_shadow`.
    #[export(enum = (Off, On, DoubleSided, ShadowsOnly))]
    #[var(set)]
    #[init(val = 1)]
    cast_shadow: i64,
    /// If `false`, the ground and its cliffs take no shadows. It does not apply to materials of your own.
    #[export]
    #[var(set)]
    #[init(val = true)]
    receive_shadows: bool,
    /// Its part in global illumination, as `GeometryInstance3D.gi_mode`. Choose Dynamic for ground that is reshaped in play under SDFGI, or to be lit by a lightmap's probes.
    #[export(enum = (Disabled, Static, Dynamic))]
    #[var(set)]
    #[init(val = 1)]
    gi_mode: i64,
    /// If `true`, hills hide what is behind them from the renderer. It needs the project setting `rendering/occlusion_culling/use_occlusion_culling`.
    #[export]
    #[var(set)]
    occluders_enabled: bool,

    /// Whether far ground, cliffs, water and props are drawn with less detail, and built in the background as cameras come near. Auto does so on maps larger than 1025 x 1025. A map larger than 4097 x 4097 always has it.
    #[export_group(name = "Level of Detail", prefix = "lod_")]
    #[export(enum = (Auto, On, Off))]
    #[var(set)]
    lod_mode: i64,
    /// The most pixels that the drawn ground may be from the true one. Most of it is far closer. Less takes more triangles.
    #[export(range = (0.5, 32.0, 0.1, suffix = "px"))]
    #[var(set)]
    #[init(val = 4.0)]
    lod_pixel_error: f64,
    /// Props that would look smaller than this are not drawn.
    #[export(range = (1.0, 128.0, 0.5, suffix = "px"))]
    #[var(set)]
    #[init(val = 8.0)]
    lod_prop_pixels: f64,

    /// If `false`, the ground has no colliders. Queries and `raycast` work without them.
    #[export_group(name = "Collision")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    collision_enabled: bool,
    /// Where there are colliders. Auto is everywhere on maps of up to 2049 x 2049, and round each focus on larger ones.
    #[export(enum = (Auto, Everywhere, AroundFocus))]
    #[var(set)]
    collision_mode: i64,
    /// How far colliders reach from a focus.
    #[export(range = (1.0, 1024.0, 1.0, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 64.0)]
    collision_distance: f64,
    /// The physics layers that the ground is on.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_layer: i64,
    /// The physics layers that props are on, but for those that are instanced scenes.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    prop_collision_layer: i64,
    /// The physics layers that the ground scans.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_mask: i64,
    /// The ground's friction and bounce.
    #[export]
    #[var(set)]
    physics_material: Option<Gd<PhysicsMaterial>>,

    /// If `true`, the walkable ground is on the world's navigation map, with no bake, and follows every `commit`. A `NavigationAgent3D` then needs nothing else.
    #[export_group(name = "Navigation", prefix = "navigation_")]
    #[export]
    #[var(set)]
    navigation_enabled: bool,
    /// How far paths keep from obstacles and from the map's edge. A gap exactly as wide as the agent stays open. For other sizes, see `get_navigation_map`.
    #[export(range = (0.0, 8.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.5)]
    navigation_agent_radius: f64,
    /// About how far paths may lie above or below the roughest ground. Smooth ground is followed more closely. Less takes more polygons, which shortens how far Godot searches.
    #[export(range = (0.01, 4.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = DEFAULT_HEIGHT_TOLERANCE)]
    navigation_height_tolerance: f64,
    /// The navigation layers that the ground is on, as `NavigationRegion3D.navigation_layers`.
    #[export(flags_3d_navigation)]
    #[var(set)]
    #[init(val = 1)]
    navigation_layers: i64,
}

#[godot_api]
impl INode3D for TileTerrain {
    fn on_notification(&mut self, what: Node3DNotification) {
        match crate::scene::crossing(self, what) {
            Some(true) => self.enter_world(),
            Some(false) => self.exit_world(),
            None => {}
        }
        match what {
            Node3DNotification::TRANSFORM_CHANGED | Node3DNotification::VISIBILITY_CHANGED => self.place(),
            Node3DNotification::INTERNAL_PROCESS => self.step_frame(),
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.step_physics(),
            _ => {}
        }
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        crate::convert::set_array("TileTerrain.cliff_styles", &property, &value, |items| {
            self.set_cliff_styles(items)
        })
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }
}

setters! { TileTerrain;
    set_data(data: Option<Gd<TileTerrainData>>) => Ok(data);
    set_palette(palette: Option<Gd<TileTerrainPalette>>) => Ok(palette);
    set_cliff_styles(cliff_styles: Array<Option<Gd<CliffStyle>>>) =>
        within("the number of styles", cliff_styles.len(), 0..=LOOK_COUNT).map(|_| cliff_styles);
    set_prop_palette(prop_palette: Option<Gd<TerrainPropPalette>>) => Ok(prop_palette);
    set_auto_commit(auto_commit: bool) => Ok(auto_commit);
    set_sculpt_range(sculpt_range: f64) => distance("sculpt_range", sculpt_range);
    set_max_walkable_slope(max_walkable_slope: f64) => within("max_walkable_slope", max_walkable_slope, 0.0..=90.0);
    set_material(material: Option<Gd<Material>>) => Ok(material);
    set_water_material(water_material: Option<Gd<Material>>) => Ok(water_material);
    set_color_map_tint(color_map_tint: f32) => within("color_map_tint", color_map_tint, 0.0..=1.0);
    set_chunk_size(chunk_size: i64) => within("chunk_size", chunk_size, 8..=256);
    set_render_layers(render_layers: i64) => bit_mask(render_layers);
    set_cast_shadow(cast_shadow: i64) => within("cast_shadow", cast_shadow, 0..=3);
    set_receive_shadows(receive_shadows: bool) => Ok(receive_shadows);
    set_gi_mode(gi_mode: i64) => within("gi_mode", gi_mode, 0..=2);
    set_occluders_enabled(occluders_enabled: bool) => Ok(occluders_enabled);
    set_lod_mode(lod_mode: i64) => within("lod_mode", lod_mode, 0..=2);
    set_lod_pixel_error(lod_pixel_error: f64) => within("lod_pixel_error", lod_pixel_error, 0.5..=32.0);
    set_lod_prop_pixels(lod_prop_pixels: f64) => within("lod_prop_pixels", lod_prop_pixels, 1.0..=128.0);
    set_collision_mode(collision_mode: i64) => within("collision_mode", collision_mode, 0..=2);
    set_collision_distance(collision_distance: f64) => distance("collision_distance", collision_distance);
    set_collision_enabled(collision_enabled: bool) => Ok(collision_enabled);
    set_collision_layer(collision_layer: i64) => bit_mask(collision_layer);
    set_prop_collision_layer(prop_collision_layer: i64) => bit_mask(prop_collision_layer);
    set_collision_mask(collision_mask: i64) => bit_mask(collision_mask);
    set_physics_material(physics_material: Option<Gd<PhysicsMaterial>>) => Ok(physics_material);
    set_navigation_enabled(navigation_enabled: bool) => Ok(navigation_enabled);
    set_navigation_agent_radius(navigation_agent_radius: f64) => agent_radius("navigation_agent_radius", navigation_agent_radius);
    set_navigation_height_tolerance(navigation_height_tolerance: f64) => height_tolerance(navigation_height_tolerance);
    set_navigation_layers(navigation_layers: i64) => bit_mask(navigation_layers);
    {
        /// Emitted when meshes and colliders have taken in a change of the map. `area` is a global box round the ground that changed, before and after.
        #[signal]
        fn committed(area: Aabb);

        /// Emitted when paths reflect the last commit, a few frames after it, on every map of `get_navigation_map`. If more commits follow meanwhile, it waits for those too.
        #[signal]
        fn navigation_updated();

        /// Emitted when an area that was asked for with `request_area` is loaded, collided, navigated and drawn.
        #[signal]
        fn area_ready(area: Rect2i);

        /// Levels of detail on maps larger than 1025 x 1025.
        #[constant]
        const LOD_AUTO: i64 = 0;
        /// Levels of detail on any map.
        #[constant]
        const LOD_ON: i64 = 1;
        /// Full detail everywhere, unless the map is larger than 4097 x 4097.
        #[constant]
        const LOD_OFF: i64 = 2;
        /// Colliders everywhere on maps of up to 2049 x 2049, and round each focus on larger ones.
        #[constant]
        const COLLISION_AUTO: i64 = 0;
        /// Colliders all over the map.
        #[constant]
        const COLLISION_EVERYWHERE: i64 = 1;
        /// Colliders only within `collision_distance` of a focus, and in requested areas.
        #[constant]
        const COLLISION_AROUND_FOCUS: i64 = 2;

        #[func]
        fn get_disabled_areas(&self) -> Array<Rect2i> {
            self.off.areas().iter().map(|&area| crate::convert::rect(area)).collect()
        }

        #[func]
        fn set_disabled_areas(&mut self, areas: Array<Rect2i>) {
            self.switch_off("TileTerrain.disabled_areas", |_| {
                OffAreas::new(areas.iter_shared().map(streaming::cells).collect::<Result<_, _>>()?)
            });
        }

        #[func]
        fn get_world_grid(&self) -> Option<Gd<WorldGrid>> {
            self.world_grid_link.get()
        }

        #[func]
        fn set_world_grid(&mut self, world_grid: Option<Gd<WorldGrid>>) {
            self.world_grid_link = Link::to(world_grid);
        }
    }
}

#[godot_api(secondary)]
impl TileTerrain {
    /// Brings meshes, colliders and paint up to date with the map, rebuilding only what changed. It also runs when the terrain enters the tree.
    #[func]
    pub fn commit(&mut self) {
        self.take_in_changes();
    }

    #[func]
    fn _on_style_changed(&mut self) {
        self.cliff_revision += 1;
        self.changed();
    }

    #[func]
    fn _on_data_changed(&self) {
        self.queue_commit();
    }

    #[func]
    fn _on_resource_changed(&self) {
        self.queue_update();
    }

    #[func]
    fn _update(&mut self) {
        self.run_queued_update();
    }

    #[func]
    fn _get_meshes(&mut self) -> Array<Gd<ArrayMesh>> {
        self.insist_on_meshes();
        self.view.ground.meshes.all().collect()
    }

    #[func]
    fn _get_cliff_meshes(&self) -> Array<Gd<ArrayMesh>> {
        self.view.cliffs.meshes.all().collect()
    }

    #[func]
    fn _get_water_meshes(&mut self) -> Array<Gd<ArrayMesh>> {
        self.insist_on_meshes();
        self.view.water.meshes.all().collect()
    }

    #[func]
    fn _get_multimeshes(&self) -> Array<Gd<MultiMesh>> {
        self.view.props.multimeshes().collect()
    }
}
