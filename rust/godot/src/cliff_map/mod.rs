mod cells;
mod floor;
mod navigation;
mod stamping;
mod warnings;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Material, PhysicsMaterial};
use godot::prelude::*;
use highground_core::error::{distance, within};
use highground_core::map::{LOOK_COUNT, STEP_RANGE};
use highground_core::navigation::{agent_radius, height_tolerance};
use navigation::Requested;
use stamping::Laid;

use crate::cliff::CliffStyle;
use crate::cliff_grid::CliffGrid;
use crate::link::Link;
use crate::palette::TileTerrainPalette;
use crate::scene::crossing;
use crate::setters::{bit_mask, layer_or_none, setters};
use crate::terrain::{DEFAULT_HEIGHT_TOLERANCE, TileTerrain};
use crate::watch::Watch;
use crate::world_grid::WorldGrid;

/// Cliffs on a grid, with a whole level to each cell, walls along cells' edges, and ramps one cell long.
///
/// It needs nothing but `grid`. Alone it builds its own ground, walls and colliders. Over a `terrain` it lifts that ground instead, without changing the terrain's map, so sculpting and paint survive; its queries are then the terrain's, which sees the cliffs too.
///
/// It is laid out on a `WorldGrid`, or without one in cells of 1 m from its own origin. Its methods take and return global coordinates. Queries see an edit at once, and meshes and colliders follow at `commit`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CliffMap {
    base: Base<Node3D>,
    /// An internal child that shows the grid.
    floor: Link<TileTerrain>,
    /// The terrain whose signals this passes on.
    echoed: Link<TileTerrain>,
    laid: Option<Laid>,
    requested: Option<Requested>,
    terrain_link: Link<TileTerrain>,
    world_grid_link: Link<WorldGrid>,
    watch: Watch,
    /// A map that has been taken out of the tree takes its cliffs off the terrain.
    has_left_world: bool,
    shown_warnings: Vec<String>,

    /// The cells. Maps that share a grid show each other's edits.
    #[export]
    #[var(set)]
    grid: Option<Gd<CliffGrid>>,
    /// What gives the cells their size and place. If empty: the scene's, or else cells of 1 m from this node's origin.
    #[export]
    #[var(get, set)]
    world_grid: PhantomVar<Option<Gd<WorldGrid>>>,
    /// Metres from one level to the next.
    #[export(range = (0.1, 16.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = 2.0)]
    level_height: f32,
    /// One style for each cliff look, up to 32. A look that has none takes the first, and with none at all walls are the default rock. Corners are always square.
    #[export]
    #[var(set)]
    cliff_styles: Array<Option<Gd<CliffStyle>>>,
    /// If `true`, `commit` runs by itself at the end of any frame in which the grid changed. A `terrain` follows its own `auto_commit`.
    #[export]
    #[var(set)]
    #[init(val = true)]
    auto_commit: bool,

    /// The terrain that carries the ground. If empty, the map builds its own.
    #[export_group(name = "Terrain")]
    #[export]
    #[var(get, set)]
    terrain: PhantomVar<Option<Gd<TileTerrain>>>,
    /// How cliffs show on `terrain`, as one of the `TERRAIN_MODE_` constants.
    #[export(enum = (PaintedSlopes, WallMeshes))]
    #[var(set)]
    terrain_mode: i64,
    /// The layer of the terrain's palette that slopes are painted with, or -1 for none. In the default palette 2 is rock.
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = 2)]
    cliff_layer: i64,
    /// How wide a painted slope is. It is centred on the cells' edge, and is never wider than a cell.
    #[export(range = (0.0, 8.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.5)]
    slope_width: f64,
    /// How far the paint goes on past each side of a slope.
    #[export(range = (0.0, 4.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.25)]
    paint_padding: f64,

    /// With no `terrain`: if `false`, only the walls are built, for ground of your own. Queries and navigation still have the ground.
    #[export_group(name = "Rendering")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    ground_enabled: bool,
    /// With no `terrain`: the textures, of which the ground shows layer 0. If empty, it is grass with walls of rock.
    #[export]
    #[var(set)]
    palette: Option<Gd<TileTerrainPalette>>,
    /// With no `terrain`: replaces the ground's material, as `TileTerrain.material` does.
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial")]
    material: Option<Gd<Material>>,
    /// The render layers that its own ground and walls are on, as `VisualInstance3D.layers`.
    #[export(flags_3d_render)]
    #[var(set)]
    #[init(val = 1)]
    render_layers: i64,
    /// How they cast shadows, as `GeometryInstance3D.cast_shadow`.
    #[export(enum = (Off, On, DoubleSided, ShadowsOnly))]
    #[var(set)]
    #[init(val = 1)]
    cast_shadow: i64,
    /// If `false`, they take no shadows. It does not apply to materials of your own.
    #[export]
    #[var(set)]
    #[init(val = true)]
    receive_shadows: bool,
    /// Its part in global illumination, as `GeometryInstance3D.gi_mode`. Choose Dynamic for ground that is reshaped in play under SDFGI, or to be lit by a lightmap's probes.
    #[export(enum = (Disabled, Static, Dynamic))]
    #[var(set)]
    #[init(val = 1)]
    gi_mode: i64,

    /// If `false`, it has no colliders of its own. Queries and `raycast` work without them.
    #[export_group(name = "Collision")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    collision_enabled: bool,
    /// The physics layers that they are on.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_layer: i64,
    /// The physics layers that they scan.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_mask: i64,
    /// Their friction and bounce.
    #[export]
    #[var(set)]
    physics_material: Option<Gd<PhysicsMaterial>>,

    /// If `true`, the walkable ground is on the world's navigation map, with no bake, and follows every `commit`. Over a `terrain` that has navigation enabled too, it is built once, with the terrain's settings.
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
impl INode3D for CliffMap {
    fn on_notification(&mut self, what: Node3DNotification) {
        match (crossing(self, what), what) {
            (Some(is_in_world), _) => {
                self.has_left_world = !is_in_world;
                self.base_mut().set_process_internal(is_in_world);
                if is_in_world { self.changed() } else { (self.laid, self.requested) = (None, None) }
            }
            // By now the scene's grid and terrain are there too, and the cliffs must be by the first physics step.
            (_, Node3DNotification::READY) => self.commit(),
            // A grid or a terrain may be moved, changed or freed with no signal.
            (_, Node3DNotification::INTERNAL_PROCESS) => {
                self.follow();
                self.refresh_warnings();
            }
            _ => {}
        }
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        crate::convert::set_array("CliffMap.cliff_styles", &property, &value, |items| {
            self.set_cliff_styles(items)
        })
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }
}

