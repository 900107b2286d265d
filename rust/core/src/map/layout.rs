use std::ops::RangeInclusive;

use glam::{DVec2, IVec2};

use super::PAGE_SIDE;
use crate::error::{Error, Result, within};
use crate::grid::{Area, Cell, Cells, Index, Local, Pages, Sample, Samples, Space, Texels};

/// The most samples along a side of a map.
pub const MAX_SIDE: i32 = 32769;
/// Far from a map's origin, 32 bits are too few for a position. So what is built of a large map is placed from the
/// corner of a block of this many cells.
pub const ANCHOR_CELLS: i32 = 1024;
/// The most cells of a map that is drawn whole.
const SMALL_CELLS: usize = 1024 * 1024;
/// The most cells of a map that is held whole.
const RESIDENT_CELLS: usize = 2048 * 2048;
/// The allowed cell sizes and level heights, in metres.
pub const STEP_RANGE: RangeInclusive<f32> = 0.001..=10_000.0;

/// A map's size and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    size: IVec2,
    cell_size: f32,
    level_height: f32,
    paint_resolution: i32,
    /// A bit for each cliff look with square corners. It comes from a node's styles, and is never stored.
    square_looks: u32,
    /// `Some` for a cliff grid, in which a level belongs to a cell.
    max_level: Option<i16>,
}

/// A cell size and a level height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale([f32; 2]);

impl Scale {
    /// What a cliff grid is stored at.
    pub const UNIT: Self = Self([1.0; 2]);

    pub fn new(cell_size: f32, level_height: f32) -> Result<Self> {
        Ok(Self([
            within("cell_size", cell_size, STEP_RANGE)?,
            within("level_height", level_height, STEP_RANGE)?,
        ]))
    }
}

impl Layout {
    /// `size` is in samples. A level starts as high as a cell is wide, with one paint texel to a cell.
    pub fn new(size: IVec2, cell_size: f32) -> Result<Self> {
        if size.min_element() < 2 || size.max_element() > MAX_SIDE {
            let allowed = format_args!("from 2 to {MAX_SIDE} samples a side");
            return Err(Error::invalid("size", format_args!("({}, {})", size.x, size.y), allowed));
        }
        Self {
            size,
            cell_size,
            level_height: cell_size,
            paint_resolution: 1,
            square_looks: 0,
            max_level: None,
        }
        .with_cell_size(cell_size)
    }

    pub fn with_cell_size(self, metres: f32) -> Result<Self> {
        Ok(Self { cell_size: within("cell_size", metres, STEP_RANGE)?, ..self })
    }

    pub fn with_level_height(self, metres: f32) -> Result<Self> {
        Ok(Self { level_height: within("level_height", metres, STEP_RANGE)?, ..self })
    }

    pub fn with_paint_resolution(self, texels: i64) -> Result<Self> {
        match texels {
            1 | 2 | 4 => Ok(Self { paint_resolution: texels as i32, ..self }),
            _ => Err(Error::invalid("paint_resolution", texels, "1, 2 or 4")),
        }
    }

    pub(super) fn with_square_looks(self, square_looks: u32) -> Self {
        Self { square_looks, ..self }
    }

    pub fn scale(&self) -> Scale {
        Scale([self.cell_size, self.level_height])
    }

    pub(super) fn with_grid_scale(self, Scale([cell_size, level_height]): Scale) -> Self {
        if self.is_cliff_grid() { Self { cell_size, level_height, ..self } } else { self }
    }

    pub(crate) fn with_max_level(self, max_level: i16) -> Self {
        Self { max_level: Some(max_level), ..self }
    }

    /// Whether it is laid out as [`crate::cliff_grid`] describes.
    pub fn is_cliff_grid(&self) -> bool {
        self.max_level.is_some()
    }

    /// The highest level that a cell of a cliff grid may have.
    pub fn max_level(&self) -> i16 {
        self.max_level.unwrap_or(i16::MAX)
    }

    pub fn square_looks(&self) -> u32 {
        self.square_looks
    }

