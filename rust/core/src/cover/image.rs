//! The far maps of one tile, as `terrain_pages.gdshaderinc` reads them.

use glam::{Vec3, Vec4};

use super::packing::strongest;
use super::{Cover, Mean, level};
use crate::detail::Square;
use crate::grid::{Area, Cell, Cells, Patch};
use crate::map::{Map, PAGE_SIDE, Region};
use crate::minimap::Swatches;

/// Two RGBA planes of 65 x 65 texels, of which the last row and column are the next tile's first.
///
/// The first is sRGB, and how much of that is the colour map's. The second is the normal's X and Z round 128, the
/// strongest layer's share, and its number.
pub fn far_planes(map: &Map, tile: Square, swatches: &Swatches) -> [Vec<u8>; 2] {
    let own: Area<Cells> = Area::of_block(tile.at, PAGE_SIDE);
    let texels = Area::new(own.start, own.end.offset(1, 1));
    let means = far_means(map, level(tile), texels);
    let drawn = |texel| planes(&means.get(means.area.clamp(texel)), swatches, map.layout().cell_size());
    let (colors, normals): (Vec<_>, Vec<_>) = texels.iter().map(drawn).unzip();
    [colors, normals].map(Vec::into_flattened)
}

/// Those of `texels` that are on the map. Each is 2 to the power of `level` cells wide, and `level` is not 0.
pub fn far_means(map: &Map, level: u32, texels: Area<Cells>) -> Patch<Mean, Cells> {
    let (layout, height) = (map.layout(), level / 2);
    let area = texels.intersection(layout.cells().blocks(1 << level));
    // Regions grow fourfold, so every other level halves one's texels.
    let fine = 1 << (level % 2);
    let (side, mut values) = (PAGE_SIDE / fine, vec![Mean::default(); area.count()]);
    for at in area.blocks(side).iter() {
        let (region, whole) = (Region { height, at }, Area::<Cells>::of_block(at, side));
        let origin = region.samples().start.cast();
        let mut fill = |mean: &dyn Fn(Area<Cells>) -> Mean| {
            for texel in whole.intersection(area).iter() {
                let within = Cell::new(texel.x - whole.start.x, texel.z - whole.start.z);
                values[area.position_of(texel)] = mean(Area::of_block(within, fine));
            }
        };
        if height == 0 {
            map.page(at).inspect(|page| fill(&|cells| Mean::of_page(layout, page, origin, cells)));
        } else if let Some(cover) = map.digest::<Cover>(region) {
            fill(&|texels| cover.mean_over(layout, origin, 1 << (2 * height), texels));
        }
    }
    Patch { area, values }
}

fn planes(mean: &Mean, swatches: &Swatches, cell_size: f32) -> ([u8; 4], [u8; 4]) {
    let (bare, tint) = (mean.bare(), swatches.color_map_tint);
    let painted: Vec3 = mean.layers.iter().zip(swatches.layers).map(|(&share, color)| share * color).sum();
    let taken = mean.color * (bare + tint * (1.0 - bare));
    let own = painted * (1.0 - tint * mean.color.w) + swatches.layers[0] * bare * (1.0 - mean.color.w);

    let lean = mean.lean - mean.climb / cell_size;
    let normal = Vec3::new(lean.x, 1.0, lean.y).normalize_or(Vec3::Y) * 127.0 + 128.0;
    let mut shares = mean.layers;
    shares[0] += bare;
    let layer = strongest(&shares);
    let bytes = |parts: Vec4| parts.to_array().map(|part| (part + 0.5) as u8);
    (
        bytes((own.extend(0.0) + taken) * 255.0),
        bytes(Vec4::new(normal.x, normal.z, shares[layer] * 255.0, layer as f32)),
    )
}
