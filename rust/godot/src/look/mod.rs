//! The material that one terrain is drawn with.

mod custom;
mod paint;

use godot::classes::{DisplayServer, Material, Shader, ShaderMaterial};
use godot::prelude::*;
use highground_core::map::{Changes, Map};

use crate::palette::{TileTerrainPalette, Uniforms};
use crate::report::warn;
use custom::Mirror;
use paint::PaintTextures;

const DEFAULT_PALETTE: &str = "res://addons/highground/default_palette/palette.tres";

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
    paint: Option<PaintTextures>,
}

impl Look {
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
        let Some(own) = &mut self.own else { return };
        let uniforms = match (&mut self.paint, changes) {
            (Some(paint), Some(changes)) => paint.update(map, changes),
            (paint, _) => Some(paint.insert(PaintTextures::new(map)).uniforms(map)),
        };
        set_uniforms(own, uniforms.unwrap_or_default());
    }

    /// A `ShaderMaterial` gives no notice when a parameter is set, so this runs every frame for one.
    pub fn follow_custom_material(&mut self) {
        if let (Some(mirror), Some(own)) = (&mut self.mirror, &mut self.own) {
            mirror.copy_to(own);
        }
    }

    fn choose_material(&mut self, custom: Option<&Gd<Material>>) {
        let mirror = custom.and_then(|custom| custom.clone().try_cast().ok()).map(Mirror::new);
        let needs_own = (custom.is_none() || mirror.is_some()) && can_draw();
        let own = needs_own.then(|| {
            let mut own = ShaderMaterial::new_gd();
            if mirror.is_none() {
                own.set_shader(&built_in_shader());
            }
            own
        });
        if own.is_some() || custom != self.custom.as_ref() {
            *self = Self {
                own,
                custom: custom.cloned(),
                mirror,
                default_palette: self.default_palette.take(),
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
            if let Some(own) = &mut self.own {
                set_uniforms(own, palette.uniforms());
            }
            palette.report_problems();
        }
    }

    fn default_palette(&mut self) -> Option<Gd<TileTerrainPalette>> {
        self.own.as_ref()?;
        let load = || {
            let exists = godot::classes::ResourceLoader::singleton().exists(DEFAULT_PALETTE);
            exists.then(|| try_load(DEFAULT_PALETTE).ok()).flatten().unwrap_or_else(|| {
                warn(&format!(
                    "TileTerrain: {DEFAULT_PALETTE} is missing, so the ground is drawn grey. Assign a palette, or keep \
                     that folder in the project and its exports."
                ));
                TileTerrainPalette::new_gd()
            })
        };
        Some(self.default_palette.get_or_insert_with(load).clone())
    }
}

/// A server has no use for textures.
fn can_draw() -> bool {
    DisplayServer::singleton().get_name() != "headless"
}

fn is_set_by_terrain(uniform: &str) -> bool {
    crate::palette::UNIFORM_NAMES.contains(&uniform) || paint::UNIFORM_NAMES.contains(&uniform)
}

fn set_uniforms(material: &mut Gd<ShaderMaterial>, uniforms: Uniforms) {
    for (name, value) in uniforms {
        material.set_shader_parameter(name, &value);
    }
}

/// It is built in, so that no export can leave it out. Terrains share it while any of them lives.
fn built_in_shader() -> Gd<Shader> {
    static SHARED: std::sync::Mutex<Option<InstanceId>> = std::sync::Mutex::new(None);
    let mut shared = SHARED.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    shared.and_then(|id| Gd::try_from_instance_id(id).ok()).unwrap_or_else(|| {
        let code = include_str!("../../../../shaders/terrain.gdshader").replace(
            "#include \"terrain.gdshaderinc\"",
            include_str!("../../../../shaders/terrain.gdshaderinc"),
        );
        let mut shader = Shader::new_gd();
        shader.set_code(&code);
        *shared = Some(shader.instance_id());
        shader
    })
}
