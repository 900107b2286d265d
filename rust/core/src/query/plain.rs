//! Short cuts for a cell with no cliff, ramp or hole, which most cells are. They give what [`Spot`](super::Spot) does.

use glam::DVec2;

use crate::grid::{Cell, Local, PageIndex};
use crate::map::{Heights, Holes, Layout, Levels, Map, PAGE_SIDE, Page, PageRef, Ramps};
use crate::surface::between;

const SIDE: usize = PAGE_SIDE as usize;
type Rows = [f32; SIDE * SIDE];
static FLAT: Rows = [0.0; SIDE * SIDE];

/// The cell under a place in cells, unless that is off the map or on its far edges.
#[inline]
pub(super) fn cell_under(layout: &Layout, at: DVec2) -> Option<Cell> {
    let end = layout.cells().end.as_dvec2();
    (at.x >= 0.0 && at.y >= 0.0 && at.x < end.x && at.y < end.y).then(|| Cell::new(at.x as i32, at.y as i32))
}

/// The sculpted heights at the corners of a plain cell of `page`, and its level. It must not be a cliff grid's.
#[inline]
pub(super) fn plain_tile(page: Option<&Page>, cell: Cell) -> Option<([f32; 4], i16)> {
    let (x, z) = (cell.x as usize % SIDE, cell.z as usize % SIDE);
    if x == SIDE - 1 || z == SIDE - 1 {
        return None;
    }
    let Some(page) = page else { return Some(([0.0; 4], 0)) };
    let at = z * SIDE + x;
    let levels = page.values::<Levels>().map_or([0; 4], |levels| corners(levels, at));
    let is_plain = levels == [levels[0]; 4]
        && page.values::<Ramps>().is_none_or(|flags| corners(flags, at) == [0; 4])
        && page.values::<Holes>().is_none_or(|holes| holes[at] == 0);
    is_plain.then(|| (page.values::<Heights>().map_or([0.0; 4], |heights| corners(heights, at)), levels[0]))
}

#[inline]
fn corners<T: Copy>(values: &[T], at: usize) -> [T; 4] {
    [values[at], values[at + 1], values[at + SIDE], values[at + SIDE + 1]]
}

/// The height at a place in cells, if that is plain ground.
#[inline]
pub(super) fn plain_height(map: &Map, at: DVec2) -> Option<f64> {
    let layout = map.layout();
    let cell = cell_under(layout, at).filter(|_| !layout.is_cliff_grid())?;
    let (heights, level) = plain_tile(map.page(cell.block(PAGE_SIDE)).as_deref(), cell)?;
    Some(between(heights, at - cell.as_dvec2()) + f64::from(level) * f64::from(layout.level_height()))
}

/// Answers [`height`](super::height) for many places, with the pages of bare hills found beforehand.
pub struct HeightReader<'a> {
    map: &'a Map,
    /// Rows of pages, or none if finding them would not pay.
    hills: Vec<Option<&'a Rows>>,
    width: usize,
}

impl<'a> HeightReader<'a> {
    pub fn new(map: &'a Map, places: usize) -> Self {
        let (layout, pages) = (map.layout(), map.layout().pages());
        let pays = places >= pages.count() && !layout.is_cliff_grid() && !layout.is_paged();
        let hills = if pays { pages.iter().map(|page| bare_hills(map, page)).collect() } else { Vec::new() };
        Self { map, hills, width: pages.width() }
    }

    #[inline]
    pub fn height(&self, at: Local) -> Option<f64> {
        self.on_hills(self.map.layout().in_cells(at)).or_else(|| self.elsewhere(at))
    }

    #[inline]
    fn on_hills(&self, at: DVec2) -> Option<f64> {
        let cell = cell_under(self.map.layout(), at)?;
        let (x, z) = (cell.x as usize, cell.z as usize);
        let page = |x: usize, z: usize| *self.hills.get(z / SIDE * self.width + x / SIDE)?;
        let sample = |x: usize, z: usize| Some(page(x, z)?[z % SIDE * SIDE + x % SIDE]);
        let heights = match (x % SIDE, z % SIDE) {
            (column, row) if column < SIDE - 1 && row < SIDE - 1 => corners(page(x, z)?, row * SIDE + column),
            _ => [sample(x, z)?, sample(x + 1, z)?, sample(x, z + 1)?, sample(x + 1, z + 1)?],
        };
        Some(between(heights, at - cell.as_dvec2()))
    }

    #[inline(never)]
    fn elsewhere(&self, at: Local) -> Option<f64> {
        super::height(self.map, at)
    }
}

fn bare_hills(map: &Map, index: PageIndex) -> Option<&Rows> {
    let page = match map.page(index) {
        None => return Some(&FLAT),
        Some(PageRef::Borrowed(page)) => page,
        Some(PageRef::Held(_)) => return None,
    };
    let is_bare = page.values::<Levels>().is_none()
        && page.values::<Ramps>().is_none()
        && page.values::<Holes>().is_none();
    is_bare.then(|| page.values::<Heights>().map_or(Some(&FLAT), |heights| heights.try_into().ok()))?
}
