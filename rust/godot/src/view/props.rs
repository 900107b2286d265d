//! Props: a multimesh for each part of each kind in a chunk, and a body for the chunk.

use std::collections::BTreeMap;

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::rendering_server::VisibilityRangeFadeMode;
use godot::classes::{MultiMesh, RenderingServer};
use godot::prelude::*;
use highground_core::grid::Chunk;
use highground_core::map::{Changes, Map};
use highground_core::props::{Kinds, Placed};
use highground_core::surface::Chunking;

use super::Build;
use super::bodies::Bodies;
use super::instances::{Instance, InstanceSettings};
use super::prop_nodes::PropNodes;
use crate::convert::placement;
use crate::prop::{Drawing, TerrainPropPalette};
use crate::scene::Part;
use crate::view::Watching;

/// The palette as it was when the props were drawn.
struct Stock {
    palette: Gd<TerrainPropPalette>,
    revision: u64,
    kinds: Kinds,
    /// Each is made when a prop first needs it.
    drawings: BTreeMap<usize, Drawing>,
}

/// The props of one kind in one chunk.
struct Batch {
    placed: Vec<Placed>,
    instances: Vec<Instance>,
}

#[derive(Default)]
pub struct Props {
    chunks: BTreeMap<Chunk, BTreeMap<usize, Batch>>,
    pub bodies: Bodies<1>,
    pub nodes: PropNodes,
    settings: Option<InstanceSettings>,
    stock: Option<Stock>,
    has_colliders: bool,
}

impl Props {
    pub fn follow(&mut self, _watching: &Watching) {}

    pub fn follow_solid(&mut self, _watching: &Watching) {}

    pub fn is_settled(&self) -> bool {
        true
    }

    pub fn multimeshes(&self) -> impl Iterator<Item = Gd<MultiMesh>> {
        self.instances().filter_map(|instance| instance.base.clone().try_cast().ok())
    }

    pub fn configure(&mut self, settings: InstanceSettings) {
        let old = self.settings.replace(settings);
        if old != self.settings {
            self.instances().for_each(|instance| instance.configure(&settings, old));
        }
    }

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, build: &Build) {
        let is_restocked = self.stock.take_if(|stock| !stock.is_current(&(build.prop_palette)())).is_some();
        let had_colliders = std::mem::replace(&mut self.has_colliders, build.has_colliders);
        let changes = changes.filter(|_| !is_restocked && had_colliders == build.has_colliders);
        if changes.is_none() {
            self.chunks.clear();
            self.bodies.clear();
            self.nodes.doubt_all();
        }
        if let Some(map) = map {
            for chunk in Chunking::PROPS.outdated(map.layout(), changes) {
                self.update_chunk(map, chunk, build);
            }
        }
        self.bodies.flush();
        self.nodes.settle(&build.parent);
    }

    fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.chunks.values().flat_map(BTreeMap::values).flat_map(|batch| &batch.instances)
    }

    fn update_chunk(&mut self, map: &Map, chunk: Chunk, build: &Build) {
        let cells = Chunking::PROPS.cells(map.layout(), chunk);
        if !self.chunks.contains_key(&chunk) && map.props_in(cells).next().is_none() {
            return;
        }
        let stock = self.stock.get_or_insert_with(|| Stock::new((build.prop_palette)()));
        let mut by_kind: BTreeMap<usize, Vec<Placed>> = BTreeMap::new();
        for placed in Placed::all_in(map, &stock.kinds, cells) {
            by_kind.entry(placed.kind).or_default().push(placed);
        }
        let mut old = self.chunks.remove(&chunk).unwrap_or_default();
        if old.iter().map(|(kind, batch)| (kind, &batch.placed)).eq(&by_kind) {
            self.chunks.extend((!old.is_empty()).then_some((chunk, old)));
            return;
        }

        self.nodes.doubt(old.values().flat_map(|batch| &batch.placed));
        let mut shapes = Vec::new();
        for (kind, placed) in by_kind {
            let drawing = stock.drawing(kind);
            drawing.scene.as_ref().inspect(|scene| self.nodes.want(scene, &placed));
            for prop in placed.iter().filter(|_| build.has_colliders) {
                shapes.extend(
                    drawing
                        .model
                        .shapes
                        .iter()
                        .map(|(shape, at)| (shape.clone(), placement(prop.transform) * *at)),
                );
            }
            let mut batch = old.remove(&kind).unwrap_or_else(|| Batch::new(drawing, self.settings.as_ref()));
            batch.fill(drawing, placed);
            self.chunks.entry(chunk).or_default().insert(kind, batch);
        }
        self.bodies.set_shapes(chunk, shapes);
    }
}

impl Stock {
    fn new(mut palette: Gd<TerrainPropPalette>) -> Self {
        let (kinds, revision) = palette.bind_mut().kinds();
        Self { palette, revision, kinds, drawings: BTreeMap::new() }
    }

    fn is_current(&mut self, palette: &Gd<TerrainPropPalette>) -> bool {
        self.palette == *palette && self.palette.bind_mut().kinds().1 == self.revision
    }

    fn drawing(&mut self, kind: usize) -> &Drawing {
        self.drawings.entry(kind).or_insert_with(|| {
            let entry = self.palette.bind().entries().get(kind).cloned().flatten();
            entry.map(|entry| entry.bind().drawing()).unwrap_or_default()
        })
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
        Self { placed: Vec::new(), instances: instances.collect() }
    }

    fn fill(&mut self, drawing: &Drawing, placed: Vec<Placed>) {
        if placed == self.placed {
            return;
        }
        for (instance, part) in self.instances.iter().zip(&drawing.model.parts) {
            let Ok(mut multimesh) = instance.base.clone().try_cast::<MultiMesh>() else { continue };
            fill_multimesh(&mut multimesh, part, &placed);
        }
        self.placed = placed;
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
    let rows = placed.iter().flat_map(|prop| {
        let Transform3D { basis, origin } = placement(prop.transform) * part.transform;
        let row = |at: usize| [basis.rows[at].x, basis.rows[at].y, basis.rows[at].z, origin.to_array()[at]];
        [row(0), row(1), row(2), [1.0; 4]]
    });
    if placed.len() as i32 != multimesh.get_instance_count() {
        multimesh.set_instance_count(placed.len() as i32);
    }
    multimesh.set_buffer(&rows.collect::<Vec<_>>().as_flattened().into());
}
