//! Whether there is any way between two places.
//!
//! Each chunk's clear ground is labelled when it is first needed, and kept until an edit touches it. Labels are
//! joined across chunks by searching from both places, only until the searches meet or one runs out.

use std::collections::VecDeque;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::CHUNK_SIDE;
use super::clearing::clearing;
use super::outdated::outdated;
use super::survey::{Rules, Survey};
use super::ticks::{Gauge, MERGE_RASTER, Rectangle, agent_radius};
use crate::error::{Error, Result};
use crate::grid::{Area, Chunk, Chunks, Direction, Local};
use crate::map::{Map, affordable};
use crate::query;
use crate::sets::Sets;

/// The sizes of agent whose islands are remembered.
const REMEMBERED: usize = 16;
/// On a map that is too large to go through, the chunks that one search may label, and that are remembered.
const MOST_CHUNKS: usize = 128 * 128;

/// A piece of a chunk: the number of one of its rectangles, which stands for all that are joined to it.
type Piece = (Chunk, usize);

#[derive(Default)]
pub struct Islands {
    charts: Vec<Chart>,
}

/// The islands for one size of agent.
struct Chart {
    map: Map,
    rules: Rules,
    gauge: Gauge,
    chunks: FxHashMap<Chunk, Pieces>,
    /// The search that reached each piece.
    reached: FxHashMap<Piece, usize>,
    searches: Sets,
    /// What each search has yet to look beyond.
    frontiers: Vec<VecDeque<Piece>>,
}

struct Pieces {
    labelled: Vec<(Rectangle, usize)>,
    /// Those of them that touch each side of the chunk.
    sides: [Vec<(Rectangle, usize)>; 4],
}

impl Islands {
    /// Whether an agent of this radius can walk from one place to the other.
    pub fn are_joined(&mut self, map: &Map, rules: &Rules, radius: f64, places: [Local; 2]) -> Result<bool> {
        let gauge = Gauge::new(map.layout(), agent_radius("agent_radius", radius)?, MERGE_RASTER);
        if !places.iter().all(|&at| query::is_walkable(map, &rules.kinds, rules.slopes, at)) {
            return Ok(false);
        }
        self.charts.retain(|chart| chart.rules == *rules && chart.map.layout() == map.layout());
        let is_bounded = affordable(map.layout().cells()).is_err();
        if is_bounded && self.charts.iter().map(|chart| chart.chunks.len()).sum::<usize>() > MOST_CHUNKS {
            self.charts.clear();
        }
        let index = self.charts.iter().position(|chart| chart.gauge == gauge).unwrap_or_else(|| {
            self.charts.truncate(REMEMBERED - 1);
            self.charts.push(Chart::new(map, rules, gauge));
            self.charts.len() - 1
        });
        let chart = &mut self.charts[index];
        chart.follow(map);
        let [Some(a), Some(b)] = places.map(|at| chart.piece_near(at)) else { return Ok(false) };
        chart.are_joined([a, b], if is_bounded { chart.chunks.len() + MOST_CHUNKS } else { usize::MAX })
    }
}

impl Chart {
    fn new(map: &Map, rules: &Rules, gauge: Gauge) -> Self {
        let (chunks, reached, searches, frontiers) = Default::default();
        Self { map: map.clone(), rules: rules.clone(), gauge, chunks, reached, searches, frontiers }
    }

    fn follow(&mut self, map: &Map) {
        if map.is_same(&self.map) {
            return;
        }
        let areas = outdated(map, &self.map, &self.rules.kinds, &self.gauge).unwrap_or_default();
        let known = self.chunks.len();
        for chunks in areas.into_iter().map(|cells| cells.blocks(CHUNK_SIDE)) {
            match chunks.count() < self.chunks.len() {
                true => chunks.iter().for_each(|chunk| _ = self.chunks.remove(&chunk)),
                false => self.chunks.retain(|&chunk, _| !chunks.contains(chunk)),
            }
        }
        self.map = map.clone();
        if self.chunks.len() < known {
            (self.reached, self.searches, self.frontiers) = Default::default();
        }
    }

    fn pieces(&mut self, chunk: Chunk) -> &Pieces {
        self.chunks.entry(chunk).or_insert_with(|| Pieces::new(&self.map, &self.rules, &self.gauge, chunk))
    }

