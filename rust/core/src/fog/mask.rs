//! One team's fog as values that fade. It is only ever drawn, and nothing in the game's state reads it.

use rustc_hash::FxHashMap;

use super::bits::{self, Bits, NO_BITS, ROWS, Tiles};
use super::footprint::BAND_ROWS;
use super::{Eye, Footprint, Grid, TILE_SIDE};
use crate::grid::{Area, FogCells, FogTile};

const FULL: u16 = u16::MAX;
/// A cell's haste is how many eighths of the rise rate it rises at.
const PLAIN_HASTE: u16 = 8;
/// The haste that is done in one step, however short.
const SNAP: u8 = u8::MAX;
/// The share of an eye's range, which is a squared distance, that rises with any haste: 0.6 of its radius.
const HASTY_RANGE: (i32, i32) = (9, 25);
/// Haste is stamped in runs of this many cells, which the compiler turns into single instructions.
const RUN: usize = 16;
/// An animated radius would otherwise keep a stamp for every size that it has had.
const MAX_STAMPS: usize = 64;
/// Only so many tiles have a value for each cell, at 22 KB a tile. Any more change without a fade.
const MOST_AWAKE: usize = 1536;
/// From this many on, those that have finished fading go to rest. A map of 2049 x 2049 has fewer.
const CROWDED: usize = 1152;

/// In whole fades a second. Infinity is at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    pub rise: f64,
    pub fall: f64,
}

pub struct Mask {
    grid: Grid,
    tiles: Tiles<Tile>,
    /// None of these is in `tiles`.
    resting: Tiles<Resting>,
    /// The latest revision among them.
    resting_revision: u64,
    fading: Vec<FogTile>,
    /// What is true of every cell: visible and explored.
    floor: [u16; 2],
    floor_aims: [bool; 2],
    /// What was left over when the last rise and fall were rounded down.
    remainders: [f64; 2],
    /// The haste of each cell round an eye, by its range.
    stamps: FxHashMap<i32, Vec<u8>>,
    revision: u64,
}

struct Tile {
    rows: [Row; ROWS],
    /// Visible, and explored or visible.
    aims: [Bits; 2],
    fading_rows: u64,
    /// Cells that are known to be wholly lit, and so need no haste.
    lit: Bits,
    revision: u64,
}

/// A tile whose cells are all at their aims.
struct Resting {
    /// Most have nothing in sight.
    visible: Option<Box<Bits>>,
    explored: Bits,
    revision: u64,
}

#[derive(Clone, Copy)]
struct Row {
    visible: [u16; ROWS],
    explored: [u16; ROWS],
    haste: [u8; ROWS + RUN],
}

#[derive(Clone, Copy)]
struct Step {
    /// For a haste of 1.
    rise: u16,
    /// Any more haste than this is done at once.
    most_haste: u16,
    fall: u16,
}

