//! Building something for each chunk of a coverage, a page at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Coverage, cells_of};
use crate::grid::{Area, Cells, Chunk, Chunks, PageIndex, Pages};
use crate::map::{Layout, PAGE_SIDE};
use crate::stream::Feed;

/// The caller holds what was built, and keeps that up to date itself.
pub struct Supply<T> {
    layout: Layout,
    /// Cells along the side of a chunk, which a page has a whole number of.
    side: i32,
    coverage: Arc<Coverage>,
    feed: Feed<PageIndex, Vec<(Chunk, T)>>,
    /// Chunks that changed while their page was on its way. They are mended when it comes, because starting it again
    /// would never end under an edit in every frame.
    late: BTreeSet<Chunk>,
}

impl<T: Send + 'static> Supply<T> {
    pub fn new(layout: &Layout, side: i32) -> Self {
        Self { layout: *layout, side, coverage: Arc::default(), feed: Feed::default(), late: BTreeSet::new() }
    }

    /// Returns the chunks to drop.
    pub fn want(&mut self, coverage: &Arc<Coverage>) -> Vec<Chunk> {
        if Arc::ptr_eq(coverage, &self.coverage) {
            return Vec::new();
        }
        self.coverage = coverage.clone();
        self.late.retain(|chunk| coverage.contains(chunk.block(PAGE_SIDE / self.side)));
        let dropped = self.feed.want(coverage.order.iter().copied());
        dropped.into_iter().flat_map(|page| self.chunks(page).iter()).collect()
    }

    /// Notes that the ground changed in `areas`, and returns the held chunks there.
    pub fn outdate(&mut self, areas: impl IntoIterator<Item = Area<Cells>>) -> Vec<Chunk> {
        let mut held = BTreeSet::new();
        for area in areas.into_iter().map(|area| area.intersection(self.layout.cells())) {
            for page in self.coverage.under(area) {
                let chunks = self.chunks(page).intersection(area.blocks(self.side));
                if self.feed.holds(page) { &mut held } else { &mut self.late }.extend(chunks.iter());
            }
        }
        held.into_iter().collect()
    }

    /// The chunks under a focus that are not held, which count as held from now on.
    pub fn claim_underfoot(&mut self) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        for &page in &self.coverage.underfoot {
            if !self.feed.holds(page) {
                self.feed.hold(page);
                chunks.extend(self.chunks(page).iter());
            }
        }
        chunks.iter().for_each(|chunk| _ = self.late.remove(chunk));
        chunks
    }

    /// Sets the workers to what is lacking.
    pub fn start(&mut self, build: impl Fn(Chunk) -> T + Clone + Send + 'static) {
        self.feed.start(|page| {
            let (chunks, build) = (cells_of(&self.layout, page).blocks::<Chunks>(self.side), build.clone());
            chunks.iter().for_each(|chunk| _ = self.late.remove(&chunk));
            move || chunks.iter().map(|chunk| (chunk, build(chunk))).collect()
        });
    }

    /// The chunks of a page that the workers have finished.
    pub fn take(&mut self, build: impl Fn(Chunk) -> T) -> Option<Vec<(Chunk, T)>> {
        let (_, mut chunks) = self.feed.take()?;
        for (chunk, value) in chunks.iter_mut().filter(|(chunk, _)| self.late.remove(chunk)) {
            *value = build(*chunk);
        }
        Some(chunks)
    }

    /// Whether all of `cells` that is on the map is held.
    pub fn holds(&self, cells: Area<Cells>) -> bool {
        let pages = cells.intersection(self.layout.cells()).blocks::<Pages>(PAGE_SIDE);
        pages.iter().all(|page| self.feed.holds(page))
    }

    pub fn is_settled(&self) -> bool {
        self.feed.is_settled()
    }

    fn chunks(&self, page: PageIndex) -> Area<Chunks> {
        cells_of(&self.layout, page).blocks(self.side)
    }
}
