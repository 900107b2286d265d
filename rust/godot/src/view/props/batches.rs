//! The multimeshes of the props that are drawn.

use std::collections::BTreeMap;

use glam::Vec3;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::rendering_server::VisibilityRangeFadeMode;
use godot::classes::{MultiMesh, RenderingServer};
use godot::prelude::*;
use highground_core::props::{Block, Placed, Sorted};

use super::stock::Stock;
use crate::convert::placement;
use crate::prop::Drawing;
use crate::scene::Part;
use crate::view::{Instance, InstanceSettings};

#[derive(Default)]
pub struct Batches {
    blocks: BTreeMap<Block, Planted>,
    settings: Option<InstanceSettings>,
}

struct Planted {
    anchor: Vec3,
    kinds: BTreeMap<usize, Batch>,
    /// Whether its meshes are those of another palette.
    is_outdated: bool,
}

/// The props of one kind in one block.
struct Batch {
    placed: Vec<Placed>,
    /// That of the largest, in metres.
    size: f32,
    instances: Vec<Instance>,
}

impl Batches {
    pub fn multimeshes(&self) -> impl Iterator<Item = Gd<MultiMesh>> {
        self.instances().filter_map(|instance| instance.base.clone().try_cast().ok())
    }

    pub fn configure(&mut self, settings: InstanceSettings) {
        let old = self.settings.replace(settings);
        if old != self.settings {
            self.instances().for_each(|instance| instance.configure(&settings, old));
        }
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
    }

    pub fn outdate(&mut self) {
        self.blocks.values_mut().for_each(|planted| planted.is_outdated = true);
    }

    pub fn has(&self, block: Block) -> bool {
        self.blocks.contains_key(&block)
    }

    pub fn shows(&self, block: Block, props: &Sorted) -> bool {
        let batches = self.blocks.get(&block).into_iter().flat_map(|planted| &planted.kinds);
        batches.map(|(kind, batch)| (kind, &batch.placed)).eq(props)
    }

    /// By kind.
    pub fn placed(&self, block: Block) -> BTreeMap<usize, &[Placed]> {
        let batches = self.blocks.get(&block).into_iter().flat_map(|planted| &planted.kinds);
        batches.map(|(&kind, batch)| (kind, &batch.placed[..])).collect()
    }

    pub fn remove(&mut self, block: Block) {
        self.blocks.remove(&block);
    }

    /// `props` are placed from `anchor`.
    pub fn fill(&mut self, block: Block, anchor: Vec3, props: Sorted, stock: &mut Stock, presence: f32) {
        let old = self.blocks.remove(&block).filter(|planted| !planted.is_outdated);
        let (mut old, mut kinds) = (old.map(|planted| planted.kinds).unwrap_or_default(), BTreeMap::new());
        for (kind, placed) in props {
            let drawing = stock.drawing(kind);
            let mut batch = old.remove(&kind).unwrap_or_else(|| Batch::new(drawing, self.settings.as_ref()));
            batch.fill(drawing, placed);
            kinds.insert(kind, batch);
        }
        if !kinds.is_empty() {
            self.blocks.insert(block, Planted { anchor, kinds, is_outdated: false });
            self.set_presence(block, presence);
        }
    }

    /// Moves props that are drawn in `block`, and returns the former self of each. It does nothing unless all are drawn.
    pub fn shift(&mut self, block: Block, moved: &[Placed], stock: &mut Stock) -> Option<Vec<Placed>> {
        let kinds = &mut self.blocks.get_mut(&block).filter(|planted| !planted.is_outdated)?.kinds;
        let find = |prop: &Placed| kinds.get(&prop.kind)?.placed.iter().position(|it| it.id == prop.id);
        let slots: Vec<usize> = moved.iter().map(find).collect::<Option<_>>()?;
        let mut former = moved.to_vec();
        for (&kind, batch) in kinds {
            let mut differs = false;
            for (prop, &slot) in former.iter_mut().zip(&slots).filter(|(prop, _)| prop.kind == kind) {
                differs |= *prop != batch.placed[slot];
                std::mem::swap(prop, &mut batch.placed[slot]);
            }
            if differs {
                batch.upload(stock.drawing(kind));
            }
        }
        Some(former)
    }

    /// Props fade by sinking into the ground, which works with any material and in every renderer.
    pub fn set_presence(&mut self, block: Block, presence: f32) {
        let Some(Planted { anchor, kinds, .. }) = self.blocks.get_mut(&block) else { return };
        for batch in kinds.values_mut() {
            let origin = *anchor - Vec3::Y * batch.size * (1.0 - presence);
            batch
                .instances
                .iter_mut()
                .for_each(|instance| instance.set_anchor(origin, self.settings.as_ref()));
        }
    }

    fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.blocks.values().flat_map(|planted| planted.kinds.values()).flat_map(|batch| &batch.instances)
    }
}

impl Batch {
    fn new(drawing: &Drawing, settings: Option<&InstanceSettings>) -> Self {
        let instances = drawing.model.parts.iter().map(|part| {
            let mut instance = Instance::new(new_multimesh(part).upcast(), drawing.casts_shadow, settings);
            instance.set_material(part.material.as_ref());
            let (far, fade) = (drawing.view_distance, VisibilityRangeFadeMode::DISABLED);
            RenderingServer::singleton().instance_geometry_set_visibility_range(
                instance.rid,
                0.0,
                far,
                0.0,
                0.0,
                fade,
            );
            instance
        });
        Self { placed: Vec::new(), size: 0.0, instances: instances.collect() }
    }

    fn fill(&mut self, drawing: &Drawing, placed: Vec<Placed>) {
        if placed == self.placed {
            return;
        }
        let scales = placed.iter().map(Placed::scale);
        self.size = drawing.size * scales.fold(0.0, f32::max);
        self.placed = placed;
        self.upload(drawing);
    }

    /// Setting one instance would make Godot read the whole buffer back from the graphics card.
    fn upload(&self, drawing: &Drawing) {
        for (instance, part) in self.instances.iter().zip(&drawing.model.parts) {
            let Ok(mut multimesh) = instance.base.clone().try_cast::<MultiMesh>() else { continue };
            fill_multimesh(&mut multimesh, part, &self.placed);
        }
    }
}

pub fn new_multimesh(part: &Part) -> Gd<MultiMesh> {
    let mut multimesh = MultiMesh::new_gd();
    multimesh.set_transform_format(TransformFormat::TRANSFORM_3D);
    // Compatibility takes a missing instance colour for black, and multiplies the mesh's own by it.
    multimesh.set_use_colors(true);
    multimesh.set_mesh(&part.mesh);
    multimesh
}

pub fn fill_multimesh(multimesh: &mut Gd<MultiMesh>, part: &Part, placed: &[Placed]) {
    let mut buffer = PackedFloat32Array::new();
    buffer.resize(16 * placed.len());
    for (numbers, prop) in buffer.as_mut_slice().chunks_exact_mut(16).zip(placed) {
        let Transform3D { basis, origin } = placement(prop.transform) * part.transform;
        let row = |at: usize| [basis.rows[at].x, basis.rows[at].y, basis.rows[at].z, origin.to_array()[at]];
        numbers.copy_from_slice([row(0), row(1), row(2), [1.0; 4]].as_flattened());
    }
    if placed.len() as i32 != multimesh.get_instance_count() {
        multimesh.set_instance_count(placed.len() as i32);
    }
    multimesh.set_buffer(&buffer);
}
