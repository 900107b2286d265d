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
}

impl WaterLook {
    pub fn material(&mut self, layout: &Layout, custom: Option<&Gd<Material>>) -> Option<Gd<Material>> {
        if custom != self.custom.as_ref() {
            let source = custom.and_then(|custom| custom.clone().try_cast().ok());
            let mirror = source.map(|source| Mirror::new(source, |uniform| uniform == LEVEL_HEIGHT));
            *self = Self { own: None, custom: custom.cloned(), mirror };
        }
        if self.own.is_none() && can_draw() {
            self.own = match custom {
                None => Some(BuiltIn::Water.material()),
                Some(_) => self.mirror.is_some().then(ShaderMaterial::new_gd),
            };
            self.follow_custom_material();
        }
        let Some(own) = &mut self.own else { return self.custom.clone() };
        own.set_shader_parameter(LEVEL_HEIGHT, &layout.level_height().to_variant());
        Some(own.clone().upcast())
    }

    pub(super) fn follow_custom_material(&mut self) {
        if let (Some(mirror), Some(own)) = (&mut self.mirror, &mut self.own) {
            mirror.copy_to(own);
        }
    }
}
