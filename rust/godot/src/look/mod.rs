//! The materials that one terrain is drawn with.

mod custom;
mod pages;
mod paint;
mod pool;
mod shaders;
mod slices;
mod uniforms;
mod water;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use godot::classes::{DisplayServer, Material, ShaderMaterial};
use godot::prelude::*;
use highground_core::dress;
use highground_core::map::{Changes, Layout, Map};
use highground_core::minimap::Swatches;

use crate::cliff::CliffStyle;
use crate::palette::{TileTerrainPalette, UNIFORM_NAMES, Uniforms};
use crate::view::Watching;
use custom::Mirror;
use pages::PagedPaint;
use paint::PaintTextures;
pub use shaders::BuiltIn;
use uniforms::Coat;
use water::WaterLook;

#[derive(Default)]
pub struct Look {
    /// Each terrain has its own, because its paint is among the uniforms.
    own: Option<Gd<ShaderMaterial>>,
    /// The user's material, if there is one.
    custom: Option<Gd<Material>>,
    mirror: Option<Mirror>,
    default_palette: Option<Gd<TileTerrainPalette>>,
    /// The palette and its revision that `own` was last given.
    applied: Option<(InstanceId, u64)>,
    paint: Option<[PaintTextures; 2]>,
    /// Takes the place of `paint` with levels of detail.
    pages: Option<PagedPaint>,
    is_paged: bool,
    /// The palette's colours, once pages have needed them, and its number of layers.
    swatches: Option<Swatches>,
    palette_layers: usize,
    color_map_tint: f32,
    transform: Transform3D,
    /// The map's, if its meshes are placed from anchors.
    anchored: Option<Layout>,
    /// The cliffs' materials, which get the same uniforms as `own`.
    rocks: Vec<Rock>,
    is_unshadowed: bool,
    uniforms: BTreeMap<&'static str, Variant>,
    pub water: WaterLook,
    is_for_baking: bool,
}

struct Rock {
    material: Gd<ShaderMaterial>,
    /// Of the user's material, if it is one.
    mirror: Option<Mirror>,
}

impl Look {
    /// Called before each `update`.
    pub fn set_unshadowed(&mut self, is_unshadowed: bool) {
        if std::mem::replace(&mut self.is_unshadowed, is_unshadowed) == is_unshadowed {
            return;
        }
        if let (Some(own), None) = (&mut self.own, &self.mirror) {
            own.set_shader(&BuiltIn::Ground.variant(is_unshadowed));
        }
        let kind = self.rock_kind();
        for rock in self.rocks.iter_mut().filter(|rock| rock.mirror.is_none()) {
            rock.material.set_shader(&kind.variant(is_unshadowed));
        }
    }

    /// Called before each `update`.
    pub fn set_paged(&mut self, is_paged: bool) {
        self.is_paged = is_paged;
    }

    /// Follows the terrain's global transform.
    pub fn place(&mut self, transform: Transform3D) {
        if std::mem::replace(&mut self.transform, transform) != transform && self.anchored.is_some() {
            self.set_anchor_rows();
        }
    }

    pub fn follow(&mut self, watching: &Watching) {
        if let Some(pages) = &mut self.pages {
            pages.follow(watching);
            let uniforms = pages.take_uniforms();
            self.set_uniforms(uniforms);
        }
    }

    pub fn is_settled(&self) -> bool {
        self.pages.as_ref().is_none_or(PagedPaint::is_settled)
    }

    /// It makes materials even headless, and its texture arrays keep their images.
    pub fn for_baking() -> Self {
        Self { is_for_baking: true, ..Self::default() }
    }

    pub fn material(&self) -> Option<Gd<Material>> {
        self.own.clone().map(Gd::upcast).or_else(|| self.custom.clone())
    }

