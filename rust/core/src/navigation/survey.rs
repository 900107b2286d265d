//! [`crate::query::is_walkable`] for many cells at once. A cell is open only if all of its ground is walkable.

use super::ticks::{Gauge, Rectangle, Tick};
use crate::cliff_grid;
use crate::grid::{Area, Cell, Cells, Direction, Patch};
use crate::map::{
    Blocked, Channel, FACE, Features, Heights, Holes, Levels, Map, Occupied, RAMP, Ramps, Waters,
};
use crate::props::{Blocking, Kinds};
use crate::query::{Slopes, WADING_DEPTH};
use crate::surface::{Steps, Tile, surface_over};

/// What decides where a unit can stand, besides the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub kinds: Kinds,
    pub slopes: Slopes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footing {
    Open,
    /// By the shape of the ground, or the lack of any.
    Impassable,
    /// By something that is on the ground.
    Barred,
}

pub(super) struct Survey {
    footings: Patch<Footing, Cells>,
    /// The ground's heights, in the order of [`Cell::corners`].
    corners: Patch<[f32; 4], Cells>,
    occupied: Option<Patch<[u8; 8], Cells>>,
    has_walls: bool,
}

impl Survey {
    /// It covers `cells` as far as one cell off the map.
    pub fn read(map: &Map, rules: &Rules, cells: Area<Cells>) -> Self {
        let layout = map.layout();
        let area = cells.intersection(layout.cells().grown(1));
        let mut survey = Self {
            footings: Patch { area, values: vec![Footing::Impassable; area.count()] },
            corners: Patch { area, values: vec![[0.0; 4]; area.count()] },
            occupied: held::<Occupied>(map, area),
            has_walls: layout.is_cliff_grid(),
        };
        let cells = area.intersection(layout.cells());
        if cells.is_empty() {
            return survey;
        }
        if layout.is_cliff_grid() {
            survey.read_blocks(map, cells);
        } else {
            survey.read_tiles(map, rules.slopes, cells);
        }
        survey.read_uses(map, &rules.kinds, cells);
        if let Some(holes) = held::<Holes>(map, area) {
            survey.mark(&holes, Footing::Impassable, |hole| hole != 0);
        }
        survey
    }

    pub fn footing(&self, cell: Cell) -> Footing {
        if self.footings.area.contains(cell) { self.footings.get(cell) } else { Footing::Impassable }
    }

