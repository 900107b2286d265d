//! The shape of the ground over one cell.

use glam::DVec2;

use super::{Steps, Terraces};
use crate::cliff_grid;
use crate::grid::{Area, Cell, clockwise};
use crate::map::{Heights, Holes, Layout, Levels, Looks, Map, PAGE_SIDE, Ramps};

/// A cell's corners, in the order of [`Cell::corners`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub heights: [f32; 4],
    /// Levels, and half a level more where a ramp lifts them.
    pub rises: [f32; 4],
    /// `None` for plain ground, which a ramp's slope and foot are too.
    pub terraces: Option<Terraces>,
}

impl Tile {
    /// The tile over `cell`, which must be on the map, and whether it is a hole.
    pub fn read(map: &Map, cell: Cell) -> (Self, bool) {
        if map.layout().is_cliff_grid() {
            return (Self { heights: [0.0; 4], rises: cliff_grid::rises(map, cell), terraces: None }, false);
        }
        let index = cell.block(PAGE_SIDE);
        let page_area = Area::of_block(index, PAGE_SIDE);
        let (heights, levels, flags, hole) = if page_area.contains(cell.offset(1, 1)) {
            // Most cells have all their corners in one page, which then needs finding only once.
            let Some(page) = map.page(index) else { return (Self::level([0.0; 4], 0), false) };
            let at = page_area.position_of(cell);
            let corners = [at, at + 1, at + PAGE_SIDE as usize, at + PAGE_SIDE as usize + 1];
            (
                page.values::<Heights>().map_or([0.0; 4], |heights| corners.map(|at| heights[at])),
                page.values::<Levels>().map_or([0; 4], |levels| corners.map(|at| levels[at])),
                page.values::<Ramps>().map_or([0; 4], |flags| corners.map(|at| flags[at])),
                page.values::<Holes>().map_or(0, |holes| holes[at]),
            )
        } else {
            let corners = cell.corners();
            (
                corners.map(|corner| map.get::<Heights>(corner)),
                corners.map(|corner| map.get::<Levels>(corner)),
                corners.map(|corner| map.get::<Ramps>(corner)),
                map.get::<Holes>(cell),
            )
        };
        let tile = if flags != [0; 4] {
            Self::among(map, &Steps::read(map, Area::single(cell).corners()), cell, heights)
        } else if levels == [levels[0]; 4] {
            Self::level(heights, levels[0])
        } else {
            let around = clockwise(levels);
            let walls = [0, 1, 2, 3].map(|edge| around[edge] != around[(edge + 1) % 4]);
            Self::new(map, cell, heights, levels.map(f32::from), walls)
        };
        (tile, hole != 0)
    }

    /// The tile over `cell`, whose corners `steps` covers.
    pub(crate) fn among(map: &Map, steps: &Steps, cell: Cell, heights: [f32; 4]) -> Self {
        let around = cell.corners_clockwise();
        let walls = [0, 1, 2, 3].map(|edge| steps.is_walled(around[edge], around[(edge + 1) % 4]));
        Self::new(map, cell, heights, cell.corners().map(|corner| steps.rise(corner)), walls)
    }

    fn level(heights: [f32; 4], level: i16) -> Self {
        Self { heights, rises: [level.into(); 4], terraces: None }
    }

    fn new(map: &Map, cell: Cell, heights: [f32; 4], rises: [f32; 4], walls: [bool; 4]) -> Self {
        let terraces = walls.contains(&true).then(|| {
            Terraces::new(clockwise(rises), walls, map.layout().has_square_corners(look(map, cell, rises)))
        });
        Self { heights, rises, terraces }
    }

    pub fn is_cliff(&self) -> bool {
        self.terraces.is_some()
    }

    /// The cliff level at `within`, which runs from 0 to 1 across the cell. On a wall it is the upper side's.
    pub fn cliff_level(&self, within: DVec2) -> i16 {
        let unwalled = || Terraces::new(clockwise(self.rises), [false; 4], true);
        self.terraces.unwrap_or_else(unwalled).level(within)
    }

    /// How much each corner counts at `within`.
    #[inline]
    pub fn corner_weights(within: DVec2) -> [f64; 4] {
        let DVec2 { x, y } = within;
        // With no branch, which scattered points would mispredict half of the time.
        let least = |a: f64, b: f64| if a < b { a } else { b };
        let most = |a: f64, b: f64| if a > b { a } else { b };
        [most(1.0 - x - y, 0.0), least(x, 1.0 - y), least(y, 1.0 - x), most(x + y - 1.0, 0.0)]
    }

    pub fn sculpted_height(&self, within: DVec2) -> f64 {
        between(self.heights, within)
    }

    pub fn height(&self, layout: &Layout, within: DVec2) -> f64 {
        let rise = match &self.terraces {
            Some(terraces) => terraces.plane(within).0,
            None if self.rises == [self.rises[0]; 4] => self.rises[0].into(),
            None => between(self.rises, within),
        };
        self.sculpted_height(within) + rise * f64::from(layout.level_height())
    }

    /// The metres that the triangle at `within` climbs across the cell, along X and along Z.
    pub fn slope(&self, layout: &Layout, within: DVec2) -> DVec2 {
        let rise = self.terraces.map_or_else(|| climb(self.rises, within), |it| it.plane(within).1);
        climb(self.heights, within) + rise * f64::from(layout.level_height())
    }
}

/// A cliff tile has the look of its highest corner.
pub(crate) fn look(map: &Map, cell: Cell, rises: [f32; 4]) -> u8 {
    let highest =
        (1..4).fold(0, |highest, corner| if rises[corner] > rises[highest] { corner } else { highest });
    map.get::<Looks>(cell.corners()[highest])
}

#[inline]
pub(crate) fn between(corners: [f32; 4], within: DVec2) -> f64 {
    let ([a, b, c, d], heights) = (Tile::corner_weights(within), corners.map(f64::from));
    a * heights[0] + b * heights[1] + c * heights[2] + d * heights[3]
}

fn climb(corners: [f32; 4], within: DVec2) -> DVec2 {
    let [north_west, north_east, south_west, south_east] = corners.map(f64::from);
    if within.x + within.y <= 1.0 {
        DVec2::new(north_east - north_west, south_west - north_west)
    } else {
        DVec2::new(south_east - south_west, south_east - north_east)
    }
}
