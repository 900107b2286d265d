//! A cliff grid laid over a terrain. Its levels are added to the sculpted heights, as slopes.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::relief::cell_at;
use crate::error::{Error, Result};
use crate::grid::{Area, Cells, EDGE_TOLERANCE, Frame, Index, Local, Pages, Samples, Space, Texels};
use crate::map::{Lattice, Layer, Layout, MAX_CALL_AREA, Map, PAGE_SIDE};
use crate::overlay::Modifier;

/// The terrain's cells should be at most this share of the grid's.
pub(super) const FINENESS: f64 = 1.0 / 8.0;
/// The most cells from a wall that its paint goes, whatever the padding.
const MAX_REACH: f64 = 8.0;
/// Two nodes that move together are this far apart by rounding alone, in metres and in radians.
const JITTER: [f64; 2] = [2e-3, 1e-5];

/// Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// A slope centred on each wall, and painted with `layer` up to `padding` beyond it.
    Slopes { width: f64, padding: f64, layer: Option<Layer> },
    /// A slope as steep as the terrain allows, all of it in the higher cell, for a wall and its rim to hide.
    Walls,
}

#[derive(Clone, Debug)]
pub struct Stamp {
    /// At its scale.
    pub grid: Map,
    /// Where the grid stands in the terrain's local metres.
    pub frame: Frame,
    pub mode: Mode,
    pub terrain: Layout,
}

impl Stamp {
    /// Where a grid stands on a terrain. It is `earlier` if only rounding tells them apart.
    pub fn frame_between(grid: &Frame, terrain: &Frame, earlier: Option<Frame>) -> Frame {
        let x_axis = terrain.direction_to_local(grid.direction_to_global(DVec3::X));
        let frame = Frame::new(terrain.to_local(grid.origin()).with_y(0.0), x_axis);
        let is_alike = |it: &Frame| {
            it.origin().distance(frame.origin()) < JITTER[0]
                && it.direction_to_global(DVec3::X).distance(x_axis) < JITTER[1]
        };
        earlier.filter(is_alike).unwrap_or(frame)
    }

    /// The terrain's samples that differ from under `earlier`, or `None` if all may.
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Area<Samples>>> {
        let is_alike =
            (self.frame, self.mode, self.terrain) == (earlier.frame, earlier.mode, earlier.terrain);
        let changes = is_alike.then(|| self.grid.changes_since(&earlier.grid))??;
        Some(changes.cells.iter().chain(&changes.uses).map(|&cells| self.samples_under(cells)).collect())
    }

    /// The slope's width in metres, which is at most a cell.
    pub fn slope_width(&self) -> f64 {
        match self.mode {
            Mode::Slopes { width, .. } => width.min(self.cell_size()),
            Mode::Walls => 0.0,
        }
    }

    /// How far into the higher cell the slope behind a wall can reach, in metres.
    pub fn rim_depth(&self) -> f64 {
        if self.mode == Mode::Walls { 2.0 * Samples::spacing(&self.terrain) } else { 0.0 }
    }

    /// How far the paint reaches on each side of a wall, in metres. It never falls between two texels.
    pub fn band_width(&self) -> f64 {
        let Mode::Slopes { padding, .. } = self.mode else { return 0.0 };
        let band = (self.slope_width() + Samples::spacing(&self.terrain)) / 2.0 + padding;
        band.max(0.75 * Texels::spacing(&self.terrain))
    }

    /// The power of two that the terrain's cells should be divided by, while it stays within `most` a side.
    pub fn refinement(&self, most: i32) -> i32 {
        let needed = Samples::spacing(&self.terrain) / (self.cell_size() * FINENESS) - EDGE_TOLERANCE;
        let room = (most / (self.terrain.size().max_element() - 1)).max(1) as u32;
        (needed.ceil().clamp(1.0, 65536.0) as u32).next_power_of_two().min(1 << room.ilog2()) as i32
    }