impl Mask {
    /// Its revisions go on from those of the mask that it replaces.
    pub(super) fn new(grid: Grid, earlier: Option<&Self>) -> Self {
        Self {
            grid,
            tiles: Tiles::new(grid.tiles()),
            resting: Tiles::new(grid.tiles()),
            resting_revision: 0,
            fading: Vec::new(),
            floor: [0; 2],
            floor_aims: [false; 2],
            remainders: [0.0; 2],
            stamps: FxHashMap::default(),
            revision: earlier.map_or(0, Self::revision) + 1,
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A number that grows with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Boxes round the cells that have changed since `revision`.
    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = Area<FogCells>> {
        let tiles = (revision < self.revision).then(|| self.tiles.iter()).into_iter().flatten();
        let resting = (revision < self.resting_revision).then(|| self.resting.iter()).into_iter().flatten();
        let all = tiles
            .map(|(index, it)| (index, it.revision))
            .chain(resting.map(|(index, it)| (index, it.revision)));
        all.filter(move |&(_, own)| own > revision).map(|(index, _)| self.grid.cells_of(index))
    }

    /// How visible and how explored every cell is at least. [`Self::read`] leaves it out.
    pub fn floor(&self) -> [u8; 2] {
        self.floor.map(|value| (value >> 8) as u8)
    }

    /// Copies out how visible and how explored each cell of `area` is, as rows of Z. It must be on the grid.
    pub fn read(&self, area: Area<FogCells>, out: &mut [[u8; 2]]) {
        for index in area.blocks(TILE_SIDE).iter() {
            let (part, tile) = (self.grid.cells_of(index).intersection(area), self.tiles.get(index));
            for start in (0..part.depth() as i32).map(|z| part.start.offset(0, z)) {
                let (out, (column, row)) =
                    (&mut out[area.position_of(start)..][..part.width()], bits::place(start));
                let Some(row) = tile.map(|tile| &tile.rows[row]) else {
                    match self.resting.get(index).map(|it| it.aims().map(|bits| bits[row] >> column)) {
                        Some(words) => {
                            (0..).zip(out).for_each(|(x, it)| *it = words.map(|w| 255 * (w >> x & 1) as u8))
                        }
                        None => out.fill([0; 2]),
                    }
                    continue;
                };
                for ((texel, visible), explored) in
                    out.iter_mut().zip(&row.visible[column..]).zip(&row.explored[column..])
                {
                    *texel = (visible >> 8 | explored & 0xff00).to_le_bytes();
                }
            }
        }
    }

    /// The mean of what [`Self::read`] will give for `area`, which lies in one tile, once the fades have ended.
    pub(super) fn mean_aims(&self, area: Area<FogCells>) -> [u8; 2] {
        let (index, (column, row)) = (area.start.block(TILE_SIDE), bits::place(area.start));
        let aims = self
            .tiles
            .get(index)
            .map(|it| it.aims.each_ref())
            .or_else(|| Some(self.resting.get(index)?.aims()));
        aims.unwrap_or([&NO_BITS; 2]).map(|bits| {
            let ones =
                |word: &u64| (word >> column & bits::low_bits(area.width() as i32)).count_ones() as usize;
            (255 * bits[row..][..area.depth()].iter().map(ones).sum::<usize>() / area.count()) as u8
        })
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = FogTile> {
        self.tiles.iter().map(|(index, _)| index).chain(self.resting.iter().map(|(index, _)| index))
    }

    pub(super) fn awake_count(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn set_grid(&mut self, grid: Grid) {
        self.grid = grid;
        self.revision += 1;
    }

    pub(super) fn aim_floor(&mut self, is_visible: bool, is_explored: bool) {
        self.floor_aims = [is_visible, is_visible || is_explored];
    }

    pub(super) fn aim(&mut self, index: FogTile, visible: &Bits, explored: &Bits) {
        let mut aims = [*visible, *explored];
        bits::merge(&mut aims[1], visible);
        if self.resting.get(index).is_some_and(|it| it.aims() == aims.each_ref()) {
            return;
        }
        let Some(tile) = wake(&mut self.tiles, &mut self.resting, index) else {
            self.revision += 1;
            self.resting_revision = self.revision;
            self.resting.remove(index);
            self.resting.get_or(index, || Resting::new(&aims, self.revision));
            return;
        };
        let differs =
            |row: usize| (aims[0][row] ^ tile.aims[0][row]) | (aims[1][row] ^ tile.aims[1][row]) != 0;
        let rows = (0..ROWS).fold(0, |rows, row| rows | u64::from(differs(row)) << row);
        if tile.fading_rows == 0 && rows != 0 {
            self.fading.push(index);
        }
        (tile.aims, tile.fading_rows) = (aims, tile.fading_rows | rows);
    }

    /// Makes the cells that `eye` has come to see rise sooner the nearer they are. It goes before their `aim`.
    pub(super) fn hasten(&mut self, eye: &Eye, footprint: &Footprint) {
        let eye = &Eye { range: eye.range * HASTY_RANGE.0 / HASTY_RANGE.1, ..*eye };
        let window = Area::single(eye.cell).grown(eye.reach());
        let area = footprint.area().intersection(window);
        if self.stamps.len() >= MAX_STAMPS && !self.stamps.contains_key(&eye.range) {
            self.stamps.clear();
        }
        let stamp = self.stamps.entry(eye.range).or_insert_with(|| stamp(eye));
        for band in footprint.bands() {
            let (left, right) = (area.start.x.max(band.start.x), area.end.x.min(band.start.x + TILE_SIDE));
            let near =
                bits::low_bits(area.end.z - band.start.z) & !bits::low_bits(area.start.z - band.start.z);
            if left >= right || near & bits::low_bits(BAND_ROWS as i32) == 0 {
                continue;
            }
            let Some(tile) = wake(&mut self.tiles, &mut self.resting, band.tile()) else { continue };
            let first_row = bits::place(band.start).1;
            let may_rise = |z: usize| band.words[z] & !tile.lit[first_row + z] != 0;
            let rows = (0..BAND_ROWS).fold(0, |rows, z| rows | u64::from(may_rise(z)) << z) & near;
            let runs = ((right - left) as usize).div_ceil(RUN);
            for z in bits::ones(rows) {
                let from = (band.start.z + z as i32 - window.start.z) as usize * (window.width() + RUN);
                let stamp = stamp[from + (left - window.start.x) as usize..].as_chunks::<RUN>().0;
                let haste =
                    tile.rows[first_row + z].haste[(left - band.start.x) as usize..].as_chunks_mut::<RUN>().0;
                for (run, stamp) in haste[..runs].iter_mut().zip(stamp) {
                    *run = std::array::from_fn(|x| run[x].max(stamp[x]));
                }
            }
        }
    }

    /// Fades in a straight line, so two short steps go as far as one long one.
    pub(super) fn advance(&mut self, seconds: f64, rates: Rates) {
        let mut whole = |slot: usize, rate: f64, parts: u16| {
            let exact = if rate.is_infinite() { rate } else { rate * seconds };
            let exact = (exact * f64::from(FULL) / f64::from(parts) + self.remainders[slot]).min(FULL.into());
            self.remainders[slot] = exact.fract();
            exact as u16
        };
        let (rise, fall) = (whole(0, rates.rise, PLAIN_HASTE), whole(1, rates.fall, 1));
        let step = Step { rise, most_haste: (FULL / rise.max(1)).min(u16::from(SNAP) - 1), fall };

        let floor =
            [0, 1].map(|at| step.towards(self.floor[at], FULL * u16::from(self.floor_aims[at]), PLAIN_HASTE));
        if std::mem::replace(&mut self.floor, floor) != floor || !self.fading.is_empty() {
            self.revision += 1;
        }
        self.fading.retain(|&index| {
            let Some(tile) = self.tiles.get_mut(index) else { return false };
            for row in bits::ones(tile.fading_rows) {
                let is_done = tile.rows[row].advance([tile.aims[0][row], tile.aims[1][row]], step);
                tile.lit[row] = if is_done { tile.aims[0][row] } else { tile.lit[row] & tile.aims[0][row] };
                tile.fading_rows ^= u64::from(is_done) << row;
            }
            tile.revision = self.revision;
            tile.fading_rows != 0
        });
        if self.tiles.len() >= CROWDED {
            self.tiles.retain(|index, tile| {
                if tile.fading_rows == 0 {
                    self.resting.get_or(index, || Resting::new(&tile.aims, tile.revision));
                    self.resting_revision = self.resting_revision.max(tile.revision);
                }
                tile.fading_rows != 0
            });
        }
    }

    /// Ends every fade.
    pub(super) fn snap(&mut self) {
        self.advance(0.0, Rates { rise: f64::INFINITY, fall: f64::INFINITY });
    }
}

/// A tile with a value for each cell, unless there is no room for another.
#[inline]
fn wake<'a>(
    tiles: &'a mut Tiles<Tile>,
    resting: &mut Tiles<Resting>,
    index: FogTile,
) -> Option<&'a mut Tile> {
    (tiles.len() < MOST_AWAKE || tiles.get(index).is_some())
        .then(|| tiles.get_or(index, || Tile::new(resting.remove(index))))
}

impl Tile {
    fn new(resting: Option<Resting>) -> Self {
        let aims = resting.as_ref().map_or([NO_BITS; 2], |it| it.aims().map(|bits| *bits));
        let row = |z: usize| Row {
            visible: spread(aims[0][z]),
            explored: spread(aims[1][z]),
            haste: [0; ROWS + RUN],
        };
        let revision = resting.map_or(0, |it| it.revision);
        Self { rows: std::array::from_fn(row), aims, fading_rows: 0, lit: aims[0], revision }
    }
}

impl Resting {
    fn new(&[visible, explored]: &[Bits; 2], revision: u64) -> Self {
        Self { visible: (visible != NO_BITS).then(|| Box::new(visible)), explored, revision }
    }

    fn aims(&self) -> [&Bits; 2] {
        [self.visible.as_deref().unwrap_or(&NO_BITS), &self.explored]
    }
}

impl Row {
    /// Returns whether every cell has arrived.
    #[inline]
    fn advance(&mut self, aims: [u64; 2], step: Step) -> bool {
        let ([visible_aims, explored_aims], mut short) = (aims.map(spread), 0);
        for x in 0..ROWS {
            let haste = u16::from(self.haste[x]);
            let visible = step.towards(self.visible[x], visible_aims[x], haste.max(PLAIN_HASTE));
            let explored = step.towards(self.explored[x], explored_aims[x], PLAIN_HASTE).max(visible);
            (self.visible[x], self.explored[x]) = (visible, explored);
            self.haste[x] = if visible < visible_aims[x] { haste as u8 } else { 0 };
            short |= (visible ^ visible_aims[x]) | (explored ^ explored_aims[x]);
        }
        short == 0
    }
}

impl Step {
    /// `aim` is 0 or full.
    #[inline]
    fn towards(self, value: u16, aim: u16, haste: u16) -> u16 {
        let rise = if haste > self.most_haste { FULL } else { self.rise.wrapping_mul(haste) };
        value.saturating_add(rise & aim).saturating_sub(self.fall & !aim)
    }
}

/// Full for each bit that is set.
#[inline]
fn spread(word: u64) -> [u16; ROWS] {
    let mut values = [0; ROWS];
    for (eight, byte) in values.as_chunks_mut::<8>().0.iter_mut().zip(word.to_le_bytes()) {
        *eight = std::array::from_fn(|bit| if u16::from(byte) & 1 << bit == 0 { 0 } else { FULL });
    }
    values
}

/// Plain at the rim, and growing with the inverse square of the distance. Each row ends in a spare run.
fn stamp(eye: &Eye) -> Vec<u8> {
    let (reach, range) = (eye.reach(), eye.range);
    let haste = move |x: i32, z: i32| match x * x + z * z {
        0 => SNAP,
        squared if squared > range => 0,
        squared => (i32::from(PLAIN_HASTE) * range / squared).min(SNAP.into()) as u8,
    };
    (-reach..=reach).flat_map(|z| (-reach..=reach + RUN as i32).map(move |x| haste(x, z))).collect()
}
