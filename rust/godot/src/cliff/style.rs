use godot::classes::{Material, Mesh};
use godot::prelude::*;
use highground_core::dress::{Pattern, Rock, Set, Slot, Style};
use highground_core::error::within;

use super::Pieces;
use super::kit::CliffKit;
use crate::convert;
use crate::setters::{layer_or_none, setters};
use crate::watch::Watch;

/// One cliff look: what dresses the plain walls of a `TileTerrain` or a `CliffMap`.
///
/// With no settings it makes rock. Each tile or wall takes the first of these that there is: a mesh from `_get_piece` or `_get_wall_piece` in a script that extends it, a piece of `kit`, and rock. The dressing is drawn but not queried. The dock shows its `resource_name`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CliffStyle {
    base: Base<Resource>,
    kit_watch: Watch,

    /// How the plain wall turns, as one of the `CORNERS_` constants. The terrain's queries and colliders follow it. A `CliffMap`'s corners are always square.
    #[export(enum = (Bevelled, Square))]
    #[var(set)]
    corners: i64,
    /// Modelled pieces to use in place of rock.
    #[export]
    #[var(set)]
    kit: Option<Gd<CliffKit>>,
    /// If `true`, the dressing collides as well as the plain wall behind it.
    #[export]
    #[var(set)]
    collision_enabled: bool,

    /// If `false`, the plain walls show wherever there is no piece.
    #[export_group(name = "Rock")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    rock_enabled: bool,
    /// How craggy the faces are, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Rock::default().relief)]
    relief: f32,
    /// How strongly the faces are layered in ledges and bands, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Rock::default().strata)]
    pub strata: f32,
    /// How broad and high the rim of rock along the top is, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = Rock::default().rim)]
    rim: f32,

    /// The palette layer that the faces show. At -1 it is the palette's `cliff_layer`.
    #[export_group(name = "Materials")]
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = -1)]
    pub layer: i64,
    /// Multiplies that layer's colour.
    #[export(color_no_alpha)]
    #[var(set)]
    #[init(val = Color::WHITE)]
    pub color: Color,
    /// Scales the faces' texture coordinates, which are in metres. Higher values give a finer grain.
    #[export(range = (0.05, 8.0, 0.01, or_greater, or_less))]
    #[var(set)]
    #[init(val = 1.0)]
    pub uv_scale: f32,
    /// Replaces `layer` and `color` on the faces, and on pieces that have no material of their own. A `ShaderMaterial` whose shader includes `cliff.gdshaderinc` or `terrain.gdshaderinc` is given the palette and the paint, here and in `ground_material`.
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial")]
    pub wall_material: Option<Gd<Material>>,
    /// Covers the rim. Without it, the rim is rock that the ground's paint grows over, or bare rock on a `CliffMap` over a terrain.
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial")]
    pub ground_material: Option<Gd<Material>>,
}

setters! { CliffStyle;
    set_corners(corners: i64) => within("corners", corners, 0..=1);
    set_kit(kit: Option<Gd<CliffKit>>) => Ok(kit);
    set_collision_enabled(collision_enabled: bool) => Ok(collision_enabled);
    set_rock_enabled(rock_enabled: bool) => Ok(rock_enabled);
    set_relief(relief: f32) => within("relief", relief, 0.0..=1.0);
    set_strata(strata: f32) => within("strata", strata, 0.0..=1.0);
    set_rim(rim: f32) => within("rim", rim, 0.0..=1.0);
    set_layer(layer: i64) => layer_or_none("layer", layer);
    set_color(color: Color) => convert::color("color", color);
    set_uv_scale(uv_scale: f32) => within("uv_scale", uv_scale, 0.001..=1000.0);
    set_wall_material(wall_material: Option<Gd<Material>>) => Ok(wall_material);
    set_ground_material(ground_material: Option<Gd<Material>>) => Ok(ground_material);
}

#[godot_api(secondary)]
impl CliffStyle {
    /// The wall cuts diagonally across a corner.
    #[constant]
    const CORNERS_BEVELLED: i64 = 0;
    /// The wall turns at a right angle in the middle of the tile.
    #[constant]
    const CORNERS_SQUARE: i64 = 1;
    /// A tile with a step of one level.
    #[constant]
    const SET_STANDARD: i64 = 0;
    /// A tile with a step of two levels.
    #[constant]
    const SET_DOUBLE: i64 = 1;
    /// A tile with three different levels.
    #[constant]
    const SET_TRANSITIONAL: i64 = 2;

