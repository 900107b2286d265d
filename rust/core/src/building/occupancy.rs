//! What buildings stand on. Each takes the parts of the map's cells, 8 x 8 to a cell, whose centres it covers.

use glam::DVec2;

use super::Plot;
use super::footprint::affordable;
use super::placement::is_on_ground;
use crate::error::{Error, Result};
use crate::grid::{Area, Cell, Cells, Local};
use crate::map::{Lattice, Layout, Map, Occupied};
use crate::query::{HoleRule, Spot};

const PARTS: f64 = 8.0;
/// Centres are moved by this share of a part, which is no round number, because grids are offset and subdivided
/// by round numbers. So a centre is not on a building's side, where rounding would decide whose it is.
const NUDGE: f64 = 1.0 / 97.0;

/// Takes the plot, unless it is off the map, over a hole or taken in part. Returns whether it did.
pub fn occupy(map: &mut Map, plot: &Plot) -> Result<bool> {
    let layout = *map.layout();
    let cells = recordable(&layout, plot)?;
    if !is_on_ground(map, plot) || overlaps(map, plot) {
        return Ok(false);
    }
    map.update::<Occupied>(cells, |cell, taken| (bits(taken) | parts(&layout, plot, cell)).to_le_bytes());
    Ok(true)
}

/// Frees the plot, whatever stands on it.
pub fn vacate(map: &mut Map, plot: &Plot) -> Result<()> {
    let layout = *map.layout();
    let cells = recordable(&layout, plot)?;
    map.update::<Occupied>(cells, |cell, taken| (bits(taken) & !parts(&layout, plot, cell)).to_le_bytes());
    Ok(())
}

pub fn is_occupied(map: &Map, at: Local) -> bool {
    Spot::find(map, map.layout().in_cells(at), HoleRule::Solid).is_some_and(|it| it.is_occupied(map))
}

/// Whether any of it is taken. One that is too small to have parts of its own goes by the part that it is in.
pub(super) fn overlaps(map: &Map, plot: &Plot) -> bool {
    if plot.footprint.size().min_element() < least_side(map.layout(), plot) {
        return is_occupied(map, plot.centre());
    }
    plot.cells(map.layout()).iter().any(|cell| match bits(map.get::<Occupied>(cell)) {
        0 => false,
        taken => taken & parts(map.layout(), plot, cell) != 0,
    })
}

/// The cells to record a building in. It refuses one that could fall between the centres of their parts.
pub(super) fn recordable(layout: &Layout, plot: &Plot) -> Result<Area<Cells>> {
    let [side, least] = [plot.footprint.size().min_element(), least_side(layout, plot)];
    if side < least {
        let [side, least] = [side, least].map(|it| format!("{:.3} m", it * plot.unit));
        let allowed =
            format_args!("at least {least}, as the ground records buildings in eighths of its cells");
        return Err(Error::invalid("the footprint's shorter side", side, allowed));
    }
    affordable(plot.cells(layout))
}

/// In build cells.
fn least_side(layout: &Layout, plot: &Plot) -> f64 {
    plot.span_of_cell(layout) / PARTS * (1.0 - 1e-4)
}

/// Where a centre is on the grid does not depend on the footprint, so no two that share a side share a part.
fn parts(layout: &Layout, plot: &Plot, cell: Cell) -> u64 {
    let part = Cells::spacing(layout) / PARTS;
    let is_covered = |bit: &u32| {
        let centre = (cell.as_dvec2() * PARTS + DVec2::new((bit % 8).into(), (bit / 8).into()) + 0.5) * part;
        let at = plot.on_grid(Local(centre)) + NUDGE * part / plot.unit;
        (at.cmpge(plot.footprint.low) & at.cmplt(plot.footprint.high)).all()
    };
    if [0, 7, 56, 63].iter().all(is_covered) {
        return u64::MAX;
    }
    (0..64).filter(is_covered).map(|bit| 1 << bit).sum()
}

fn bits(rows: [u8; 8]) -> u64 {
    u64::from_le_bytes(rows)
}
