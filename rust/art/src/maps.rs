//! Turns a canvas into its three 8-bit images.

use glam::{IVec2, Vec3, ivec2, vec3};

use crate::canvas::{Canvas, TEXTURE_SIZE, Texel};

pub struct Map {
    /// The end of the file's name.
    pub kind: &'static str,
    pub color_type: png::ColorType,
    pub pixels: Vec<u8>,
}

impl Map {
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, TEXTURE_SIZE as u32, TEXTURE_SIZE as u32);
        encoder.set_color(self.color_type);
        encoder.set_compression(png::Compression::High);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// Albedo, normal and roughness. Their values are in steps too small to see, which halves the files.
pub fn maps(canvas: &Canvas) -> [Map; 3] {
    let albedo = places().map(|place| average(canvas, place, |texel| texel.color) * 255.0);
    let normal = places().map(|place| normal(canvas, place) * 127.0 + 128.0);
    let roughness =
        places().map(|place| average(canvas, place, |texel| Vec3::splat(texel.roughness)).x * 255.0);
    [
        Map {
            kind: "albedo",
            color_type: png::ColorType::Rgb,
            pixels: albedo.flat_map(|color| color.to_array()).map(|value| byte(value, 2.0)).collect(),
        },
        Map {
            kind: "normal",
            color_type: png::ColorType::Rgb,
            pixels: normal.flat_map(|normal| normal.to_array()).map(|value| byte(value, 4.0)).collect(),
        },
        Map {
            kind: "roughness",
            color_type: png::ColorType::Grayscale,
            pixels: roughness.map(|value| byte(value, 8.0)).collect(),
        },
    ]
}

/// OpenGL style: green is up the image.
fn normal(canvas: &Canvas, place: IVec2) -> Vec3 {
    let height = |x, y| average(canvas, place + ivec2(x, y), |texel| Vec3::splat(texel.height)).x;
    let run = 2.0 * canvas.metres / TEXTURE_SIZE as f32;
    vec3(height(-1, 0) - height(1, 0), height(0, 1) - height(0, -1), run).normalize()
}

fn average(canvas: &Canvas, place: IVec2, value: impl Fn(Texel) -> Vec3) -> Vec3 {
    let corners = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];
    corners.map(|corner| value(canvas.get(2 * place + corner))).iter().sum::<Vec3>() / 4.0
}

fn byte(value: f32, step: f32) -> u8 {
    ((value / step).round() * step) as u8
}

fn places() -> impl Iterator<Item = IVec2> {
    let size = TEXTURE_SIZE as i32;
    (0..size).flat_map(move |y| (0..size).map(move |x| ivec2(x, y)))
}
