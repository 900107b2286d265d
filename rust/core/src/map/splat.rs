//! One texel of soft paint.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};

use crate::error::{Result, within};

pub const LAYER_COUNT: usize = 16;
const KEPT_LAYERS: usize = 4;
const FULL: u32 = 255;
/// Where [`Shares`] keeps the part that is not painted.
const BARE: usize = LAYER_COUNT;

/// An index into the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layer(u8);

impl Layer {
    pub fn new(index: i64) -> Result<Self> {
        Ok(Self(within("layer", index, 0..=LAYER_COUNT as i64 - 1)? as u8))
    }

    /// The layers of the splat map that starts at `first`.
    pub fn four_from(first: i64) -> Result<[Self; 4]> {
        let first = within("first_layer", first, 0..=LAYER_COUNT as i64 - 4)? as u8;
        Ok([0, 1, 2, 3].map(|offset| Self(first + offset)))
    }

    pub(super) fn checked(index: u8) -> Option<Self> {
        (usize::from(index) < LAYER_COUNT).then_some(Self(index))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Up to four layers with weights in 255ths, strongest first. What they leave over is unpainted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Splat {
    weights: [u8; KEPT_LAYERS],
    /// Four bits a layer, the first in the lowest.
    layers: u16,
}

impl Splat {
    /// Nothing but `layer`.
    pub(crate) fn solid(layer: Layer) -> Self {
        Self { weights: [FULL as u8, 0, 0, 0], layers: layer.0.into() }
    }

    /// From each layer's weight between 0 and 1. If they add up to more than 1 they are scaled to fit.
    pub(crate) fn of_weights(weights: [f32; LAYER_COUNT]) -> Self {
        let mut shares = Shares([0; LAYER_COUNT + 1]);
        for (share, weight) in shares.0.iter_mut().zip(weights) {
            *share = (weight * FULL as f32 + 0.5) as u32;
        }
        if shares.0.iter().sum::<u32>() > FULL {
            rescale(&mut shares.0, FULL);
        }
        shares.strongest()
    }

    /// The painted layers and their weights.
    pub fn layers(self) -> impl Iterator<Item = (Layer, u8)> {
        (0..KEPT_LAYERS)
            .map(move |slot| (Layer((self.layers >> (4 * slot)) as u8 & 15), self.weights[slot]))
            .filter(|&(_, weight)| weight > 0)
    }

    /// The painted weight of `layer`, from 0 to 1.
    pub fn weight(self, layer: Layer) -> f32 {
        self.layers()
            .find(|&(other, _)| other == layer)
            .map_or(0.0, |(_, weight)| f32::from(weight) / FULL as f32)
    }

    /// This texel under a coat of `layer`, or of bare ground for `None`, that is `opacity` opaque.
    pub fn coated(self, layer: Option<Layer>, opacity: f64) -> Self {
        let coat = layer.map_or(BARE, Layer::index);
        let mut shares = Shares::of(self);
        let gain = (f64::from(FULL - shares.0[coat]) * opacity + 0.5) as u32;
        if gain == 0 {
            return self;
        }
        match self.layers().nth(KEPT_LAYERS - 1) {
            // A fifth layer too faint to be kept wears the weakest one down, or it could never get in.
            Some((weakest, weight)) if coat != BARE && shares.0[coat] == 0 && gain <= weight.into() => {
                shares.set(weakest.index(), u32::from(weight) - gain);
            }
            _ => shares.set(coat, shares.0[coat] + gain),
        }
        shares.strongest()
    }

    /// This texel with `layer` at `weight`, taken from bare ground first and other layers after that.
    pub fn with_weight(self, layer: Layer, weight: f32) -> Self {
        let weight = (weight * FULL as f32 + 0.5) as u32;
        let mut shares = Shares::of(self);
        let room = shares.0[BARE] + shares.0[layer.index()];
        shares.0[layer.index()] = weight.min(room);
        shares.0[BARE] = room.saturating_sub(weight);
        if weight > room {
            shares.set(layer.index(), weight);
        }
        shares.strongest()
    }

    /// This texel with `layers` at `weights`, which are scaled to fit. Its other layers keep what room is left.
    pub(super) fn with_weights(self, layers: &[Layer], weights: [f32; 4]) -> Self {
        let mut given = weights.map(|weight| (weight * FULL as f32 + 0.5) as u32);
        let total = given.iter().sum::<u32>().min(FULL);
        rescale(&mut given, total);
        let mut shares = Shares::of(self);
        layers.iter().for_each(|layer| shares.0[layer.index()] = 0);
        let others = &mut shares.0[..LAYER_COUNT];
        rescale(others, others.iter().sum::<u32>().min(FULL - total));
        layers.iter().zip(given).for_each(|(layer, weight)| shares.0[layer.index()] = weight);
        shares.strongest()
    }

    /// The average of texels, each counted as often as it says.
    pub(crate) fn mix(parts: [(Self, u32); 4]) -> Self {
        let mut sum = Shares([0; LAYER_COUNT + 1]);
        for (splat, count) in parts {
            sum.0.iter_mut().zip(Shares::of(splat).0).for_each(|(sum, share)| *sum += share * count);
        }
        rescale(&mut sum.0, FULL);
        sum.strongest()
    }

    pub(super) fn canonical(self) -> Self {
        if self.is_canonical() {
            return self;
        }
        let mut shares = Shares::of(self);
        rescale(&mut shares.0, FULL);
        shares.strongest()
    }

    fn is_canonical(self) -> bool {
        let count = self.layers().count();
        let seen = self.layers().fold(0u16, |seen, (layer, _)| seen | 1 << layer.0);
        self.weights.is_sorted_by_key(|&weight| Reverse(weight))
            && self.layers().is_sorted_by_key(|(layer, weight)| (Reverse(weight), layer.0))
            && self.weights.iter().map(|&weight| u32::from(weight)).sum::<u32>() <= FULL
            && seen.count_ones() as usize == count
            && u32::from(self.layers) >> (4 * count) == 0
    }
}

/// A weight for every layer and for bare ground, summing to [`FULL`].
struct Shares([u32; LAYER_COUNT + 1]);

impl Shares {
    fn of(splat: Splat) -> Self {
        let mut shares = [0; LAYER_COUNT + 1];
        splat.layers().for_each(|(layer, weight)| shares[layer.index()] += u32::from(weight));
        shares[BARE] = FULL.saturating_sub(shares.iter().sum());
        Self(shares)
    }

    /// Sets one share and scales the others to fit.
    fn set(&mut self, index: usize, share: u32) {
        self.0[index] = 0;
        rescale(&mut self.0, FULL - share);
        self.0[index] = share;
    }

    /// Keeps the four strongest layers, which divide the weight of any others between them.
    fn strongest(mut self) -> Splat {
        let painted = &mut self.0[..LAYER_COUNT];
        let total = painted.iter().sum();
        while painted.iter().filter(|&&share| share > 0).count() > KEPT_LAYERS {
            painted
                .iter_mut()
                .rev()
                .filter(|share| **share > 0)
                .min()
                .into_iter()
                .for_each(|share| *share = 0);
        }
        rescale(painted, total);

        let mut kept = [(Reverse(0), 0); KEPT_LAYERS];
        let present = (0u16..).zip(painted.iter()).filter(|&(_, &share)| share > 0);
        kept.iter_mut()
            .zip(present)
            .for_each(|(slot, (layer, &share))| *slot = (Reverse(share as u8), layer));
        kept.sort_unstable();
        Splat {
            weights: kept.map(|(Reverse(weight), _)| weight),
            layers: kept.iter().rev().fold(0, |layers, &(_, layer)| layers << 4 | layer),
        }
    }
}

/// Scales `shares` so that they sum to exactly `total`. Rounding the running sum keeps zeroes zero.
fn rescale(shares: &mut [u32], total: u32) {
    let sum: u32 = shares.iter().sum();
    if sum == total || sum == 0 {
        return;
    }
    let (mut running, mut given) = (0, 0);
    for share in shares.iter_mut().filter(|share| **share > 0) {
        running += *share;
        *share = (running * total + sum / 2) / sum - given;
        given += *share;
    }
}
