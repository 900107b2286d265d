//! Ramp flags, and finding where a ramp fits.

use std::collections::BTreeSet;

use glam::DVec2;

use super::{Region, Selection};
use crate::cliff_grid;
use crate::error::Result;
use crate::grid::{Area, Cell, Cells, Local, Sample};
use crate::map::{Holes, Levels, Map, Ramps};
use crate::surface::{Tile, can_slope, span};

/// How far from the pointer a cliff is looked for at the least, in cells.
const REACH: f64 = 2.6;
/// And at the most.
const MAX_REACH: f64 = 64.0;

/// The most cliff tiles that a ramp is tried from.
const MAX_TRIES: usize = 32;

/// Why no ramp fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RampProblem {
    #[error("There is no cliff here.")]
    NoCliff,
    #[error("This cliff is more than one level high. Cut a terrace into it, and use two ramps.")]
    TooHigh,
    #[error("Two cliffs cross here. Move along to a plain stretch.")]
    Saddle,
    #[error("There is no room. A ramp needs a level tile at its foot, and ground at its top.")]
    NoRoom,
}

/// A ramp that fits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placement {
    pub slopes: BTreeSet<Cell>,
    pub feet: BTreeSet<Cell>,
}

/// Flags the selected samples, or clears them. Flags that make no slope do nothing.
pub fn set_ramp(map: &mut Map, selection: &Selection, enabled: bool) -> Result<()> {
    if map.layout().is_cliff_grid() {
        return cliff_grid::set_ramp_in(map, selection, enabled);
    }
    selection.update::<Ramps>(map, |_, _, _| enabled.into())
}

/// The samples to flag for a ramp at `at` on either kind of map, or why none fits.
pub fn ramp_flags(map: &Map, at: Local, radius: f64) -> Result<std::result::Result<Vec<Sample>, String>> {
    if !map.layout().is_cliff_grid() {
        let corners = |ramp: Placement| ramp.cells().flat_map(Cell::corners).collect();
        return Ok(Placement::find(map, at, radius).map(corners).map_err(|problem| problem.to_string()));
    }
    let aimed: Cell = map.layout().nearest(at);
    let around = Selection::new(Region::circle(map.layout().position(aimed).0, radius)?, 0.0)?;
    let flags = Vec::from_iter(cliff_grid::ramp_cells(map, &around)?.into_iter().map(Cell::cast));
    let problem = || match map.layout().cells().contains(aimed) {
        true => cliff_grid::why_no_ramp(map, aimed).into(),
        false => RampProblem::NoCliff.to_string(),
    };
    Ok(Some(flags).filter(|it| !it.is_empty()).ok_or_else(problem))
}

impl Placement {
    /// The ramp over the cliff nearest to `at`, as wide as that cliff allows within `radius` of it.
    pub fn find(map: &Map, at: Local, radius: f64) -> std::result::Result<Self, RampProblem> {
        let layout = map.layout();
        let cell_size = f64::from(layout.cell_size());
        let reach = radius.clamp(REACH * cell_size, MAX_REACH * cell_size);
        let distance = |cell: Cell, to: DVec2| layout.position(cell).0.distance(to);
        let near =
            Region::circle(at.0, reach).and_then(|region| Selection::new(region, 0.0)?.area::<Cells>(layout));
        let mut cliffs: Vec<Cell> = near.into_iter().flat_map(|area| area.iter()).collect();
        cliffs.retain(|&cell| distance(cell, at.0) <= reach && span(levels(map, cell)) > 0);
        cliffs.sort_by(|&a, &b| distance(a, at.0).total_cmp(&distance(b, at.0)));

        let mut tries = cliffs.iter().take(MAX_TRIES).map(|&seed| {
            let [low, .., high] = seed.corners().map(|corner| layout.position(corner).0);
            let centre = at.0.clamp(low, high);
            let within = |radius: f64| Self::grown_from(map, seed, |cell| distance(cell, centre) < radius);
            within(radius.min(reach)).or_else(|_| within(0.0))
        });
        let nearest = tries.next().ok_or(RampProblem::NoCliff)?;
        nearest.or_else(|problem| tries.find(|placement| placement.is_ok()).unwrap_or(Err(problem)))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.slopes.iter().chain(&self.feet).copied()
    }

