use std::sync::{Mutex, PoisonError};

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;

/// Each comes before those that it includes.
const INCLUDES: [(&str, &str); 5] = [
    ("cliff.gdshaderinc", include_str!("../../../../shaders/cliff.gdshaderinc")),
    ("drape.gdshaderinc", include_str!("../../../../shaders/drape.gdshaderinc")),
    ("terrain.gdshaderinc", include_str!("../../../../shaders/terrain.gdshaderinc")),
    ("terrain_pages.gdshaderinc", include_str!("../../../../shaders/terrain_pages.gdshaderinc")),
    ("fog_of_war.gdshaderinc", include_str!("../../../../shaders/fog_of_war.gdshaderinc")),
];

/// The shaders are built in, so that no export can leave them out.
#[derive(Clone, Copy)]
pub enum BuiltIn {
    Ground,
    Cliff,
    /// For levels of detail. It discards pixels, which a small map should not pay for.
    FadingCliff,
    Water,
    FogOfWar,
    BuildGrid,
    BrushOverlay,
}

impl BuiltIn {
    pub fn material(self) -> Gd<ShaderMaterial> {
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&self.shader());
        material
    }

    pub fn shader(self) -> Gd<Shader> {
        self.variant(false)
    }

    /// Terrains share it while any of them lives.
    pub fn variant(self, is_unshadowed: bool) -> Gd<Shader> {
        static SHARED: Mutex<[[Option<InstanceId>; 2]; 7]> = Mutex::new([[None; 2]; 7]);
        let mut all = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        let shared = &mut all[self as usize][usize::from(is_unshadowed)];
        shared.and_then(|id| Gd::try_from_instance_id(id).ok()).unwrap_or_else(|| {
            let mut shader = Shader::new_gd();
            let modes = if is_unshadowed { "render_mode shadows_disabled, " } else { "render_mode " };
            shader.set_code(&self.code().replacen("render_mode ", modes, 1));
            *shared = Some(shader.instance_id());
            shader
        })
    }

    fn code(self) -> String {
        let code = match self {
            Self::Ground => include_str!("../../../../shaders/terrain.gdshader"),
            Self::Cliff => include_str!("../../../../shaders/cliff.gdshader"),
            Self::FadingCliff => {
                concat!("#define HIGHGROUND_FADES\n", include_str!("../../../../shaders/cliff.gdshader"))
            }
            Self::Water => include_str!("../../../../shaders/water.gdshader"),
            Self::FogOfWar => include_str!("../../../../shaders/fog_of_war.gdshader"),
            Self::BuildGrid => include_str!("../../../../shaders/build_grid.gdshader"),
            Self::BrushOverlay => include_str!("../../../../shaders/brush_overlay.gdshader"),
        };
        INCLUDES
            .iter()
            .fold(code.into(), |code, (name, text)| code.replace(&format!("#include \"{name}\""), text))
    }
}
