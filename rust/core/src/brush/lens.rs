//! What the overlay tints the ground by.

use super::unreachable;
use crate::building::{self, Placement, Plot};
use crate::grid::{Area, Cell, Cells, Local, Patch};
use crate::map::Map;
use crate::navigation::{self, walkable_grid};
use crate::query::{self, Spot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    None,
    Levels,
    Walkable,
    Buildable,
    Unreachable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lens {
    pub theme: Theme,
    pub has_grid: bool,
    pub walking: navigation::Rules,
    pub building: building::Rules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shade {
    #[default]
    Clear,
    Allowed,
    Forbidden,
    CutOff,
    /// What cuts ground off.
    Barrier,
    Level(i16),
}

/// The unreachable ground of a map as it once was.
pub(super) struct Search {
    map: Map,
    cut_off: Patch<bool, Cells>,
}

impl Theme {
    /// In the order of their numbers in scripts.
    pub const ALL: [Self; 5] = [Self::None, Self::Levels, Self::Walkable, Self::Buildable, Self::Unreachable];
}

impl Lens {
    pub(super) fn covers_every_cell(&self) -> bool {
        self.has_grid || self.theme != Theme::None
    }

    /// Gives the shade of any one cell of `sheet`.
    pub(super) fn shader<'a>(
        &'a self,
        ground: &'a Map,
        sheet: &Plot,
        search: Option<&'a Search>,
    ) -> impl Fn(Plot) -> Shade + use<'a> {
        let area = sheet.cells(ground.layout());
        let needs_walking = matches!(self.theme, Theme::Walkable | Theme::Unreachable) && !area.is_empty();
        let walkable = needs_walking.then(|| walkable_grid(ground, &self.walking, area).ok()).flatten();
        let is_walkable = move |cell: Cell| {
            walkable.as_ref().is_some_and(|it| area.contains(cell) && it[area.position_of(cell)] != 0)
        };
        let verdict = |is_allowed| if is_allowed { Shade::Allowed } else { Shade::Forbidden };
        move |plot| match (self.theme, query::cell(ground, plot.centre())) {
            (Theme::None, _) | (_, None) => Shade::Clear,
            (Theme::Levels, _) => level_shade(ground, plot.centre()),
            (Theme::Buildable, _) => verdict(self.building.judge(ground, &plot) == Placement::Ok),
            (Theme::Walkable, Some(cell)) => verdict(is_walkable(cell)),
            (Theme::Unreachable, Some(cell)) if !is_walkable(cell) => Shade::Barrier,
            (Theme::Unreachable, Some(cell)) if search.is_some_and(|it| it.has(cell)) => Shade::CutOff,
            (Theme::Unreachable, _) => Shade::Clear,
        }
    }
}

/// A cliff and a ramp are on two levels.
fn level_shade(ground: &Map, at: Local) -> Shade {
    let flat = Spot::under(ground, at).filter(|spot| !spot.is_cliff(ground) && !spot.is_ramp(ground));
    flat.map_or(Shade::Clear, |spot| Shade::Level(spot.level(ground)))
}

impl Search {
    pub fn new(map: &Map, rules: &navigation::Rules, around: Cell) -> crate::Result<Self> {
        Ok(Self {
            map: map.clone(),
            cut_off: unreachable::cut_off(map, rules, unreachable::window(map, around))?,
        })
    }

    pub fn is_current(&self, map: &Map, around: Cell) -> bool {
        self.map.is_same(map) && self.cut_off.area == unreachable::window(map, around)
    }

    pub fn agrees_with(&self, other: &Self, cells: Area<Cells>) -> bool {
        cells.iter().all(|cell| self.has(cell) == other.has(cell))
    }

    fn has(&self, cell: Cell) -> bool {
        self.cut_off.area.contains(cell) && self.cut_off.get(cell)
    }
}