    pub fn apply(&self, map: &mut Map) {
        self.cells().flat_map(Cell::corners).for_each(|sample| map.set::<Ramps>(sample, 1));
    }

    /// Follows the cliff both ways from `seed`.
    fn grown_from(
        map: &Map,
        seed: Cell,
        is_wanted: impl Fn(Cell) -> bool,
    ) -> std::result::Result<Self, RampProblem> {
        let mut placement =
            Self { slopes: BTreeSet::from([seed]), feet: feet(map, seed)?.into_iter().collect() };
        let mut open = vec![seed];
        while let Some(cell) = open.pop() {
            // A corner tile has an edge at its top or at its foot but not both, so it needs its neighbours.
            let needs_neighbours = cell == seed && high_corners(levels(map, cell)) != 2;
            for (side, [a, b]) in edges(map, cell) {
                if a == b || !(needs_neighbours || is_wanted(side)) || placement.slopes.contains(&side) {
                    continue;
                }
                if let Ok(feet) = feet(map, side) {
                    placement.slopes.insert(side);
                    placement.feet.extend(feet);
                    open.push(side);
                }
            }
        }
        if placement.leads_up(map, seed) { Ok(placement) } else { Err(RampProblem::NoRoom) }
    }

    /// Whether, once it is made, tiles with no walls lead from `seed` to both levels. Its own closed sides can
    /// cut it off in a tight corner.
    fn leads_up(&self, map: &Map, seed: Cell) -> bool {
        let mut made = map.clone();
        self.apply(&mut made);
        let around = self.cells().map(Area::single).fold(Area::EMPTY, Area::union).grown(1);
        let low = f32::from(levels(map, seed).into_iter().min().unwrap_or_default());
        let (mut seen, mut open, mut reached) = (BTreeSet::from([seed]), vec![seed], [false; 2]);
        while let Some(cell) = open.pop() {
            let (tile, _) = Tile::read(&made, cell);
            if !tile.is_cliff() {
                reached[0] |= tile.rises.iter().all(|&rise| rise <= low);
                reached[1] |= tile.rises.iter().all(|&rise| rise >= low + 1.0);
                let sides =
                    cell.sides().into_iter().filter(|&side| around.contains(side) && is_ground(map, side));
                open.extend(sides.filter(|&side| seen.insert(side)));
            }
        }
        reached == [true; 2]
    }
}

/// The level tiles that a slope over `cell` would run out onto.
fn feet(map: &Map, cell: Cell) -> std::result::Result<Vec<Cell>, RampProblem> {
    if !is_ground(map, cell) {
        return Err(RampProblem::NoRoom);
    }
    let corners = levels(map, cell);
    if !can_slope(corners) {
        return Err(if span(corners) > 1 { RampProblem::TooHigh } else { RampProblem::Saddle });
    }
    let [north_west, north_east, south_west, south_east] = corners.map(i32::from);
    let x = (north_west + south_west - north_east - south_east).signum();
    let z = (north_west + north_east - south_west - south_east).signum();
    let ways = if high_corners(corners) == 1 { vec![(x, 0), (0, z), (x, z)] } else { vec![(x, z)] };
    let feet: Vec<Cell> = ways.into_iter().map(|(x, z)| cell.offset(x, z)).collect();
    let is_level = |&foot: &Cell| is_ground(map, foot) && span(levels(map, foot)) == 0;
    if feet.iter().all(is_level) { Ok(feet) } else { Err(RampProblem::NoRoom) }
}

/// The cell across each edge, and the levels at that edge's ends.
fn edges(map: &Map, cell: Cell) -> [(Cell, [i16; 2]); 4] {
    let (sides, corners) =
        (cell.sides(), cell.corners_clockwise().map(|corner: Sample| map.get::<Levels>(corner)));
    [0, 1, 2, 3].map(|edge| (sides[edge], [corners[edge], corners[(edge + 1) % 4]]))
}

fn is_ground(map: &Map, cell: Cell) -> bool {
    map.layout().cells().contains(cell) && map.get::<Holes>(cell) == 0
}

fn levels(map: &Map, cell: Cell) -> [i16; 4] {
    cell.corners().map(|corner| map.get::<Levels>(corner))
}

fn high_corners(levels: [i16; 4]) -> usize {
    levels.iter().filter(|&level| Some(level) == levels.iter().max()).count()
}
