//! Noise that repeats every unit. It uses only arithmetic and square roots, which every platform
//! rounds alike, so the art is the same wherever it is made.

use glam::{IVec2, Vec2, ivec2, vec2};

/// A stream of random numbers (SplitMix64).
#[derive(Clone, Copy)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(seed.into())
    }

    /// The stream that belongs to one cell of a grid.
    fn at(x: i32, y: i32, seed: u32) -> Self {
        Self(u64::from(seed) << 40 | (x as u64) << 20 | y as u64)
    }

    /// From 0 to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A point in the unit square.
    pub fn point(&mut self) -> Vec2 {
        vec2(self.unit(), self.unit())
    }

    pub fn direction(&mut self) -> Vec2 {
        (self.point() - 0.5).normalize_or(Vec2::X)
    }
}

pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Perlin's gradient noise, within about -1 to 1, with `period` cells across and down.
pub fn gradient(uv: Vec2, period: [i32; 2], seed: u32) -> f32 {
    // Shifted, so that the zeros of different octaves do not coincide.
    let shift = Random::new(seed).point();
    let (columns, x) = lattice(uv.x * period[0] as f32 + shift.x, period[0]);
    let (rows, y) = lattice(uv.y * period[1] as f32 + shift.y, period[1]);
    let corner = |i: usize, j: usize| {
        let slope = Random::at(columns[i], rows[j], seed).point();
        (slope.x - 0.5) * (x - i as f32) + (slope.y - 0.5) * (y - j as f32)
    };
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    3.6 * mix(mix(corner(0, 0), corner(1, 0), x), mix(corner(0, 1), corner(1, 1), x), y)
}

/// The lattice lines either side of `at`, wrapped, and how far past the first it is.
fn lattice(at: f32, period: i32) -> ([i32; 2], f32) {
    // `floor` is a slow library call on plain x86-64.
    let line = at as i32 - i32::from(at < 0.0);
    let first = line.rem_euclid(period);
    ([first, if first + 1 == period { 0 } else { first + 1 }], at - line as f32)
}

/// Octaves of [`gradient`], each twice as fine and a little over half as strong.
pub fn fractal(uv: Vec2, period: [i32; 2], octaves: u32, seed: u32) -> f32 {
    let mut strength = 1.0;
    let mut sum = 0.0;
    for octave in 0..octaves {
        sum += strength * gradient(uv, period.map(|cells| cells << octave), seed + 1000 * octave);
        strength *= 0.55;
    }
    sum
}

/// `uv`, pushed about by up to `amount`.
pub fn warp(uv: Vec2, cells: i32, octaves: u32, amount: f32, seed: u32) -> Vec2 {
    let push = |seed| fractal(uv, [cells, cells], octaves, seed);
    uv + amount * vec2(push(seed), push(seed + 500))
}

/// The Voronoi cell that holds a point. Distances are in cells.
pub struct Cell {
    /// The same for every point of the cell.
    pub random: Random,
    pub from_centre: Vec2,
    /// To the nearest border, with the corners rounded off.
    pub to_border: f32,
}

pub fn voronoi(uv: Vec2, period: [i32; 2], jitter: f32, rounding: f32, seed: u32) -> Cell {
    let period = IVec2::from(period);
    let at = uv * period.as_vec2();
    let home = at.floor().as_ivec2();
    let sites: [(Vec2, Random); 25] = std::array::from_fn(|index| {
        let cell = home + ivec2(index as i32 % 5, index as i32 / 5) - 2;
        let wrapped = cell.rem_euclid(period);
        let mut random = Random::at(wrapped.x, wrapped.y, seed);
        // Staggered rows, as in masonry.
        let stagger = vec2(0.25 + 0.5 * cell.y.rem_euclid(2) as f32, 0.5);
        (cell.as_vec2() + stagger + jitter * (random.point() - 0.5) - at, random)
    });
    let nearness =
        |a: &&(Vec2, Random), b: &&(Vec2, Random)| a.0.length_squared().total_cmp(&b.0.length_squared());
    let &(nearest, random) = sites.iter().min_by(nearness).expect("there are 25");
    let to_border = sites
        .iter()
        .filter(|(other, _)| *other != nearest && other.length_squared() < 3.0)
        .map(|&(other, _)| (0.5 * (nearest + other)).dot((other - nearest).normalize()))
        .fold(1.0, |a, b| smooth_min(a, b, rounding));
    Cell { random, from_centre: -nearest, to_border }
}

fn smooth_min(a: f32, b: f32, rounding: f32) -> f32 {
    let overlap = (1.0 - (a - b).abs() / rounding).max(0.0);
    a.min(b) - overlap * overlap * rounding / 4.0
}