    /// The piece from which an agent can touch `at`.
    fn piece_near(&mut self, at: Local) -> Option<Piece> {
        let (at, reach) = (self.gauge.in_ticks(at), f64::from(self.gauge.clearance));
        let side = f64::from(CHUNK_SIDE * self.gauge.per_cell());
        let [start, last] =
            [at - reach, at + reach].map(|it| Chunk::new((it.x / side) as i32, (it.y / side) as i32));
        let distance = |it: &Rectangle| (at - at.clamp(it.start.as_dvec2(), it.end.as_dvec2())).abs();
        let mut nearest = (f64::INFINITY, None);
        for chunk in Area::new(start, last.offset(1, 1)).intersection(self.all_chunks()).iter() {
            for (rectangle, label) in &self.pieces(chunk).labelled {
                let off = distance(rectangle);
                if off == DVec2::ZERO {
                    return Some((chunk, *label));
                }
                if off.max_element() <= reach && off.length_squared() < nearest.0 {
                    nearest = (off.length_squared(), Some((chunk, *label)));
                }
            }
        }
        nearest.1
    }

    fn are_joined(&mut self, pieces: [Piece; 2], most_chunks: usize) -> Result<bool> {
        let searches = pieces.map(|piece| self.search_of(piece));
        let mut turn = 0;
        loop {
            let roots = searches.map(|search| self.searches.root(search));
            if roots[0] == roots[1] || roots.iter().any(|&root| self.frontiers[root].is_empty()) {
                return Ok(roots[0] == roots[1]);
            }
            if self.chunks.len() > most_chunks {
                let allowed = "found within 4096 x 4096 cells on so large a map; ask of nearer places";
                return Err(Error::invalid("the way between a and b", "still unknown", allowed));
            }
            self.advance(roots[turn]);
            turn = 1 - turn;
        }
    }

    fn search_of(&mut self, piece: Piece) -> usize {
        *self.reached.entry(piece).or_insert_with(|| {
            self.searches.0.push(self.frontiers.len());
            self.frontiers.push([piece].into());
            self.frontiers.len() - 1
        })
    }

    fn advance(&mut self, search: usize) {
        let Some((chunk, label)) = self.frontiers[search].pop_front() else { return };
        for side in Direction::ALL {
            let (next, touching) = (chunk.beside(side), &self.pieces(chunk).sides[side as usize]);
            let own: Vec<Rectangle> = touching.iter().filter(|it| it.1 == label).map(|it| it.0).collect();
            if own.is_empty() || !self.all_chunks().contains(next) {
                continue;
            }
            let beyond = self.pieces(next).sides[side.opposite() as usize].iter();
            let met: Vec<usize> =
                beyond.filter(|it| own.iter().any(|&own| share_an_edge(own, it.0))).map(|it| it.1).collect();
            for label in met {
                let other = self.search_of((next, label));
                let other = self.searches.root(other);
                if other != search {
                    self.searches.0[other] = search;
                    let frontier = std::mem::take(&mut self.frontiers[other]);
                    self.frontiers[search].extend(frontier);
                }
            }
        }
    }

    fn all_chunks(&self) -> Area<Chunks> {
        self.map.layout().cells().blocks(CHUNK_SIDE)
    }
}

impl Pieces {
    fn new(map: &Map, rules: &Rules, gauge: &Gauge, chunk: Chunk) -> Self {
        let cells = Area::of_block(chunk, CHUNK_SIDE).intersection(map.layout().cells());
        let rectangles = clearing(&Survey::read(map, rules, cells.grown(gauge.margin())), gauge, cells);
        let mut sets = Sets((0..rectangles.len()).collect());
        for (index, &own) in rectangles.iter().enumerate() {
            // They come in the order of their north edges.
            let later =
                rectangles.iter().enumerate().skip(index + 1).take_while(|it| it.1.start.z <= own.end.z);
            for (other, _) in later.filter(|(_, other)| share_an_edge(own, **other)) {
                let root = sets.root(other);
                sets.0[root] = sets.root(index);
            }
        }
        let labelled: Vec<_> =
            rectangles.into_iter().enumerate().map(|(index, it)| (it, sets.root(index))).collect();
        let Rectangle { start, end } = gauge.rectangle(cells);
        let sides = [0, 1, 2, 3].map(|side| {
            let touches = |(it, _): &(Rectangle, usize)| {
                [it.start.z == start.z, it.end.x == end.x, it.end.z == end.z, it.start.x == start.x][side]
            };
            labelled.iter().copied().filter(touches).collect()
        });
        Self { labelled, sides }
    }
}

fn share_an_edge(a: Rectangle, b: Rectangle) -> bool {
    let Rectangle { start, end } = a.intersection(b);
    start.x <= end.x && start.z <= end.z && start != end
}
