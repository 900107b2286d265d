//! Cuts tile sheets into one texture array. Each piece is a slice with its own mipmaps, so none can bleed
//! into another, and is premultiplied, so the colour of its clear parts leaves no fringe.

use std::ops::Range;

use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, Texture2D, Texture2DArray};
use godot::prelude::*;

use super::pixels::{mipmapped, plain, unscaled_rgba};

/// Pieces along the side of a sheet, or of each half of a wide one.
const SIDE: i32 = 4;

pub struct Sheets {
    pub pieces: Gd<Texture2DArray>,
    /// For each layer.
    slices: Vec<Range<usize>>,
}

impl Sheets {
    /// Sheets more than `largest` pixels high are scaled down.
    pub fn pack<'a>(
        textures: impl Iterator<Item = Option<&'a Gd<Texture2D>>>,
        largest: i32,
        problems: &mut Vec<String>,
    ) -> Self {
        let (mut images, mut slices) = (Vec::new(), Vec::new());
        for (layer, texture) in textures.enumerate() {
            let first = images.len();
            match texture.map(read).transpose() {
                Ok(sheet) => images.extend(sheet.iter().flat_map(cut)),
                Err(problem) => problems.push(format!("The tile sheet of layer {layer} {problem}")),
            }
            slices.push(first..images.len());
        }
        if images.is_empty() {
            images.push(plain(1, Color::WHITE));
        }
        let size =
            images.iter().map(|piece| piece.get_height()).fold(1, i32::max).min((largest / SIDE).max(1));
        let scale = |mut piece: Gd<Image>| {
            piece.resize_ex(size, size).interpolation(Interpolation::TRILINEAR).done();
            mipmapped(piece, Format::RGBA8)
        };
        let mut pieces = Texture2DArray::new_gd();
        crate::texture_array::fill(&mut pieces, &images.into_iter().map(scale).collect::<Array<_>>());
        Self { pieces, slices }
    }

    /// The layer's edge pieces and then its variations; empty if it has no sheet.
    pub fn slices(&self, layer: usize) -> Range<usize> {
        self.slices.get(layer).cloned().unwrap_or_default()
    }
}

fn read(texture: &Gd<Texture2D>) -> Result<Gd<Image>, String> {
    let mut sheet = unscaled_rgba(texture, true)
        .ok_or("has no image that can be read, so it is left out. Assign another.")?;
    let Vector2i { x: width, y: height } = sheet.get_size();
    if height < SIDE || (width != height && width != 2 * height) {
        return Err(format!(
            "is {width} x {height} pixels, so it is left out. Use a square one of 4 x 4 pieces, or one of 8 x 4."
        ));
    }
    sheet.premultiply_alpha();
    Ok(sheet)
}

/// Row by row, the left half first.
fn cut(sheet: &Gd<Image>) -> impl Iterator<Item = Gd<Image>> {
    let height = sheet.get_height();
    let corner = move |place: Vector2i| (place * height + Vector2i::splat(SIDE / 2)) / SIDE;
    (0..SIDE * SIDE * (sheet.get_width() / height)).filter_map(move |number| {
        let place = Vector2i::new(number % SIDE + number / (SIDE * SIDE) * SIDE, number / SIDE % SIDE);
        sheet.get_region(Rect2i::from_position_end(corner(place), corner(place + Vector2i::ONE)))
    })
}
