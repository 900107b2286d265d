//! Short cuts for a cell with no cliff, ramp or hole, which most cells are. They give what [`Spot`](super::Spot) does.

use glam::{DVec2, DVec3};

use crate::grid::{Cell, Frame, PageIndex};
use crate::map::{Heights, Holes, Layout, Levels, Map, PAGE_SIDE, Page, PageRef, Ramps};
use crate::surface::between;
use crate::workers;

const SIDE: usize = PAGE_SIDE as usize;
/// Fewer are done before another thread has woken.
const POINTS_TO_A_WORKER: usize = 16_384;
const GROUP: usize = 128;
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

/// Sets `out` to the global [`height`](super::height) under each of `points`, or to NaN.
pub fn heights<P: Sync>(
    map: &Map,
    frame: &Frame,
    points: &[P],
    global: impl Fn(&P) -> DVec3 + Sync,
    out: &mut [f32],
) {
    let (layout, hills) = (map.layout(), Hills::new(map, points.len()));
    workers::fill(points, out, POINTS_TO_A_WORKER, |points, out| {
        let (mut places, mut tiles) = ([DVec2::ZERO; GROUP], [[0.0; 4]; GROUP]);
        for (points, out) in points.chunks(GROUP).zip(out.chunks_mut(GROUP)) {
            // In passes, so that many of the reads from memory are under way at once.
            places
                .iter_mut()
                .zip(points)
                .for_each(|(at, point)| *at = layout.in_cells(frame.under(global(point))));
            for (at, tile) in places.iter_mut().zip(&mut tiles).take(points.len()) {
                let cell = cell_under(layout, *at);
                *tile = cell.and_then(|cell| hills.corners(cell)).unwrap_or([f32::NAN; 4]);
                *at -= cell.map_or(DVec2::ZERO, Cell::as_dvec2);
            }
            for (out, (&within, &tile)) in out.iter_mut().zip(places.iter().zip(&tiles)) {
                *out = (between(tile, within) + frame.origin().y) as f32;
            }
            for (out, point) in out.iter_mut().zip(points).filter(|(out, _)| out.is_nan()) {
                *out = super::height(map, frame.under(global(point)))
                    .map_or(f32::NAN, |it| (it + frame.origin().y) as f32);
            }
        }
    });
}

/// The heights of the pages that have no other shape.
struct Hills<'a> {
    /// Rows of pages, or none if finding them would not pay.
    pages: Vec<Option<&'a Rows>>,
    width: usize,
}

impl<'a> Hills<'a> {
    fn new(map: &'a Map, places: usize) -> Self {
        let (layout, all) = (map.layout(), map.layout().pages());
        let pays = places >= all.count() && !layout.is_cliff_grid() && !layout.is_paged();
        Self {
            pages: all.iter().take_while(|_| pays).map(|page| bare_hills(map, page)).collect(),
            width: all.width(),
        }
    }

    #[inline]
    fn corners(&self, cell: Cell) -> Option<[f32; 4]> {
        let (x, z) = (cell.x as usize, cell.z as usize);
        let page = |x: usize, z: usize| *self.pages.get(z / SIDE * self.width + x / SIDE)?;
        let sample = |x: usize, z: usize| Some(page(x, z)?[z % SIDE * SIDE + x % SIDE]);
        Some(match (x % SIDE, z % SIDE) {
            (column, row) if column < SIDE - 1 && row < SIDE - 1 => corners(page(x, z)?, row * SIDE + column),
            _ => [sample(x, z)?, sample(x + 1, z)?, sample(x, z + 1)?, sample(x + 1, z + 1)?],
        })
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
