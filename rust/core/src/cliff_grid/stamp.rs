//! A cliff grid laid over a terrain. Its levels are added to the sculpted heights, as slopes.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::relief::{Relief, cell_at, overlaps};
use super::rules::{self, plane};
use crate::grid::{Area, Cell, Cells, EDGE_TOLERANCE, Frame, Index, Local, Patch, Samples, Texels};
use crate::map::{
    Blocked, FACE, Features, Heights, Lattice, Layer, Layout, Levels, Map, PAGE_SIDE, Paint, RAMP, Tiers,
    Water, Waters,
};
use crate::overlay::Modifier;

/// The terrain's cells should be at most this share of the grid's.
const FINENESS: f64 = 1.0 / 8.0;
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

    /// Lays all of it on `map` for good.
    pub fn apply_all(&self, map: &mut Map) -> crate::Result<()> {
        for page in crate::map::affordable(self.reach())?.blocks::<crate::grid::Pages>(PAGE_SIDE).iter() {
            self.press(map, Area::of_block(page, PAGE_SIDE).intersection(self.reach()));
        }
        Ok(())
    }

    fn cell_size(&self) -> f64 {
        Cells::spacing(self.grid.layout())
    }

    /// How far from a cell its effect can reach, in cells.
    fn margin(&self) -> i32 {
        let reach = self.band_width().max(self.rim_depth()) + Samples::spacing(&self.terrain);
        (reach / self.cell_size()).ceil().min(64.0) as i32 + 1
    }

    /// Where a point of the terrain is on the grid, in cells.
    fn on_grid<S: Lattice>(&self, index: Index<S>) -> DVec2 {
        self.frame.under(self.terrain.position(index).at_height(0.0)).0 / self.cell_size()
    }

    fn on_terrain(&self, in_cells: DVec2) -> DVec2 {
        self.frame.to_global(Local(in_cells * self.cell_size()).at_height(0.0)).xz()
    }

    fn samples_under(&self, cells: Area<Cells>) -> Area<Samples> {
        let [low, high] = box_round(cells.grown(self.margin()), |corner| self.on_terrain(corner.as_dvec2()));
        self.terrain.between(Local(low), Local(high))
    }

    fn cells_under(&self, part: Area<Samples>) -> Area<Cells> {
        let [low, high] = box_round(part, |corner| self.on_grid(corner));
        Area::new(cell_at(low), cell_at(high).offset(1, 1)).grown(self.margin())
    }

    /// Past the grid's edge the ground is on level 0. Past the terrain's it goes on as it was, and grows no slope.
    fn rises(&self, cell: Cell) -> [f32; 4] {
        let centre = self.on_terrain(cell.as_dvec2() + 0.5);
        let is_on_terrain = centre.cmpge(DVec2::ZERO).all() && centre.cmple(self.terrain.extent()).all();
        let nearest = if is_on_terrain { cell } else { self.grid.layout().cells().clamp(cell) };
        let own = rules::rises(&self.grid, nearest);
        let corner =
            |at: crate::grid::Sample| (at.as_dvec2() - nearest.as_dvec2()).clamp(DVec2::ZERO, DVec2::ONE);
        cell.corners().map(|at| plane(own, corner(at)) as f32)
    }

    /// The levels that the ground is lifted by at `at`, in cells.
    fn lift(&self, relief: &Relief, at: DVec2) -> f64 {
        let reach = match self.mode {
            Mode::Slopes { .. } => self.slope_width() / 2.0,
            Mode::Walls => Samples::spacing(&self.terrain),
        };
        let reach = (reach / self.cell_size() - EDGE_TOLERANCE).max(EDGE_TOLERANCE);
        let own = cell_at(at);
        let parts = || {
            overlaps(at, reach).map(|(cell, share)| {
                // Ground that joins this cell's with no wall, as a ramp does, must not round it off.
                let is_joined = relief.step_between(own, cell) == 0.0;
                (relief.rise(if is_joined { own } else { cell }, at), share)
            })
        };
        // A ramp and the cells at its ends keep their whole width, or a narrow way up would be all slope.
        let nearest_way = |reach: f64| {
            let ways = overlaps(at, reach).map(|(cell, _)| cell).filter(|&cell| relief.is_way(cell));
            let away =
                |cell: Cell| (at - at.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0)).abs().max_element();
            ways.map(|cell| (relief.rise(cell, at), away(cell))).min_by(|a, b| a.1.total_cmp(&b.1))
        };
        match self.mode {
            Mode::Slopes { .. } => {
                let blend = parts().map(|(rise, share)| rise * share).sum();
                let eased = |(rise, away): (f64, f64)| {
                    rise + (blend - rise) * (away - EDGE_TOLERANCE).max(0.0) / reach
                };
                nearest_way(reach).map_or(blend, eased)
            }
            // A fine terrain can spare a ramp's sides, and must, to stay behind the walls.
            Mode::Walls => match (reach > 2.0 * FINENESS).then(|| nearest_way(EDGE_TOLERANCE)).flatten() {
                Some((rise, _)) => rise,
                None => parts().map(|(rise, _)| rise).fold(f64::INFINITY, f64::min),
            },
        }
    }

    fn shape(&self, map: &mut Map, part: Area<Samples>, relief: &Relief) {
        let (level_height, cells) = (f64::from(self.grid.layout().level_height()), part.cast::<Cells>());
        let lifts = Area::new(part.start, part.end.offset(1, 1));
        let lifts = Patch {
            area: lifts,
            values: lifts.iter().map(|it| self.lift(relief, self.on_grid(it))).collect(),
        };
        map.update::<Heights>(part, |sample, height| height + (lifts.get(sample) * level_height) as f32);

        if map.may_hold::<Waters>(part) {
            let lifted = |water: Water, lift: f64| {
                Water::new(water.level(), water.base() + (lift * level_height) as f32)
            };
            map.update::<Waters>(
                part,
                |at, water| if water.is_wet() { lifted(water, lifts.get(at)) } else { water },
            );
        }

        let under = |cell: Cell| cell_at(self.on_grid(cell));
        map.update::<Tiers>(cells, |cell, tier| tier.saturating_add(rules::level(&self.grid, under(cell))));
        map.update::<Features>(cells, |cell, feature| {
            let (own, corners) = (under(cell), cell.corners().map(|it| (self.on_grid(it), lifts.get(it))));
            let joined = |at: DVec2| {
                Some(cell_at(at)).filter(|&it| relief.step_between(own, it) == 0.0).unwrap_or(own)
            };
            let is_face = corners.iter().any(|&(at, lift)| (lift - relief.rise(joined(at), at)).abs() > 0.01);
            match (is_face || feature == FACE, corners.iter().any(|it| (it.1 - corners[0].1).abs() > 1e-3)) {
                (true, _) => FACE,
                (_, true) => RAMP,
                _ => feature,
            }
        });
    }

    fn paint(&self, map: &mut Map, part: Area<Samples>, relief: &Relief, layer: Layer) {
        let [start, end] = [part.start, part.end].map(|it| {
            let resolution = self.terrain.paint_resolution();
            Index::new(it.x * resolution, it.z * resolution)
        });
        let (band, texel) =
            (self.band_width() / self.cell_size(), Texels::spacing(&self.terrain) / self.cell_size());
        let reach = (band + texel / 2.0).min(f64::from(self.margin() - 1));
        map.update::<Paint>(Area::new(start, end), |texel_index, splat| {
            let distance = relief.distance_to_wall(self.on_grid(texel_index), reach);
            let opacity = ((reach - distance) / texel).clamp(0.0, 1.0);
            if opacity > 0.0 { splat.coated(Some(layer), opacity) } else { splat }
        });
    }
}

