//! Whether a building may stand on a plot, and if not, why.

use glam::{DVec2, DVec3};

use super::footprint::affordable;
use super::occupancy::{overlaps, recordable};
use super::{Drape, Plot};
use crate::cliff_grid;
use crate::error::Result;
use crate::grid::{Cell, Direction, Local};
use crate::map::{Blocked, Holes, Map, Waters};
use crate::props::{Blocking, Kinds};
use crate::query::{self, Slopes, Spot};
use crate::surface::{Tile, surface_over};

/// In the order of their numbers in scripts. Where several reasons hold, the first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    Ok,
    OffMap,
    Cliff,
    Ramp,
    Water,
    Slope,
    Blocked,
    Occupied,
}

impl Placement {
    pub const ALL: [Self; 8] = [
        Self::Ok,
        Self::OffMap,
        Self::Cliff,
        Self::Ramp,
        Self::Water,
        Self::Slope,
        Self::Blocked,
        Self::Occupied,
    ];

    /// For players.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Ok => "You can build here.",
            Self::OffMap => "There is no ground to build on.",
            Self::Cliff => "You cannot build on a cliff.",
            Self::Ramp => "You cannot build on a ramp.",
            Self::Water => "You cannot build in water.",
            Self::Slope => "The ground is too steep.",
            Self::Blocked => "Something is in the way.",
            Self::Occupied => "Another building stands here.",
        }
    }
}

/// What decides a placement, besides the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub kinds: Kinds,
    pub slopes: Slopes,
}

impl Rules {
    pub fn check(&self, map: &Map, plot: &Plot) -> Result<Placement> {
        recordable(map.layout(), plot).map(|_| self.judge(map, plot))
    }

    /// A mesh over a plot that was given `placement`, marked `true` over each cell that is a reason to refuse it.
    /// One on another level than its centre is, and all are if there is no ground to show the reason on.
    pub fn blame(&self, map: &Map, plot: &Plot, placement: Placement) -> Drape<bool> {
        let level = query::level(map, plot.centre());
        let is_to_blame = |own: Plot| match placement {
            Placement::Ok => false,
            Placement::OffMap => true,
            Placement::Cliff if query::level(map, own.centre()) != level => true,
            _ => self.judge(map, &own) != Placement::Ok,
        };
        Drape::over(map, plot, |cell| Some(is_to_blame(plot.own_cell(cell))))
    }

    pub(crate) fn judge(&self, map: &Map, plot: &Plot) -> Placement {
        if !is_on_ground(map, plot) {
            return Placement::OffMap;
        }
        let mut relief = Relief::default();
        let objections = pieces(map, plot).filter_map(|piece| {
            relief.add(map, plot, &piece.spot);
            self.objection(map, &piece)
        });
        let on_the_surface = objections.min();
        let occupied = || overlaps(map, plot).then_some(Placement::Occupied);
        relief.objection().or(on_the_surface).or_else(occupied).unwrap_or(Placement::Ok)
    }

    fn objection(&self, map: &Map, Piece { spot, corners }: &Piece) -> Option<Placement> {
        let water = surface_over(map.layout(), spot.cell.corners().map(|corner| map.get::<Waters>(corner)));
        if water.is_some_and(|surface| corners.iter().any(|corner| corner.y < surface.into())) {
            return Some(Placement::Water);
        }
        if !self.slopes.holds(map, spot) {
            return Some(Placement::Slope);
        }
        let has_prop = || self.kinds.blocking(map, spot.cell).contains(Blocking::BUILDING);
        (map.get::<Blocked>(spot.cell) != 0 || has_prop()).then_some(Placement::Blocked)
    }
}

/// Whether all of the plots are on one cliff level, with no cliff or ramp. Off the map is level 0.
pub fn is_one_flat_level(map: &Map, plots: &[Plot]) -> Result<bool> {
    let mut relief = Relief::default();
    for plot in plots {
        affordable(plot.cells(map.layout()))?;
        pieces(map, plot).for_each(|piece| relief.add(map, plot, &piece.spot));
        if !plot.is_on(map.layout()) {
            relief.add_level(0);
        }
    }
    Ok(relief.objection().is_none())
}

pub fn is_blocked(map: &Map, at: Local) -> bool {
    query::cell(map, at).is_some_and(|cell| map.get::<Blocked>(cell) != 0)
}

/// Whether any of the plots covers part of a blocked cell.
pub fn any_blocked(map: &Map, plots: &[Plot]) -> Result<bool> {
    plots.iter().try_for_each(|plot| affordable(plot.cells(map.layout())).map(drop))?;
    let is_blocked = |cell: Cell| map.get::<Blocked>(cell) != 0;
    Ok(plots.iter().any(|plot| covers_any(map, plot, is_blocked)))
}

pub(super) fn is_on_ground(map: &Map, plot: &Plot) -> bool {
    plot.is_on(map.layout()) && !covers_any(map, plot, |cell| map.get::<Holes>(cell) != 0)
}

fn covers_any(map: &Map, plot: &Plot, counts: impl Fn(Cell) -> bool) -> bool {
    let square = |cell: Cell| cell.corners_clockwise().map(|it| map.layout().position(it).at_height(0.0));
    plot.cells(map.layout()).iter().any(|cell| counts(cell) && !plot.clip(&square(cell)).is_empty())
}

/// What a plot covers of one of the ground's triangles.
struct Piece {
    /// The middle of the triangle.
    spot: Spot,
    corners: Vec<DVec3>,
}

fn pieces(map: &Map, plot: &Plot) -> impl Iterator<Item = Piece> {
    let layout = map.layout();
    plot.cells(layout).iter().flat_map(move |cell| {
        let (tile, _) = Tile::read(map, cell);
        let corner = move |at: usize| {
            let height = layout.ground_height(tile.heights[at], tile.rises[at]);
            layout.position(cell.corners()[at]).at_height(height.into())
        };
        [([0, 1, 2], 1.0 / 3.0), ([1, 3, 2], 2.0 / 3.0)].into_iter().filter_map(move |(triangle, middle)| {
            let (spot, corners) =
                (Spot { cell, tile, within: DVec2::splat(middle) }, plot.clip(&triangle.map(corner)));
            (!corners.is_empty()).then_some(Piece { spot, corners })
        })
    })
}

/// The cliffs, ramps and levels that have been found.
#[derive(Default)]
struct Relief {
    has_cliff: bool,
    has_ramp: bool,
    level: Option<i16>,
    has_other_level: bool,
}

impl Relief {
    fn add(&mut self, map: &Map, plot: &Plot, spot: &Spot) {
        self.has_cliff |= spot.is_cliff(map) || crosses_wall(map, plot, spot.cell);
        self.has_ramp |= spot.is_ramp(map);
        self.add_level(spot.level(map));
    }

    fn add_level(&mut self, level: i16) {
        self.has_other_level |= *self.level.get_or_insert(level) != level;
    }

    fn objection(&self) -> Option<Placement> {
        match self.has_cliff || (self.has_other_level && !self.has_ramp) {
            true => Some(Placement::Cliff),
            false => self.has_ramp.then_some(Placement::Ramp),
        }
    }
}

/// A cliff grid's walls stand between its cells, so a building may reach right up to one.
fn crosses_wall(map: &Map, plot: &Plot, cell: Cell) -> bool {
    let crosses = |side: Direction| {
        let ends = side.corners().map(|corner| map.layout().position(cell.corners()[corner]).at_height(0.0));
        cliff_grid::has_wall(map, cell, side) && !plot.clip(&ends).is_empty()
    };
    map.layout().is_cliff_grid() && [Direction::East, Direction::South].into_iter().any(crosses)
}
