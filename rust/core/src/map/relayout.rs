//! Carrying a map's content over to another scale or paint resolution.

use super::{BaseNormals, Channel, ChannelId, Colors, Lattice, Layout, Map, Mix, Page, Paint};
use crate::grid::{Area, Texel, Texels};

impl Map {
    /// This map with the scale and paint resolution of `layout`, which must be of the same size.
    pub fn with_layout(&self, layout: Layout) -> Self {
        assert_eq!(layout.size(), self.layout.size(), "a layout of another size");
        if layout == self.layout {
            return self.clone();
        }
        assert_eq!(layout.is_cliff_grid(), self.layout.is_cliff_grid(), "a layout of another kind");
        let resampled = layout.paint_resolution() != self.layout.paint_resolution();
        let mut map = Self { layout, tree: self.tree.clone() };
        if layout.level_height() != self.layout.level_height() {
            // What is cached of these pages depends on the level height, and an edit forgets it.
            let lifted = self.pages_holding(&[ChannelId::Levels, ChannelId::Ramps, ChannelId::Waters]);
            lifted.into_iter().for_each(|index| map.edit_page(index, |_| {}));
        }
        if resampled {
            self.pages_holding(&ChannelId::OF_TEXELS)
                .into_iter()
                .for_each(|it| map.edit_page(it, Page::drop_texels));
            self.resample::<Paint>(&mut map);
            self.resample::<Colors>(&mut map);
            self.resample::<BaseNormals>(&mut map);
        }
        map
    }

    fn resample<C: Channel<Space = Texels, Value: Mix>>(&self, into: &mut Self) {
        let (side, resolution) = (Texels::page_side(&into.layout), into.layout.paint_resolution());
        for index in self.pages_holding(&[C::ID]) {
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
