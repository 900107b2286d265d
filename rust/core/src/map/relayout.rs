//! Carrying a map's content over to another scale or paint resolution.

use super::{ChannelId, Lattice, Layout, Map, Paint, Splat};
use crate::grid::{Area, Texel, Texels};

impl Map {
    /// This map with the scale and paint resolution of `layout`, which must be of the same size.
    pub fn with_layout(&self, layout: Layout) -> Self {
        assert_eq!(layout.size(), self.layout.size(), "a layout of another size");
        if layout == self.layout {
            return self.clone();
        }
        let resampled = layout.paint_resolution() != self.layout.paint_resolution();
        // A new page table, because the cached height ranges depend on the level height.
        let mut map = Self::new(layout);
        let pages = self.pages();
        for &(index, page) in &pages {
            map.tree.edit(index, |copy| {
                *copy = page.clone();
                if resampled {
                    copy.blocks[ChannelId::Paint as usize] = None;
                }
            });
        }
        for (index, _) in pages.iter().filter(|(_, page)| resampled && page.values::<Paint>().is_some()) {
            // Finer paint fades out into the pages before this one.
            let area = Area::of_block(*index, Texels::page_side(&layout)).grown(layout.paint_resolution());
            map.update::<Paint>(area, |texel, _| self.paint_under(texel, layout.paint_resolution()));
        }
        map
    }

    /// The paint at a texel of a grid with `resolution` texels to a cell.
    pub(crate) fn paint_under(&self, texel: Texel, resolution: i32) -> Splat {
        let scaled =
            Texel::new(texel.x * self.layout.paint_resolution(), texel.z * self.layout.paint_resolution());
        let (near, x, z) = (scaled.block::<Texels>(resolution), scaled.x % resolution, scaled.z % resolution);
        Splat::mix([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| {
            let share = |far: i32, along: i32| if far == 1 { along } else { resolution - along };
            let splat = self.get::<Paint>(self.layout.texels().clamp(near.offset(east, south)));
            (splat, (share(east, x) * share(south, z)) as u32)
        }))
    }
}
