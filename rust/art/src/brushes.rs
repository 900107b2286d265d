//! The images that the editor offers as brushes. Each fades to nothing inside the circle that fits it.

use glam::{Vec2, vec2};

use crate::noise::{Random, fractal, smoothstep, voronoi, warp};

const SIZE: usize = 128;

/// Each takes a place from (0, 0) to (1, 1), and how far that is from the middle towards the rim.
type Shape = fn(Vec2, f32) -> f32;

const SHAPES: [(&str, Shape); 5] =
    [("cloud", cloud), ("crackle", crackle), ("peak", peak), ("ring", ring), ("spatter", spatter)];

/// The name of each file in the addon, and its grey pixels as a PNG.
pub fn brush_files() -> Result<Vec<(String, Vec<u8>)>, png::EncodingError> {
    SHAPES.iter().map(|&(name, shape)| Ok((format!("editor/brushes/{name}.png"), draw(shape)?))).collect()
}

fn draw(shape: Shape) -> Result<Vec<u8>, png::EncodingError> {
    let value = |index: usize| {
        let uv = vec2((index % SIZE) as f32, (index / SIZE) as f32) / (SIZE - 1) as f32;
        let out = 2.0 * uv.distance(Vec2::splat(0.5));
        shape(uv, out).max(0.0) * smoothstep(1.0, 0.85, out)
    };
    let values: Vec<f32> = (0..SIZE * SIZE).map(value).collect();
    let brightest = values.iter().copied().fold(0.0, f32::max);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIZE as u32, SIZE as u32);
    encoder.set_color(png::ColorType::Grayscale);
    let mut writer = encoder.write_header()?;
    writer
        .write_image_data(&Vec::from_iter(values.iter().map(|it| (it / brightest * 255.0).round() as u8)))?;
    writer.finish()?;
    Ok(bytes)
}

fn cloud(uv: Vec2, out: f32) -> f32 {
    smoothstep(0.0, 1.0, 1.0 - out + 0.4 * fractal(uv, [5, 5], 4, 11) - 0.05)
}

fn crackle(uv: Vec2, out: f32) -> f32 {
    let mut plate = voronoi(warp(uv, 6, 2, 0.02, 21), [6, 6], 0.9, 0.05, 22);
    smoothstep(0.02, 0.14, plate.to_border) * plate.random.between(0.6, 1.0) * smoothstep(1.0, 0.45, out)
}

fn peak(uv: Vec2, out: f32) -> f32 {
    let spurs = 1.0 - fractal(warp(uv, 3, 2, 0.05, 31), [4, 4], 3, 32).abs();
    let cone = (1.0 - out).max(0.0);
    cone * (0.4 * cone + 0.6 * spurs * spurs.max(cone))
}

fn ring(uv: Vec2, out: f32) -> f32 {
    smoothstep(0.33, 0.0, (out + 0.04 * fractal(uv, [5, 5], 3, 41) - 0.62).abs())
}

fn spatter(uv: Vec2, _: f32) -> f32 {
    let (mut random, uv) = (Random::new(51), warp(uv, 12, 2, 0.012, 52));
    let drop = |_| {
        let out = random.unit().sqrt();
        let (centre, radius) =
            (0.5 + 0.4 * out * random.direction(), random.between(0.02, 0.07 - 0.035 * out));
        smoothstep(radius, 0.5 * radius, uv.distance(centre))
    };
    (0..48).map(drop).fold(0.0, f32::max)
}
