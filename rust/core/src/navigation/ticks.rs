//! The fine grid that every vertex lies on. Whole numbers make chunks agree exactly along their seams.

use glam::{DVec2, Vec3};

use crate::error::{Result, within};
use crate::grid::{Area, Cells, Index, Local, Space};
use crate::map::Layout;

/// Godot takes vertices in one square of this many metres for the same, unless its settings are changed.
pub const MERGE_RASTER: f64 = 0.025;
/// Squares of that raster to a tick, at least. It is more than a diagonal, because a map may be turned.
const SQUARES: f64 = 1.5;
const MOST_HALVINGS: i32 = 7;
/// No agent keeps further than this many cells from an obstacle.
const MAX_CLEARANCE: i32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ticks {}

impl Space for Ticks {
    const UNIT: &'static str = "ticks";
}

pub(super) type Tick = Index<Ticks>;
/// Its `start` and `end` are its corners.
pub(super) type Rectangle = Area<Ticks>;

/// How fine ticks are, and how large an agent is in them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gauge {
    /// A cell is two to this power ticks wide.
    pub halvings: i32,
    /// Ticks between an obstacle and the mesh.
    pub clearance: i32,
    /// Metres to a tick.
    pub spacing: f64,
}

/// Checks an agent's radius.
pub fn agent_radius(name: &'static str, metres: f64) -> Result<f64> {
    within(name, metres, 0.0..=1000.0)
}

/// The widest raster that tells this map's samples apart.
pub fn coarsest_raster(layout: &Layout) -> f64 {
    f64::from(layout.cell_size()) / SQUARES
}

impl Gauge {
    pub fn new(layout: &Layout, radius: f64, raster: f64) -> Self {
        let halvings = (1..=MOST_HALVINGS)
            .take_while(|halvings| coarsest_raster(layout) / f64::from(1 << halvings) >= raster)
            .count() as i32;
        let spacing = f64::from(layout.cell_size()) / f64::from(1 << halvings);
        // Just under the radius, so that a gap exactly as wide as the agent keeps a lane.
        let ticks = (radius / spacing - 1e-3).floor() as i32;
        Self { halvings, clearance: ticks.clamp(1, MAX_CLEARANCE << halvings), spacing }
    }

    pub fn per_cell(&self) -> i32 {
        1 << self.halvings
    }

    /// How many cells away an obstacle still matters.
    pub fn margin(&self) -> i32 {
        (self.clearance >> self.halvings) + 1
    }

    pub fn rectangle(&self, cells: Area<Cells>) -> Rectangle {
        let [start, end] =
            [cells.start, cells.end].map(|at| Tick::new(at.x << self.halvings, at.z << self.halvings));
        Area::new(start, end)
    }

    pub fn in_ticks(&self, at: Local) -> DVec2 {
        at.0 / self.spacing
    }

    pub fn position(&self, tick: Tick) -> Local {
        Local(tick.as_dvec2() * self.spacing)
    }

    pub fn vertex(&self, tick: Tick, height: f32) -> Vec3 {
        self.position(tick).at_height(height.into()).as_vec3()
    }
}

/// North-west, north-east, south-west, south-east.
pub(super) fn corners(Rectangle { start, end }: Rectangle) -> [Tick; 4] {
    [start, Tick::new(end.x, start.z), Tick::new(start.x, end.z), end]
}
