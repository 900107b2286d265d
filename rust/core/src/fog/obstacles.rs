//! What can stop sight, read from the map a tile at a time as viewers come near.

use rustc_hash::FxHashSet;

use super::bits::{self, Bits, NO_BITS, ROWS, Tiles};
use super::footprint::{BANDS, Words};
use super::{Grid, TILE_SIDE};
use crate::grid::{Area, Cells, FogCell, FogCells, FogTile, Local, PageIndex, Sample};
use crate::map::{Heights, Levels, Map, PAGE_SIDE, SightBlockers, Tiers};
use crate::props::{Blocking, Kinds, MAX_REACH};

/// Heights are compared in this many parts of a metre.
pub const HEIGHT_PARTS: f64 = 256.0;

/// A larger box of changes is not compared. It stands for many pages of a large map, which would all be loaded.
const MOST_COMPARED: usize = 256 * 256;

pub(super) fn whole_height(metres: f64) -> i64 {
    (metres * HEIGHT_PARTS).round() as i64
}

/// A sample between cells that a cliff grid has lifted is on the highest of their levels.
fn level(map: &Map, sample: Sample) -> i16 {
    let cells = sample.cells().into_iter().filter(|&cell| map.layout().cells().contains(cell));
    map.get::<Levels>(sample).saturating_add(cells.map(|cell| map.get::<Tiers>(cell)).max().unwrap_or(0))
}

/// Gives the prop palette's rules. It is called only if there are props, as it may have to load a palette.
pub type KindsSource<'a> = &'a dyn Fn() -> Kinds;

pub struct Obstacles {
    source: Source,
    tiles: Tiles<Tile>,
}

struct Source {
    grid: Grid,
    map: Map,
    kinds: Option<Kinds>,
    has_hills: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub level: i16,
    pub is_blocker: bool,
    /// Sculpted, and 0 unless hills block sight.
    pub height: i32,
}

struct Tile {
    spots: [[Spot; ROWS]; ROWS],
    /// For each level that the tile has been seen from; `None` if nothing in it stops sight there.
    planes: Vec<(i32, Option<Box<Planes>>)>,
}

/// A tile as it is to a viewer on one level.
pub(super) struct Planes {
    /// Cells that cannot be seen.
    pub above: [Words; BANDS],
    /// Cells that cannot be seen past.
    pub stops: [Words; BANDS],
}

impl Spot {
    const OFF_GRID: Self = Self { level: i16::MIN, is_blocker: false, height: 0 };

    pub fn is_above(self, level: i32) -> bool {
        i32::from(self.level) > level
    }

    pub fn stops(self, level: i32) -> bool {
        i32::from(self.level) + i32::from(self.is_blocker) > level
    }
}

impl Obstacles {
    pub fn new(grid: Grid, map: Map, has_hills: bool) -> Self {
        Self { tiles: Tiles::new(grid.tiles()), source: Source { grid, map, kinds: None, has_hills } }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.source.grid
    }

    #[inline]
    pub(super) fn level(&self, sample: Sample) -> i32 {
        // A cell's own sample has been read already, which saves five searches of the map.
        let (grid, map) = (&self.source.grid, &self.source.map);
        let cell = Some(grid.cell_of(sample)).filter(|&cell| grid.centre(cell) == sample);
        let read = cell.and_then(|cell| Some((self.tiles.get(cell.block(TILE_SIDE))?, bits::place(cell))));
        read.map_or_else(|| level(map, sample), |(tile, (column, row))| tile.spots[row][column].level).into()
    }

