//! What covers some cells, on average. A cell counts as its north-west sample.

use glam::{Vec2, Vec4};

use crate::grid::{Area, Cell, Cells};
use crate::map::{
    BaseNormals, Colors, Heights, LAYER_COUNT, Layout, PAGE_SIDE, Page, Paint, Splat, Stack, Tiles,
};

/// As in the shader: a layer with less than this part of the strongest one's weight does not show.
const LEAST_WEIGHT: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    /// How much of the ground each layer is seen on as paint or a tile. The rest is bare.
    pub layers: [f32; LAYER_COUNT],
    /// The colour map, premultiplied.
    pub color: Vec4,
    /// The metres that the sculpted ground rises over a cell, along X and Z.
    pub climb: Vec2,
    /// The normal map.
    pub lean: Vec2,
}

impl Mean {
    pub fn bare(&self) -> f32 {
        (1.0 - self.layers.iter().sum::<f32>()).max(0.0)
    }

    /// Of those of `cells` that are on the map. They are counted from `origin`, the page's first.
    pub(super) fn of_page(layout: &Layout, page: &Page, origin: Cell, cells: Area<Cells>) -> Self {
        let cells =
            cells.intersection(Area::new(cells.start, layout.cells().end.offset(-origin.x, -origin.z)));
        if cells.is_empty() {
            return Self::default();
        }
        let (mut mean, part) = (Self::default(), 1.0 / cells.count() as f32);
        let per_cell = layout.paint_resolution() as usize;
        let sample = |x: i32, z: i32| (z * PAGE_SIDE + x) as usize;
        let texel = |x: i32, z: i32| (z as usize * PAGE_SIDE as usize * per_cell + x as usize) * per_cell;
        let (paint, tiles) = (page.values::<Paint>(), page.values::<Tiles>());
        if paint.is_some() || tiles.is_some() {
            for cell in cells.iter() {
                let splat = paint.map_or_else(Splat::default, |paint| paint[texel(cell.x, cell.z)]);
                mean.add_seen(
                    splat,
                    tiles.map_or_else(Stack::default, |it| it[sample(cell.x, cell.z)]),
                    part,
                );
            }
        }
        if let Some(colors) = page.values::<Colors>() {
            mean.color =
                cells.iter().map(|at| colors[texel(at.x, at.z)].premultiplied()).sum::<Vec4>() * part;
        }
        if let Some(leans) = page.values::<BaseNormals>() {
            mean.lean = cells.iter().map(|at| leans[texel(at.x, at.z)].to_vec2()).sum::<Vec2>() * part;
        }
        if let Some(heights) = page.values::<Heights>() {
            let (first, last) = (cells.start, cells.last());
            let east: f32 =
                (first.z..=last.z).map(|z| heights[sample(last.x, z)] - heights[sample(first.x, z)]).sum();
            let south: f32 =
                (first.x..=last.x).map(|x| heights[sample(x, last.z)] - heights[sample(x, first.z)]).sum();
            let steps = [cells.count() - cells.depth(), cells.count() - cells.width()];
            mean.climb = Vec2::new(east, south) / Vec2::from(steps.map(|steps| steps.max(1) as f32));
        }
        mean
    }

    /// Of means that each stand for a number of cells.
    pub(super) fn of_parts(parts: impl Iterator<Item = (Self, usize)>) -> Self {
        let (mut sum, mut total) = (Self::default(), 0);
        for (one, cells) in parts {
            sum.add(&one, cells as f32);
            total += cells;
        }
        let mut mean = Self::default();
        mean.add(&sum, 1.0 / total.max(1) as f32);
        mean
    }

    fn add(&mut self, other: &Self, times: f32) {
        self.layers.iter_mut().zip(other.layers).for_each(|(sum, share)| *sum += share * times);
        self.color += other.color * times;
        self.climb += other.climb * times;
        self.lean += other.lean * times;
    }

    /// The shader favours the stronger layers. Averaging the plain weights would change the colour with distance.
    fn add_seen(&mut self, splat: Splat, stack: Stack, part: f32) {
        let tile = stack.layers().next();
        // Most ground is all of one layer, or bare.
        match splat.layers().next().or(tile.map(|layer| (layer, u8::MAX))) {
            Some((layer, u8::MAX)) => return self.layers[layer.index()] += part,
            Some(_) => {}
            None => return,
        }
        let under = tile.map_or(0, |layer| layer.index());
        let mut weights = [(under, 0.0); 5];
        let (mut count, mut unpainted) = (1, 255.0);
        for (layer, weight) in splat.layers() {
            let slot = if layer.index() == under { 0 } else { count };
            weights[slot] = (layer.index(), f32::from(weight));
            count = count.max(slot + 1);
            unpainted -= f32::from(weight);
        }
        weights[0].1 += unpainted;
        let bare = if tile.is_none() { unpainted / weights[0].1.max(1.0) } else { 0.0 };
        let least = LEAST_WEIGHT * weights.iter().fold(0.0, |most: f32, it| most.max(it.1));
        let mut shares = weights.map(|(_, weight)| (weight - least).max(0.0)).map(|lead| lead * lead * lead);
        let scale = part / shares.iter().sum::<f32>();
        shares[0] *= 1.0 - bare;
        for (&(layer, _), share) in weights[..count].iter().zip(shares) {
            self.layers[layer] += share * scale;
        }
    }
}
