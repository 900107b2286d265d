use crate::cover::Cover;
use crate::error::Result;
use crate::lod::Landform;
use crate::map::{Map, Region};
use crate::progress::Progress;
use crate::workers;

/// Regions of this height are the least whose digests stay in memory.
const HEIGHT: u32 = 2;
const REGIONS_AT_ONCE: usize = 4;

/// Works out, on every core, what a paged map's far ground is drawn from. After an edit of much of it, a view would
/// take long to do that in the background.
pub fn digest_edits(map: &Map, progress: Progress) -> Result<()> {
    if !map.layout().is_paged() {
        return Ok(());
    }
    let side = Region { height: HEIGHT, ..Region::root(map.layout()) }.pages().width() as i32;
    let regions = map.layout().pages().blocks(side).iter().map(|at| Region { height: HEIGHT, at });
    let edited: Vec<_> = regions.filter(|&region| map.origin(region).is_none()).collect();
    for (number, batch) in edited.chunks(REGIONS_AT_ONCE).enumerate() {
        progress.reach(number * REGIONS_AT_ONCE, edited.len())?;
        workers::map(batch, |&region| drop((map.digest::<Landform>(region), map.digest::<Cover>(region))));
    }
    Ok(())
}
