//! Texture arrays that can be baked. Headless, Godot cannot read one back, and Compatibility reads it back changed.

use godot::classes::{Image, Texture2DArray};
use godot::prelude::*;

const IMAGES: &str = "_highground_images";

/// The array keeps `images` until it is released.
pub fn fill(array: &mut Gd<Texture2DArray>, images: &Array<Gd<Image>>) {
    array.create_from_images(images);
    array.set_meta(IMAGES, &images.to_variant());
}

/// What it was filled with, if it is an array that has not been released.
pub fn images(value: &Variant) -> Option<Array<Gd<Image>>> {
    let array = value.try_to::<Gd<Texture2DArray>>().ok().filter(|array| array.has_meta(IMAGES))?;
    array.get_meta(IMAGES).try_to().ok()
}

/// For an array that is only drawn.
pub fn release(value: &Variant) {
    value.try_to::<Gd<Texture2DArray>>().into_iter().for_each(|mut array| array.remove_meta(IMAGES));
}
