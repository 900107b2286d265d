//! The lowest and highest ground, cached in the page table.

use super::tree::{Content, Node};
use super::{Heights, Layout, Levels, Map, PAGE_SIDE, Page, Ramps, Region, Scale};
use crate::grid::{Area, Cells, PageIndex, Samples};

/// A range of ground heights in local metres, cliff levels included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightRange {
    pub low: f32,
    pub high: f32,
}

impl HeightRange {
    pub(super) const NONE: Self = Self { low: f32::INFINITY, high: f32::NEG_INFINITY };
    pub const FLAT: Self = Self { low: 0.0, high: 0.0 };

    pub fn of(heights: impl IntoIterator<Item = f32>) -> Self {
        heights.into_iter().fold(Self::NONE, |range, height| range.union(Self { low: height, high: height }))
    }

    /// As [`Self::of`], several at a time.
    pub fn of_slice(heights: &[f32]) -> Self {
        // One loop for each, as the compiler makes poor code of both together.
        fn extreme(heights: &[f32], start: f32, beats: impl Fn(f32, f32) -> bool) -> f32 {
            let ((groups, rest), mut lanes) = (heights.as_chunks::<16>(), [start; 16]);
            let pick = |best: f32, height: f32| if beats(height, best) { height } else { best };
            for group in groups {
                lanes.iter_mut().zip(group).for_each(|(best, &height)| *best = pick(*best, height));
            }
            lanes.iter().chain(rest).copied().fold(start, pick)
        }
        Self {
            low: extreme(heights, f32::INFINITY, |a, b| a < b),
            high: extreme(heights, f32::NEG_INFINITY, |a, b| a > b),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// What a part of the page table caches about its heights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Relief {
    ground: HeightRange,
    sculpted: HeightRange,
    levels: HeightRange,
}

impl From<[HeightRange; 3]> for Relief {
    fn from([ground, sculpted, levels]: [HeightRange; 3]) -> Self {
        Self { ground, sculpted, levels }
    }
}

impl From<Relief> for [HeightRange; 3] {
    fn from(Relief { ground, sculpted, levels }: Relief) -> Self {
        [ground, sculpted, levels]
    }
}

impl Relief {
    pub const NONE: Self = Self::all(HeightRange::NONE);

    /// For a region with no pages.
    pub fn of_nothing(layout: &Layout, region: Region) -> Self {
        let is_on_map = layout.level_holders().contains(region.samples().start);
        if is_on_map { Self::all(HeightRange::FLAT) } else { Self::NONE }
    }

    const fn all(range: HeightRange) -> Self {
        Self { ground: range, sculpted: range, levels: range }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            ground: self.ground.union(other.ground),
            sculpted: self.sculpted.union(other.sculpted),
            levels: self.levels.union(other.levels),
        }
    }

    /// A cliff's rim is one corner's level over another's sculpted height, so it can top every sample.
    fn bounds(self) -> HeightRange {
        HeightRange { low: self.sculpted.low + self.levels.low, high: self.sculpted.high + self.levels.high }
    }
}

impl Map {
    /// The heights of the lowest and the highest sample.
    pub fn height_range(&self) -> HeightRange {
        self.relief().ground
    }

    /// A range that holds the whole surface, and maybe more.
    pub fn surface_bounds(&self) -> HeightRange {
        self.relief().bounds()
    }

    /// A range that holds the surface over `cells`, which must be on the map, and maybe more.
    pub fn surface_bounds_over(&self, cells: Area<Cells>) -> HeightRange {
        let (pages, mut relief) = (cells.corners().blocks(PAGE_SIDE), Relief::NONE);
        self.tree.cover(pages, &mut |node, region| relief = relief.union(self.relief_of(node, region)));
        relief.bounds()
    }

    fn relief(&self) -> Relief {
        self.relief_of(self.tree.root.as_deref(), self.tree.region())
    }

    /// A cliff grid's is cached in levels, because nodes of different scales share its pages.
    pub(super) fn relief_of(&self, node: Option<&Node>, region: Region) -> Relief {
        if !self.layout.is_cliff_grid() {
            return relief_below(&self.layout, node, region);
        }
        let levels = relief_below(&self.layout.with_grid_scale(Scale::UNIT), node, region);
        let metres = |it: HeightRange| HeightRange {
            low: it.low * self.layout.level_height(),
            high: it.high * self.layout.level_height(),
        };
        Relief { ground: metres(levels.ground), levels: metres(levels.levels), ..levels }
    }
}

fn relief_below(layout: &Layout, node: Option<&Node>, region: Region) -> Relief {
    let Some(node) = node else { return Relief::of_nothing(layout, region) };
    *node.facts.relief.get_or_init(|| match &node.content {
        Content::Branch(children) => (children.iter().enumerate())
            .map(|(slot, child)| relief_below(layout, child.as_deref(), region.child(slot)))
            .fold(Relief::NONE, Relief::union),
        Content::Leaf(page) => page_relief(layout, region.at, page),
        Content::Stored(branch) => branch.origin.entry.summary.ranges.into(),
        Content::Paged(leaf) => leaf.summary().ranges.into(),
    })
}

pub(super) fn page_relief(layout: &Layout, index: PageIndex, page: &Page) -> Relief {
    const SIDE: usize = PAGE_SIDE as usize;
    let on_map = Area::<Samples>::of_block(index, PAGE_SIDE).intersection(layout.level_holders());
    let range_of = |values: &[f32]| match on_map.width() == SIDE {
        true => HeightRange::of_slice(&values[..on_map.count()]),
        false => {
            let rows = values.chunks(SIDE).take(on_map.depth());
            HeightRange::of(rows.flat_map(|row| &row[..on_map.width()]).copied())
        }
    };
    let (heights, levels) = (page.values::<Heights>(), page.values::<Levels>());
    let sculpted = heights.map_or(HeightRange::FLAT, range_of);
    // A ramp may lift a sample towards a level that only the next page has.
    let lift = page.values::<Ramps>().map_or(0.0, |_| layout.level_height());
    let with_ramps = |range: HeightRange| match layout.is_cliff_grid() {
        // A wall on the page's edge reaches down to the next page's ground.
        true => HeightRange { low: 0.0, high: range.high + lift },
        false => HeightRange { high: range.high + lift / 2.0, ..range },
    };
    let Some(levels) = levels else {
        return Relief { ground: sculpted, sculpted, levels: with_ramps(HeightRange::FLAT) };
    };
    let mut ground = Vec::from_iter(levels.iter().map(|&level| layout.ground_height(0.0, level.into())));
    let levels = with_ramps(range_of(&ground));
    ground.iter_mut().zip(heights.unwrap_or_default()).for_each(|(lift, height)| *lift += height);
    Relief { ground: range_of(&ground), sculpted, levels }
}