    /// Refuses one whose cliffs are spread over more of the terrain than one call may change.
    pub fn check_size(&self) -> Result<()> {
        if self.reach().count() <= MAX_CALL_AREA {
            return Ok(());
        }
        match self.stocked_parts().into_iter().map(Area::count).sum() {
            count if count > MAX_CALL_AREA => {
                Err(Error::TooLarge { count, unit: Samples::UNIT, limit: MAX_CALL_AREA })
            }
            _ => Ok(()),
        }
    }

    /// Lays all of it on `map` for good.
    pub fn apply_all(&self, map: &mut Map) -> Result<()> {
        self.check_size()?;
        let parts = self.stocked_parts().into_iter();
        for page in BTreeSet::from_iter(parts.flat_map(|part| part.blocks::<Pages>(PAGE_SIDE).iter())) {
            self.press(map, Area::of_block(page, PAGE_SIDE).intersection(self.reach()));
        }
        Ok(())
    }

    /// The terrain's samples under the grid's pages that hold anything.
    fn stocked_parts(&self) -> Vec<Area<Samples>> {
        // A cell's ramp depends on the levels two cells away.
        let cells = |page| Area::of_block(page, PAGE_SIDE).grown(2).intersection(self.grid.layout().cells());
        self.grid.pages().into_iter().map(|page| self.samples_under(cells(page))).collect()
    }

    fn reach(&self) -> Area<Samples> {
        self.samples_under(self.grid.layout().cells())
    }

    pub(super) fn cell_size(&self) -> f64 {
        Cells::spacing(self.grid.layout())
    }

    /// How far from a cell its effect can reach, in cells.
    pub(super) fn margin(&self) -> i32 {
        let reach = self.band_width().max(self.rim_depth()) + Samples::spacing(&self.terrain);
        (reach / self.cell_size()).ceil().min(MAX_REACH) as i32 + 1
    }

    /// Where a point of the terrain is on the grid, in cells.
    pub(super) fn on_grid<S: Lattice>(&self, index: Index<S>) -> DVec2 {
        self.frame.under(self.terrain.position(index).at_height(0.0)).0 / self.cell_size()
    }

    pub(super) fn on_terrain(&self, in_cells: DVec2) -> DVec2 {
        self.frame.to_global(Local(in_cells * self.cell_size()).at_height(0.0)).xz()
    }

    fn samples_under(&self, cells: Area<Cells>) -> Area<Samples> {
        let [low, high] = box_round(cells.grown(self.margin()), |corner| self.on_terrain(corner.as_dvec2()));
        self.terrain.between(Local(low), Local(high))
    }

    pub(super) fn cells_under(&self, part: Area<Samples>) -> Area<Cells> {
        let [low, high] = box_round(part, |corner| self.on_grid(corner));
        Area::new(cell_at(low), cell_at(high).offset(1, 1)).grown(self.margin())
    }
}

/// The terrain may have been rescaled since the stamp was made.
impl Modifier for Stamp {
    fn area(&self, layout: &Layout) -> Area<Samples> {
        Self { terrain: *layout, ..self.clone() }.reach()
    }

    fn parts(&self, layout: &Layout) -> Vec<Area<Samples>> {
        Self { terrain: *layout, ..self.clone() }.stocked_parts()
    }

    fn apply(&self, map: &mut Map, part: Area<Samples>) {
        Self { terrain: *map.layout(), ..self.clone() }.press(map, part);
    }
}

/// The box round where `place` puts the corners of `area`.
pub fn box_round<S: Space>(area: Area<S>, place: impl Fn(Index<S>) -> DVec2) -> [DVec2; 2] {
    let corners =
        [area.start, Index::new(area.end.x, area.start.z), Index::new(area.start.x, area.end.z), area.end]
            .map(place);
    [
        corners.into_iter().fold(DVec2::INFINITY, DVec2::min),
        corners.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max),
    ]
}
