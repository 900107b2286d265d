//! Seeded gradient noise on a grid of triangles (Perlin's simplex noise), with its slope.

use glam::DVec2;

/// (√3 - 1) / 2, which shears the triangles into halves of squares, and (3 - √3) / 6, which shears them back.
const SHEAR: f64 = 0.366_025_403_784_438_6;
const UNSHEAR: f64 = 0.211_324_865_405_187_13;
/// Brings the highest possible peak to just under 1.
const GAIN: f64 = 99.2;

/// Unit vectors, none of which lies along an axis.
const GRADIENTS: [DVec2; 16] = {
    let (mut gradients, mut index) = ([DVec2::new(0.980_785_280_403_230_4, 0.195_090_322_016_128_25); 16], 1);
    let (cos, sin) = (0.923_879_532_511_286_7, 0.382_683_432_365_089_8);
    while index < gradients.len() {
        let DVec2 { x, y } = gradients[index - 1];
        gradients[index] = DVec2::new(x * cos - y * sin, x * sin + y * cos);
        index += 1;
    }
    gradients
};

/// A value between -1 and 1, and how fast it climbs along each axis.
#[inline]
pub fn simplex(at: DVec2, seed: u64) -> (f64, DVec2) {
    let sheared = at + (at.x + at.y) * SHEAR;
    let (x, z) = (floor(sheared.x), floor(sheared.y));
    let corner = DVec2::new(x as f64, z as f64);
    let first = at - corner + (corner.x + corner.y) * UNSHEAR;
    let east = i64::from(first.x > first.y);

    let (mut value, mut slope) = (0.0, DVec2::ZERO);
    for (dx, dz) in [(0, 0), (east, 1 - east), (1, 1)] {
        let offset = first - DVec2::new(dx as f64, dz as f64) + (dx + dz) as f64 * UNSHEAR;
        let gradient = GRADIENTS[(hash(x + dx, z + dz, seed) >> 60) as usize];
        let (near, along) = ((0.5 - offset.length_squared()).max(0.0), gradient.dot(offset));
        let cubed = near * near * near;
        value += cubed * near * along;
        slope += (gradient * near - offset * (8.0 * along)) * cubed;
    }
    (value * GAIN, slope * GAIN)
}

/// `f64::floor` is a call into the C library on most processors that a build must run on.
fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole - i64::from(whole as f64 > value)
}

fn hash(x: i64, z: i64, seed: u64) -> u64 {
    let mixed = seed
        ^ (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ (z as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
