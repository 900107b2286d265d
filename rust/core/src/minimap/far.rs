//! The picture of a map that is too large to read, from the digests that its far ground is drawn with.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::ground::{Ground, by_level, light_on, under_water};
use super::probes::probes_of;
use super::{Pixels, Projection};
use crate::cover::{Cover, Mean};
use crate::grid::{Area, Cell, Cells, Local, PageIndex};
use crate::lod::Glimpse;
use crate::map::{Layout, Map, PAGE_SIDE, Region};

/// The most cells of a map whose pages are read for its picture.
const MOST_READ: usize = 4096 * 4096;

/// The digests whose texels are the largest that fit in a pixel.
#[derive(Clone, Copy)]
pub(super) struct Far {
    height: u32,
}

impl Far {
    pub fn of(layout: &Layout, projection: &Projection) -> Option<Self> {
        let cells = layout.in_cells(Local(projection.spacing())).min_element() as u32;
        (layout.cells().count() > MOST_READ && layout.is_paged())
            .then(|| Self { height: cells.max(4).ilog(4) })
    }

    /// All the cells whose picture an edit of `cells` has changed. A digest is rounded as a whole, so some may be far off.
    pub fn reach(self, maps: [&Map; 2], cells: Area<Cells>) -> Area<Cells> {
        let mut texels: Area<Cells> = cells.blocks(self.step()).grown(1);
        for at in cells.blocks(PAGE_SIDE * self.step()).iter() {
            let covers = maps.map(|map| map.digest::<Cover>(Region { height: self.height, at }));
            for texel in Area::of_block(at, PAGE_SIDE).iter() {
                if mean_at(covers[0].as_deref(), texel) != mean_at(covers[1].as_deref(), texel) {
                    texels = texels.union(Area::single(texel));
                }
            }
        }
        Area::of_block(texels.start, self.step()).union(Area::of_block(texels.last(), self.step()))
    }

    /// Rows of premultiplied RGBA.
    pub fn draw(self, ground: &Ground, pixels: Area<Pixels>) -> impl Iterator<Item = Vec4> {
        let (layout, spacing) = (*ground.map.layout(), ground.projection.spacing() / 2.0);
        let mut regions: BTreeMap<PageIndex, (Option<Arc<Cover>>, Glimpse)> = BTreeMap::new();
        pixels.iter().map(move |pixel| {
            let colors = probes_of(pixel).map(|probe| {
                let at = layout.in_cells(Local((probe.as_dvec2() + 0.5) * spacing));
                let texel: Cell =
                    layout.cells().clamp(Cell::new(at.x as i32, at.y as i32)).block(self.step());
                let region = Region { height: self.height, at: texel.block(PAGE_SIDE) };
                let read = || (ground.map.digest(region), Glimpse::of(&ground.map, region));
                let (cover, glimpse) = regions.entry(region.at).or_insert_with(read);
                self.color(ground, cover.as_deref(), glimpse, texel)
            });
            colors.into_iter().sum::<Vec4>() / 4.0
        })
    }

    /// The cells along a texel's side.
    fn step(self) -> i32 {
        4_i32.pow(self.height)
    }

    fn color(self, ground: &Ground, cover: Option<&Cover>, glimpse: &Glimpse, texel: Cell) -> Vec4 {
        let (layout, swatches, spot) = (ground.map.layout(), &ground.swatches, glimpse.at(texel.cast()));
        if spot.is_hole {
            return Vec4::ZERO;
        }
        let mean = mean_at(cover, texel);
        let painted: Vec3 =
            mean.layers.into_iter().zip(swatches.layers).map(|(share, color)| share * color).sum();
        let color = mean.color.truncate() / mean.color.w.max(1e-6);
        let paint = ground.colored(
            painted + mean.bare() * swatches.layers[0],
            mean.bare(),
            color.extend(mean.color.w),
        );

        let terraces = f32::from(glimpse.at(texel.offset(1, 1).cast()).level) - f32::from(spot.level);
        let climb = mean.climb.element_sum() + terraces * layout.level_height() / self.step() as f32;
        let light = light_on(climb / layout.cell_size() - mean.lean.element_sum());
        let land = by_level(paint * light, spot.level.into());
        let depth = spot.water.surface(layout) - layout.ground_height(spot.height, spot.level.into());
        let is_flooded = spot.water.is_wet() && depth > 0.0;
        let color = if is_flooded { under_water(land, depth / layout.level_height()) } else { land };
        color.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0)
    }
}

fn mean_at(cover: Option<&Cover>, texel: Cell) -> Mean {
    cover.map(|it| it.texel(texel.x % PAGE_SIDE, texel.z % PAGE_SIDE)).unwrap_or_default()
}
