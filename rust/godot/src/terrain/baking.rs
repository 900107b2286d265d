//! What a bake needs of a terrain, taken at one moment.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{Material, PhysicsMaterial};
use godot::prelude::*;
use highground_core::cliff_grid::Underlay;
use highground_core::map::Map;

use super::TileTerrain;
use crate::cliff::CliffStyle;
use crate::convert;
use crate::data::TileTerrainData;
use crate::palette::TileTerrainPalette;
use crate::prop::TerrainPropPalette;
use crate::report::Outcome;
use crate::view::Parts;

pub struct Seen {
    /// With its overlay.
    pub map: Map,
    pub transform: Transform3D,
    pub parts: Parts,
    pub underlay: Option<Underlay>,
    pub chunk_size: i32,
    pub palette: Option<Gd<TileTerrainPalette>>,
    pub color_map_tint: f32,
    pub material: Option<Gd<Material>>,
    pub water_material: Option<Gd<Material>>,
    pub cliff_styles: Vec<Option<Gd<CliffStyle>>>,
    pub prop_palette: Box<dyn Fn() -> Gd<TerrainPropPalette>>,
    pub render_layers: u32,
    pub shadows: ShadowCastingSetting,
    pub receives_shadows: bool,
    pub has_colliders: bool,
    pub collision_layer: u32,
    pub prop_collision_layer: u32,
    pub collision_mask: u32,
    pub physics_material: Option<Gd<PhysicsMaterial>>,
}

#[godot_api(secondary)]
impl TileTerrain {
    /// Returns a copy of the map as it is shown: with the cliffs of the `CliffMap`s over it, and the stamps that are only previewed. Give it to a `TerrainExporter` to export what you see.
    #[func]
    fn get_shown_data(&self) -> Option<Gd<TileTerrainData>> {
        self.ask("TileTerrain.get_shown_data", |ground| Ok(ground.map.with_square_looks(0)))
            .map(TileTerrainData::holding)
    }
}

impl TileTerrain {
    pub fn seen(&mut self) -> Outcome<Seen> {
        let cliff_styles = self.follow_styles();
        Ok(Seen {
            map: self.with_ground(|ground| Ok(ground.map.clone()))?,
            transform: convert::transform(&self.frame()),
            parts: self.parts(),
            underlay: self.underlay(),
            chunk_size: self.chunk_size as i32,
            palette: self.palette.clone(),
            color_map_tint: self.color_map_tint,
            material: self.material.clone(),
            water_material: self.water_material.clone(),
            cliff_styles,
            prop_palette: Box::new(self.prop_palette_in_use()),
            render_layers: self.render_layers as u32,
            shadows: ShadowCastingSetting::from_ord(self.cast_shadow as i32),
            receives_shadows: self.receive_shadows,
            has_colliders: self.collision_enabled,
            collision_layer: self.collision_layer as u32,
            prop_collision_layer: self.prop_collision_layer as u32,
            collision_mask: self.collision_mask as u32,
            physics_material: self.physics_material.clone(),
        })
    }
}
