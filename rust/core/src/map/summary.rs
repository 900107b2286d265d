//! What a file's index keeps of a page, and heights rounded for a smaller file.

use super::{HeightRange, Heights, Map, PAGE_SIDE};
use crate::grid::{Area, PageIndex};

/// Finer steps than this are finer than a height of a metre can be.
const LEAST_STEP: f64 = 1.0 / (1 << 24) as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub hash: u64,
    /// Of the ground, of its sculpted part, and of its levels.
    pub ranges: [HeightRange; 3],
}

impl Map {
    /// `None` for a page that holds nothing.
    pub fn summary(&self, page: PageIndex) -> Option<Summary> {
        Some(Summary { hash: self.page_hash(page)?, ranges: self.page_ranges(page) })
    }

    /// This map with its sculpted heights on at most 65,536 steps. The step is a power of two, so that the
    /// heights are exact and rounding again changes nothing.
    pub fn with_16_bit_heights(&self) -> Self {
        let HeightRange { low, high } = self.sculpted_range();
        let steps = |step: f64| (f64::from(high) / step).round() - (f64::from(low) / step).round();
        let mut step = LEAST_STEP;
        while steps(step) > f64::from(u16::MAX) {
            step *= 2.0;
        }
        let mut map = self.clone();
        for (page, _) in self.pages().into_iter().filter(|(_, page)| page.values::<Heights>().is_some()) {
            let rounded = |_, height| ((f64::from(height) / step).round() * step) as f32;
            map.update::<Heights>(Area::of_block(page, PAGE_SIDE), rounded);
        }
        map
    }
}
