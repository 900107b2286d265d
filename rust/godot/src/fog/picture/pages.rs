//! The mask on the graphics card.

use godot::classes::image::Format;
use godot::classes::{Image, Texture2DArray};
use godot::prelude::*;
use highground_core::fog::Mask;
use highground_core::fog::paging::Paging;

pub struct Pages {
    pub paging: Paging,
    pub texture: Gd<Texture2DArray>,
    /// How many pages have been uploaded.
    pub uploads: u64,
    revision: u64,
    /// Lent to each image, and so written in place again once the server has dropped that.
    bytes: PackedByteArray,
}

impl Pages {
    pub fn new(paging: Paging) -> Self {
        let mut bytes = PackedByteArray::new();
        bytes.resize(2 * paging.image_size().element_product() as usize);
        let mut pages = Self { paging, texture: Texture2DArray::new_gd(), uploads: 0, revision: 0, bytes };
        let dark = std::iter::repeat_n(pages.image(), paging.pages().count()).collect();
        pages.texture.create_from_images(&dark);
        pages
    }

    pub fn update(&mut self, mask: &Mask) {
        if mask.revision() == self.revision {
            return;
        }
        let paging = self.paging;
        for page in paging.outdated(mask.changed_since(self.revision)) {
            mask.read(paging.window(page), self.bytes.as_mut_slice().as_chunks_mut().0);
            let image = self.image();
            self.texture.update_layer(&image, paging.pages().position_of(page) as i32);
            self.uploads += 1;
        }
        self.revision = mask.revision();
    }

    fn image(&self) -> Gd<Image> {
        let size = self.paging.image_size();
        let mut image = Image::new_gd();
        image.set_data(size.x, size.y, false, Format::RG8, &self.bytes);
        image
    }
}
