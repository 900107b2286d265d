use glam::{DVec2, IVec2};

use super::TILE_SIDE;
use crate::error::{Error, Result, within};
use crate::grid::{Area, FogCell, FogCells, FogTile, FogTiles, Frame, Index, Local, Sample, Samples, Space};
use crate::map::Layout;

/// The most samples from one fog cell to the next.
pub const MAX_STRIDE: i64 = 64;

/// Where the fog cells are: centred on every `stride`th sample of a map. The default has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    samples: Area<Samples>,
    cells: Area<FogCells>,
    stride: i32,
    cell_size: f64,
}

impl Default for Grid {
    fn default() -> Self {
        Self { samples: Area::EMPTY, cells: Area::EMPTY, stride: 1, cell_size: 1.0 }
    }
}

impl Grid {
    pub fn new(layout: &Layout, stride: i64) -> Result<Self> {
        let (samples, stride) = (layout.level_holders(), within("stride", stride, 1..=MAX_STRIDE)? as i32);
        let grid = Self { samples, stride, cell_size: layout.cell_size().into(), ..Self::default() };
        Ok(Self { cells: grid.cells_over(samples), ..grid })
    }

    /// Where the fog of a map that stands at `frame` stands. A cliff grid's is half a cell in.
    pub fn frame(layout: &Layout, frame: &Frame) -> Frame {
        frame.moved(Local(-Self::bounds(layout)[0]))
    }

    /// The corners of a map in its fog's local metres.
    pub fn bounds(layout: &Layout) -> [DVec2; 2] {
        let inset = if layout.is_cliff_grid() { f64::from(layout.cell_size()) / 2.0 } else { 0.0 };
        [DVec2::splat(-inset), layout.extent() - inset]
    }

    pub fn cells(&self) -> Area<FogCells> {
        self.cells
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.cells.end.x, self.cells.end.z)
    }

    /// Metres from one fog cell to the next.
    pub fn spacing(&self) -> f64 {
        self.cell_size * f64::from(self.stride)
    }

    pub fn position(&self, cell: FogCell) -> Local {
        Local(cell.as_dvec2() * self.spacing())
    }

    /// The fog cell that holds `at`. It may be off the grid.
    #[inline]
    pub fn nearest(&self, at: Local) -> FogCell {
        rounded(at.0 / self.spacing())
    }

    /// The fog cells whose centres may lie in a box.
    pub(crate) fn around(&self, [low, high]: [Local; 2]) -> Area<FogCells> {
        Area::new(self.nearest(low), self.nearest(high).offset(1, 1)).intersection(self.cells)
    }

    /// Checks that a rectangle is on the grid.
    pub(super) fn check(&self, area: Area<FogCells>) -> Result<Area<FogCells>> {
        if area.end.x < area.start.x || area.end.z < area.start.z || !self.cells.encloses(area) {
            let allowed = format_args!("within the {} x {} fog cells", self.cells.end.x, self.cells.end.z);
            return Err(Error::invalid("rect", format_args!("{:?} to {:?}", area.start, area.end), allowed));
        }
        crate::map::affordable(area)
    }

    /// Whether every index means the same samples in both.
    pub(super) fn has_cells_of(&self, other: &Self) -> bool {
        (self.samples, self.stride) == (other.samples, other.stride)
    }

    /// The sample of the map that is nearest to `at`, which is in `cell`.
    #[inline]
    pub(super) fn sample_near(&self, at: Local, cell: FogCell) -> Sample {
        self.samples.clamp(if self.stride == 1 { cell.cast() } else { rounded(at.0 / self.cell_size) })
    }

    /// The sample that gives a fog cell its level and height.
    pub(super) fn centre(&self, cell: FogCell) -> Sample {
        self.samples.clamp(Sample::new(cell.x * self.stride, cell.z * self.stride))
    }

    pub(super) fn cell_of(&self, sample: Sample) -> FogCell {
        sample.offset(self.stride / 2, self.stride / 2).block(self.stride)
    }

    pub(super) fn cells_over(&self, samples: Area<Samples>) -> Area<FogCells> {
        let samples = samples.intersection(self.samples);
        if samples.is_empty() {
            return Area::EMPTY;
        }
        Area::new(self.cell_of(samples.start), self.cell_of(samples.last()).offset(1, 1))
    }

    pub(super) fn samples_under(&self, cells: Area<FogCells>) -> Area<Samples> {
        let first = |cell: i32| cell * self.stride - self.stride / 2;
        let [start, end] = [cells.start, cells.end].map(|cell| Sample::new(first(cell.x), first(cell.z)));
        Area::new(start, end).intersection(self.samples)
    }

    pub(super) fn tiles(&self) -> Area<FogTiles> {
        self.cells.blocks(TILE_SIDE)
    }

    pub(super) fn cells_of(&self, tile: FogTile) -> Area<FogCells> {
        Area::of_block(tile, TILE_SIDE).intersection(self.cells)
    }
}

/// Rounds halves up. Anything further than this from the origin is off every grid, and is clamped.
#[inline]
fn rounded<S: Space>(at: DVec2) -> Index<S> {
    const FAR: i32 = 1 << 20;
    // A cast truncates, which only rounds down above zero, but costs far less than `floor`.
    let round = |value: f64| ((value + (f64::from(FAR) + 0.5)) as i32).clamp(0, 2 * FAR) - FAR;
    Index::new(round(at.x), round(at.y))
}
