//! Drapes in the world, all drawn with one material. They belong to the rendering server, so none is saved.

use std::collections::BTreeMap;

use godot::classes::mesh::ArrayType;
use godot::classes::{ArrayMesh, ShaderMaterial};
use godot::prelude::*;
use highground_core::building::Drape;
use highground_core::grid::{Chunk, Frame};

use crate::convert::{self, packed};
use crate::look::BuiltIn;
use crate::view::{Instance, InstanceSettings, Surface};

/// A sheet's mesh starts from a multiple of this, or far out the graphics card's rounding would make it shake.
const ANCHOR_METRES: f32 = 1024.0;

/// A drape's mark, as its shader is told of it.
pub trait Ink {
    fn color(&self) -> Color;
}

impl Ink for bool {
    fn color(&self) -> Color {
        if *self { Color::WHITE } else { Color::BLACK }
    }
}

#[derive(Default)]
pub struct Canvas {
    material: Option<Gd<ShaderMaterial>>,
    settings: Option<InstanceSettings>,
    sheets: BTreeMap<Chunk, Instance>,
    /// How many sheets it has been given, for tests.
    pub fills: i64,
}

impl Canvas {
    /// In place of the build grid's material.
    pub fn drawn_with(material: Gd<ShaderMaterial>) -> Self {
        Self { material: Some(material), ..Self::default() }
    }

    pub fn material(&mut self) -> Gd<ShaderMaterial> {
        self.material.get_or_insert_with(|| BuiltIn::BuildGrid.material()).clone()
    }

    pub fn set(&mut self, uniform: &str, value: impl ToGodot) {
        self.material().set_shader_parameter(uniform, &value.to_variant());
    }

    /// In the world of `node`, on a map that stands at `frame`.
    pub fn place(&mut self, node: &Gd<Node3D>, frame: &Frame, layers: i64) {
        let scenario = node.get_world_3d().map_or(Rid::Invalid, |world| world.get_scenario());
        let settings = InstanceSettings::of_overlay(scenario, convert::transform(frame), layers as u32);
        let old = self.settings.replace(settings);
        if old != self.settings {
            self.sheets.values().for_each(|sheet| sheet.configure(&settings, old));
        }
    }

    /// `first_cell` is the UV of the drape's low corner.
    pub fn fill<T: Ink>(&mut self, index: Chunk, drape: &Drape<T>, first_cell: Vector2) {
        self.fills += 1;
        self.sheets.remove(&index);
        if drape.indices.is_empty() {
            return;
        }
        let anchor = (drape.positions[0] / ANCHOR_METRES).trunc() * ANCHOR_METRES;
        let mut sheet = Surface::of(&Vec::from_iter(drape.positions.iter().map(|&it| it - anchor)))
            .with(ArrayType::TEX_UV, packed(&drape.places, |at| first_cell + Vector2::new(at.x, at.y)))
            .with(ArrayType::COLOR, packed(&drape.marks, T::color))
            .with(ArrayType::INDEX, packed(&drape.indices, |&index| index as i32))
            .instance(self.settings.as_ref());
        sheet.set_anchor(anchor, self.settings.as_ref());
        sheet.set_material(Some(&self.material().upcast()));
        self.sheets.insert(index, sheet);
    }

    pub fn retain(&mut self, is_kept: impl Fn(Chunk) -> bool) {
        self.sheets.retain(|&index, _| is_kept(index));
    }

    pub fn clear(&mut self) {
        self.sheets.clear();
    }

    pub fn meshes(&self) -> Array<Gd<ArrayMesh>> {
        self.sheets.values().filter_map(|sheet| sheet.base.clone().try_cast().ok()).collect()
    }
}
