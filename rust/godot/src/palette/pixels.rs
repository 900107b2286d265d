//! Brings images of any size and format to one.

use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, Texture2D};
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::import::srgb;

/// A copy of the texture's pixels as RGBA8, `size` a side.
pub fn rgba(texture: &Gd<Texture2D>, size: i32, is_color: bool) -> Option<Gd<Image>> {
    scaled(unscaled_rgba(texture, is_color)?, size)
}

pub fn unscaled_rgba(texture: &Gd<Texture2D>, is_color: bool) -> Option<Gd<Image>> {
    // Some textures hand out the image that they keep.
    let mut image = Image::new_gd();
    image.copy_from(&texture.get_image().filter(|image| !image.is_empty())?);
    if image.is_compressed() && image.decompress() != Code::OK {
        return None;
    }
    image.clear_mipmaps();
    let is_linear = (Format::RF.ord()..=Format::RGBE9995.ord()).contains(&image.get_format().ord());
    if is_color && is_linear {
        encode_srgb(&mut image);
    }
    image.convert(Format::RGBA8);
    Some(image)
}

/// `Image.linear_to_srgb` takes only bytes, which have too few dark shades while they are linear.
fn encode_srgb(image: &mut Gd<Image>) {
    image.convert(Format::RGBAF);
    let floats = image.get_data().to_float32_array();
    let pixels = floats.as_slice().chunks_exact(4);
    let encoded = pixels.flat_map(|pixel| [srgb(pixel[0]), srgb(pixel[1]), srgb(pixel[2]), pixel[3]]);
    let bytes: Vec<u8> = encoded.map(|value| (value * 255.0).round() as u8).collect();
    let size = image.get_size();
    image.set_data(size.x, size.y, false, Format::RGBA8, &bytes.into());
}

fn scaled(mut image: Gd<Image>, size: i32) -> Option<Gd<Image>> {
    let shrunk = image.get_size().coord_min(Vector2i::splat(size));
    if shrunk != image.get_size() {
        // Trilinear averages when it shrinks, where the others would alias.
        image.resize_ex(shrunk.x, shrunk.y).interpolation(Interpolation::TRILINEAR).done();
    }
    if shrunk == Vector2i::splat(size) { Some(image) } else { enlarged(&image, size) }
}

/// `Image.resize` does not wrap, and would leave a line between repeats. So the image first gets a border
/// of the pixels from its opposite edges.
fn enlarged(image: &Gd<Image>, size: i32) -> Option<Gd<Image>> {
    let from = image.get_size();
    let mut bordered = Image::create_empty(from.x + 2, from.y + 2, false, Format::RGBA8)?;
    for y in -1..=1 {
        for x in -1..=1 {
            let corner = Vector2i::ONE + from * Vector2i::new(x, y);
            bordered.blit_rect(image, Rect2i::new(Vector2i::ZERO, from), corner);
        }
    }
    let border = (Vector2i::splat(size) + from / 2) / from;
    bordered.resize(size + 2 * border.x, size + 2 * border.y);
    bordered.get_region(Rect2i::new(border, Vector2i::splat(size)))
}

pub fn plain(size: i32, color: Color) -> Gd<Image> {
    let mut image = Image::new_gd();
    image.set_data(1, 1, false, Format::RGBA8, &[color.r8(), color.g8(), color.b8(), u8::MAX].into());
    image.resize_ex(size, size).interpolation(Interpolation::NEAREST).done();
    image
}

/// Replaces the alpha of an RGBA8 image with one channel of another's pixels, or makes it opaque.
pub fn with_alpha(image: Gd<Image>, source: Option<(PackedByteArray, usize)>) -> Gd<Image> {
    with_channel(image, 3, source, |value| value)
}

/// Replaces the blue of an RGBA8 image with the inverse of a specular map. With none it is 0, as RG8 reads.
pub fn with_dullness(image: Gd<Image>, specular: Option<Gd<Image>>) -> Gd<Image> {
    with_channel(image, 2, specular.map(|it| (it.get_data(), 0)), |value| u8::MAX - value)
}

/// No source counts as white.
fn with_channel(
    mut image: Gd<Image>,
    channel: usize,
    source: Option<(PackedByteArray, usize)>,
    change: impl Fn(u8) -> u8,
) -> Gd<Image> {
    let mut data = image.get_data();
    let values = data.as_mut_slice().iter_mut().skip(channel).step_by(4);
    match source {
        Some((pixels, first)) => values
            .zip(pixels.as_slice()[first..].iter().step_by(4))
            .for_each(|(to, from)| *to = change(*from)),
        None => values.for_each(|value| *value = change(u8::MAX)),
    }
    let size = image.get_size();
    image.set_data(size.x, size.y, false, Format::RGBA8, &data);
    image
}

pub fn mipmapped(mut image: Gd<Image>, format: Format) -> Gd<Image> {
    image.convert(format);
    image.generate_mipmaps();
    image
}
