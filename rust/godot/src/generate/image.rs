use glam::IVec2;
use godot::classes::Image;
use godot::classes::image::Format;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::generate::HeightImage;

use crate::report::{Outcome, Refusal};

/// Converting this many rows at a time keeps a large image from being held at 16 bytes a pixel.
const STRIP_ROWS: i32 = 64;

/// The red and alpha of an image in any format. It is left as it is.
pub fn height_image(mut image: Gd<Image>) -> Outcome<HeightImage> {
    if image.is_compressed() {
        let compressed = std::mem::replace(&mut image, Image::new_gd());
        image.copy_from(&compressed);
        if image.decompress() != Code::OK {
            return Err(Refusal::State(
                "image is in a compressed format that this build of Godot cannot read",
            ));
        }
    }
    let size = image.get_size();
    let strip = |top: i32| {
        let mut strip =
            image.get_region(Rect2i::from_components(0, top, size.x, STRIP_ROWS.min(size.y - top)))?;
        strip.clear_mipmaps();
        strip.convert(Format::RGBAF);
        let floats = strip.get_data().to_float32_array();
        Some(floats.as_slice().chunks_exact(4).map(|pixel| [pixel[0], pixel[3]]).collect::<Vec<_>>())
    };
    let pixels = (0..size.y).step_by(STRIP_ROWS as usize).filter_map(strip).flatten();
    Ok(HeightImage::new(IVec2::new(size.x, size.y), pixels)?)
}
