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
pub fn simplex(at: DVec2, seed: u64) -> (f64, DVec2) {
    Walker::new(seed).at(at)
}

/// Gives what [`simplex`] gives, and is quicker while one position lies in the same square as the last.
pub struct Walker {
    seed: u64,
    square: DVec2,
    /// At the square's first corner, the ones east and south of that, and the last.
    gradients: [DVec2; 4],
}

impl Walker {
    pub fn new(seed: u64) -> Self {
        Self { seed, square: DVec2::INFINITY, gradients: [DVec2::ZERO; 4] }
    }

    #[inline]
    pub fn at(&mut self, at: DVec2) -> (f64, DVec2) {
        let sheared = at + (at.x + at.y) * SHEAR;
        let (low, high) = (self.square, self.square + 1.0);
        if sheared.x < low.x || sheared.y < low.y || sheared.x >= high.x || sheared.y >= high.y {
            self.enter(sheared);
        }
        let first = at - self.square + (self.square.x + self.square.y) * UNSHEAR;
        let (side, gradient) =
            if first.x > first.y { (DVec2::X, self.gradients[1]) } else { (DVec2::Y, self.gradients[2]) };
        let (mut value, mut slope) = (0.0, DVec2::ZERO);
        let mut add = |offset: DVec2, gradient: DVec2| {
            let (near, along) = (0.5 - offset.length_squared(), gradient.dot(offset));
            let near = if near > 0.0 { near } else { 0.0 };
            let cubed = near * near * near;
            value += cubed * near * along;
            slope += (gradient * near - offset * (8.0 * along)) * cubed;
        };
        add(first, self.gradients[0]);
        add(first - side + UNSHEAR, gradient);
        add(first - 1.0 + 2.0 * UNSHEAR, self.gradients[3]);
        (value * GAIN, slope * GAIN)
    }

    fn enter(&mut self, sheared: DVec2) {
        let (x, z) = (floor(sheared.x), floor(sheared.y));
        let gradient = |x, z| GRADIENTS[(hash(x, z, self.seed) >> 60) as usize];
        self.gradients = [gradient(x, z), gradient(x + 1, z), gradient(x, z + 1), gradient(x + 1, z + 1)];
        self.square = DVec2::new(x as f64, z as f64);
    }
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
