//! Keeping the navigation meshes for one size of agent in step with a map.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::CHUNK_SIDE;
use super::clearing::clearing;
use super::draping::Draping;
use super::mesh::{NavigationMesh, Point, key};
use super::outdated::{chunks_under, outdated};
use super::survey::{Rules, Survey};
use super::ticks::{Gauge, Rectangle, corners};
use crate::focus::{Coverage, Supply};
use crate::grid::{Area, Cells, Chunk, Direction};
use crate::map::Map;
use crate::stream::OffAreas;
use crate::workers;

/// Below this many chunks, waking other threads costs more than it saves.
const PARALLEL_CHUNKS: usize = 8;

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

/// Which parts of a map have meshes. The default is all of it.
#[derive(Clone, Default)]
pub struct Scope {
    pub off: OffAreas,
    /// If there is one, only its pages do, and they are built in the background.
    pub coverage: Option<Arc<Coverage>>,
}

#[derive(Default)]
pub struct Mesher {
    source: Option<Arc<Source>>,
    /// Only those with anything on them.
    plans: BTreeMap<Chunk, Plan>,
    supply: Option<Supply<Plan>>,
}

struct Source {
    map: Map,
    settings: Settings,
    off: OffAreas,
    gauge: Gauge,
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
        self.update_in(map, settings, &Scope::default())
    }

    /// As [`Self::update`]. Of a coverage, it gives only the chunks that [`Self::follow`] has given before.
    pub fn update_in(
        &mut self,
        map: &Map,
        settings: &Settings,
        scope: &Scope,
    ) -> Vec<(Chunk, NavigationMesh)> {
        let (layout, off) = (map.layout(), scope.off.clone());
        let gauge = Gauge::new(layout, settings.agent_radius, settings.raster);
        let source = Arc::new(Source { map: map.clone(), settings: settings.clone(), off, gauge });
        let earlier = self.source.replace(source.clone());
        let is_alike =
            |it: &Arc<Source>| it.settings == *settings && self.supply.is_some() == scope.coverage.is_some();
        let mut changed = BTreeSet::new();
        let areas = earlier.filter(is_alike).and_then(|it| source.outdated(&it)).unwrap_or_else(|| {
            changed.extend(std::mem::take(&mut self.plans).into_keys());
            self.supply = scope.coverage.as_ref().map(|_| Supply::new(layout, CHUNK_SIDE));
            vec![layout.cells()]
        });
        let chunks = match &mut self.supply {
            Some(supply) => supply.outdate(areas),
            None => chunks_under(layout, areas).into_iter().collect(),
        };
        self.take_in(each(&chunks, |chunk| source.plan(chunk)), changed, &gauge)
    }

    /// Drops what has left `coverage`, and takes in one page that is finished. Returns the meshes that differ.
    pub fn follow(&mut self, coverage: &Arc<Coverage>) -> Vec<(Chunk, NavigationMesh)> {
        let (Some(supply), Some(source)) = (&mut self.supply, self.source.clone()) else { return Vec::new() };
        let mut plans = Vec::from_iter(supply.want(coverage).into_iter().map(|it| (it, Plan::default())));
        plans.extend(supply.take(|chunk| source.plan(chunk)).into_iter().flatten());
        let gauge = source.gauge;
        supply.start(move |chunk| source.plan(chunk));
        self.take_in(plans, BTreeSet::new(), &gauge)
    }

    pub fn has_map(&self) -> bool {
        self.source.is_some()
    }

    /// Whether the meshes for all of `cells` have been given.
    pub fn holds(&self, cells: Area<Cells>) -> bool {
        self.has_map() && self.supply.as_ref().is_none_or(|supply| supply.holds(cells))
    }

    /// Whether [`Self::follow`] has nothing more to give.
    pub fn is_settled(&self) -> bool {
        self.supply.as_ref().is_none_or(Supply::is_settled)
    }

    fn take_in(
        &mut self,
        plans: Vec<(Chunk, Plan)>,
        mut changed: BTreeSet<Chunk>,
        gauge: &Gauge,
    ) -> Vec<(Chunk, NavigationMesh)> {
        for (chunk, plan) in plans {
            let old = self.plans.remove(&chunk).unwrap_or_default();
            let moved =
                Direction::ALL.into_iter().filter(|&it| old.seams[it as usize] != plan.seams[it as usize]);
            changed.extend(moved.map(|side| chunk.beside(side)).filter(|it| self.plans.contains_key(it)));
            changed.extend((old != plan).then_some(chunk));
            self.plans.extend((!plan.rectangles.is_empty()).then_some((chunk, plan)));
        }
        each(&Vec::from_iter(changed), |chunk| self.mesh(gauge, chunk))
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

impl Source {
    fn outdated(&self, earlier: &Self) -> Option<Vec<Area<Cells>>> {
        let mut areas = outdated(&self.map, &earlier.map, &self.settings.rules.kinds, &self.gauge)?;
        let switched = self.off.differing(&earlier.off).into_iter();
        let on_map =
            switched.map(|it| it.intersection(self.map.layout().cells())).filter(|it| !it.is_empty());
        areas.extend(on_map.map(|it| it.grown(self.gauge.margin())));
        Some(areas)
    }

    fn plan(&self, chunk: Chunk) -> Plan {
        let cells = Area::of_block(chunk, CHUNK_SIDE).intersection(self.map.layout().cells());
        let map = self.off.punched(&self.map, cells.grown(self.gauge.margin()));
        map.map_or_else(Plan::default, |map| Plan::new(&map, &self.settings, &self.gauge, cells))
    }
}

impl Plan {
    fn new(map: &Map, settings: &Settings, gauge: &Gauge, cells: Area<Cells>) -> Self {
        let survey = &Survey::read(map, &settings.rules, cells.grown(gauge.margin()));
        let draping = Draping { survey, gauge, tolerance: settings.height_tolerance as f32 };
        let rectangles = draping.drape(clearing(survey, gauge, cells));
        let Rectangle { start, end } = gauge.rectangle(cells);
        // From the chunk's corner each fits 32 bits, which sort fastest.
        let mut keys = Vec::with_capacity(4 * rectangles.len());
        for &rectangle in &rectangles {
            keys.extend(corners(rectangle).map(|it| (it.z - start.z) << 16 | (it.x - start.x)));
        }
        keys.sort_unstable();
        keys.dedup();
        let ticks = keys.into_iter().map(|key| start.offset(key & 0xffff, key >> 16));
        let points = Vec::from_iter(ticks.map(|tick| (tick, survey.height(gauge, tick))));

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
