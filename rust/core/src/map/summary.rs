//! What a file's index keeps of a region, and heights rounded for a smaller file.

use super::range::{Relief, page_relief};
use super::tree::Node;
use super::{CHILDREN, ChannelId, ChannelSet, HeightRange, Heights, Layout, Map, Page, Region, hash};
use crate::grid::PageIndex;

/// Finer steps than this are finer than a height of a metre can be.
const LEAST_STEP: f64 = 1.0 / (1 << 24) as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub hash: u64,
    /// Of the ground, of its sculpted part, and of its levels.
    pub ranges: [HeightRange; 3],
    pub channels: ChannelSet,
}

impl Summary {
    pub(super) fn of_page(layout: &Layout, at: PageIndex, page: &Page) -> Self {
        Self { hash: page.hash(), ranges: page_relief(layout, at, page).into(), channels: page.channels() }
    }

    pub fn of_children(layout: &Layout, region: Region, children: [Option<Self>; CHILDREN]) -> Self {
        let reliefs = children.iter().enumerate().map(|(slot, child)| {
            child.map_or_else(|| Relief::of_nothing(layout, region.child(slot)), |it| it.ranges.into())
        });
        Self {
            hash: hash::of_children(children.map(|child| child.map_or(0, |it| it.hash))),
            ranges: reliefs.fold(Relief::NONE, Relief::union).into(),
            channels: children.iter().flatten().fold(ChannelSet::default(), |all, it| all.union(it.channels)),
        }
    }

    /// The least power of two that covers the sculpted heights in 65,536 steps.
    pub fn step_of_16_bits(&self) -> f64 {
        let HeightRange { low, high } = self.ranges[1];
        let steps = |step: f64| (f64::from(high) / step).round() - (f64::from(low) / step).round();
        let mut step = LEAST_STEP;
        while steps(step) > f64::from(u16::MAX) {
            step *= 2.0;
        }
        step
    }
}

impl Map {
    /// `None` for a region that holds nothing.
    pub fn summary(&self, region: Region) -> Option<Summary> {
        let node = self.tree.node(region)?;
        Some(Summary {
            hash: node.hash(),
            ranges: self.relief_of(Some(node), region).into(),
            channels: node.channels(),
        })
    }

    /// This map with its sculpted heights on at most 65,536 steps. The step is a power of two, so that the
    /// heights are exact and rounding again changes nothing.
    pub fn with_16_bit_heights(&self) -> Self {
        let mut map = self.clone();
        let Some(step) = self.summary(self.tree.region()).map(|it| it.step_of_16_bits()) else { return map };
        let is_rounded = |node: &Node| node.origin().is_some_and(|it| it.store.height_step() >= step);
        for page in
            self.tree.find(&|node| node.channels().has_any(&[ChannelId::Heights]) && !is_rounded(node))
        {
            let rounded = |_, height| ((f64::from(height) / step).round() * step) as f32;
            map.update::<Heights>(Region::page(page).samples(), rounded);
        }
        map
    }
}
