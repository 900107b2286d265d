use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;
use highground_core::map::Layout;

use super::can_draw;
use super::custom::Mirror;
use super::shaders::BuiltIn;

const LEVEL_HEIGHT: &str = "level_height";

#[derive(Default)]
pub struct WaterLook {
    /// Each terrain has its own, because its level height is among the uniforms.
    own: Option<Gd<ShaderMaterial>>,
    /// The user's material, if there is one.
    custom: Option<Gd<Material>>,
    mirror: Option<Mirror>,
    /// What `own` was last given.
    level_height: Option<f32>,
}

impl WaterLook {
    pub fn material(&mut self, layout: &Layout, custom: Option<&Gd<Material>>) -> Option<Gd<Material>> {
        let Some(mut own) = self.own_material(custom) else { return self.custom.clone() };
        if custom.is_none() && own.get_shader().is_none() {
            own.set_shader(&BuiltIn::Water.shader());
        }
        if self.level_height.replace(layout.level_height()) != self.level_height {
            own.set_shader_parameter(LEVEL_HEIGHT, &layout.level_height().to_variant());
        }
        Some(own.upcast())
    }

    /// What the water is or will be drawn with, so that fog can be on it before the first lake is dug. The
    /// built-in shader is not compiled until then.
    pub fn own_material(&mut self, custom: Option<&Gd<Material>>) -> Option<Gd<ShaderMaterial>> {
        if custom != self.custom.as_ref() {
            let source = custom.and_then(|custom| custom.clone().try_cast().ok());
            let mirror = source.map(|source| Mirror::new(source, is_set_for_the_user));
            let own = ((custom.is_none() || mirror.is_some()) && can_draw()).then(ShaderMaterial::new_gd);
            *self = Self { own, custom: custom.cloned(), mirror, level_height: None };
            self.follow_custom_material();
        } else if custom.is_none() && self.own.is_none() && can_draw() {
            self.own = Some(ShaderMaterial::new_gd());
        }
        self.own.clone()
    }

    pub(super) fn follow_custom_material(&mut self) {
        if let (Some(mirror), Some(own)) = (&mut self.mirror, &mut self.own) {
            mirror.copy_to(own);
        }
    }
}

fn is_set_for_the_user(uniform: &str) -> bool {
    uniform == LEVEL_HEIGHT || uniform.starts_with("fog_of_war_")
}
