//! The mask as a fixed number of images, for a grid that has more pages than that.
//!
//! The pages nearest to a camera have a layer each, and an overview stands in for the other lit ones. The first layer
//! is a table with a texel for each page, which says where to look. `fog_of_war.gdshaderinc` reads it.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::Mask;
use super::paging::{APRON, Paging};
use crate::grid::{Area, Chunk, FogCell, FogCells};

pub const LAYERS: usize = 128;
/// Cells along the side of a texel of the overview, and so pages along the side of one of its layers.
pub const OVERVIEW_SCALE: i32 = 32;
/// The overview's layers follow the table, as rows of this many.
pub const OVERVIEW_COLUMNS: i32 = 4;
/// In the table. Any other value is the page's own layer.
pub const DARK: u8 = 0;
pub const IN_OVERVIEW: u8 = 1;

const TABLE: usize = 0;
const FIRST_OWN: usize = 1 + (OVERVIEW_COLUMNS * OVERVIEW_COLUMNS) as usize;
/// The most pages that are given a layer in one update.
const MOST_NEW: usize = 8;

pub struct Sparse {
    paging: Paging,
    revision: u64,
    /// The pages that have ever shown anything.
    lit: BTreeSet<Chunk>,
    layers: BTreeMap<Chunk, usize>,
    /// The pages under the cameras, and whether the layers have yet to follow them or `lit`.
    centres: Vec<Chunk>,
    is_unsettled: bool,
    overview_area: Area<FogCells>,
    overview: Vec<[u8; 2]>,
    /// Its layers that are out of date, which they may stay while nothing is shown from them.
    stale_overview: BTreeSet<usize>,
}

impl Sparse {
    pub fn new(paging: Paging) -> Self {
        let overview_area = paging.cells().blocks(OVERVIEW_SCALE);
        Self {
            paging,
            revision: 0,
            lit: BTreeSet::new(),
            layers: BTreeMap::new(),
            centres: Vec::new(),
            is_unsettled: false,
            overview_area,
            overview: vec![[0; 2]; overview_area.count()],
            stale_overview: BTreeSet::new(),
        }
    }

    /// Follows the mask and the cells that cameras look at. Returns the layers to [`Self::read`] again.
    pub fn update(&mut self, mask: &Mask, cameras: &[FogCell]) -> BTreeSet<usize> {
        let mut outdated = BTreeSet::new();
        let since = std::mem::replace(&mut self.revision, mask.revision());
        for cells in mask.changed_since(since) {
            for page in self.paging.showing(cells).iter() {
                self.is_unsettled |= self.lit.insert(page);
                outdated.extend(self.layers.get(&page));
            }
            self.summarise(mask, cells);
        }
        let centres: Vec<_> = cameras.iter().map(|&cell| self.paging.page_of(cell)).collect();
        if self.is_unsettled || centres != self.centres {
            self.centres = centres;
            outdated.extend(self.hand_out_layers());
            outdated.insert(TABLE);
        }
        if self.lit.len() > self.layers.len() {
            outdated.append(&mut self.stale_overview);
        }
        outdated
    }

    /// Fills one layer's image, which has the paging's size.
    pub fn read(&self, mask: &Mask, layer: usize, out: &mut [[u8; 2]]) {
        let image = Area::<FogCells>::with_size(FogCell::new(0, 0), self.paging.image_size());
        if layer == TABLE {
            out.fill([DARK, 0]);
            for page in &self.lit {
                out[image.position_of(page.cast())][0] =
                    self.layers.get(page).map_or(IN_OVERVIEW, |&it| it as u8);
            }
        } else if layer < FIRST_OWN {
            let number = layer as i32 - 1;
            let start = IVec2::new(number % OVERVIEW_COLUMNS, number / OVERVIEW_COLUMNS)
                * self.paging.stride()
                - APRON;
            for (texel, at) in out.iter_mut().zip(image.iter()) {
                let at = self.overview_area.clamp(at.offset(start.x, start.y));
                *texel = self.overview[self.overview_area.position_of(at)];
            }
        } else if let Some((&page, _)) = self.layers.iter().find(|(_, own)| **own == layer) {
            mask.read(self.paging.window(page), out);
        }
    }

    fn summarise(&mut self, mask: &Mask, cells: Area<FogCells>) {
        for texel in cells.blocks::<FogCells>(OVERVIEW_SCALE).iter() {
            let mean = mask.mean_aims(Area::of_block(texel, OVERVIEW_SCALE).intersection(cells));
            if std::mem::replace(&mut self.overview[self.overview_area.position_of(texel)], mean) != mean {
                let parts = self.paging.showing(Area::single(texel)).iter();
                let parts = parts.filter(|part| part.x.max(part.z) < OVERVIEW_COLUMNS);
                self.stale_overview
                    .extend(parts.map(|part| (1 + part.z * OVERVIEW_COLUMNS + part.x) as usize));
            }
        }
    }

    /// Returns the layers that have another page now.
    fn hand_out_layers(&mut self) -> Vec<usize> {
        let distance = |page: &Chunk| {
            let squares =
                self.centres.iter().map(|it| page.as_dvec2().distance_squared(it.as_dvec2()) as u64);
            (squares.min(), *page)
        };
        let mut nearest: Vec<_> = self.lit.iter().map(distance).collect();
        if nearest.len() > LAYERS - FIRST_OWN {
            nearest.select_nth_unstable(LAYERS - FIRST_OWN);
            nearest.truncate(LAYERS - FIRST_OWN);
        }
        nearest.sort_unstable();
        let kept: BTreeSet<_> = nearest.iter().map(|&(_, page)| page).collect();
        self.layers.retain(|page, _| kept.contains(page));

        let taken: BTreeSet<_> = self.layers.values().copied().collect();
        let free = (FIRST_OWN..LAYERS).filter(|layer| !taken.contains(layer));
        let lacking = nearest.iter().map(|&(_, page)| page).filter(|page| !self.layers.contains_key(page));
        let given: Vec<_> = lacking.zip(free).take(MOST_NEW).collect();
        self.layers.extend(given.iter().copied());
        self.is_unsettled = self.layers.len() < kept.len();
        given.into_iter().map(|(_, layer)| layer).collect()
    }
}