setters! { CliffMap;
    set_grid(grid: Option<Gd<CliffGrid>>) => Ok(grid);
    set_level_height(level_height: f32) => within("level_height", level_height, STEP_RANGE);
    set_cliff_styles(cliff_styles: Array<Option<Gd<CliffStyle>>>) =>
        within("the number of styles", cliff_styles.len(), 0..=LOOK_COUNT).map(|_| cliff_styles);
    set_auto_commit(auto_commit: bool) => Ok(auto_commit);
    set_terrain_mode(terrain_mode: i64) => within("terrain_mode", terrain_mode, 0..=1);
    set_cliff_layer(cliff_layer: i64) => layer_or_none("cliff_layer", cliff_layer);
    set_slope_width(slope_width: f64) => distance("slope_width", slope_width);
    set_paint_padding(paint_padding: f64) => distance("paint_padding", paint_padding);
    set_ground_enabled(ground_enabled: bool) => Ok(ground_enabled);
    set_palette(palette: Option<Gd<TileTerrainPalette>>) => Ok(palette);
    set_material(material: Option<Gd<Material>>) => Ok(material);
    set_render_layers(render_layers: i64) => bit_mask(render_layers);
    set_cast_shadow(cast_shadow: i64) => within("cast_shadow", cast_shadow, 0..=3);
    set_receive_shadows(receive_shadows: bool) => Ok(receive_shadows);
    set_gi_mode(gi_mode: i64) => within("gi_mode", gi_mode, 0..=2);
    set_collision_enabled(collision_enabled: bool) => Ok(collision_enabled);
    set_collision_layer(collision_layer: i64) => bit_mask(collision_layer);
    set_collision_mask(collision_mask: i64) => bit_mask(collision_mask);
    set_physics_material(physics_material: Option<Gd<PhysicsMaterial>>) => Ok(physics_material);
    set_navigation_enabled(navigation_enabled: bool) => Ok(navigation_enabled);
    set_navigation_agent_radius(navigation_agent_radius: f64) => agent_radius("navigation_agent_radius", navigation_agent_radius);
    set_navigation_height_tolerance(navigation_height_tolerance: f64) => height_tolerance(navigation_height_tolerance);
    set_navigation_layers(navigation_layers: i64) => bit_mask(navigation_layers);
    {
        /// The terrain's own slope is the cliff, and is painted with `cliff_layer`.
        #[constant]
        const TERRAIN_MODE_PAINTED_SLOPES: i64 = 0;
        /// The styles' walls stand on the cells' edges, with a rim that hides the terrain's slope.
        #[constant]
        const TERRAIN_MODE_WALL_MESHES: i64 = 1;

        /// Emitted when meshes and colliders have taken in a change of the ground, its own or that of `terrain`. `area` is a global box round what changed.
        #[signal]
        fn committed(area: Aabb);

        /// Emitted when paths reflect the last commit, a few frames after it, on every map of `get_navigation_map`. If more commits follow meanwhile, it waits for those too.
        #[signal]
        fn navigation_updated();

        #[func]
        fn get_world_grid(&self) -> Option<Gd<WorldGrid>> {
            self.world_grid_link.get()
        }

        #[func]
        fn set_world_grid(&mut self, world_grid: Option<Gd<WorldGrid>>) {
            self.world_grid_link = Link::to(world_grid);
            self.changed();
        }

        #[func]
        fn get_terrain(&self) -> Option<Gd<TileTerrain>> {
            self.terrain_link.get()
        }

        #[func]
        fn set_terrain(&mut self, terrain: Option<Gd<TileTerrain>>) {
            self.terrain_link = Link::to(terrain);
            self.changed();
        }
    }
}