    /// Whether a unit can stand everywhere in the cell.
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.footing(cell) == Footing::Open && self.occupied.as_ref().is_none_or(|it| it.get(cell) == [0; 8])
    }

    /// Whether the ground steps between two surveyed cells.
    pub fn has_wall(&self, cell: Cell, side: Direction) -> bool {
        let heights = |cell: Cell, side: Direction| side.corners().map(|corner| self.corners(cell)[corner]);
        let ([a, b], [d, c]) = (heights(cell, side), heights(cell.beside(side), side.opposite()));
        self.has_walls && (a != c || b != d)
    }

    pub fn corners(&self, cell: Cell) -> [f32; 4] {
        self.corners.get(cell)
    }

    /// The ground's height at a place that is clear of obstacles.
    #[inline]
    pub fn height(&self, gauge: &Gauge, at: Tick) -> f32 {
        let [north_west, north_east, south_west, south_east] =
            self.corners(Cell::new(at.x >> gauge.halvings, at.z >> gauge.halvings));
        let [x, z] = [at.x, at.z].map(|it| it & (gauge.per_cell() - 1));
        if x | z == 0 {
            return north_west;
        }
        let [x, z] = [x, z].map(|it| it as f32 / gauge.per_cell() as f32);
        if x + z <= 1.0 {
            north_west + x * (north_east - north_west) + z * (south_west - north_west)
        } else {
            south_east + (1.0 - x) * (south_west - south_east) + (1.0 - z) * (north_east - south_east)
        }
    }

    /// All that a unit must keep clear of. A wall is a rectangle with no width.
    pub fn obstacles(&self, gauge: &Gauge) -> Vec<Rectangle> {
        let closed = self.runs(|footing| footing != Footing::Open);
        let mut obstacles: Vec<_> = closed.into_iter().map(|cells| gauge.rectangle(cells)).collect();
        obstacles.extend(self.parts_of_buildings(gauge));
        let area = self.footings.area;
        for cell in area.iter().take_while(|_| self.has_walls).filter(|&it| self.footing(it) == Footing::Open)
        {
            for (side, start) in [(Direction::East, cell.offset(1, 0)), (Direction::South, cell.offset(0, 1))]
            {
                if self.footing(start) == Footing::Open && self.has_wall(cell, side) {
                    obstacles.push(gauge.rectangle(Area::new(start, cell.offset(1, 1))));
                }
            }
        }
        obstacles
    }

    /// The rows of neighbouring cells whose footing counts.
    pub fn runs(&self, counts: impl Fn(Footing) -> bool) -> Vec<Area<Cells>> {
        let (area, mut runs) = (self.footings.area, Vec::new());
        for (row, z) in self.footings.values.chunks(area.width().max(1)).zip(area.start.z..) {
            let mut x = area.start.x;
            for run in row.chunk_by(|&a, &b| counts(a) == counts(b)) {
                let start = Cell::new(x, z);
                x += run.len() as i32;
                runs.extend(counts(run[0]).then_some(Area::new(start, Cell::new(x, z + 1))));
            }
        }
        runs
    }

    /// What buildings cover of the cells that are otherwise open, rounded outwards.
    pub fn parts_of_buildings(&self, gauge: &Gauge) -> Vec<Rectangle> {
        let mut parts = Vec::new();
        let Some(occupied) = &self.occupied else { return parts };
        for (index, rows) in occupied.values.iter().enumerate().filter(|(_, rows)| **rows != [0; 8]) {
            let width = occupied.area.width();
            let cell = occupied.area.start.offset((index % width) as i32, (index / width) as i32);
            if self.footing(cell) != Footing::Open {
                continue;
            }
            let origin = gauge.rectangle(Area::single(cell)).start;
            let tick = |x: i32, z: i32, rounding: i32| {
                let [x, z] = [x, z].map(|eighths| ((eighths << gauge.halvings) + rounding) / 8);
                origin.offset(x, z)
            };
            let mut z = 0;
            for band in rows.chunk_by(u8::eq) {
                let (mut bits, end) = (u32::from(band[0]), z + band.len() as i32);
                while bits != 0 {
                    let from = bits.trailing_zeros();
                    let to = from + (bits >> from).trailing_ones();
                    parts.push(Area::new(tick(from as i32, z, 0), tick(to as i32, end, 7)));
                    bits &= u32::MAX << to;
                }
                z = end;
            }
        }
        parts
    }

    fn read_blocks(&mut self, map: &Map, cells: Area<Cells>) {
        let (levels, flags) = (map.read::<Levels>(cells.cast()), map.read::<Ramps>(cells.cast()));
        for ((cell, &level), &flag) in cells.iter().zip(&levels.values).zip(&flags.values) {
            let rises = if flag == 0 { [level.into(); 4] } else { cliff_grid::rises(map, cell) };
            let at = self.footings.area.position_of(cell);
            self.corners.values[at] = rises.map(|rise| map.layout().ground_height(0.0, rise));
            self.footings.values[at] = Footing::Open;
        }
    }

    fn read_tiles(&mut self, map: &Map, slopes: Slopes, cells: Area<Cells>) {
        let (layout, samples, area) = (map.layout(), cells.corners(), self.footings.area);
        let mut heights = map.read::<Heights>(samples).values;
        let levels = held::<Levels>(map, samples);
        let flags = held::<Ramps>(map, samples).filter(|flags| levels.is_some() && flags.values.contains(&1));
        let ramps = flags.map(|flags| (flags.values, Steps::read(map, samples)));
        let mut rises: Vec<f32> =
            levels.map_or_else(Vec::new, |it| it.values.into_iter().map(f32::from).collect());
        if let Some((flags, steps)) = &ramps {
            let flagged = rises.iter_mut().zip(samples.iter()).zip(flags).filter(|(_, flag)| **flag != 0);
            flagged.for_each(|((rise, sample), _)| *rise = steps.rise(sample));
        }
        heights
            .iter_mut()
            .zip(&rises)
            .for_each(|(height, &rise)| *height = layout.ground_height(*height, rise));

        let (steepest, stride) = (slopes.steepest_climb(layout).powi(2) as f32, samples.width());
        let is_gentle = |[north_west, north_east, south_west, south_east]: [f32; 4]| {
            let climb = |corner: f32| (north_east - corner).powi(2) + (south_west - corner).powi(2);
            climb(north_west).max(climb(south_east)) <= steepest
        };
        for (row, z) in (cells.start.z..cells.end.z).enumerate() {
            let (first, start) = (row * stride, area.position_of(Cell::new(cells.start.x, z)));
            let corners = &mut self.corners.values[start..][..cells.width()];
            let footings = &mut self.footings.values[start..][..cells.width()];
            let edges = heights[first..][..stride].windows(2).zip(heights[first + stride..].windows(2));
            for ((corners, footing), (north, south)) in corners.iter_mut().zip(&mut *footings).zip(edges) {
                *corners = [north[0], north[1], south[0], south[1]];
                *footing = if is_gentle(*corners) { Footing::Open } else { Footing::Impassable };
            }
            for (x, footing) in footings.iter_mut().enumerate().take(rises.len()) {
                let around = [0, 1, stride, stride + 1].map(|step| first + x + step);
                let is_ramp = |(flags, steps): &(Vec<u8>, Steps)| {
                    let cell = Cell::new(cells.start.x + x as i32, z);
                    around.iter().any(|&at| flags[at] != 0)
                        && !Tile::among(map, steps, cell, [0.0; 4]).is_cliff()
                };
                if around.iter().any(|&at| rises[at] != rises[around[0]])
                    && !ramps.as_ref().is_some_and(is_ramp)
                {
                    *footing = Footing::Impassable;
                }
            }
        }

        let Some(features) = held::<Features>(map, area) else { return };
        self.mark(&features, Footing::Impassable, |feature| feature == FACE);
        for cell in cells.iter().filter(|&cell| features.get(cell) == RAMP) {
            if rises.is_empty() || !Tile::read(map, cell).0.is_cliff() {
                self.footings.values[area.position_of(cell)] = Footing::Open;
            }
        }
    }

    fn read_uses(&mut self, map: &Map, kinds: &Kinds, cells: Area<Cells>) {
        let (layout, area) = (map.layout(), self.footings.area);
        if let Some(blocked) = held::<Blocked>(map, area) {
            self.mark(&blocked, Footing::Barred, |flag| flag != 0);
        }
        if let Some(occupied) = self.occupied.take() {
            self.mark(&occupied, Footing::Barred, |parts| parts == [u8::MAX; 8]);
            self.occupied = Some(occupied);
        }
        if let Some(waters) = held::<Waters>(map, cells.corners()) {
            let wading_depth = WADING_DEPTH * f64::from(layout.level_height());
            for cell in cells.iter() {
                let Some(surface) = surface_over(layout, cell.corners().map(|at| waters.get(at))) else {
                    continue;
                };
                let bed = self.corners(cell).into_iter().fold(f32::INFINITY, f32::min);
                if f64::from(surface) - f64::from(bed) > wading_depth && self.footing(cell) == Footing::Open {
                    self.footings.values[area.position_of(cell)] = Footing::Barred;
                }
            }
        }
        let props = map.props_in(kinds.blocking_reach(layout, cells));
        props.filter(|prop| kinds.of(prop).blocking.contains(Blocking::WALKING)).for_each(|prop| {
            let under = kinds.footprint_in(layout, &prop, cells);
            under.for_each(|cell| self.footings.values[area.position_of(cell)] = Footing::Barred);
        });
    }

    fn mark<T: Copy>(&mut self, values: &Patch<T, Cells>, footing: Footing, counts: impl Fn(T) -> bool) {
        for (own, &value) in self.footings.values.iter_mut().zip(&values.values) {
            *own = if counts(value) { footing } else { *own };
        }
    }
}

fn held<C: Channel>(map: &Map, area: Area<C::Space>) -> Option<Patch<C::Value, C::Space>> {
    map.may_hold::<C>(area).then(|| map.read::<C>(area))
}