    pub fn has_square_corners(&self, look: u8) -> bool {
        self.square_looks >> look & 1 == 1
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether the pages of a map of this size may leave memory.
    pub fn is_paged(&self) -> bool {
        self.cells().count() > RESIDENT_CELLS && !self.is_cliff_grid()
    }

    /// Whether a map of this size has levels of detail.
    pub fn is_large(&self) -> bool {
        self.cells().count() > SMALL_CELLS
    }

    /// The corner of the block of [`ANCHOR_CELLS`] that holds `cell`.
    pub fn anchor(&self, cell: Cell) -> glam::Vec3 {
        self.vertex(Area::of_block(cell.block::<Cells>(ANCHOR_CELLS), ANCHOR_CELLS).start, 0.0)
    }

    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    pub fn level_height(&self) -> f32 {
        self.level_height
    }

    /// Paint texels along a cell's side.
    pub fn paint_resolution(&self) -> i32 {
        self.paint_resolution
    }

    /// Whether every index means the same place on the grid in both layouts.
    pub fn has_grids_of(&self, other: &Self) -> bool {
        self.size == other.size && self.paint_resolution == other.paint_resolution
    }

    pub fn samples(&self) -> Area<Samples> {
        Area::with_size(Index::new(0, 0), self.size)
    }

    /// The indices that have a level: every sample, or one for each cell of a cliff grid.
    pub fn level_holders(&self) -> Area<Samples> {
        if self.is_cliff_grid() { self.cells().cast() } else { self.samples() }
    }

    #[inline]
    pub fn cells(&self) -> Area<Cells> {
        Area::with_size(Index::new(0, 0), self.size - 1)
    }

    pub fn texels(&self) -> Area<Texels> {
        Area::with_size(Index::new(0, 0), (self.size - 1) * self.paint_resolution + 1)
    }

    pub fn pages(&self) -> Area<Pages> {
        self.samples().blocks(PAGE_SIDE)
    }

    /// The map's width and depth in metres.
    pub fn extent(&self) -> DVec2 {
        (self.size - 1).as_dvec2() * f64::from(self.cell_size)
    }

    /// A position in cells instead of metres.
    #[inline]
    pub fn in_cells(&self, at: Local) -> DVec2 {
        at.0 / f64::from(self.cell_size)
    }

    pub fn position<S: Lattice>(&self, index: Index<S>) -> Local {
        Local((index.as_dvec2() + S::INSET) * S::spacing(self))
    }

    /// The index whose position is nearest to `at`. It may be off the map.
    pub fn nearest<S: Lattice>(&self, at: Local) -> Index<S> {
        let index = (at.0 / S::spacing(self) - S::INSET).round().as_ivec2();
        Index::new(index.x, index.y)
    }

    /// The map's indices whose positions lie in a box.
    pub fn between<S: Lattice>(&self, low: Local, high: Local) -> Area<S> {
        let [low, high] = [low, high].map(|at| at.0 / S::spacing(self) - S::INSET);
        let (start, end) = (low.ceil().as_ivec2(), (high.floor() + 1.0).as_ivec2());
        let area =
            Area::new(Index::new(start.x, start.y), Index::new(end.x, end.y)).intersection(S::bounds(self));
        if area.is_empty() { Area::EMPTY } else { area }
    }

    /// The height of ground that is sculpted to `height` and lifted by `rise` levels.
    pub fn ground_height(&self, height: f32, rise: f32) -> f32 {
        height + rise * self.level_height
    }

    pub(crate) fn vertex(&self, sample: Sample, height: f32) -> glam::Vec3 {
        self.position(sample).at_height(height.into()).as_vec3()
    }
}

/// A space that channels store values in.
pub trait Lattice: Space {
    /// How far an index's position is from its grid lines, in indices.
    const INSET: f64 = 0.0;

    fn bounds(layout: &Layout) -> Area<Self>;

    fn per_cell(_layout: &Layout) -> i32 {
        1
    }

    fn page_side(layout: &Layout) -> i32 {
        PAGE_SIDE * Self::per_cell(layout)
    }

    /// Metres between neighbours.
    fn spacing(layout: &Layout) -> f64 {
        f64::from(layout.cell_size) / f64::from(Self::per_cell(layout))
    }
}

impl Lattice for Samples {
    fn bounds(layout: &Layout) -> Area<Self> {
        layout.samples()
    }
}

impl Lattice for Cells {
    const INSET: f64 = 0.5;

    fn bounds(layout: &Layout) -> Area<Self> {
        layout.cells()
    }
}

impl Lattice for Texels {
    fn bounds(layout: &Layout) -> Area<Self> {
        layout.texels()
    }

    fn per_cell(layout: &Layout) -> i32 {
        layout.paint_resolution
    }
}