    pub fn update(
        &mut self,
        map: &Map,
        changes: Option<&Changes>,
        palette: Option<&Gd<TileTerrainPalette>>,
        custom: Option<&Gd<Material>>,
    ) {
        if custom != self.custom.as_ref() || (self.own.is_none() && custom.is_none()) {
            self.choose_material(custom);
        }
        if let Some(mut palette) = palette.cloned().or_else(|| self.default_palette()) {
            self.apply_palette(&mut palette);
        }
        if self.own.is_none() {
            return;
        }
        let layout = *map.layout();
        let anchored = ((self.is_paged || layout.is_large()) && !self.is_for_baking).then_some(layout);
        if std::mem::replace(&mut self.anchored, anchored) != anchored {
            self.set_anchor_rows();
        }
        let uniforms =
            if self.is_paged { self.update_pages(map, changes) } else { self.update_paint(map, changes) };
        self.set_uniforms(uniforms);
    }

    pub fn set_color_map_tint(&mut self, tint: f32) {
        self.color_map_tint = tint;
        self.pass_swatches();
        let tint = tint.to_variant();
        if self.uniforms.get(uniforms::TINT) != Some(&tint) {
            self.set_uniforms(vec![(uniforms::TINT, tint)]);
        }
    }

    fn update_paint(&mut self, map: &Map, changes: Option<&Changes>) -> Uniforms {
        if self.pages.take().is_some() {
            self.set_uniforms(vec![(uniforms::PYRAMID, Vector3i::ZERO.to_variant())]);
        }
        match (&mut self.paint, changes) {
            (Some(paint), Some(changes)) => {
                paint.iter_mut().filter_map(|textures| textures.update(map, changes)).flatten().collect()
            }
            (paint, _) => {
                let both = paint.insert(Coat::BOTH.map(|coat| PaintTextures::new(map, coat)));
                both.iter().flat_map(|textures| textures.uniforms(map)).collect()
            }
        }
    }

    fn update_pages(&mut self, map: &Map, changes: Option<&Changes>) -> Uniforms {
        self.paint = None;
        match (&mut self.pages, changes) {
            (Some(pages), Some(changes)) => pages.update(map, changes, self.palette_layers),
            (pages, _) => *pages = Some(PagedPaint::new(map, self.palette_layers)),
        }
        self.pass_swatches();
        self.pages.iter_mut().flat_map(PagedPaint::take_uniforms).collect()
    }

    fn pass_swatches(&mut self) {
        if let (Some(pages), Some(swatches)) = (&mut self.pages, self.swatches) {
            pages.set_swatches(Swatches {
                color_map_tint: self.color_map_tint,
                cliff_layer: None,
                ..swatches
            });
        }
    }

    fn set_anchor_rows(&mut self) {
        let none = || [Vector4::ZERO; 3].into();
        let rows = self.anchored.map_or_else(none, |layout| uniforms::anchor_rows(&layout, self.transform));
        self.set_uniforms(vec![(uniforms::ANCHOR_ROWS, rows.to_variant())]);
    }

