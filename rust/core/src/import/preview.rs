//! A small picture of heights, for choosing settings by.

use glam::{Vec2, Vec3};

use super::Plane;
use crate::map::HeightRange;

/// From the lowest ground to the highest.
const TINTS: [Vec3; 4] =
    [Vec3::new(0.33, 0.52, 0.3), Vec3::new(0.72, 0.7, 0.45), Vec3::new(0.62, 0.5, 0.4), Vec3::splat(0.95)];
/// The slope that the usual one is drawn as, so that relief shows at any scale.
const USUAL_SLOPE: f32 = 0.45;

/// RGBA bytes, lit from the north-west. Voids are transparent.
pub fn shaded(heights: &Plane) -> Vec<u8> {
    let ([width, height], range) = (heights.size(), HeightRange::of(heights.values()));
    let slope = |x: usize, y: usize| {
        let rise = |a: f32, b: f32| Some(b - a).filter(|rise| rise.is_finite()).unwrap_or(0.0);
        let (row, [north, south]) = (&heights.rows[y], [y.saturating_sub(1), (y + 1).min(height - 1)]);
        let eastwards = rise(row[x.saturating_sub(1)], row[(x + 1).min(width - 1)]);
        Vec2::new(eastwards, rise(heights.rows[north][x], heights.rows[south][x]))
    };
    let pixels = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let usual = pixels().map(|(x, y)| slope(x, y).length()).sum::<f32>() / (width * height) as f32;
    let color = |(x, y): (usize, usize)| {
        let (here, slope) = (heights.rows[y][x], slope(x, y) * USUAL_SLOPE / usual.max(1e-20));
        if here.is_nan() {
            return [0; 4];
        }
        let light = Vec3::new(-slope.x, 1.0, -slope.y).normalize().dot(Vec3::new(-0.5, 0.7, -0.5));
        let along = 3.0 * (here - range.low) / (range.high - range.low).max(1e-20);
        let band = (along as usize).min(2);
        let tint = TINTS[band].lerp(TINTS[band + 1], along - band as f32);
        (tint * (0.35 + 0.8 * light.max(0.0))).extend(1.0).to_array().map(|part| (part * 255.0) as u8)
    };
    pixels().flat_map(color).collect()
}