/// The terrain may have been rescaled since the stamp was made.
impl Modifier for Stamp {
    fn area(&self, layout: &Layout) -> Area<Samples> {
        Self { terrain: *layout, ..self.clone() }.reach()
    }

    fn apply(&self, map: &mut Map, part: Area<Samples>) {
        Self { terrain: *map.layout(), ..self.clone() }.press(map, part);
    }
}

impl Stamp {
    fn reach(&self) -> Area<Samples> {
        self.samples_under(self.grid.layout().cells())
    }

    fn press(&self, map: &mut Map, part: Area<Samples>) {
        let (cells, grid) = (self.cells_under(part), self.grid.layout().cells());
        if self.grid.may_hold::<Blocked>(cells) {
            map.update::<Blocked>(part.cast(), |cell, flag| match cell_at(self.on_grid(cell)) {
                own if grid.contains(own) => flag | self.grid.get::<Blocked>(own),
                _ => flag,
            });
        }
        // A terrain that is far coarser than the grid could not show it anyway.
        if cells.count() > crate::map::MAX_CALL_AREA / 16
            || !self.grid.may_hold::<Levels>(cells.grown(1).cast())
        {
            return;
        }
        let relief =
            Relief(Patch { area: cells, values: cells.iter().map(|cell| self.rises(cell)).collect() });
        self.shape(map, part, &relief);
        if let Mode::Slopes { layer: Some(layer), .. } = self.mode {
            self.paint(map, part, &relief, layer);
        }
    }
}

/// The box round where `place` puts the corners of `area`.
pub fn box_round<S: crate::grid::Space>(area: Area<S>, place: impl Fn(Index<S>) -> DVec2) -> [DVec2; 2] {
    let corners =
        [area.start, Index::new(area.end.x, area.start.z), Index::new(area.start.x, area.end.z), area.end]
            .map(place);
    [
        corners.into_iter().fold(DVec2::INFINITY, DVec2::min),
        corners.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max),
    ]
}
