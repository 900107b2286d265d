//! Handing the mask and the picture's settings to the picture.

use godot::classes::{ShaderMaterial, Texture2DArray};
use godot::prelude::*;

use highground_core::fog::Grid;

use super::FogOfWarManager;
use crate::any_terrain::AnyTerrain;
use crate::fog::picture::{BeyondEdge, Drawing};
use crate::look::can_draw;
use crate::report::{attempt, required};

#[godot_api(secondary)]
impl FogOfWarManager {
    /// Adds `material` to `materials`, unless it is there.
    #[func]
    fn add_material(&mut self, material: Option<Gd<ShaderMaterial>>) {
        let material = attempt("FogOfWarManager.add_material", || required("material", material));
        if material.is_some() && !self.materials.contains(material.as_ref()) {
            // The array may be a script's constant, or shared with a duplicate.
            self.materials = self.materials.iter_shared().chain([material]).collect();
            self.show_picture();
        }
    }

    /// Takes `material` out of `materials`, and the fog off it.
    #[func]
    fn remove_material(&mut self, material: Option<Gd<ShaderMaterial>>) {
        let material = attempt("FogOfWarManager.remove_material", || required("material", material));
        if material.is_some() {
            self.materials = self.materials.iter_shared().filter(|other| *other != material).collect();
            self.show_picture();
        }
    }

    /// Brings the viewed team's mask up to date on the graphics card, and returns it. Red is how visible a fog cell is and green how explored, before the blur and without `reveal_all` and `explore_all`. Up to 513 fog cells a side it has one layer, with a texel for each; how a larger one is laid out may change. It is replaced when the grid changes, and is `null` outside the tree or with no map.
    #[func]
    fn get_mask_texture(&mut self) -> Option<Gd<Texture2DArray>> {
        self.shown()?;
        self.show_picture();
        self.picture.texture()
    }

    #[func]
    fn _get_page_uploads(&self) -> i64 {
        self.picture.uploads() as i64
    }
}

impl FogOfWarManager {
    pub(super) fn show_picture(&mut self) {
        let can_draw = can_draw();
        let is_wanted = self.world.is_some() && self.is_on() && (can_draw || self.fog.has_mask());
        let drawing = if is_wanted && can_draw { self.drawing() } else { None };
        let mut picture = std::mem::take(&mut self.picture);
        picture.show(&self.base().clone(), if is_wanted { self.shown() } else { None }, drawing);
        self.picture = picture;
    }

    fn drawing(&self) -> Option<Drawing> {
        let world = self.world.as_ref().filter(|_| self.base().is_visible_in_tree())?;
        let mut terrain = AnyTerrain::of(&self.terrain_link).ok()?;
        Some(Drawing {
            scenario: world.get_scenario(),
            layers: self.render_layers as u32,
            priority: self.render_priority as i32,
            bounds: AnyTerrain::keeper_of(&self.terrain_link)
                .ok()?
                .with_ground(|it| Ok(Grid::bounds(it.map.layout())))
                .ok()?,
            blur: self.blur,
            beyond_edge: BeyondEdge::ALL[self.beyond_edge as usize],
            colors: [self.hidden_color, self.explored_color],
            materials: self.materials.iter_shared().flatten().chain(terrain.water_material()).collect(),
        })
    }
}
