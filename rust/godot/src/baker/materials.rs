//! The materials of one source, made as the live terrain makes them.

use std::collections::BTreeMap;

use godot::classes::{Material, Shader, ShaderMaterial};
use godot::prelude::*;
use highground_core::bake::Palette;
use highground_core::dress::Finish;

use super::palette;
use crate::look::{BuiltIn, Look};
use crate::terrain::Seen;
use crate::view::Cliffs;

pub struct Materials {
    look: Look,
    pub cliffs: Cliffs,
    has_own_ground: bool,
    coats: BTreeMap<Finish, Coat>,
    rock_shader: Option<Gd<Shader>>,
    water: Option<Gd<Material>>,
    palette: Option<Palette>,
}

#[derive(Clone)]
pub struct Coat {
    pub material: Option<Gd<Material>>,
    pub kind: Kind,
}

/// What a material reads of a mesh.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Positions and normals.
    Ground,
    /// Those, and the rock's shading, which moves to UV to leave UV2 for the lightmap.
    Rock,
    /// A UV in a texture that was painted for it.
    Painted,
    /// Anything.
    Foreign,
}

impl Materials {
    pub fn of(seen: &Seen) -> Self {
        let mut look = Look::for_baking();
        let palette = palette::fresh(seen.palette.clone());
        look.set_unshadowed(!seen.receives_shadows);
        look.update(&seen.map, None, Some(&palette), seen.material.as_ref());
        look.set_color_map_tint(seen.color_map_tint);
        let cliffs = Cliffs::with_styles(seen.cliff_styles.clone(), &mut look);
        let (coats, rock_shader, water, palette) = Default::default();
        Self { look, cliffs, has_own_ground: seen.material.is_some(), coats, rock_shader, water, palette }
    }

    pub fn ground(&self) -> Coat {
        Coat {
            material: self.look.material(),
            kind: if self.has_own_ground { Kind::Foreign } else { Kind::Ground },
        }
    }

    pub fn dressing(&mut self, finish: Finish) -> Coat {
        if let Some(coat) = self.coats.get(&finish) {
            return coat.clone();
        }
        let (material, is_rock) = self.cliffs.coating(finish, &mut self.look, self.has_own_ground);
        if let Some(Ok(mut rock)) = material.clone().filter(|_| is_rock).map(Gd::try_cast::<ShaderMaterial>) {
            let code = rock.get_shader().map(|it| it.get_code()).unwrap_or_default();
            rock.set_shader(&*self.rock_shader.get_or_insert_with(|| {
                let mut shader = Shader::new_gd();
                shader.set_code(&code.replace("UV2", "UV"));
                shader
            }));
        }
        let coat = Coat { material, kind: if is_rock { Kind::Rock } else { Kind::Foreign } };
        self.coats.entry(finish).or_insert(coat).clone()
    }

    pub fn water(&mut self, seen: &Seen) -> Gd<Material> {
        let make = || match seen.water_material.clone().map(Gd::try_cast::<ShaderMaterial>) {
            Some(Err(plain)) => plain,
            custom => {
                let mut own = custom
                    .and_then(Result::ok)
                    .map_or_else(|| BuiltIn::Water.material(), |it| it.duplicate_resource());
                own.set_shader_parameter("level_height", &seen.map.layout().level_height().to_variant());
                own.upcast()
            }
        };
        self.water.get_or_insert_with(make).clone()
    }

    /// For painting into textures whose pixels are `texel` metres wide.
    pub fn palette(&mut self, seen: &Seen, texel: f32) -> &Palette {
        self.palette.get_or_insert_with(|| {
            let painted = self.look.material().and_then(|it| it.try_cast::<ShaderMaterial>().ok());
            // With a plain material on the ground, a cliff's shader must still be stood in for.
            let material = painted.unwrap_or_else(|| palette::material(seen.palette.clone()));
            palette::read(&material, seen.map.layout(), seen.color_map_tint, texel)
        })
    }
}
