//! Dividing a map's cells without changing what it shows.

use glam::DVec2;

use crate::error::{Result, within};
use crate::grid::{Area, Cell, Cells, Index, Sample, Samples, Texels};
use crate::map::{
    BaseNormals, Blocked, Channel, Colors, Features, Heights, Holes, Layout, Levels, Looks, Map, Mix,
    Occupied, PAGE_SIDE, Paint, Ramps, SightBlockers, Stamps, Tiers, Tiles, Water, Waters, affordable,
};
use crate::surface::{self, Steps, Tile};

/// `coarse` with each cell divided into `factor` a side. Sculpting, paint, holes and props are kept exactly, and
/// a wall moves by at most half of a new cell. A ramp keeps its slope, as a short ramp and sculpting.
pub fn refined(coarse: &Map, factor: i32) -> Result<Map> {
    let (old, factor) = (coarse.layout(), within("factor", factor, 1..=4096)?);
    let layout = Layout::new((old.size() - 1) * factor + 1, old.cell_size() / factor as f32)?;
    let layout =
        layout.with_level_height(old.level_height())?.with_paint_resolution(old.paint_resolution().into())?;
    affordable(layout.samples())?;

    // A page's first samples are corners of the cells before it too.
    let held = coarse.pages().into_iter().map(|page| Area::<Cells>::of_block(page, PAGE_SIDE).grown(1));
    let mut blocks: Vec<Cell> =
        held.flat_map(|it| it.intersection(old.cells()).blocks(BLOCK).iter()).collect();
    blocks.sort_unstable();
    blocks.dedup();
    let parts = || {
        blocks
            .iter()
            .map(|&it| Part::read(coarse, Area::of_block(it, BLOCK).intersection(old.cells()), factor))
    };

    let mut fine = Map::new(layout);
    parts().for_each(|part| part.copy(&mut fine));
    // Heights make up for what the new ramps lift, so all levels and flags must be there first.
    parts().for_each(|part| part.sculpt(&mut fine));
    fine.adopt_props(coarse, factor as u32).map(|()| fine)
}

const BLOCK: i32 = 8;

/// Some coarse cells, and their tiles.
struct Part<'a> {
    coarse: &'a Map,
    cells: Area<Cells>,
    tiles: Vec<Tile>,
    factor: i32,
}

impl<'a> Part<'a> {
    fn read(coarse: &'a Map, cells: Area<Cells>, factor: i32) -> Self {
        Self { coarse, cells, tiles: cells.iter().map(|cell| Tile::read(coarse, cell).0).collect(), factor }
    }

    fn fine_cells(&self) -> Area<Cells> {
        scaled(self.cells, self.factor)
    }

    /// The coarse cell that a fine sample lies in, its tile, and the place in it.
    fn under(&self, sample: Sample) -> (Cell, &Tile, DVec2) {
        let cell = self.cells.clamp(sample.block(self.factor));
        (
            cell,
            &self.tiles[self.cells.position_of(cell)],
            sample.as_dvec2() / f64::from(self.factor) - cell.as_dvec2(),
        )
    }

    fn nearest(&self, sample: Sample) -> Sample {
        sample.offset(self.factor / 2, self.factor / 2).block(self.factor)
    }

