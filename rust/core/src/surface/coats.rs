//! Auto-tiling: which ground tiles show in a cell, and where. `terrain.gdshaderinc` draws the same masks.

use glam::DVec2;

use crate::edit::smoothstep;
use crate::grid::Cell;
use crate::map::{LAYER_COUNT, Layer, Stack, VARIATION_COUNT};

/// Each corner's bit in a mask, in the order of [`Cell::corners`]. A mask is also the number of a sheet's piece.
const CORNER_BITS: [u8; 4] = [8, 4, 2, 1];
const FULL: u8 = 15;
/// The share of the corners at which a coat ends, on average. Under a half, so that upper coats overlap lower ones.
const EDGE: f64 = 0.45;
/// How much share a coat takes to fade, on each side of its edge.
const FADE: f64 = 0.14;
/// The noise that moves the edge: each octave's turn and frequency, and its strength.
const OCTAVES: [(DVec2, f64); 3] =
    [(DVec2::new(0.9, 0.5), 0.14), (DVec2::new(1.3, -2.4), 0.11), (DVec2::new(6.1, 3.7), 0.05)];

/// The layers that are on top at some corner of a cell, from the top down, each with a mask of corners.
/// Last comes a layer that lies under all of them, which only the gaps in a sheet show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coats {
    coats: [Option<(Layer, u8)>; 4],
    /// Which of a sheet's full pieces the cell shows.
    pub variation: u8,
}

impl Coats {
    pub fn new(cell: Cell, corners: [Stack; 4]) -> Self {
        let mut tops = corners.map(|stack| stack.layers().next());
        tops.sort_by_key(|top| top.map(Layer::index));
        let mut coats = [None; 4];
        let distinct = (0..4).filter(|&at| at == 0 || tops[at] != tops[at - 1]).filter_map(|at| tops[at]);
        for (coat, layer) in coats.iter_mut().zip(distinct) {
            let holders = (0..4).filter(|&corner| corners[corner].layers().any(|held| held == layer));
            // Where every corner has a tile, the lowest fills the cell.
            let fills = tops[0].is_some() && tops[3] == Some(layer);
            *coat = Some((layer, if fills { FULL } else { holders.map(|corner| CORNER_BITS[corner]).sum() }));
        }
        let is_beneath = |layer: &Layer| {
            tops[3].is_some_and(|lowest| layer.index() > lowest.index())
                && corners.iter().all(|stack| stack.layers().any(|held| held == *layer))
        };
        if let Some(spare) = coats.iter_mut().find(|coat| coat.is_none()) {
            *spare = corners[0].layers().find(is_beneath).map(|layer| (layer, FULL));
        }
        Self { coats, variation: corners[0].variation().unwrap_or_else(|| chance_variation(cell)) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Layer, u8)> {
        self.coats.into_iter().flatten()
    }

    /// For the shader: a byte for each coat, with its layer above its mask, and 0 after the last.
    pub fn bytes(&self) -> [u8; 4] {
        self.coats.map(|coat| coat.map_or(0, |(layer, mask)| (layer.index() as u8) << 4 | mask))
    }

    /// How much of each layer shows through the generated masks at `within` in `cell`. Layer 0 takes the rest.
    pub fn weights(&self, cell: Cell, within: DVec2) -> [f64; LAYER_COUNT] {
        self.weights_and_bare(cell, within).0
    }

    /// The weights, and that rest.
    pub(crate) fn weights_and_bare(&self, cell: Cell, within: DVec2) -> ([f64; LAYER_COUNT], f64) {
        let mut weights = [0.0; LAYER_COUNT];
        let DVec2 { x, y } = within;
        let mut shares = [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y];
        let mut uncovered = 1.0;
        for (layer, mask) in self.iter() {
            // A coat competes only for the corners that those above have left, so it runs on under them.
            let left: f64 = shares.iter().sum();
            let held = (0..4).filter(|&at| mask & CORNER_BITS[at] != 0);
            let share = held.map(|at| std::mem::take(&mut shares[at])).sum::<f64>() / left.max(1e-6);
            let cover = if mask == FULL { 1.0 } else { cover(share, cell.as_dvec2() + within) };
            weights[layer.index()] = uncovered * cover;
            uncovered *= 1.0 - cover;
        }
        weights[0] += uncovered;
        (weights, uncovered)
    }
}

/// Later variations are rarer, as sheets keep their ornate ones last.
pub(crate) fn chance_variation(cell: Cell) -> u8 {
    let chance = shader_hash(cell.x, cell.z) >> 8;
    ((chance * chance * u32::from(VARIATION_COUNT)) >> 16) as u8
}

/// It is 0 with no share and 1 with all of it, whatever the noise, so neighbouring cells agree.
fn cover(share: f64, at: DVec2) -> f64 {
    let noise: f64 = OCTAVES.iter().map(|&(turn, strength)| strength * shader_noise(turn.rotate(at))).sum();
    smoothstep(((share - (EDGE + noise - FADE)) / (2.0 * FADE)).clamp(0.0, 1.0))
}

/// `_highground_noise`, from -1 to 1.
pub(crate) fn shader_noise(at: DVec2) -> f64 {
    let corner = at.floor().as_ivec2();
    let within = at - at.floor();
    let value = |east, south| f64::from(shader_hash(corner.x + east, corner.y + south)) / 32768.0 - 1.0;
    let blend = |from: f64, to: f64, along: f64| from + (to - from) * smoothstep(along);
    let row = |south| blend(value(0, south), value(1, south), within.x);
    blend(row(0), row(1), within.y)
}

/// `_highground_hashes`, of 16 bits.
fn shader_hash(x: i32, z: i32) -> u32 {
    let [x, z] = [x, z].map(|index| (index + 65536) as u32);
    let hash = x.wrapping_mul(374_761_393).wrapping_add(z.wrapping_mul(668_265_263));
    (hash ^ hash >> 13).wrapping_mul(1_274_126_177) >> 16
}
