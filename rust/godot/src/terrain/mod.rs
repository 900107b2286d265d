mod commit;
mod edits;
mod placement;
mod queries;
mod warnings;

use std::sync::atomic::AtomicBool;

pub use edits::Target;
use godot::classes::notify::Node3DNotification;
use godot::classes::{ArrayMesh, Material, PhysicsMaterial};
use godot::prelude::*;
use highground_core::error::{distance, within};
use highground_core::overlay::Overlay;

use crate::data::{SharedMap, TileTerrainData};
use crate::palette::TileTerrainPalette;
use crate::report::assign;
use crate::view::View;
use crate::watch::Watch;

/// Ground with hills, cliffs, holes and paint, which can be edited while the game runs.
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
    view: View,
    watch: Watch,
    is_in_world: bool,
    is_update_queued: AtomicBool,
    /// The ground that has moved since the last physics step.
    unsettled: Option<Aabb>,

    /// The map. Terrains that share one show each other's edits.
    #[export]
    #[var(set)]
    data: Option<Gd<TileTerrainData>>,
    /// The textures that the ground is painted with. If empty: grass, dirt, rock, sand, snow and paving.
    #[export]
    #[var(set)]
    palette: Option<Gd<TileTerrainPalette>>,
    /// If `true`, `commit` runs by itself at the end of any frame in which the map changed.
    #[export]
    #[var(set)]
    #[init(val = true)]
    auto_commit: bool,
    /// How far brushes may sculpt above or below the cliff level. 0 is no limit. It does not limit methods such as `raise`.
    #[export(range = (0.0, 32.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    pub sculpt_range: f64,

    /// Replaces the built-in material. A `ShaderMaterial` whose shader includes `terrain.gdshaderinc` is given the palette and the paint. Any material gets UVs in metres, and tangents.
    #[export_group(name = "Rendering")]
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial")]
    material: Option<Gd<Material>>,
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

    /// If `false`, the ground has no colliders. Queries and `raycast` work without them.
    #[export_group(name = "Collision")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    collision_enabled: bool,
    /// The physics layers that the ground is on.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_layer: i64,
    /// The physics layers that the ground scans.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_mask: i64,
    /// The ground's friction and bounce.
    #[export]
    #[var(set)]
    physics_material: Option<Gd<PhysicsMaterial>>,
}

#[godot_api]
impl INode3D for TileTerrain {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_WORLD => self.enter_world(),
            // The fields start afresh after a reload, and no notification is sent again.
            Node3DNotification::EXTENSION_RELOADED if self.base().is_inside_tree() => {
                self.base_mut()
                    .call_deferred("notification", vslice![i32::from(Node3DNotification::ENTER_WORLD)]);
            }
            Node3DNotification::EXIT_WORLD => self.exit_world(),
            Node3DNotification::TRANSFORM_CHANGED | Node3DNotification::VISIBILITY_CHANGED => self.place(),
            Node3DNotification::INTERNAL_PROCESS => self.view.look.follow_custom_material(),
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.wake_resting_bodies(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }
}

#[godot_api]
impl TileTerrain {
    /// Emitted when meshes and colliders have taken in a change of the map. `area` is a global box round the ground that changed, before and after.
    #[signal]
    fn committed(area: Aabb);

    /// Brings meshes, colliders and paint up to date with the map, rebuilding only what changed. It also runs when the terrain enters the tree.
    #[func]
    fn commit(&mut self) {
        self.take_in_changes();
    }

    #[func]
    fn set_data(&mut self, data: Option<Gd<TileTerrainData>>) {
        self.map = data.as_ref().map(|data| data.bind().shared_map());
        self.data = data;
        self.settings_changed();
    }

    #[func]
    fn set_palette(&mut self, palette: Option<Gd<TileTerrainPalette>>) {
        self.palette = palette;
        self.settings_changed();
    }

    #[func]
    fn set_auto_commit(&mut self, enabled: bool) {
        self.auto_commit = enabled;
        self.settings_changed();
    }

    #[func]
    fn set_sculpt_range(&mut self, metres: f64) {
        assign("TileTerrain.sculpt_range", &mut self.sculpt_range, distance("sculpt_range", metres));
    }

    #[func]
    fn set_material(&mut self, material: Option<Gd<Material>>) {
        self.material = material;
        self.settings_changed();
    }

    #[func]
    fn set_chunk_size(&mut self, cells: i64) {
        assign("TileTerrain.chunk_size", &mut self.chunk_size, within("chunk_size", cells, 8..=256));
        self.settings_changed();
    }

    #[func]
    fn set_render_layers(&mut self, layers: i64) {
        assign("TileTerrain.render_layers", &mut self.render_layers, bit_mask(layers));
        self.settings_changed();
    }

    #[func]
    fn set_cast_shadow(&mut self, setting: i64) {
        assign("TileTerrain.cast_shadow", &mut self.cast_shadow, within("cast_shadow", setting, 0..=3));
        self.settings_changed();
    }

    #[func]
    fn set_collision_enabled(&mut self, enabled: bool) {
        self.collision_enabled = enabled;
        self.settings_changed();
    }

    #[func]
    fn set_collision_layer(&mut self, layers: i64) {
        assign("TileTerrain.collision_layer", &mut self.collision_layer, bit_mask(layers));
        self.settings_changed();
    }

    #[func]
    fn set_collision_mask(&mut self, layers: i64) {
        assign("TileTerrain.collision_mask", &mut self.collision_mask, bit_mask(layers));
        self.settings_changed();
    }

    #[func]
    fn set_physics_material(&mut self, material: Option<Gd<PhysicsMaterial>>) {
        self.physics_material = material;
        self.settings_changed();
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
    fn _get_meshes(&self) -> Array<Gd<ArrayMesh>> {
        self.view.meshes.all().collect()
    }
}

fn bit_mask(bits: i64) -> highground_core::Result<i64> {
    within("the mask", bits, 0..=u32::MAX.into())
}
