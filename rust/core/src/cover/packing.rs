//! Means in few bytes.

use glam::Vec2;

use crate::map::LAYER_COUNT;

const KEPT_LAYERS: usize = 3;
const SHARE_BITS: usize = 6;
const FULL: u32 = (1 << SHARE_BITS) - 1;
const ENTRY_BITS: usize = SHARE_BITS + 4;
const LONGEST: f32 = 127.0;

/// The three strongest layers, which divide the others' shares. Each takes ten bits, the first the lowest: its
/// number, above its share in 63rds.
pub fn pack_layers(mut layers: [f32; LAYER_COUNT]) -> [u8; 4] {
    let covered: f32 = layers.iter().sum();
    if covered == 0.0 {
        return [0; 4];
    }
    let kept = [(); KEPT_LAYERS].map(|()| {
        let layer = strongest(&layers);
        (layer as u32, std::mem::take(&mut layers[layer]))
    });
    let scale = covered.min(1.0) * FULL as f32 / kept.iter().map(|it| it.1).sum::<f32>();
    // Rounding the running sum leaves no bare ground where there was none.
    let (mut bits, mut running, mut given) = (0, 0.0, 0);
    for (at, (layer, share)) in kept.into_iter().enumerate() {
        running += share * scale;
        let share = ((running + 0.5) as u32).min(FULL) - given;
        given += share;
        bits |= (if share > 0 { layer << SHARE_BITS | share } else { 0 }) << (at * ENTRY_BITS);
    }
    bits.to_le_bytes()
}

pub fn unpack_layers(bytes: [u8; 4]) -> [f32; LAYER_COUNT] {
    let mut layers = [0.0; LAYER_COUNT];
    for entry in (0..KEPT_LAYERS).map(|at| u32::from_le_bytes(bytes) >> (at * ENTRY_BITS)) {
        layers[(entry >> SHARE_BITS) as usize % LAYER_COUNT] += (entry & FULL) as f32 / FULL as f32;
    }
    layers
}

/// The first of them, in a tie.
pub fn strongest(layers: &[f32; LAYER_COUNT]) -> usize {
    (1..LAYER_COUNT).fold(0, |best, layer| if layers[layer] > layers[best] { layer } else { best })
}

/// As the square roots of their parts of `most`, so that one steep place leaves gentle slopes their precision.
pub fn pack_vector(vector: Vec2, most: f32) -> [i8; 2] {
    vector.to_array().map(|part| ((part.abs() / most).sqrt() * LONGEST).copysign(part).round() as i8)
}

pub fn unpack_vector(parts: [i8; 2], most: f32) -> Vec2 {
    let roots = Vec2::from(parts.map(f32::from)) / LONGEST;
    roots * roots.abs() * most
}
