//! Auto-tiling: which ground tiles show in a cell, and where. `terrain.gdshaderinc` draws the same masks.

use glam::DVec2;

use crate::edit::smoothstep;
use crate::grid::Cell;
use crate::map::{LAYER_COUNT, Layer, Stack, VARIATION_COUNT};
use crate::noise;

/// Each corner's bit in a mask, in the order of [`Cell::corners`]. A mask is also the number of a sheet's piece.
const CORNER_BITS: [u8; 4] = [8, 4, 2, 1];
const FULL: u8 = 15;
/// A coat fades in over this range of its corners' share. It is opaque before half way, so that two coats
/// leave no gap between them.
const EDGE: std::ops::Range<f64> = 0.36..0.48;

/// The layers that are on top at some corner of a cell, from the top down, each with a mask of corners.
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
        Self { coats, variation: corners[0].variation().unwrap_or_else(|| chance_variation(cell)) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Layer, u8)> {
        self.coats.into_iter().flatten()
    }

    /// How much of each layer shows through the generated masks at `within` in `cell`. Layer 0 takes the rest.
    pub fn weights(&self, cell: Cell, within: DVec2) -> [f64; LAYER_COUNT] {
        let mut weights = [0.0; LAYER_COUNT];
        let mut covered = 0.0;
        if self.coats[0].is_some() {
            let DVec2 { x, y } = ragged(cell, within);
            let shares = [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y];
            for (layer, mask) in self.iter() {
                let share: f64 = (0..4).filter(|&at| mask & CORNER_BITS[at] != 0).map(|at| shares[at]).sum();
                let cover = smoothstep(((share - EDGE.start) / (EDGE.end - EDGE.start)).clamp(0.0, 1.0));
                weights[layer.index()] = (cover - covered).max(0.0);
                covered = cover.max(covered);
            }
        }
        weights[0] += 1.0 - covered;
        weights
    }
}

/// Later variations are rarer, as sheets keep their ornate ones last.
fn chance_variation(cell: Cell) -> u8 {
    let chance = noise::random([cell.x.into(), cell.z.into()], 0);
    (chance * chance * f64::from(VARIATION_COUNT)) as u8
}

/// Pushes a place about inside its cell. The cell's edges stay on themselves, so neighbours still agree.
fn ragged(cell: Cell, within: DVec2) -> DVec2 {
    let at = cell.as_dvec2() + within;
    let push = |offset: f64| 0.65 * shader_noise(at * 1.3 + offset) + 0.35 * shader_noise(at * 4.1 + offset);
    within + DVec2::new(push(0.0), push(37.0)) * within * (1.0 - within)
}

/// `_highground_noise`, from -1 to 1.
fn shader_noise(at: DVec2) -> f64 {
    let corner = at.floor();
    let value = |east: u32, south: u32| {
        let [x, z] = [corner.x, corner.y].map(|index| (index as i32 + 65536) as u32);
        let hash = (x + east).wrapping_mul(374_761_393).wrapping_add((z + south).wrapping_mul(668_265_263));
        f64::from((hash ^ hash >> 13).wrapping_mul(1_274_126_177) >> 16) / 32768.0 - 1.0
    };
    let blend = |from: f64, to: f64, along: f64| from + (to - from) * smoothstep(along);
    let row = |south| blend(value(0, south), value(1, south), at.x - corner.x);
    blend(row(0), row(1), at.y - corner.y)
}
