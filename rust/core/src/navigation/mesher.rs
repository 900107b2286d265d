//! Keeping the navigation meshes for one size of agent in step with a map.

use std::collections::{BTreeMap, BTreeSet};

use super::CHUNK_SIDE;
use super::clearing::clearing;
use super::draping::Draping;
use super::mesh::{NavigationMesh, Point, key};
use super::outdated::outdated;
use super::survey::{Rules, Survey};
use super::ticks::{Gauge, Rectangle, corners};
use crate::grid::{Area, Chunk, Direction};
use crate::map::Map;
use crate::workers;

/// Below this many chunks, waking other threads costs more than it saves.
const PARALLEL_CHUNKS: usize = 16;

/// Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rules: Rules,
    pub agent_radius: f64,
    /// How far the ground may be from the rectangle over it, where it is roughest.
    pub height_tolerance: f64,
    /// See [`super::MERGE_RASTER`].
    pub raster: f64,
}

#[derive(Default)]
pub struct Mesher {
    source: Option<(Map, Settings)>,
    /// Only those with anything on them.
    plans: BTreeMap<Chunk, Plan>,
}

/// A chunk before it is joined to its neighbours.
#[derive(Default, PartialEq)]
struct Plan {
    rectangles: Vec<Rectangle>,
    /// Their corners, sorted.
    points: Vec<Point>,
    /// The corners on each side of the chunk.
    seams: [Vec<Point>; 4],
}

impl Mesher {
    /// Returns the meshes that differ from those given so far. An empty one stands for a chunk that has none left.
    pub fn update(&mut self, map: &Map, settings: &Settings) -> Vec<(Chunk, NavigationMesh)> {
        let gauge = Gauge::new(map.layout(), settings.agent_radius, settings.raster);
        let earlier = self.source.replace((map.clone(), settings.clone())).filter(|(_, it)| it == settings);
        let mut changed = BTreeSet::new();
        let chunks: Vec<Chunk> =
            match earlier.and_then(|(earlier, _)| outdated(map, &earlier, &settings.rules.kinds, &gauge)) {
                Some(chunks) => chunks.into_iter().collect(),
                None => {
                    changed.extend(std::mem::take(&mut self.plans).into_keys());
                    map.layout().cells().blocks(CHUNK_SIDE).iter().collect()
                }
            };

        for (chunk, plan) in each(&chunks, |chunk| Plan::new(map, settings, &gauge, chunk)) {
            let old = self.plans.remove(&chunk).unwrap_or_default();
            let moved =
                Direction::ALL.into_iter().filter(|&it| old.seams[it as usize] != plan.seams[it as usize]);
            changed.extend(moved.map(|side| chunk.beside(side)).filter(|it| self.plans.contains_key(it)));
            changed.extend((old != plan).then_some(chunk));
            self.plans.extend((!plan.rectangles.is_empty()).then_some((chunk, plan)));
        }
        each(&Vec::from_iter(changed), |chunk| self.mesh(&gauge, chunk))
    }

    /// Forgets the map, and returns an empty mesh for each that was given.
    pub fn clear(&mut self) -> Vec<(Chunk, NavigationMesh)> {
        std::mem::take(self).plans.into_keys().map(|chunk| (chunk, NavigationMesh::default())).collect()
    }

    fn mesh(&self, gauge: &Gauge, chunk: Chunk) -> NavigationMesh {
        let Some(plan) = self.plans.get(&chunk) else { return NavigationMesh::default() };
        let mut points = plan.points.clone();
        for side in Direction::ALL {
            points.extend(
                self.plans.get(&chunk.beside(side)).iter().flat_map(|it| &it.seams[side.opposite() as usize]),
            );
        }
        NavigationMesh::build(gauge, &plan.rectangles, &in_order(points))
    }
}

impl Plan {
    fn new(map: &Map, settings: &Settings, gauge: &Gauge, chunk: Chunk) -> Self {
        let cells = Area::of_block(chunk, CHUNK_SIDE).intersection(map.layout().cells());
        let survey = &Survey::read(map, &settings.rules, cells.grown(gauge.margin()));
        let draping = Draping { survey, gauge, tolerance: settings.height_tolerance as f32 };
        let rectangles = draping.drape(clearing(survey, gauge, cells));
        let mut points = in_order(rectangles.iter().copied().flat_map(corners).map(|it| (it, 0.0)).collect());
        points.iter_mut().for_each(|(tick, height)| *height = survey.height(gauge, *tick));

        let Rectangle { start, end } = gauge.rectangle(cells);
        let seams = [0, 1, 2, 3].map(|side| {
            let is_on =
                |(at, _): &Point| [at.z == start.z, at.x == end.x, at.z == end.z, at.x == start.x][side];
            points.iter().copied().filter(is_on).collect()
        });
        Self { rectangles, points, seams }
    }
}

fn in_order(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by_key(|(tick, _)| key(tick.z, tick.x));
    points.dedup_by_key(|(tick, _)| *tick);
    points
}

fn each<T: Send>(chunks: &[Chunk], build: impl Fn(Chunk) -> T + Sync) -> Vec<(Chunk, T)> {
    let build = |&chunk: &Chunk| (chunk, build(chunk));
    if chunks.len() < PARALLEL_CHUNKS {
        chunks.iter().map(build).collect()
    } else {
        workers::map(chunks, build)
    }
}
