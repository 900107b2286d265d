//! Keeping a large map playable near chosen places: which pages count, and building for those in the background.

mod anchoring;
mod coverage;
mod supply;

pub use anchoring::anchored;
pub use coverage::{Budget, Coverage, Focus, Interest, MOST_BODIES_IN_PAGE, bodies_in};
pub use supply::Supply;

use crate::grid::{Area, Cells, Local, PageIndex};
use crate::map::{Layout, PAGE_SIDE};

/// The cells of a page that are on the map.
pub fn cells_of(layout: &Layout, page: PageIndex) -> Area<Cells> {
    Area::of_block(page, PAGE_SIDE).intersection(layout.cells())
}

/// The map's cells that touch a square which reaches `radius` metres from `at`.
pub fn cells_around(layout: &Layout, at: Local, radius: f64) -> Area<Cells> {
    let reach = radius + f64::from(layout.cell_size()) / 2.0;
    layout.between(Local(at.0 - reach), Local(at.0 + reach))
}
