//! Seeded maps and edits.

use glam::{DVec2, IVec2};
use highground_core::edit::{self, Region, Selection, Step};
use highground_core::grid::Local;
use highground_core::map::{Heights, Holes, Layer, Layout, Levels, Map, Ramps};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub fn flat(width: i32, depth: i32, cell_size: f32) -> Map {
    Map::new(Layout::new(IVec2::new(width, depth), cell_size).unwrap())
}

pub fn circle(x: f64, z: f64, radius: f64, falloff: f64) -> Selection {
    Selection::new(Region::circle(DVec2::new(x, z), radius).unwrap(), falloff).unwrap()
}

/// The samples from one to another, both included, on a map of metre cells.
pub fn block(from: (i32, i32), to: (i32, i32)) -> Selection {
    let [from, to] = [from, to].map(|corner| IVec2::from(corner).as_dvec2());
    Selection::new(Region::rect(from, to - from).unwrap(), 0.0).unwrap()
}

pub fn step(map: &mut Map, selection: &Selection, step: Step) -> highground_core::Result<()> {
    edit::set_level(map, selection, edit::stepped_level(map, selection.centre(), step, false)?, None)
}

/// A map of metre cells with a character for each sample: a digit for its level, or a letter from `a` for a
/// level with a ramp flag.
pub fn drawn(rows: &[&str]) -> Map {
    let mut map = flat(rows[0].len() as i32, rows.len() as i32, 1.0);
    let (samples, marks) = (map.layout().samples(), rows.concat().into_bytes());
    let mark = |at| marks[samples.position_of(at)];
    map.update::<Levels>(samples, |at, _| (mark(at) - if mark(at) >= b'a' { b'a' } else { b'0' }).into());
    map.update::<Ramps>(samples, |at, _| (mark(at) >= b'a').into());
    map
}

pub fn layer(index: i64) -> Layer {
    Layer::new(index).unwrap()
}

/// A place on the map, or just off it, as a share of its extent.
pub fn place() -> impl Strategy<Value = DVec2> {
    (-0.05..1.05, -0.05..1.05).prop_map(DVec2::from)
}

pub fn at(map: &Map, place: DVec2) -> Local {
    Local(place * map.layout().extent())
}

/// A small map in which every sample has its own height, level and ramp flag, with a few holes.
pub fn rugged() -> impl Strategy<Value = Map> {
    let level = prop_oneof![5 => Just(0i16), 3 => Just(1), 2 => -3i16..4];
    let sample = (-1.5f32..1.5, level, prop::bool::weighted(0.05), prop::bool::weighted(0.8));
    let cell_size = prop::sample::select(vec![0.3f32, 1.0, 4.0]);
    ((2..9, 2..9), cell_size, any::<[bool; 2]>(), prop::collection::vec(sample, 64)).prop_map(
        |((width, depth), cell_size, [has_ramps, is_square], samples)| {
            let mut map = flat(width, depth, cell_size);
            let area = map.layout().samples();
            map.update::<Heights>(area, |at, _| samples[area.position_of(at)].0 * cell_size);
            map.update::<Levels>(area, |at, _| samples[area.position_of(at)].1);
            map.update::<Holes>(area.cast(), |at, _| samples[area.position_of(at.cast())].2.into());
            map.update::<Ramps>(area, |at, _| (has_ramps && samples[area.position_of(at)].3).into());
            map.with_square_looks(is_square.into())
        },
    )
}

#[derive(Clone, Debug)]
pub struct Edit {
    kind: u8,
    place: DVec2,
    /// In cells.
    radius: f64,
    amount: f64,
}

pub fn edits(most: usize) -> impl Strategy<Value = Vec<Edit>> {
    let edit = (0u8..8, place(), 0.0..14.0, -1.0..1.0);
    prop::collection::vec(
        edit.prop_map(|(kind, place, radius, amount)| Edit { kind, place, radius, amount }),
        1..most,
    )
}

impl Edit {
    pub fn apply(&self, map: &mut Map) {
        let (Local(centre), cell) = (at(map, self.place), f64::from(map.layout().cell_size()));
        let selection = &circle(centre.x, centre.y, self.radius * cell, self.radius * cell * 0.3);
        match self.kind {
            0 | 1 => edit::raise(map, selection, self.amount * 5.0 * cell),
            2 => edit::flatten(map, &map.clone(), selection, self.amount),
            3 => edit::smooth(map, selection, self.amount.abs()),
            4 => edit::set_hole(
                map,
                &circle(centre.x, centre.y, self.radius * cell * 0.3, 0.0),
                self.amount > -0.3,
            ),
            5 => step(map, selection, if self.amount > 0.0 { Step::Up } else { Step::Down }),
            6 => edit::paint(map, selection, Some(layer((self.amount.abs() * 15.9) as i64)), 0.7),
            _ => edit::paint(map, selection, None, self.amount.abs()),
        }
        .unwrap();
    }
}

/// A map of several pages, with whole pages left unedited.
pub fn edited() -> impl Strategy<Value = Map> {
    (prop::sample::select(vec![64, 65, 66, 129, 150]), 20..140, edits(12)).prop_map(
        |(width, depth, edits)| {
            let mut map = flat(width, depth, 1.0);
            edits.iter().for_each(|edit| edit.apply(&mut map));
            map
        },
    )
}
