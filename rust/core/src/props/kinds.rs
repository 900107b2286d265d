use std::sync::Arc;

use glam::DVec2;

use crate::error::{Error, Result, within};
use crate::grid::{Area, Cell, Cells, Local};
use crate::map::{Layout, Map, Prop, SCALE_RANGE};

/// No footprint reaches further than this many cells from its prop.
pub(crate) const MAX_REACH: f64 = 32.0;

/// What a prop keeps from happening in the cells of its footprint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blocking(pub u8);

impl Blocking {
    pub const WALKING: Self = Self(1);
    pub const BUILDING: Self = Self(2);
    pub const SIGHT: Self = Self(4);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// The rules of one entry of a prop palette.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kind {
    /// Of the footprint at scale 1, in metres.
    pub radius: f64,
    pub blocking: Blocking,
    /// Whether the ground under the footprint stays flat and moves as one piece.
    pub levels_ground: bool,
    /// How far it leans with the slope, from 0 to 1.
    pub lean: f32,
}

/// The rules of a whole palette. A prop whose kind it lacks has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kinds {
    kinds: Arc<[Kind]>,
    /// The largest radius among those that block, those that level, and all.
    widest: [Option<f64>; 3],
}

impl Kinds {
    pub fn new(kinds: Vec<Kind>) -> Self {
        let widest =
            |counts: fn(&&Kind) -> bool| kinds.iter().filter(counts).map(|it| it.radius).reduce(f64::max);
        Self {
            widest: [widest(|it| it.blocking.0 != 0), widest(|it| it.levels_ground), widest(|_| true)],
            kinds: kinds.into(),
        }
    }

    /// Checks that the palette has this entry.
    pub fn check(&self, kind: i64) -> Result<i64> {
        match self.kinds.len() {
            0 => Err(Error::invalid("kind", kind, "an entry of the prop palette, which is empty")),
            count => within("kind", kind, 0..=count as i64 - 1),
        }
    }

    pub fn of(&self, prop: &Prop) -> Kind {
        self.kinds.get(prop.kind()).copied().unwrap_or_default()
    }

    /// Everything that the props over `cell` block.
    pub fn blocking(&self, map: &Map, cell: Cell) -> Blocking {
        let near = reaching(map, Area::single(cell), self.widest[0]);
        let over = near.filter(|prop| self.covers(map.layout(), prop, cell));
        Blocking(over.fold(0, |bits, prop| bits | self.of(&prop).blocking.0))
    }

    /// The cells whose props could block anything in `cells`, and the other way round.
    pub(crate) fn blocking_reach(&self, layout: &Layout, cells: Area<Cells>) -> Area<Cells> {
        within_reach(layout, cells, self.widest[0])
    }

    /// Whether `at` is within the radius of any prop.
    pub(super) fn is_taken(&self, map: &Map, at: Local) -> bool {
        let layout = map.layout();
        let mut near = reaching(map, Area::single(layout.nearest(at)), self.widest[2]);
        near.any(|prop| prop.in_cells().distance(layout.in_cells(at)) < self.reach(layout, &prop))
    }

    /// The cell that a prop stands in, and those whose centres are within its radius.
    pub fn footprint(&self, layout: &Layout, prop: &Prop) -> impl Iterator<Item = Cell> {
        self.footprint_in(layout, prop, layout.cells())
    }

    /// The part of [`Self::footprint`] in `cells`, which are on the map.
    pub(crate) fn footprint_in(
        &self,
        layout: &Layout,
        prop: &Prop,
        cells: Area<Cells>,
    ) -> impl Iterator<Item = Cell> {
        let (own, at, reach) = (prop.cell(layout), prop.in_cells(), self.reach(layout, prop));
        let [first, last] = [at - reach, at + reach].map(|it| Cell::new(it.x as i32, it.y as i32));
        let around = Area::new(first, last.offset(1, 1)).union(Area::single(own)).intersection(cells);
        around.iter().filter(move |&cell| cell == own || is_within(reach, at, cell))
    }

    pub(super) fn any_levels_ground(&self) -> bool {
        self.widest[1].is_some()
    }

    /// The props that level their ground and may have a corner of `cells` under them.
    pub(super) fn levellers(&self, map: &Map, cells: Area<Cells>) -> impl Iterator<Item = Prop> {
        reaching(map, cells.grown(1), self.widest[1]).filter(|prop| self.of(prop).levels_ground)
    }

    fn covers(&self, layout: &Layout, prop: &Prop, cell: Cell) -> bool {
        cell == prop.cell(layout) || is_within(self.reach(layout, prop), prop.in_cells(), cell)
    }

    /// The radius of its footprint, in cells.
    pub(crate) fn reach(&self, layout: &Layout, prop: &Prop) -> f64 {
        in_cells(layout, self.of(prop).radius, prop.pose(layout).scale)
    }
}

/// Whether a cell's centre is within `reach` of a place, both in cells.
fn is_within(reach: f64, at: DVec2, cell: Cell) -> bool {
    at.distance(cell.as_dvec2() + 0.5) <= reach
}

/// The props that could reach `cells` if they were of this radius, and none without one.
fn reaching(map: &Map, cells: Area<Cells>, radius: Option<f64>) -> impl Iterator<Item = Prop> {
    map.props_in(within_reach(map.layout(), cells, radius))
}

fn within_reach(layout: &Layout, cells: Area<Cells>, radius: Option<f64>) -> Area<Cells> {
    radius
        .map_or(Area::EMPTY, |radius| cells.grown(in_cells(layout, radius, *SCALE_RANGE.end()).ceil() as i32))
}

fn in_cells(layout: &Layout, radius: f64, scale: f32) -> f64 {
    (radius * f64::from(scale) / f64::from(layout.cell_size())).min(MAX_REACH)
}
