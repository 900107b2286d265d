//! Props: multimeshes and instanced scenes as the terrain has them, or in glTF a node for each.

use std::collections::BTreeMap;

use godot::classes::geometry_instance_3d::GiMode;
use godot::classes::packed_scene::GenEditState;
use godot::classes::{MeshInstance3D, MultiMeshInstance3D, Os};
use godot::prelude::*;
use highground_core::props::{self, Kinds, Placed};

use super::job::Block;
use super::stage::Stage;
use super::subject::Source;
use super::{colliders, gltf};
use crate::convert::placement;
use crate::prop::{Drawing, TerrainProp};
use crate::scene::{self, Model, local_transform};
use crate::view::{fill_multimesh, new_multimesh};

#[derive(Default)]
pub struct Props {
    palette: Option<(Kinds, Vec<Option<Gd<TerrainProp>>>)>,
    stock: BTreeMap<usize, Stock>,
}

/// One kind of prop, with nothing of the addon left in it.
struct Stock {
    name: String,
    drawing: Drawing,
    /// For glTF: the first node that shows each part.
    shown: Vec<Gd<MeshInstance3D>>,
}

impl Props {
    pub fn add(&mut self, stage: &mut Stage, source: &Source, block: Block) {
        let seen = &source.seen;
        if seen.map.props_in(block.cells).next().is_none() {
            return;
        }
        let (kinds, entries) = self.palette.get_or_insert_with(|| {
            let mut palette = (seen.prop_palette)();
            let mut palette = palette.bind_mut();
            (palette.kinds().0, palette.entries())
        });
        let mut shapes = Vec::new();
        for (kind, placed) in props::sorted(Placed::all_in(&seen.map, kinds, block.cells)) {
            let Some(Some(entry)) = entries.get(kind) else { continue };
            let stock = self.stock.entry(kind).or_insert_with(|| Stock::new(stage, entry));
            for prop in &placed {
                let own = stock.drawing.model.shapes.iter();
                shapes.extend(own.map(|(shape, at)| (shape.clone(), placement(prop.transform) * *at)));
            }
            if stage.gltf_texel.is_some() {
                placed.iter().for_each(|prop| stock.add_meshes(stage, source, prop));
            } else {
                placed.iter().for_each(|prop| stock.add_instance(stage, source, prop));
                stock.add_multimeshes(stage, source, block, &placed);
            }
        }
        colliders::add_body(stage, source, block, "Props", seen.prop_collision_layer, shapes.into_iter());
    }
}

impl Stock {
    fn new(stage: &mut Stage, entry: &Gd<TerrainProp>) -> Self {
        let mut drawing = entry.bind().drawing();
        if let Some(scene) = drawing.scene.take_if(|_| stage.gltf_texel.is_some()) {
            drawing.model =
                scene::inspect(&scene, |it| Model::of_node(it, local_transform(it))).unwrap_or_default();
        }
        let detacher = &mut stage.detacher;
        drawing.scene = drawing.scene.map(|scene| detacher.detached(&scene));
        drawing.model.shapes.iter_mut().for_each(|(shape, _)| *shape = detacher.detached(shape));
        for part in &mut drawing.model.parts {
            part.mesh = detacher.detached(&part.mesh);
            part.material = part.material.as_ref().map(|material| detacher.detached(material));
        }
        let name = Some(entry.get_name().to_pascal_case().to_string()).filter(|name| !name.is_empty());
        Self { name: name.unwrap_or_else(|| "Prop".into()), drawing, shown: Vec::new() }
    }

    fn add_multimeshes(&self, stage: &Stage, source: &Source, block: Block, placed: &[Placed]) {
        for part in &self.drawing.model.parts {
            let (mut multimesh, mut node) = (new_multimesh(part), MultiMeshInstance3D::new_alloc());
            fill_multimesh(&mut multimesh, part, placed);
            node.set_multimesh(&multimesh);
            node.set_material_override(part.material.as_ref());
            node.set_visibility_range_end(self.drawing.view_distance);
            // A lightmap cannot hold a multimesh, but its probes can light one.
            node.set_gi_mode(GiMode::DYNAMIC);
            stage.add_drawn(
                source,
                "Props",
                &block.name(&self.name),
                &node.upcast(),
                self.drawing.casts_shadow,
            );
        }
    }

    fn add_instance(&self, stage: &Stage, source: &Source, prop: &Placed) {
        let Some(scene) = &self.drawing.scene else { return };
        // With it, only what differs from the prop's scene is saved. Exported games lack it.
        let state = if Os::singleton().has_feature("editor") {
            GenEditState::INSTANCE
        } else {
            GenEditState::DISABLED
        };
        let is_file = super::detach::is_file(&scene.get_path());
        let instance =
            if is_file { scene.instantiate_ex().edit_state(state).done() } else { scene.instantiate() };
        let Some(mut node) = instance else { return };
        if let Ok(mut spatial) = node.clone().try_cast::<Node3D>() {
            spatial.set_transform(placement(prop.transform) * local_transform(&node));
        }
        node.set_meta("prop_id", &i64::from(prop.id).to_variant());
        stage.add(source, "Props", &self.name_of(prop), &node);
        if !is_file {
            node.set_scene_file_path("");
            for mut child in node.find_children("*").iter_shared() {
                child.set_unique_name_in_owner(false);
                child.set_owner(&stage.root);
            }
        }
    }

    /// Godot would write a mesh again for each node that has it, so only the first does.
    fn add_meshes(&mut self, stage: &mut Stage, source: &Source, prop: &Placed) {
        for (number, part) in self.drawing.model.parts.iter().enumerate() {
            let mut node = if let Some(first) = self.shown.get(number) {
                let node = Node3D::new_alloc();
                stage.sharers.push((node.clone(), first.clone()));
                node
            } else {
                let mut first = MeshInstance3D::new_alloc();
                first.set_mesh(&gltf::with_linear_colors(part));
                first.set_material_override(part.material.as_ref());
                self.shown.push(first.clone());
                first.upcast()
            };
            node.set_transform(placement(prop.transform) * part.transform);
            stage.add(source, "Props", &self.name_of(prop), &node);
        }
    }

    fn name_of(&self, prop: &Placed) -> String {
        format!("{}_{}", self.name, i64::from(prop.id))
    }
}
