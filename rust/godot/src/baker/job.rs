//! One bake, as steps that are short enough to keep a dialog alive.

use std::collections::VecDeque;

use godot::prelude::*;
use highground_core::grid::{Area, Cells, Chunk, Chunks};
use highground_core::surface::COLLIDER_SIDE;

use super::destination::{Destination, Format};
use super::navigation::Walking;
use super::props::Props;
use super::stage::Stage;
use super::subject::{Road, Source, Subject};
use super::{colliders, gltf, meshes};
use crate::report::{Outcome, Refusal};
use crate::view::Parts;

/// Chunks grow until there are no more than this along a side. In glTF, each has a texture.
const MOST_CHUNKS: [usize; 2] = [32, 8];
/// Cells along the side of a body, which has sixteen colliders as the terrain's do.
const BODY_SIDE: i32 = 4 * COLLIDER_SIDE;
/// The terrain's own, which a prop's view distance is measured by.
const PROP_SIDE: i32 = 32;

#[derive(Clone, Copy)]
pub struct Options {
    pub has_ground: bool,
    pub has_cliffs: bool,
    pub has_roads: bool,
    pub has_water: bool,
    pub has_props: bool,
    pub has_materials: bool,
    pub has_colliders: bool,
    pub has_navigation: bool,
    pub lightmap_texel: Option<f32>,
    pub texture_size: f32,
}

/// A square of a map.
#[derive(Clone, Copy)]
pub struct Block {
    chunk: Chunk,
    pub cells: Area<Cells>,
}

#[derive(Clone, Copy)]
enum Work {
    Ground,
    Cliffs,
    Water,
    Colliders,
    Props,
}

enum Step {
    /// In the source of that number.
    Block(Work, usize, Block),
    Road(Road),
    Navigation(Walking),
}

pub struct Job {
    sources: Vec<Source>,
    props: Props,
    stage: Stage,
    destination: Destination,
    steps: VecDeque<Step>,
    step_count: usize,
}

impl Block {
    pub fn name(&self, what: &str) -> String {
        format!("{what}_{}_{}", self.chunk.x, self.chunk.z)
    }
}

impl Job {
    pub fn new(node: Option<Gd<Node3D>>, path: &str, mut options: Options) -> Outcome<Self> {
        if !crate::job::is_main_thread() {
            return Err(Refusal::State("it reads nodes, so it needs the main thread; call `start` there"));
        }
        let node = crate::report::required("terrain", node)?;
        let destination = Destination::new(path, &node)?;
        let is_gltf = destination.format != Format::Scene;
        options.has_colliders &= !is_gltf;
        options.has_navigation &= !is_gltf;

        let Subject { sources, roads, walking } = Subject::of(&node, &options)?;
        let main = &sources[0].seen;
        let texel = (main.map.layout().extent().max_element() as f32 / options.texture_size).max(1.0 / 64.0);
        let stage = Stage::new(&destination, main.transform, options, is_gltf.then_some(texel));

        let mut steps = VecDeque::new();
        for (number, Source { seen, .. }) in sources.iter().enumerate() {
            let cells = seen.map.layout().cells();
            let least = cells.width().max(cells.depth()).div_ceil(MOST_CHUNKS[usize::from(is_gltf)]);
            let side = seen.chunk_size.max(least as i32);
            let (has_walls, collides) =
                (seen.parts >= Parts::Walls, options.has_colliders && seen.has_colliders);
            let works = [
                (Work::Ground, side, options.has_ground && has_walls),
                (Work::Cliffs, side, options.has_cliffs || collides),
                (Work::Water, side, options.has_water),
                (Work::Colliders, BODY_SIDE, collides && has_walls),
                (Work::Props, PROP_SIDE, options.has_props),
            ];
            for (work, side, _) in works.into_iter().filter(|&(.., is_wanted)| is_wanted) {
                let block = |chunk| Block { chunk, cells: Area::of_block(chunk, side).intersection(cells) };
                steps.extend(
                    cells.blocks::<Chunks>(side).iter().map(|it| Step::Block(work, number, block(it))),
                );
            }
        }
        steps.extend(roads.into_iter().map(Step::Road));
        steps.extend(walking.map(Step::Navigation));
        Ok(Self { sources, props: Props::default(), stage, destination, step_count: steps.len(), steps })
    }

    /// Returns how much is done. It is 1 once the files are written.
    pub fn step(&mut self) -> Outcome<f64> {
        let stage = &mut self.stage;
        match self.steps.pop_front() {
            Some(Step::Block(work, source, block)) => {
                let source = &mut self.sources[source];
                match work {
                    Work::Ground => meshes::add_ground(stage, source, block),
                    Work::Cliffs => meshes::add_cliffs(stage, source, block),
                    Work::Water => meshes::add_water(stage, source, block),
                    Work::Colliders => colliders::add_ground(stage, source, block),
                    Work::Props => self.props.add(stage, source, block),
                }
            }
            Some(Step::Road(road)) => meshes::add_road(stage, &mut self.sources[0], road),
            Some(Step::Navigation(walking)) => walking.add(stage, &self.sources[0].seen.map),
            None => {
                match self.destination.format {
                    Format::Scene => self.destination.write_scene(&stage.root, &stage.detacher.files)?,
                    format => self.destination.write(&gltf::encode(stage, &self.destination, format)?)?,
                }
                return Ok(1.0);
            }
        }
        Ok(0.9 * (1.0 - self.steps.len() as f64 / self.step_count as f64))
    }
}
