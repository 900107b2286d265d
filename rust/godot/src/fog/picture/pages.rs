//! The mask on the graphics card.

use godot::classes::image::Format;
use godot::classes::{Image, Texture2DArray};
use godot::prelude::*;
use highground_core::fog::Mask;
use highground_core::fog::paging::Paging;
use highground_core::fog::sparse::{self, Sparse};
use highground_core::grid::FogCell;

pub struct Pages {
    pub paging: Paging,
    pub texture: Gd<Texture2DArray>,
    /// How many pages have been uploaded.
    pub uploads: u64,
    revision: u64,
    /// If the pages are too many to have a layer each.
    sparse: Option<Sparse>,
    /// Lent to each image, and so written in place again once the server has dropped that.
    bytes: PackedByteArray,
}

impl Pages {
    pub fn new(paging: Paging) -> Self {
        let mut bytes = PackedByteArray::new();
        bytes.resize(2 * paging.image_size().element_product() as usize);
        let sparse = (!paging.fits()).then(|| Sparse::new(paging));
        let mut pages =
            Self { paging, texture: Texture2DArray::new_gd(), uploads: 0, revision: 0, sparse, bytes };
        let layers = if paging.fits() { paging.pages().count() } else { sparse::LAYERS };
        let dark = std::iter::repeat_n(pages.image(), layers).collect();
        pages.texture.create_from_images(&dark);
        pages
    }

    /// `cameras` gives the cells that they look at.
    pub fn update(&mut self, mask: &Mask, cameras: impl FnOnce() -> Vec<FogCell>) {
        let paging = self.paging;
        if let Some(mut sparse) = self.sparse.take() {
            for layer in sparse.update(mask, &cameras()) {
                self.upload(layer, |texels| sparse.read(mask, layer, texels));
            }
            self.sparse = Some(sparse);
        } else if mask.revision() != self.revision {
            for page in paging.outdated(mask.changed_since(self.revision)) {
                self.upload(paging.pages().position_of(page), |texels| {
                    mask.read(paging.window(page), texels)
                });
            }
            self.revision = mask.revision();
        }
    }

    fn upload(&mut self, layer: usize, read: impl FnOnce(&mut [[u8; 2]])) {
        read(self.bytes.as_mut_slice().as_chunks_mut().0);
        let image = self.image();
        self.texture.update_layer(&image, layer as i32);
        self.uploads += 1;
    }

    fn image(&self) -> Gd<Image> {
        let size = self.paging.image_size();
        let mut image = Image::new_gd();
        image.set_data(size.x, size.y, false, Format::RG8, &self.bytes);
        image
    }
}
