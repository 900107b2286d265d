//! Which channels hold anything, and where. No page is loaded to tell.

use super::tree::{Content, Node};
use super::{Channel, ChannelId, Lattice, Map, PAGE_SIDE, Page};
use crate::grid::{Area, Cells, PageIndex, Pages};

/// A bit for each channel, in their permanent order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChannelSet(pub u32);

impl ChannelSet {
    pub fn of(channels: impl IntoIterator<Item = ChannelId>) -> Self {
        Self(channels.into_iter().fold(0, |bits, id| bits | 1 << id as u32))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has_any(self, channels: &[ChannelId]) -> bool {
        self.0 & Self::of(channels.iter().copied()).0 != 0
    }
}

impl Page {
    pub fn channels(&self) -> ChannelSet {
        ChannelSet::of(self.blocks().map(|(id, _)| id))
    }
}

impl Node {
    /// `false` only if it is known at no cost.
    pub fn may_have(&self, channel: ChannelId) -> bool {
        let known = self.facts.channels.get().or(self.origin().map(|it| &it.entry.summary.channels));
        known.is_none_or(|channels| channels.has_any(&[channel]))
    }

    pub fn channels(&self) -> ChannelSet {
        *self.facts.channels.get_or_init(|| match &self.content {
            Content::Branch(children) => children
                .iter()
                .flatten()
                .map(|it| it.channels())
                .fold(ChannelSet::default(), ChannelSet::union),
            Content::Leaf(page) => page.channels(),
            Content::Stored(branch) => branch.origin.entry.summary.channels,
            Content::Paged(leaf) => leaf.summary().channels,
        })
    }
}

impl Map {
    /// The pages that hold anything, in the order of the page table.
    pub fn pages(&self) -> Vec<PageIndex> {
        self.tree.find(&|_| true)
    }

    /// Those of [`Self::pages`] that hold any of `channels`.
    pub fn pages_holding(&self, channels: &[ChannelId]) -> Vec<PageIndex> {
        self.tree.find(&|node| node.channels().has_any(channels))
    }

    /// Whether the pages under `area` hold anything in this channel, inside the area or not.
    pub fn may_hold<C: Channel>(&self, area: Area<C::Space>) -> bool {
        let area = area.intersection(C::Space::bounds(&self.layout));
        self.channels_in(area.blocks(C::Space::page_side(&self.layout))).has_any(&[C::ID])
    }

    /// As [`Self::may_hold`], for the pages of `cells` and of their corners.
    pub fn holds(&self, channel: ChannelId, cells: Area<Cells>) -> bool {
        let cells = cells.intersection(self.layout.cells());
        !cells.is_empty() && self.channels_in(cells.corners().blocks(PAGE_SIDE)).has_any(&[channel])
    }

    pub fn holds_anywhere(&self, channel: ChannelId) -> bool {
        self.tree.root.as_ref().is_some_and(|root| root.channels().has_any(&[channel]))
    }

    pub(super) fn channels_in(&self, pages: Area<Pages>) -> ChannelSet {
        let mut channels = ChannelSet::default();
        self.tree.cover(pages, &mut |node, _| {
            channels = channels.union(node.map(Node::channels).unwrap_or_default())
        });
        channels
    }
}