    pub(super) fn level_height(&self) -> i64 {
        whole_height(self.source.map.layout().level_height().into())
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// Now and then drops the tiles outside `watched`. Those inside must stay, as they tell which edits matter.
    pub(super) fn forget_all_but(&mut self, watched: impl Iterator<Item = Area<FogCells>>) {
        if self.tiles.is_due_for_sweep() {
            let kept: FxHashSet<FogTile> = watched.flat_map(|area| area.blocks(TILE_SIDE).iter()).collect();
            self.tiles.retain(|tile, _| kept.contains(&tile));
        }
    }

    /// Takes in a later version of the map. Returns boxes round the cells where sight may have changed, or
    /// `None` if it cannot, and new obstacles must be made.
    pub(super) fn follow(&mut self, map: &Map, kinds: KindsSource) -> Option<Vec<Area<FogCells>>> {
        if self.source.kinds.as_ref().is_some_and(|known| *known != kinds()) {
            return None;
        }
        let changes = map.changes_since(&self.source.map)?;
        let before = std::mem::replace(&mut self.source.map, map.clone());
        let (grid, mut changed) = (self.source.grid, Vec::new());
        let props: Vec<_> = changes.props.iter().map(|&cells| self.source.prop_reach(cells, kinds)).collect();
        for cells in changes.cells.iter().chain(&changes.sight).chain(&props).filter(|it| !it.is_empty()) {
            let area = grid.cells_over(cells.corners());
            // On a coarse grid a viewer may stand on a sample that no cell takes its level from.
            let mut differs = cells.count() > MOST_COMPARED
                || before.read::<Levels>(cells.corners()) != map.read::<Levels>(cells.corners())
                || before.read::<Tiers>(*cells) != map.read::<Tiers>(*cells);
            for index in area.blocks(TILE_SIDE).iter() {
                if let Some(tile) = self.tiles.get_mut(index) {
                    differs |= tile.read(&mut self.source, area.intersection(grid.cells_of(index)), kinds);
                }
            }
            changed.extend(differs.then_some(area));
        }
        Some(changed)
    }

    #[inline]
    pub(super) fn planes(&mut self, tile: FogTile, level: i32, kinds: KindsSource) -> Option<&Planes> {
        let tile = self.tile(tile, kinds);
        let known = tile.planes.iter().position(|planes| planes.0 == level);
        let position = known.unwrap_or_else(|| tile.add_planes(level));
        tile.planes[position].1.as_deref()
    }

    /// Calls `visit` with each cell of `area`, which must be on the grid.
    pub(super) fn visit(
        &mut self,
        area: Area<FogCells>,
        kinds: KindsSource,
        mut visit: impl FnMut(FogCell, Spot),
    ) {
        for index in area.blocks(TILE_SIDE).iter() {
            let tile = self.tile(index, kinds);
            area.intersection(Area::of_block(index, TILE_SIDE)).iter().for_each(|cell| {
                let (column, row) = bits::place(cell);
                visit(cell, tile.spots[row][column]);
            });
        }
    }

    #[inline]
    fn tile(&mut self, index: FogTile, kinds: KindsSource) -> &mut Tile {
        self.tiles.get_or(index, || {
            let mut tile = Tile { spots: [[Spot::OFF_GRID; ROWS]; ROWS], planes: Vec::new() };
            let area = self.source.grid.cells_of(index);
            tile.read(&mut self.source, area, kinds);
            tile
        })
    }
}

impl Tile {
    /// Returns whether anything in `area` changed.
    fn read(&mut self, source: &mut Source, area: Area<FogCells>, kinds: KindsSource) -> bool {
        let (blockers, mut differs) = (source.blockers(area, kinds), false);
        // Asking loads no pages, of which a tile of a coarse grid may have thousands.
        let samples = source.grid.samples_under(area).grown(1);
        let has_levels =
            source.map.may_hold::<Levels>(samples) || source.map.may_hold::<Tiers>(samples.touching_cells());
        for cell in area.iter() {
            let (centre, (column, row)) = (source.grid.centre(cell), bits::place(cell));
            let height = if source.has_hills { source.map.get::<Heights>(centre) } else { 0.0 };
            let spot = Spot {
                level: if has_levels { level(&source.map, centre) } else { 0 },
                is_blocker: bits::is_set(&blockers, cell),
                height: whole_height(height.into()) as i32,
            };
            differs |= std::mem::replace(&mut self.spots[row][column], spot) != spot;
        }
        if differs {
            self.planes.clear();
        }
        differs
    }

    #[cold]
    fn add_planes(&mut self, level: i32) -> usize {
        let plane = |is_set: fn(Spot, i32) -> bool| {
            let word = |row: &[Spot; ROWS]| {
                row.iter().rfold(0, |word, &it| word << 1 | u64::from(is_set(it, level)))
            };
            bytemuck::cast(self.spots.each_ref().map(word))
        };
        let planes = Planes { above: plane(Spot::is_above), stops: plane(Spot::stops) };
        self.planes.push((level, (planes.stops != [Words::default(); BANDS]).then(|| Box::new(planes))));
        self.planes.len() - 1
    }
}

impl Source {
    /// The sight blockers in `area`, which lies in one tile.
    fn blockers(&mut self, area: Area<FogCells>, kinds: KindsSource) -> Bits {
        let (grid, samples, mut blockers) = (self.grid, self.grid.samples_under(area), NO_BITS);
        let mut block = |cell: FogCell| {
            let (column, row) = bits::place(cell);
            blockers[row] |= u64::from(area.contains(cell)) << column;
        };
        let pages = samples.blocks(PAGE_SIDE).iter().map(|page: PageIndex| Area::of_block(page, PAGE_SIDE));
        for part in
            pages.map(|page| page.intersection(samples)).filter(|&it| self.map.may_hold::<SightBlockers>(it))
        {
            let flags = self.map.read::<SightBlockers>(part);
            part.iter()
                .filter(|&sample| flags.get(sample) != 0)
                .for_each(|sample| block(grid.cell_of(sample)));
        }

        let (cells, layout) = (samples.touching_cells(), self.map.layout());
        if self.kinds.is_none() && self.map.props_in(cells.grown(MAX_REACH as i32)).next().is_some() {
            self.kinds = Some(kinds());
        }
        let Some(kinds) = &self.kinds else { return blockers };
        let props = self.map.props_in(kinds.blocking_reach(layout, cells));
        for prop in props.filter(|prop| kinds.of(prop).blocking.contains(Blocking::SIGHT)) {
            let (at, radius) =
                (prop.pose(layout).at, kinds.reach(layout, &prop) * f64::from(layout.cell_size()));
            let near = grid.around([Local(at.0 - radius), Local(at.0 + radius)]).intersection(area);
            near.iter().filter(|&cell| grid.position(cell).0.distance(at.0) <= radius).for_each(&mut block);
            block(grid.nearest(at));
        }
        blockers
    }

    fn prop_reach(&mut self, cells: Area<Cells>, kinds: KindsSource) -> Area<Cells> {
        let layout = self.map.layout();
        self.kinds.get_or_insert_with(kinds).blocking_reach(layout, cells).intersection(layout.cells())
    }
}
