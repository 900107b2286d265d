//! Gives materials the uniforms of `fog_of_war.gdshaderinc`. They go straight to the rendering server, so
//! nothing is saved into a user's resource.

use std::collections::BTreeMap;

use godot::classes::{RenderingServer, ShaderMaterial};
use godot::prelude::*;

use crate::report;

/// The names of the mask and the settings, for each manager that shares a material.
const SLOTS: [[&str; 2]; 4] = [
    ["fog_of_war_mask_0", "fog_of_war_settings_0"],
    ["fog_of_war_mask_1", "fog_of_war_settings_1"],
    ["fog_of_war_mask_2", "fog_of_war_settings_2"],
    ["fog_of_war_mask_3", "fog_of_war_settings_3"],
];

#[derive(Clone, Copy, PartialEq)]
pub struct Uniforms {
    pub mask: Rid,
    /// The rows that the include describes.
    pub settings: [Vector4; 7],
}

#[derive(Default)]
pub struct FoggedMaterials {
    claims: BTreeMap<InstanceId, Claim>,
    given: Option<Uniforms>,
}

impl FoggedMaterials {
    /// Fogs these, and no others.
    pub fn update(&mut self, materials: impl Iterator<Item = Gd<ShaderMaterial>>, uniforms: Uniforms) {
        let is_outdated = self.given.replace(uniforms) != Some(uniforms);
        for material in materials {
            let claim = self.claims.entry(material.instance_id());
            let claim = claim.or_insert_with(|| Claim::new(material, &uniforms));
            claim.is_wanted = true;
            if is_outdated {
                claim.give(&uniforms);
            }
        }
        self.claims.retain(|_, claim| std::mem::take(&mut claim.is_wanted));
    }
}

/// One of a material's slots, which is emptied on drop.
struct Claim {
    material: Gd<ShaderMaterial>,
    slot: Option<[&'static str; 2]>,
    is_wanted: bool,
}

impl Claim {
    fn new(material: Gd<ShaderMaterial>, uniforms: &Uniforms) -> Self {
        // The editor may have saved a slot's default, which is empty or all zeros.
        let is_free = |[_, settings]: &[&str; 2]| {
            let rows = RenderingServer::singleton().material_get_param(material.get_rid(), *settings);
            let rows = rows.try_to::<PackedVector4Array>().unwrap_or_default();
            rows.as_slice().iter().all(|&row| row == Vector4::ZERO)
        };
        let slot = SLOTS.into_iter().find(is_free);
        if slot.is_none() {
            report::warn(&format!(
                "FogOfWarManager: a material or a terrain's water is already fogged by {} managers, and can \
                 take no more. Give this manager its own.",
                SLOTS.len()
            ));
        }
        let claim = Self { material, slot, is_wanted: true };
        claim.give(uniforms);
        claim
    }

    fn give(&self, uniforms: &Uniforms) {
        self.set([uniforms.mask.to_variant(), PackedVector4Array::from(uniforms.settings).to_variant()]);
    }

    fn set(&self, values: [Variant; 2]) {
        for (name, value) in self.slot.into_iter().flatten().zip(values) {
            RenderingServer::singleton().material_set_param(self.material.get_rid(), name, &value);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.set([Variant::nil(), Variant::nil()]);
    }
}
