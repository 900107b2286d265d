//! Bounds on what coarse points leave out.

use bytemuck::{Pod, Zeroable};

use super::points::Points;
use crate::grid::{Area, Sample, Samples};

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Loss {
    /// The metres between a sculpted height and the triangles through the points.
    pub height: f32,
    /// The levels by which a sample is above or below all of the points round it.
    pub levels: f32,
    /// The cells by which the rim of a hole has moved.
    pub holes: f32,
    /// The width in cells of water that no point shows.
    pub water: f32,
}

impl Loss {
    /// Of two places.
    pub fn max(self, other: Self) -> Self {
        Self {
            height: self.height.max(other.height),
            levels: self.levels.max(other.levels),
            holes: self.holes.max(other.holes),
            water: self.water.max(other.water),
        }
    }

    /// Of one simplification after another.
    pub fn then(self, next: Self) -> Self {
        Self { height: self.height + next.height, levels: self.levels + next.levels, ..self.max(next) }
    }

    /// What halving `points` loses over `area`, which must start and end on points that are kept.
    pub fn of_halving(points: &Points, area: Area<Samples>) -> Self {
        let (mut loss, step, last) = (Self::default(), points.spacing.step() as f32, area.last());
        // The kept points on either side, and how far it is from the first to the second.
        let between =
            |index: i32, last: i32, sample: &dyn Fn(i32) -> i32| match index % 2 == 0 || index == last {
                true => (index, index, 0.0),
                false => (index - 1, index + 1, step / (sample(index + 1) - sample(index - 1)) as f32),
            };
        let columns: Vec<_> = (area.start.x..area.end.x)
            .map(|x| (x, between(x, last.x, &|x| points.spacing.sample(Sample::new(x, 0)).x)))
            .collect();
        for z in area.start.z..area.end.z {
            let (north, south, down) = between(z, last.z, &|z| points.spacing.sample(Sample::new(0, z)).z);
            for &(x, (west, east, across)) in columns.iter().filter(|(_, it)| it.0 != it.1 || north != south)
            {
                let [own, corners @ ..] =
                    [(x, z), (west, north), (east, north), (west, south), (east, south)]
                        .map(|(x, z)| points.area.position_of(Sample::new(x, z)));
                let [a, b, c, d] = corners.map(|at| points.heights.get(at));
                let drawn = match across + down <= 1.0 {
                    true => a + (b - a) * across + (c - a) * down,
                    false => d + (c - d) * (1.0 - across) + (b - d) * (1.0 - down),
                };
                loss.height = loss.height.max((points.heights.get(own) - drawn).abs());
                loss.add_stray(points, own, points, &corners);
            }
        }
        if !points.holes.is_blank() {
            let quads =
                area.iter().filter(|it| it.x % 2 == 0 && it.z % 2 == 0).map(|it| points.holes_among(it));
            loss.holes =
                if quads.into_iter().any(|(holes, all)| holes != 0 && holes != all) { step } else { 0.0 };
        }
        Self { water: loss.water * step, ..loss }
    }

    /// What it loses over `area` that the last row and column of `part` are not what it took them for, but what
    /// `whole` has there.
    pub fn of_seam(part: &Points, whole: &Points, area: Area<Samples>) -> Self {
        let (mut loss, last) = (Self::default(), part.area.last());
        let column = (Area::new(Sample::new(last.x, part.area.start.z), part.area.end), (-1, 0));
        let row = (Area::new(Sample::new(part.area.start.x, last.z), part.area.end), (0, -1));
        for (line, (x, z)) in [column, row] {
            for point in line.intersection(area).iter() {
                let ends = [point, whole.area.clamp(point.offset(x, z))].map(|it| whole.area.position_of(it));
                loss.height = loss.height.max((part.height(point) - whole.height(point)).abs());
                loss.add_stray(part, part.area.position_of(point), whole, &ends);
            }
        }
        Self { water: loss.water * part.spacing.step() as f32 / 2.0, ..loss }
    }

    /// Counts a point's level and its water, as 1, if none of the points that stand for it has them.
    #[inline]
    fn add_stray(&mut self, fine: &Points, own: usize, coarse: &Points, around: &[usize]) {
        if !fine.levels.is_blank() || !coarse.levels.is_blank() {
            let level = i32::from(fine.levels.get(own));
            let above = around.iter().map(|&at| level - i32::from(coarse.levels.get(at)));
            let (least, most) =
                above.fold((i32::MAX, i32::MIN), |(low, high), it| (low.min(it), high.max(it)));
            self.levels = self.levels.max(least.max(-most) as f32);
        }
        if fine.waters.get(own).is_wet() && !around.iter().any(|&at| coarse.waters.get(at).is_wet()) {
            self.water = 1.0;
        }
    }
}
