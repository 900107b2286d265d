//! The example auto-tile sheet: 16 edge pieces on the left, and 16 variations of the full tile on the right.
//!
//! Every piece has the same stones along its borders. Whether one of those is there depends only on the
//! corners of the border that it crosses, so neighbours agree.

use glam::{FloatExt, Vec2, Vec4, vec2};

use crate::canvas::ramp;
use crate::noise::{Random, fractal, gradient, smoothstep};

/// Pixels to the side of a piece.
pub const PIECE_SIZE: usize = 64;
const SAMPLES: usize = 3;
const STONE_COUNT: usize = 27;
/// No stone reaches further than this from its centre, in pieces.
const REACH: f32 = 0.17;
const STONES: [u32; 4] = [0x747678, 0x84827c, 0x908a7c, 0x988c76];

/// The sheet as a PNG file.
pub fn cobble_sheet() -> Result<Vec<u8>, png::EncodingError> {
    let (width, height) = (8 * PIECE_SIZE, 4 * PIECE_SIZE);
    let centres = centres();
    let pixels: Vec<u8> =
        (0..width * height).flat_map(|index| pixel(&centres, index % width, index / width)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

fn pixel(centres: &[Vec2], x: usize, y: usize) -> [u8; 4] {
    let (column, row) = (x / PIECE_SIZE, y / PIECE_SIZE);
    let number = 4 * row + column;
    let corners = if column >= 4 || number == 0 { 15 } else { number };
    let piece = Piece { centres, corners, seed: (8 * row + column) as u32 };
    let origin = vec2((x % PIECE_SIZE) as f32, (y % PIECE_SIZE) as f32);
    let sum: Vec4 = (0..SAMPLES * SAMPLES)
        .map(|index| (vec2((index % SAMPLES) as f32, (index / SAMPLES) as f32) + 0.5) / SAMPLES as f32)
        .map(|within| piece.color((origin + within) / PIECE_SIZE as f32))
        .sum();
    (sum * 255.0 / (SAMPLES * SAMPLES) as f32).to_array().map(|value| value.round() as u8)
}

/// The shortest way from one point to another when the unit square wraps.
fn wrapped(from: Vec2, to: Vec2) -> Vec2 {
    let offset = to - from;
    offset - offset.round()
}

/// Random points, pushed apart until they are about evenly spaced.
fn centres() -> Vec<Vec2> {
    let mut random = Random::new(11);
    let mut centres: Vec<_> = (0..STONE_COUNT).map(|_| random.point()).collect();
    for index in (0..STONE_COUNT).cycle().take(80 * STONE_COUNT) {
        let push = |&other: &Vec2| {
            let away = wrapped(other, centres[index]);
            away.normalize_or_zero() * (0.235 - away.length()).max(0.0)
        };
        centres[index] = (centres[index] + 0.3 * centres.iter().map(push).sum::<Vec2>()).fract_gl();
    }
    centres
}

struct Piece<'a> {
    centres: &'a [Vec2],
    /// The sum of those that hold the tile: south-east 1, south-west 2, north-east 4, north-west 8.
    corners: usize,
    seed: u32,
}

impl Piece<'_> {
    fn has_stone(&self, centre: Vec2) -> bool {
        let [south_east, south_west, north_east, north_west] =
            [0, 1, 2, 3].map(|bit| (self.corners >> bit & 1) as f32);
        let [east, south] = centre.to_array().map(|at| smoothstep(REACH, 1.0 - REACH, at));
        north_west.lerp(north_east, east).lerp(south_west.lerp(south_east, east), south) > 0.25
    }

    /// Clear parts keep the colour of the earth between the stones, so that filtering adds no fringe.
    fn color(&self, uv: Vec2) -> Vec4 {
        let push = vec2(gradient(uv, [2, 2], 100 + self.seed), gradient(uv, [2, 2], 200 + self.seed));
        let inwardness = smoothstep(0.02, 0.35, to_border(uv));
        let at = uv + 0.075 * inwardness * push;

        let mut stones: Vec<_> = self.centres.iter().map(|&centre| wrapped(at, centre)).enumerate().collect();
        stones.sort_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()));
        let (index, to_centre) = stones[0];
        let depth =
            |shift: Vec2| depth_in_stone(to_centre - shift, stones[1..8].iter().map(|stone| stone.1 - shift));
        let inside = depth(Vec2::ZERO);

        let moss = fractal(uv, [3, 3], 2, 1).lerp(fractal(uv, [3, 3], 2, 300 + self.seed), inwardness);
        let earth = ramp(&[0x4c4234, 0x484230, 0x44522c], 0.4 + moss);
        let is_between_stones = stones[1..3].iter().all(|stone| self.has_stone(at + stone.1));
        if !self.has_stone(at + to_centre) || (inside < -0.02 && !is_between_stones) {
            return earth.extend(0.0);
        }
        // The stones that every piece shares are plainer, to hide that they repeat.
        let is_own = to_border(at + to_centre) > 0.15;
        let (seed, variety) = if is_own { (self.seed + 1, 1.0) } else { (0, 0.8) };
        let mut random = Random::new(100 * seed + index as u32);
        let stone = ramp(&STONES, 0.5 + variety * random.between(-0.5, 0.5));
        let tone = 1.0 + variety * random.between(-0.11, 0.11) + 0.035 * fractal(uv, [14, 14], 2, 2);
        let dome = 0.74.lerp(1.04, smoothstep(-0.005, 0.045, inside));
        let rim_light = 8.0 * (depth(vec2(0.006, 0.012)) - inside) * smoothstep(0.06, 0.02, inside);
        let stone = stone * tone * (dome + rim_light);
        earth.lerp(stone, smoothstep(-0.004, 0.004, inside)).extend(1.0)
    }
}

fn to_border(uv: Vec2) -> f32 {
    uv.min(1.0 - uv).min_element()
}

/// How far a point is inside its rounded stone, given the offsets to that stone's centre and to the others'.
fn depth_in_stone(own: Vec2, others: impl Iterator<Item = Vec2>) -> f32 {
    const ROUNDING: f32 = 0.045;
    let smooth_min = |a: f32, b: f32| {
        let overlap = (1.0 - (a - b).abs() / ROUNDING).max(0.0);
        a.min(b) - overlap * overlap * ROUNDING / 4.0
    };
    let borders = others.map(|other| (0.5 * (own + other)).dot((other - own).normalize()));
    borders.fold(0.14 - own.length(), smooth_min) - 0.005
}