    /// Returns the mesh for the tile at `cell`, or `null` to leave it to `kit` and the rock. `pattern` is the levels of its corners above the lowest, clockwise from the north-west, such as `"1100"`. The mesh is modelled round the tile's centre, 1 wide and 1 to a level, and is scaled and bent to fit. Give the same mesh for the same arguments, call `emit_changed` when that changes, and add `@tool` to see it in the editor.
    #[func(virtual, gd_self)]
    fn get_piece(_this: Gd<Self>, pattern: GString, cell: Vector2i) -> Option<Gd<Mesh>> {
        let _ = (pattern, cell);
        None
    }

    /// Returns the mesh for one storey of a `CliffMap`'s wall, or `null` to leave it to `kit` and the rock. `piece` is `"cell_wall"`, `"ramp_rising"` or `"ramp_falling"`. The wall falls away from `cell` on its side `direction` (0 to 3, clockwise from north), and the piece stands on `level`. The mesh is 1 wide and 1 high, faces +Z and has its origin in the middle of its foot. It is turned, scaled, mitred and bent to fit. The rules of `_get_piece` apply.
    #[func(virtual, gd_self)]
    fn get_wall_piece(
        _this: Gd<Self>,
        piece: GString,
        cell: Vector2i,
        direction: i64,
        level: i64,
    ) -> Option<Gd<Mesh>> {
        let _ = (piece, cell, direction, level);
        None
    }

    /// Returns which of the `SET_` constants a pattern such as `"2100"` belongs to, or -1 if it is none of the 64.
    #[func]
    fn get_pattern_set(pattern: GString) -> i64 {
        match Pattern::in_name(&pattern.to_string()).map(Pattern::set) {
            Some(Set::Standard) => Self::SET_STANDARD,
            Some(Set::Double) => Self::SET_DOUBLE,
            Some(Set::Transitional) => Self::SET_TRANSITIONAL,
            None => -1,
        }
    }

    #[func]
    fn _on_kit_changed(&mut self) {
        self.base_mut().emit_changed();
    }
}

impl CliffStyle {
    pub fn is_square(&self) -> bool {
        self.corners == Self::CORNERS_SQUARE
    }

    /// Its rules. The materials of its kit are added to `pieces`.
    pub fn rules(&self, pieces: &mut Pieces) -> Style {
        let (kit, own) = self.kit.clone().map(|mut kit| kit.bind_mut().pieces()).unwrap_or_default();
        pieces.materials.extend(own.materials);
        let rock = Rock { relief: self.relief, strata: self.strata, rim: self.rim, uv_scale: self.uv_scale };
        // In the editor, a script that is not a tool cannot run.
        let is_scripted = self.base().get_script().is_some_and(|script| script.can_instantiate());
        Style {
            rock: self.rock_enabled.then_some(rock),
            kit,
            is_scripted,
            collides: self.collision_enabled,
            has_own_rim: self.ground_material.is_some(),
        }
    }

    pub fn scripted_mesh(this: &Gd<Self>, slot: Slot) -> Option<Gd<Mesh>> {
        let mut this = this.clone().upcast::<Object>();
        let (method, arguments) = match slot {
            Slot::Tile { pattern, cell } => {
                ("_get_piece", vslice![pattern.to_string(), Vector2i::new(cell.x, cell.z)].to_vec())
            }
            Slot::Wall { piece, cell, facing, level } => (
                "_get_wall_piece",
                vslice![piece.name(), Vector2i::new(cell.x, cell.z), facing as i64, level].to_vec(),
            ),
        };
        // Not through the generated call, which panics if the script fails or returns another type.
        this.has_method(method).then(|| this.try_call(method, &arguments).ok()?.try_to().ok())?
    }

    fn changed(&mut self) {
        let method = self.base().callable("_on_kit_changed");
        self.kit_watch.follow(self.kit.clone().map(Gd::upcast), &method);
        self.base_mut().emit_changed();
    }
}
