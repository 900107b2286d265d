//! A texture array in the form that Godot imports one to, `.ctexarray`. A `Texture2DArray` in a scene would lose its
//! images whenever a headless Godot saved or exported that scene.

use std::hash::{DefaultHasher, Hasher};

use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;

pub const ENDING: &str = ".ctexarray";
const VERSION: u32 = 1;
const RAW: u32 = 0;
const PNG: u32 = 1;

/// Returns a name and the bytes. The name follows from the bytes, so a new bake never changes a file of the old one.
pub fn encode(images: &Array<Gd<Image>>) -> (String, Vec<u8>) {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let mut bytes = [b"GSTL".to_vec(), words(&[VERSION, images.len() as u32, 0, 0, 0, 0, 0, 0])].concat();
    for image in images.iter_shared() {
        let (size, format, data) = (image.get_size(), image.get_format(), image.get_data());
        // Any other format would come back from PNG as a larger one.
        let packing = if format == Format::RGBA8 { PNG } else { RAW };
        let mipmaps = image.get_mipmap_count();
        bytes.extend(words(&[packing, (size.x | size.y << 16) as u32, mipmaps as u32, format.ord() as u32]));
        if packing == RAW {
            bytes.extend(data.as_slice());
            continue;
        }
        for level in 0..=mipmaps {
            let (width, height) = ((size.x >> level).max(1), (size.y >> level).max(1));
            let pixels =
                &data.as_slice()[image.get_mipmap_offset(level) as usize..][..(4 * width * height) as usize];
            let mut mipmap = Image::new_gd();
            mipmap.set_data(width, height, false, format, &pixels.into());
            let png = mipmap.save_png_to_buffer();
            bytes.extend([&words(&[png.len() as u32 + 4]), &b"PNG "[..], png.as_slice()].concat());
        }
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(&bytes);
    (format!("{:016x}{ENDING}", hasher.finish()), bytes)
}