    fn copy(&self, fine: &mut Map) {
        let (coarse, samples) = (self.coarse, self.fine_cells().corners());
        self.copy_cells::<Holes>(fine);
        self.copy_cells::<Blocked>(fine);
        self.copy_cells::<Tiers>(fine);
        self.copy_cells::<Features>(fine);
        self.copy_samples::<Tiles>(fine);
        self.copy_samples::<SightBlockers>(fine);
        if coarse.may_hold::<Stamps>(self.cells) {
            // Each key keeps one cell, which leaves the others free.
            for cell in self.cells.iter().filter(|&cell| coarse.get::<Stamps>(cell) != 0) {
                let middle =
                    scaled(Area::single(cell), self.factor).start.offset(self.factor / 2, self.factor / 2);
                fine.set::<Stamps>(middle, coarse.get::<Stamps>(cell));
            }
        }
        if coarse.may_hold::<Occupied>(self.cells) {
            fine.update::<Occupied>(self.fine_cells(), |cell, _| self.occupied(cell));
        }
        self.copy_texels::<Paint>(fine);
        self.copy_texels::<Colors>(fine);
        self.copy_texels::<BaseNormals>(fine);

        let steps = Steps::read(coarse, self.cells.corners());
        fine.update::<Levels>(samples, |sample, _| {
            let (_, tile, within) = self.under(sample);
            if tile.rises == [tile.rises[0]; 4] { tile.rises[0] as i16 } else { tile.cliff_level(within) }
        });
        for cell in self.cells.iter().filter(|&cell| steps.is_slope(cell)) {
            fine.update::<Ramps>(scaled(Area::single(cell), self.factor).corners(), |_, _| 1);
        }
        if coarse.may_hold::<Looks>(self.cells.corners()) {
            fine.update::<Looks>(samples, |sample, _| match self.under(sample) {
                (cell, tile, _) if tile.is_cliff() => surface::look(coarse, cell, tile.rises),
                _ => coarse.get::<Looks>(self.nearest(sample)),
            });
        }
        if coarse.may_hold::<Waters>(self.cells.corners()) {
            fine.update::<Waters>(samples, |sample, old| self.water(sample).unwrap_or(old));
        }
    }

    fn sculpt(&self, fine: &mut Map) {
        let (layout, samples) = (self.coarse.layout(), self.fine_cells().corners());
        let steps = Steps::read(fine, samples);
        fine.update::<Heights>(samples, |sample, _| {
            let (_, tile, within) = self.under(sample);
            let flat = Tile { heights: [0.0; 4], ..*tile };
            let missing = flat.height(layout, within)
                - f64::from(steps.rise(sample)) * f64::from(layout.level_height());
            (tile.sculpted_height(within) + missing) as f32
        });
    }

    /// Water reaches as far into a cell as the ground is below it.
    fn water(&self, sample: Sample) -> Option<Water> {
        let ((cell, tile, within), layout) = (self.under(sample), self.coarse.layout());
        let own = Some(self.nearest(sample))
            .filter(|it| it.x * self.factor == sample.x && it.z * self.factor == sample.z);
        let covers = |water: &Water| f64::from(water.surface(layout)) > tile.height(layout, within);
        let near = cell.corners().into_iter().map(|corner| self.coarse.get::<Waters>(corner)).filter(covers);
        own.map(|it| self.coarse.get::<Waters>(it)).into_iter().chain(near).find(|water| water.is_wet())
    }

    fn occupied(&self, cell: Cell) -> [u8; 8] {
        let parts = self.coarse.get::<Occupied>(cell.block(self.factor));
        let part = |index: i32, own: usize| (index % self.factor * 8 + own as i32) / self.factor;
        let row = |z| (0..8).map(|x| (parts[part(cell.z, z) as usize] >> part(cell.x, x) & 1) << x).sum();
        std::array::from_fn(row)
    }

    fn copy_cells<C: Channel<Space = Cells>>(&self, fine: &mut Map) {
        if self.coarse.may_hold::<C>(self.cells) {
            fine.update::<C>(self.fine_cells(), |cell, _| self.coarse.get::<C>(cell.block(self.factor)));
        }
    }

    fn copy_texels<C: Channel<Space = Texels, Value: Mix>>(&self, fine: &mut Map) {
        let resolution = self.coarse.layout().paint_resolution();
        if self.coarse.may_hold::<C>(scaled(self.cells.grown(1), resolution).cast()) {
            let texels = scaled(self.fine_cells(), resolution).corners().cast();
            fine.update::<C>(texels, |texel, _| {
                self.coarse.texel_under::<C>(texel, resolution * self.factor)
            });
        }
    }

    fn copy_samples<C: Channel<Space = Samples>>(&self, fine: &mut Map) {
        if self.coarse.may_hold::<C>(self.cells.corners()) {
            fine.update::<C>(self.fine_cells().corners(), |sample, _| {
                self.coarse.get::<C>(self.nearest(sample))
            });
        }
    }
}

fn scaled(cells: Area<Cells>, factor: i32) -> Area<Cells> {
    let [start, end] = [cells.start, cells.end].map(|it| Index::new(it.x * factor, it.z * factor));
    Area::new(start, end)
}
