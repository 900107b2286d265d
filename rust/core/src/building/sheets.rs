//! The build grid over part of a map, in square sheets, so that a move or an edit redoes only a few.

use std::collections::BTreeSet;

use glam::DVec2;

use super::{BuildCell, BuildCells, Drape, Footprint, Placement, Plot, Rules};
use crate::edit::Region;
use crate::error::{Error, Result};
use crate::grid::{Area, BuildGrid, Cells, Chunk, Chunks, Frame, Local, Space};
use crate::map::{Lattice, Map};
use crate::workers;

/// The most build cells, and the most cells of the ground, that may be covered.
const MAX_CELLS: usize = 1024 * 1024;
/// A sheet has at most this many build cells along its side, and about this many of the ground's.
const SHEET_SIDE: f64 = 16.0;

/// What the grid is drawn over, in the map's local metres.
#[derive(Clone, Debug, PartialEq)]
pub enum Cover {
    Map,
    /// Whole sheets, for a shader to fade. So it costs nothing to move a little.
    Around {
        centre: Local,
        radius: f64,
    },
    /// The build cells whose centres are in it.
    Region(Region),
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub map: Map,
    pub frame: Frame,
    pub grid: BuildGrid,
    pub cover: Cover,
    /// Marks the cells that cannot be built on.
    pub rules: Option<Rules>,
}

pub struct Sheet {
    pub index: Chunk,
    pub first_cell: BuildCell,
    /// Its marks are `true` where nothing can be built.
    pub drape: Drape<bool>,
}

#[derive(Default)]
pub struct Sheets {
    drawn: Option<Scene>,
    indices: BTreeSet<Chunk>,
}

impl Sheets {
    /// The sheets that are new or different since the last call. Those that it no longer [`Self::has`] are gone.
    pub fn update(&mut self, scene: Scene) -> Result<Vec<Sheet>> {
        let earlier = self.drawn.take();
        let stale = earlier.as_ref().and_then(|earlier| scene.changes_since(earlier));
        let is_in_place = earlier.is_some_and(|earlier| earlier.cover == scene.cover);
        let scene = &*self.drawn.insert(scene);
        if is_in_place && stale.as_ref().is_some_and(Vec::is_empty) {
            return Ok(Vec::new());
        }
        let known = std::mem::take(&mut self.indices);
        let (plot, side) = (scene.plot(), scene.sheet_side());
        let plot_of = |index: Chunk| plot.with(Footprint::of_build_cells(Area::of_block(index, side)));
        self.indices = scene.build_cells(&plot)?.blocks::<Chunks>(side).iter().collect();
        let is_stale = |index: &Chunk| {
            let cells = plot_of(*index).cells(scene.map.layout());
            let is_touched = |area: &Area<Cells>| !area.intersection(cells).is_empty();
            !known.contains(index) || stale.as_ref().is_none_or(|areas| areas.iter().any(is_touched))
        };
        let redone: Vec<Chunk> = self.indices.iter().copied().filter(is_stale).collect();
        Ok(workers::map(&redone, |&index| Sheet {
            index,
            first_cell: Area::of_block(index, side).start,
            drape: scene.drape(&plot_of(index)),
        }))
    }

    pub fn has(&self, index: Chunk) -> bool {
        self.indices.contains(&index)
    }
}

impl Scene {
    fn plot(&self) -> Plot {
        Plot::new(self.map.layout(), &self.frame, &self.grid, Footprint::of_build_cells(Area::EMPTY))
    }

    fn sheet_side(&self) -> i32 {
        let ground_cell = Cells::spacing(self.map.layout()) / self.grid.build_cell_size();
        (SHEET_SIDE * 2.0 * ground_cell).clamp(1.0, SHEET_SIDE) as i32
    }

    /// The cells of the map over which the sheets differ, or `None` if all may.
    fn changes_since(&self, earlier: &Self) -> Option<Vec<Area<Cells>>> {
        let has_region = [self, earlier].iter().any(|it| matches!(it.cover, Cover::Region(_)));
        let is_alike = (self.frame, self.grid, &self.rules) == (earlier.frame, earlier.grid, &earlier.rules)
            && (!has_region || self.cover == earlier.cover);
        let changes = is_alike.then(|| self.map.changes_since(&earlier.map))??;
        let mut areas = [changes.cells, changes.water].concat();
        if let Some(rules) = &self.rules {
            areas.extend(changes.uses);
            areas.extend(changes.props.iter().map(|&it| rules.kinds.blocking_reach(self.map.layout(), it)));
        }
        Some(areas)
    }

    fn build_cells(&self, plot: &Plot) -> Result<Area<BuildCells>> {
        let extent = self.map.layout().extent();
        let (low, high) = match &self.cover {
            Cover::Map => (DVec2::ZERO, extent),
            Cover::Around { centre, radius } => (centre.0 - *radius, centre.0 + *radius),
            Cover::Region(region) => region.bounds(),
        };
        let metres = Footprint { low: low.max(DVec2::ZERO), high: high.min(extent) };
        if !metres.size().cmpgt(DVec2::ZERO).all() {
            return Ok(Area::EMPTY);
        }
        let counts = [(plot.unit, BuildCells::UNIT), (Cells::spacing(self.map.layout()), Cells::UNIT)];
        for (side, unit) in counts {
            let count = (metres.size() / side).round().max(DVec2::ONE).element_product() as usize;
            if count > MAX_CELLS {
                let allowed = format_args!("at most {MAX_CELLS}; set a smaller radius or region");
                return Err(Error::invalid("the area to cover", format_args!("{count} {unit}"), allowed));
            }
        }
        let [low, high] = metres
            .box_round(|corner| plot.on_grid(Local(corner)))
            .map(|it| it.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)));
        Ok(Footprint { low, high }.squares(1.0))
    }

    fn drape(&self, sheet: &Plot) -> Drape<bool> {
        Drape::over(&self.map, sheet, |cell| {
            let own = sheet.own_cell(cell);
            let is_outside = matches!(&self.cover, Cover::Region(it) if it.distance(own.centre().0) > 0.0);
            let is_refused = |rules: &Rules| rules.judge(&self.map, &own) != Placement::Ok;
            (!is_outside).then(|| self.rules.as_ref().is_some_and(is_refused))
        })
    }
}
