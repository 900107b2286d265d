//! Seeded value noise.

use glam::DVec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::edit::smoothstep;

/// Smooth noise between -1 and 1, with bumps about one unit across and smaller ones on them.
pub fn bumps(at: DVec2, seed: u64) -> f64 {
    // The finer octave is turned, so that the two lattices do not line up.
    0.7 * value(at, seed) + 0.3 * value(DVec2::new(1.6, 1.2).rotate(at), !seed)
}

/// A number from 0 up to 1 that depends on `keys` and `seed` alone.
pub fn random<const N: usize>(keys: [i64; N], seed: u64) -> f64 {
    (xxh3_64_with_seed(bytemuck::cast_slice(&keys), seed) >> 40) as f64 / f64::from(1 << 24)
}

/// Smooth noise between -1 and 1.
pub fn value(at: DVec2, seed: u64) -> f64 {
    let corner = at.floor();
    let random = |x: i64, z: i64| 2.0 * random([corner.x as i64 + x, corner.y as i64 + z], seed) - 1.0;
    let blend = |from: f64, to: f64, along: f64| from + (to - from) * smoothstep(along);
    let row = |z| blend(random(0, z), random(1, z), at.x - corner.x);
    blend(row(0), row(1), at.y - corner.y)
}
