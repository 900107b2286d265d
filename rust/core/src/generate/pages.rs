//! Editing many pages at once.

use crate::error::Result;
use crate::grid::{Area, PageIndex};
use crate::map::{Lattice, Map, Region};
use crate::progress::Progress;
use crate::workers;

/// An edit on another thread waits for the workers to finish this many.
const PAGES_AT_ONCE: usize = 128;

/// Gives `edit` each page's part of `area`, on the workers. It sees no other part's changes, and must write
/// only its own.
pub fn edit_by_page<S: Lattice>(
    map: &mut Map,
    area: Area<S>,
    progress: Progress,
    edit: impl Fn(&mut Map, Area<S>) + Sync + Send,
) -> Result<()> {
    let (before, side) = (map.clone(), S::page_side(map.layout()));
    let pages: Vec<PageIndex> = area.blocks(side).iter().collect();
    for (number, batch) in pages.chunks(PAGES_AT_ONCE).enumerate() {
        progress.reach(number * PAGES_AT_ONCE, pages.len())?;
        let edited = workers::map(batch, |&page| {
            let mut copy = before.clone();
            edit(&mut copy, Area::of_block(page, side).intersection(area));
            if copy.layout().is_paged() && !copy.is_same(&before) {
                // Left for later, it would fall to the main thread, for thousands of pages at once.
                copy.summary(Region::page(page));
            }
            copy
        });
        for (&page, copy) in batch.iter().zip(&edited).filter(|(_, copy)| !copy.is_same(&before)) {
            map.adopt_page(copy, page);
        }
    }
    Ok(())
}
