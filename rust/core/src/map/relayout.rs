//! Carrying a map's content over to another scale or paint resolution.

use super::{BaseNormals, Channel, Colors, Lattice, Layout, Map, Mix, Paint};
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
        for (index, page) in self.pages() {
            map.tree.edit(index, |copy| {
                *copy = page.clone();
                if resampled {
                    copy.drop_texels();
                }
            });
        }
        if resampled {
            self.resample::<Paint>(&mut map);
            self.resample::<Colors>(&mut map);
            self.resample::<BaseNormals>(&mut map);
        }
        map
    }

    fn resample<C: Channel<Space = Texels, Value: Mix>>(&self, into: &mut Self) {
        let (side, resolution) = (Texels::page_side(&into.layout), into.layout.paint_resolution());
        for (index, _) in self.pages().into_iter().filter(|(_, page)| page.values::<C>().is_some()) {
            // Finer paint fades out into the pages before this one.
            let area = Area::of_block(index, side).grown(resolution);
            into.update::<C>(area, |texel, _| self.texel_under::<C>(texel, resolution));
        }
    }

    /// The value at a texel of a grid with `resolution` texels to a cell.
    pub(crate) fn texel_under<C>(&self, texel: Texel, resolution: i32) -> C::Value
    where
        C: Channel<Space = Texels, Value: Mix>,
    {
        let scaled =
            Texel::new(texel.x * self.layout.paint_resolution(), texel.z * self.layout.paint_resolution());
        let (near, x, z) = (scaled.block::<Texels>(resolution), scaled.x % resolution, scaled.z % resolution);
        Mix::mix([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| {
            let share = |far: i32, along: i32| if far == 1 { along } else { resolution - along };
            let value = self.get::<C>(self.layout.texels().clamp(near.offset(east, south)));
            (value, (share(east, x) * share(south, z)) as u32)
        }))
    }
}
