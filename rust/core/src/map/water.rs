//! The water over one sample.

use bytemuck::{Pod, Zeroable};

use super::Layout;
use super::channel::canonical_metres;

/// How far the surface lies below its banks, in levels. A bed one level down is then shallow.
const BELOW_BANK: f32 = 0.7;
/// How far a shore stays above the surface, in levels.
const FREEBOARD: f32 = 0.05;

/// All of one lake's samples hold the same value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Water {
    base: f32,
    level: i16,
    is_wet: u16,
}

impl Water {
    pub const DRY: Self = Self { base: 0.0, level: 0, is_wet: 0 };

    /// The lake of banks that are on cliff level `level` and sculpted to `base`.
    pub fn new(level: i16, base: f32) -> Self {
        Self { base, level, is_wet: 1 }.canonical()
    }

    /// The lake of banks on cliff level `level` whose surface is at `height`.
    pub fn with_surface(layout: &Layout, level: i16, height: f32) -> Self {
        Self::new(level, height - Self::new(level, 0.0).surface(layout))
    }

    pub fn is_wet(self) -> bool {
        self.is_wet != 0
    }

    pub fn level(self) -> i16 {
        self.level
    }

    pub fn base(self) -> f32 {
        self.base
    }

    pub fn surface(self, layout: &Layout) -> f32 {
        layout.ground_height(self.base, f32::from(self.level) - BELOW_BANK)
    }

    /// The lowest sculpted height that holds this water. It ignores how high the shore's level is, because
    /// the ground between two samples takes the level of one and the sculpting of both.
    pub fn lowest_shore(self, layout: &Layout) -> f32 {
        layout.ground_height(self.base, FREEBOARD - BELOW_BANK)
    }

    pub(super) fn canonical(self) -> Self {
        if self.is_wet() { Self { base: canonical_metres(self.base), is_wet: 1, ..self } } else { Self::DRY }
    }
}
