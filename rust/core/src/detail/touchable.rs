//! Things that are built by chunk wherever a map is [`Solid`].

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crate::focus::cells_of;
use crate::grid::{Area, Cells, Chunk, PageIndex, Pages};
use crate::map::{ChannelId, Map, PAGE_SIDE};
use crate::stream::{Feed, Solid};

/// It knows which chunks are still to come. The caller holds what was built.
pub struct Touchable<T> {
    /// Cells along the side of a chunk.
    side: i32,
    /// Nothing is built far from anything in this channel.
    channel: ChannelId,
    solid: Solid,
    feed: Feed<PageIndex, Vec<(Chunk, T)>>,
    arrived: VecDeque<(Chunk, T)>,
}

impl<T: Send + 'static> Touchable<T> {
    /// Also returns the chunks that the caller must build at once.
    pub fn new(map: &Map, solid: &Solid, side: i32, channel: ChannelId) -> (Self, Vec<Chunk>) {
        let mut new =
            Self { side, channel, solid: solid.clone(), feed: Feed::default(), arrived: VecDeque::new() };
        let pages = new.stocked_pages(map);
        pages.iter().for_each(|&page| new.feed.hold(page));
        (new, pages.into_iter().flat_map(|page| cells_of(map.layout(), page).blocks(side).iter()).collect())
    }

    /// Returns whether `solid` is new. If so, the caller drops the chunks that this no longer [`Self::contains`].
    pub fn follow(&mut self, map: &Map, solid: &Solid) -> bool {
        let is_same = match (&self.solid, solid) {
            (Solid::Pages(old), Solid::Pages(new)) => Arc::ptr_eq(old, new),
            (old, new) => old == new,
        };
        if !is_same {
            self.solid = solid.clone();
            self.feed.want(self.stocked_pages(map));
            self.arrived.retain(|&(chunk, _)| solid.contains(Area::of_block(chunk, self.side).start));
        }
        !is_same
    }

    pub fn contains(&self, chunk: Chunk) -> bool {
        self.solid.contains(Area::of_block(chunk, self.side).start)
    }

    /// Starts on what is lacking. `job` gives the work for a page, which is `None` for a chunk with nothing in it.
    pub fn start<F: Fn(&Map, Chunk) -> Option<T> + Send + 'static>(
        &mut self,
        map: &Map,
        job: impl Fn() -> F,
    ) {
        let side = self.side;
        self.feed.start(|page| {
            let (map, build) = (map.clone(), job());
            let chunks = cells_of(map.layout(), page).blocks(side);
            move || chunks.iter().filter_map(|chunk| Some((chunk, build(&map, chunk)?))).collect()
        });
    }

    /// A chunk that has been built.
    pub fn take(&mut self) -> Option<(Chunk, T)> {
        while self.arrived.is_empty() {
            self.arrived.extend(self.feed.take()?.1);
        }
        self.arrived.pop_front()
    }

    /// The solid chunks under `changed`, for the caller to build at once.
    pub fn redo(&mut self, map: &Map, changed: &[Area<Cells>]) -> Vec<Chunk> {
        let mut chunks = BTreeSet::new();
        for &area in changed {
            let parts = self
                .pages_under(map, area)
                .into_iter()
                .map(|page| cells_of(map.layout(), page).intersection(area));
            chunks.extend(parts.flat_map(|part| part.blocks(self.side).iter()));
        }
        if !self.is_settled() {
            let pages: BTreeSet<PageIndex> =
                chunks.iter().map(|it: &Chunk| it.block(PAGE_SIDE / self.side)).collect();
            let stale: BTreeSet<PageIndex> =
                self.feed.lacking().filter(|page| pages.contains(page)).collect();
            self.feed.outdate(|page| stale.contains(&page));
            self.arrived.retain(|(chunk, _)| !chunks.contains(chunk));
        }
        chunks.into_iter().collect()
    }

    /// Whether anything in `cells` is still to come.
    pub fn lacks(&self, cells: Area<Cells>) -> bool {
        self.feed.lacking().any(|page| cells.blocks(PAGE_SIDE).contains(page))
            || self.arrived.iter().any(|&(chunk, _)| cells.blocks(self.side).contains(chunk))
    }

    pub fn is_settled(&self) -> bool {
        self.feed.is_settled() && self.arrived.is_empty()
    }

    fn stocked_pages(&self, map: &Map) -> Vec<PageIndex> {
        let holds = |cells: Area<Cells>| map.holds(self.channel, cells.grown(1));
        let pages = self.pages_under(map, map.layout().cells());
        pages.into_iter().filter(|&page| holds(cells_of(map.layout(), page))).collect()
    }

    fn pages_under(&self, map: &Map, cells: Area<Cells>) -> Vec<PageIndex> {
        let under: Area<Pages> = cells.intersection(map.layout().cells()).blocks(PAGE_SIDE);
        match &self.solid {
            Solid::Everywhere => under.iter().collect(),
            Solid::Pages(pages) if under.count() < pages.len() => {
                under.iter().filter(|it| pages.contains(it)).collect()
            }
            Solid::Pages(pages) => pages.iter().copied().filter(|&page| under.contains(page)).collect(),
        }
    }
}