    /// A material for a style's rock, unless the ground's is one that takes no palette.
    pub fn rock_material(&mut self, style: &CliffStyle) -> Option<Gd<Material>> {
        self.own.as_ref()?;
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&self.rock_kind().variant(self.is_unshadowed));
        Some(self.add_rock(style, Rock { material, mirror: None }))
    }

    /// What a style's own material is drawn as: a copy with the palette and the paint, if its shader takes those.
    pub fn dressed(&mut self, style: &CliffStyle, theirs: Gd<Material>) -> Gd<Material> {
        let source = theirs.clone().try_cast::<ShaderMaterial>().ok();
        let Some(source) =
            source.filter(|it| self.own.is_some() && custom::has_uniform(it, UNIFORM_NAMES[0]))
        else {
            return theirs;
        };
        let (mut material, mut mirror) = (ShaderMaterial::new_gd(), Mirror::new(source, is_set_by_terrain));
        mirror.copy_to(&mut material);
        self.add_rock(style, Rock { material, mirror: Some(mirror) })
    }

    pub fn mirrors_a_style(&self) -> bool {
        self.rocks.iter().any(|rock| rock.mirror.is_some())
    }

    fn rock_kind(&self) -> BuiltIn {
        if self.is_paged { BuiltIn::FadingCliff } else { BuiltIn::Cliff }
    }

    fn add_rock(&mut self, style: &CliffStyle, mut rock: Rock) -> Gd<Material> {
        let own = [
            ("highground_style_layer", style.layer.to_variant()),
            ("highground_style_color", style.color.to_variant()),
            ("highground_style_strata", style.strata.to_variant()),
            ("highground_style_uv_scale", style.uv_scale.to_variant()),
        ];
        let depth = self
            .anchored
            .map(|layout| ("highground_style_hiding_depth", dress::hiding_depth(&layout).to_variant()));
        for (name, value) in self.uniforms.clone().into_iter().chain(own).chain(depth) {
            rock.material.set_shader_parameter(name, &value);
        }
        let material = rock.material.clone().upcast();
        self.rocks.push(rock);
        material
    }

    pub fn forget_rock_materials(&mut self) {
        self.rocks.clear();
    }

    fn set_uniforms(&mut self, uniforms: Uniforms) {
        for (name, value) in uniforms {
            if !self.is_for_baking {
                crate::texture_array::release(&value);
            }
            self.own
                .iter_mut()
                .chain(self.rocks.iter_mut().map(|rock| &mut rock.material))
                .for_each(|material| material.set_shader_parameter(name, &value));
            self.uniforms.insert(name, value);
        }
    }

    /// A `ShaderMaterial` gives no notice when a parameter is set, so this runs every frame for one.
    pub fn follow_custom_material(&mut self) {
        if let (Some(mirror), Some(own)) = (&mut self.mirror, &mut self.own) {
            mirror.copy_to(own);
        }
        for Rock { material, mirror } in &mut self.rocks {
            mirror.iter_mut().for_each(|mirror| mirror.copy_to(material));
        }
        self.water.follow_custom_material();
    }

    fn choose_material(&mut self, custom: Option<&Gd<Material>>) {
        let mirror = custom.and_then(|custom| custom.clone().try_cast().ok());
        let mirror = mirror.map(|source| Mirror::new(source, is_set_by_terrain));
        let needs_own = (custom.is_none() || mirror.is_some()) && (self.is_for_baking || can_draw());
        let mut own = needs_own.then(ShaderMaterial::new_gd);
        if let (Some(own), None) = (&mut own, &mirror) {
            own.set_shader(&BuiltIn::Ground.variant(self.is_unshadowed));
        }
        if own.is_some() || custom != self.custom.as_ref() {
            *self = Self {
                own,
                custom: custom.cloned(),
                mirror,
                default_palette: self.default_palette.take(),
                water: std::mem::take(&mut self.water),
                is_for_baking: self.is_for_baking,
                is_paged: self.is_paged,
                is_unshadowed: self.is_unshadowed,
                transform: self.transform,
                ..Self::default()
            };
            self.follow_custom_material();
        }
    }

    fn apply_palette(&mut self, palette: &mut Gd<TileTerrainPalette>) {
        let id = palette.instance_id();
        let mut palette = palette.bind_mut();
        let state = Some((id, palette.revision()));
        if std::mem::replace(&mut self.applied, state) != state {
            if self.own.is_some() {
                self.set_uniforms(palette.uniforms());
            }
            palette.report_problems();
            (self.swatches, self.palette_layers) = (None, palette.layer_count());
        }
        if self.is_paged && self.own.is_some() && self.swatches.is_none() {
            self.swatches = Some(palette.untinted_swatches());
        }
    }

    fn default_palette(&mut self) -> Option<Gd<TileTerrainPalette>> {
        self.own.as_ref()?;
        Some(self.default_palette.get_or_insert_with(TileTerrainPalette::load_default).clone())
    }
}

/// A server has no use for textures or meshes.
pub fn can_draw() -> bool {
    static CAN_DRAW: LazyLock<bool> = LazyLock::new(|| DisplayServer::singleton().get_name() != "headless");
    *CAN_DRAW
}

fn is_set_by_terrain(uniform: &str) -> bool {
    UNIFORM_NAMES.contains(&uniform)
        || uniform.starts_with("highground_style_")
        || uniforms::is_from_map(uniform)
}
