//! A footprint laid on a map.

use glam::{DVec2, DVec3};

use super::footprint::rounding;
use super::{BuildCell, BuildCells, Footprint};
use crate::grid::{Area, BuildGrid, Cell, Cells, Frame, Local};
use crate::map::{Lattice, Layout};
use crate::polygon::cut;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plot {
    pub footprint: Footprint,
    /// Where the grid stands in the map's local metres.
    grid: Frame,
    /// A build cell's side, in metres.
    pub(super) unit: f64,
    /// How far it may reach into a cell and still only touch it, in build cells.
    slack: f64,
}

impl Plot {
    /// On a map that stands at `frame`.
    pub fn new(layout: &Layout, frame: &Frame, grid: &BuildGrid, footprint: Footprint) -> Self {
        let x_axis = frame.direction_to_local(grid.frame.direction_to_global(DVec3::X));
        let unit = grid.build_cell_size();
        let finest = unit.min(Cells::spacing(layout));
        let origins = [frame, &grid.frame].map(|it| it.origin().with_y(0.0).length());
        let reach = origins[0] + origins[1] + layout.extent().length();
        Self {
            footprint,
            grid: Frame::new(frame.to_local(grid.frame.origin()).with_y(0.0), x_axis),
            unit,
            slack: (1e-3 * finest + rounding(reach)).min(finest / 32.0) / unit,
        }
    }

    /// Another footprint on the same grid and map.
    pub fn with(&self, footprint: Footprint) -> Self {
        Self { footprint, ..*self }
    }

    /// Its own build cells, counted from its low corner.
    pub fn own_cells(&self) -> Area<BuildCells> {
        Area::with_size(BuildCell::new(0, 0), self.footprint.size().round().as_ivec2())
    }

    /// One of [`Self::own_cells`].
    pub fn own_cell(&self, cell: BuildCell) -> Self {
        let low = self.footprint.low + cell.as_dvec2();
        self.with(Footprint { low, high: low + 1.0 })
    }

    /// Where a place on the map is on the grid, in build cells.
    pub fn on_grid(&self, at: Local) -> DVec2 {
        self.grid.under(at.at_height(0.0)).0 / self.unit
    }

    pub fn on_map(&self, at: DVec2) -> Local {
        Local::under(self.grid.to_global(Local(at * self.unit).at_height(0.0)))
    }

    pub fn centre(&self) -> Local {
        self.on_map(self.footprint.low.midpoint(self.footprint.high))
    }

    /// The side of the box round one of the map's cells, in build cells.
    pub(super) fn span_of_cell(&self, layout: &Layout) -> f64 {
        self.grid.direction_to_global(DVec3::X).abs().element_sum() * Cells::spacing(layout) / self.unit
    }

    pub(super) fn is_on(&self, layout: &Layout) -> bool {
        let [low, high] = self.bounds();
        low.cmpge(DVec2::ZERO).all() && high.cmple(layout.extent()).all()
    }

    /// The map's cells in the box round it.
    pub fn cells(&self, layout: &Layout) -> Area<Cells> {
        let [low, high] =
            self.bounds().map(|at| layout.in_cells(Local(at)).clamp(DVec2::NEG_ONE, DVec2::splat(1e6)));
        let [start, end] = [low.floor(), high.ceil()].map(|it| Cell::new(it.x as i32, it.y as i32));
        Area::new(start, end).intersection(layout.cells())
    }

    /// What it covers of a convex polygon in the map's local metres, which is nothing if they only touch.
    pub(super) fn clip(&self, polygon: &[DVec3]) -> Vec<DVec3> {
        let on_grid = polygon.iter().map(|&it| Local(self.on_grid(Local::under(it))).at_height(it.y));
        self.inner().clip(on_grid.collect())
    }

    fn inner(&self) -> Footprint {
        Footprint { low: self.footprint.low + self.slack, high: self.footprint.high - self.slack }
    }

    fn bounds(&self) -> [DVec2; 2] {
        self.inner().box_round(|corner| self.on_map(corner).0)
    }
}

impl Footprint {
    /// What it covers of a convex polygon whose X and Z are in build cells.
    pub(super) fn clip(&self, polygon: Vec<DVec3>) -> Vec<DVec3> {
        let across = cut(cut(polygon, |it| self.low.x - it.x), |it| it.x - self.high.x);
        cut(cut(across, |it| self.low.y - it.z), |it| it.z - self.high.y)
    }

    /// The box round where `place` puts its corners.
    pub(super) fn box_round(&self, place: impl Fn(DVec2) -> DVec2) -> [DVec2; 2] {
        let [a, b, c, d] =
            [self.low, self.low.with_x(self.high.x), self.high, self.high.with_x(self.low.x)].map(place);
        [a.min(b).min(c).min(d), a.max(b).max(c).max(d)]
    }
}
