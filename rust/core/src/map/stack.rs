//! The ground tiles at one sample.

use bytemuck::{Pod, Zeroable};

use super::{LAYER_COUNT, Layer};

pub const VARIATION_COUNT: u8 = 16;

/// Up to three layers: over, mid and under. A lower layer lies on top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Stack {
    /// Each layer plus 1, or 0 for an empty slot.
    slots: [u8; 3],
    /// The sheet's variation plus 1, or 0 to leave it to chance.
    variation: u8,
}

impl Stack {
    /// The three of `layers` that lie on top.
    pub fn of(layers: impl IntoIterator<Item = Layer>, variation: Option<u8>) -> Self {
        let present = layers.into_iter().fold(0u16, |bits, layer| bits | 1 << layer.index());
        let mut kept = (1..=LAYER_COUNT as u8).filter(|slot| present >> (slot - 1) & 1 == 1);
        Self {
            slots: [(); 3].map(|()| kept.next().unwrap_or(0)),
            variation: variation.filter(|&variation| variation < VARIATION_COUNT).map_or(0, |it| it + 1),
        }
    }

    /// From the top down.
    pub fn layers(self) -> impl Iterator<Item = Layer> {
        self.slots.into_iter().filter_map(|slot| Layer::checked(slot.checked_sub(1)?))
    }

    pub fn variation(self) -> Option<u8> {
        self.variation.checked_sub(1)
    }

    /// This stack with `layer` in it. The layers that would lie over it go, unless they are kept.
    pub fn with(self, layer: Layer, keep_over: bool) -> Self {
        let others = self.layers().filter(|other| keep_over || other.index() > layer.index());
        Self::of(others.chain([layer]), self.variation())
    }

    pub fn without(self, layer: Layer) -> Self {
        Self::of(self.layers().filter(|&other| other != layer), self.variation())
    }

    pub(super) fn canonical(self) -> Self {
        Self::of(self.layers(), self.variation())
    }
}
