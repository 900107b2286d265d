use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;

/// Copies a user's material into a terrain's own. The user's is never written to, so terrains can share
/// it, and paint is not saved into it.
pub struct Mirror {
    source: Gd<ShaderMaterial>,
    is_set_by_terrain: fn(&str) -> bool,
    /// The shader and code that `parameters` were listed for.
    listed: Option<(Gd<Shader>, GString)>,
    parameters: Vec<(StringName, Variant)>,
}

impl Mirror {
    pub fn new(source: Gd<ShaderMaterial>, is_set_by_terrain: fn(&str) -> bool) -> Self {
        Self { source, is_set_by_terrain, listed: None, parameters: Vec::new() }
    }

    pub fn copy_to(&mut self, own: &mut Gd<ShaderMaterial>) {
        let shader = self.source.get_shader();
        let current = shader.clone().map(|shader| {
            let code = shader.get_code();
            (shader, code)
        });
        if current != self.listed {
            own.set_shader(shader.as_ref());
            self.parameters = shader.map(parameters).unwrap_or_default();
            self.parameters.retain(|(name, _)| !(self.is_set_by_terrain)(&name.to_string()));
            self.listed = current;
        }
        for (name, copied) in &mut self.parameters {
            let value = self.source.get_shader_parameter(&*name);
            // An array that was changed in place still equals its copy.
            if value != *copied || value.get_type() == VariantType::ARRAY {
                own.set_shader_parameter(&*name, &value);
                *copied = value;
            }
        }
        if own.get_next_pass() != self.source.get_next_pass() {
            own.set_next_pass(self.source.get_next_pass().as_ref());
        }
        if own.get_render_priority() != self.source.get_render_priority() {
            own.set_render_priority(self.source.get_render_priority());
        }
    }
}

fn parameters(shader: Gd<Shader>) -> Vec<(StringName, Variant)> {
    let uniforms = shader.get_shader_uniform_list();
    let names =
        uniforms.iter_shared().filter_map(|uniform| uniform.try_to::<VarDictionary>().ok()?.get("name"));
    names.map(|name| (StringName::from(&name.to_string()), Variant::nil())).collect()
}

pub fn has_uniform(material: &Gd<ShaderMaterial>, uniform: &str) -> bool {
    material.get_shader().into_iter().flat_map(parameters).any(|(name, _)| name == uniform)
}
