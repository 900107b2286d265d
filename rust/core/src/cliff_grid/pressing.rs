//! What a stamp does to a terrain: its slopes, their paint, and what it marks on the cells.

use glam::DVec2;

use super::relief::{Relief, cell_at, overlaps};
use super::rules::{self, plane};
use super::stamp::{FINENESS, Mode, Stamp};
use crate::grid::{Area, Cell, Cells, EDGE_TOLERANCE, Index, Patch, Sample, Samples, Texels};
use crate::map::{
    Blocked, FACE, Features, Heights, Lattice, Layer, Levels, MAX_CALL_AREA, Map, Paint, RAMP, Tiers, Water,
    Waters,
};
use crate::noise;

/// The paint's edge is soft and ragged across its padding, up to this many metres.
const MAX_FRAY: f64 = 0.6;

impl Stamp {
    pub(super) fn press(&self, map: &mut Map, part: Area<Samples>) {
        let (cells, grid) = (self.cells_under(part), self.grid.layout().cells());
        if self.grid.may_hold::<Blocked>(cells) {
            map.update::<Blocked>(part.cast(), |cell, flag| match cell_at(self.on_grid(cell)) {
                own if grid.contains(own) => flag | self.grid.get::<Blocked>(own),
                _ => flag,
            });
        }
        // A terrain that is far coarser than the grid could not show it anyway.
        if cells.count() > MAX_CALL_AREA / 16 || !self.grid.may_hold::<Levels>(cells.grown(1).cast()) {
            return;
        }
        let relief = Relief::read(cells, self.margin() - 1, |cell| self.rises(cell));
        self.shape(map, part, &relief);
        if let Mode::Slopes { layer: Some(layer), padding, .. } = self.mode {
            self.paint(map, part, &relief, layer, padding);
        }
    }

    /// Past the grid's edge the ground is on level 0. Past the terrain's it goes on as it was, and grows no slope.
    fn rises(&self, cell: Cell) -> [f32; 4] {
        let centre = self.on_terrain(cell.as_dvec2() + 0.5);
        let is_on_terrain = centre.cmpge(DVec2::ZERO).all() && centre.cmple(self.terrain.extent()).all();
        let nearest = if is_on_terrain { cell } else { self.grid.layout().cells().clamp(cell) };
        let own = rules::rises(&self.grid, nearest);
        let corner = |at: Sample| (at.as_dvec2() - nearest.as_dvec2()).clamp(DVec2::ZERO, DVec2::ONE);
        cell.corners().map(|at| plane(own, corner(at)) as f32)
    }

    /// The levels that the ground is lifted by at `at`, in cells.
    fn lift(&self, relief: &Relief, at: DVec2) -> f64 {
        let own = cell_at(at);
        if let Some(level) = relief.calm_level(own) {
            return level;
        }
        let reach = match self.mode {
            Mode::Slopes { .. } => self.slope_width() / 2.0,
            Mode::Walls => Samples::spacing(&self.terrain),
        };
        let reach = (reach / self.cell_size() - EDGE_TOLERANCE).max(EDGE_TOLERANCE);
        let parts = || {
            overlaps(at, reach).map(|(cell, share)| {
                // Ground that joins this cell's with no wall, as a ramp does, must not round it off.
                let is_joined = relief.step_between(own, cell) == 0.0;
                (relief.rise(if is_joined { own } else { cell }, at), share)
            })
        };
        // A ramp and the cells at its ends keep their whole width, or a narrow way up would be all slope.
        let nearest_way = |reach: f64| relief.nearest_way(at, reach);
        match self.mode {
            Mode::Slopes { .. } => {
                let blend = parts().map(|(rise, share)| rise * share).sum();
                let eased = |(rise, away): (f64, f64)| {
                    rise + (blend - rise) * (away - EDGE_TOLERANCE).max(0.0) / reach
                };
                nearest_way(reach).map_or(blend, eased)
            }
            Mode::Walls => match (!self.trims_ways()).then(|| nearest_way(EDGE_TOLERANCE)).flatten() {
                Some((rise, _)) => rise,
                None => parts().map(|(rise, _)| rise).fold(f64::INFINITY, f64::min),
            },
        }
    }

    /// A fine terrain can spare a ramp's sides, and must, to stay behind the walls.
    fn trims_ways(&self) -> bool {
        self.mode == Mode::Walls
            && Samples::spacing(&self.terrain) / self.cell_size() - EDGE_TOLERANCE <= 2.0 * FINENESS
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
        let levels = self.grid.read::<Levels>(self.cells_under(part).cast());
        map.update::<Tiers>(cells, |cell, tier| tier.saturating_add(levels.get(under(cell).cast())));
        let (spacing, trims_ways) = (Samples::spacing(&self.terrain) / self.cell_size(), self.trims_ways());
        map.update::<Features>(cells, |cell, feature| {
            let own = under(cell);
            if relief.calm_level(own).is_some() {
                return feature;
            }
            let corners = cell.corners().map(|it| (self.on_grid(it), lifts.get(it)));
            let joined = |at: DVec2| {
                Some(cell_at(at)).filter(|&it| relief.step_between(own, it) == 0.0).unwrap_or(own)
            };
            let is_off = |&(at, lift): &(DVec2, f64)| (lift - relief.rise(joined(at), at)).abs() > 0.01;
            // Behind walls a way's sides dip under the rim. They stay open, and the ground beside them is shut instead.
            let is_beside_way = || {
                let mut near = overlaps(self.on_grid(cell), spacing - EDGE_TOLERANCE);
                near.any(|(other, _)| relief.is_way(other) && relief.step_between(own, other) > 0.0)
            };
            let is_face = match trims_ways {
                true => is_beside_way() || !relief.is_way(own) && corners.iter().any(is_off),
                false => corners.iter().any(is_off),
            };
            match (is_face || feature == FACE, corners.iter().any(|it| (it.1 - corners[0].1).abs() > 1e-3)) {
                (true, _) => FACE,
                (_, true) => RAMP,
                _ => feature,
            }
        });
    }

    fn paint(&self, map: &mut Map, part: Area<Samples>, relief: &Relief, layer: Layer, padding: f64) {
        let [start, end] = [part.start, part.end].map(|it| {
            let resolution = self.terrain.paint_resolution();
            Index::new(it.x * resolution, it.z * resolution)
        });
        let texel = Texels::spacing(&self.terrain) / self.cell_size();
        let (band, fray) = (self.band_width() / self.cell_size(), padding.min(MAX_FRAY) / self.cell_size());
        let fade = texel.max(fray);
        let reach = (band + fade).min(f64::from(self.margin() - 1));
        map.update::<Paint>(Area::new(start, end), |texel_index, splat| {
            let at = self.on_grid(texel_index);
            let distance = relief.distance_to_wall(at, reach);
            if distance >= reach {
                return splat;
            }
            // The band narrows beside a way up, so that it reads as one.
            let from_way = relief.nearest_way(at, 0.5).map_or(f64::INFINITY, |(_, away)| away);
            let wander = 0.45 * fray * noise::value(at * self.cell_size() * 1.6, 3);
            let edge = (band.min(0.1 + 2.0 * from_way) + wander + fade / 2.0).min(reach);
            let opacity = ((edge - distance) / fade).clamp(0.0, 1.0);
            if opacity > 0.0 { splat.coated(Some(layer), opacity) } else { splat }
        });
    }
}
