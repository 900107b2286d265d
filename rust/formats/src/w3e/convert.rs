//! From the file's corners to a map.

use highground_core::Result;
use highground_core::grid::{Area, Sample};
use highground_core::map::{Blocked, Heights, Layout, Levels, Looks, Map, Ramps, Tiles, VARIATION_COUNT};

use super::{File, Palette, water};

/// The stored level of a new map.
const GROUND_LEVEL: i16 = 2;
const NO_CLIFF: u8 = 15;

pub struct Converted {
    pub map: Map,
    pub palette: Palette,
}

impl File {
    /// A tile becomes a cell of `cell_size` metres, and a level is as high.
    pub fn convert(&self, cell_size: f32) -> Result<Converted> {
        let layout = Layout::new(self.size.map(|side| side as i32).into(), cell_size)?;
        let (mut map, samples, palette) = (Map::new(layout), layout.samples(), Palette::of(self));
        map.update::<Heights>(samples, |at, _| in_tiles(self.corner(at).height) * cell_size);
        map.update::<Levels>(samples, |at, _| i16::from(self.corner(at).level) - GROUND_LEVEL);
        map.update::<Ramps>(samples, |at, _| self.corner(at).is_ramp.into());
        map.update::<Looks>(samples, |at, _| self.look(&layout, at));
        map.update::<Tiles>(samples, |at, _| palette.stack(self.corner(at), self.variation(&layout, at)));
        map.update::<Blocked>(layout.cells(), |cell, _| {
            let south_west = self.corner(cell.cast().offset(0, 1));
            (south_west.is_margin || south_west.is_boundary).into()
        });
        water::fill(&mut map, self);
        Ok(Converted { map, palette })
    }

    /// Real cliffs have corners with no cliff id, which take a neighbour's.
    fn look(&self, layout: &Layout, at: Sample) -> u8 {
        let around = Area::single(at).grown(1).intersection(layout.samples());
        let mut ids = [at].into_iter().chain(around.iter()).map(|it| self.corner(it).cliff);
        ids.find(|&id| id != NO_CLIFF && usize::from(id) < self.cliffs.len()).unwrap_or(0)
    }

    /// The game keeps a tile's variation at its south-west corner, and a map at its north-west one.
    fn variation(&self, layout: &Layout, at: Sample) -> u8 {
        let stored = self.corner(layout.samples().clamp(at.offset(0, 1))).ground_variation;
        // Past the sheet's variations come its two plain tiles.
        if stored < VARIATION_COUNT { stored } else { 0 }
    }
}

pub(super) fn in_tiles(stored_height: u16) -> f32 {
    (f32::from(stored_height) - 8192.0) / 512.0
}
