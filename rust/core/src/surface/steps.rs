//! What cliff levels and ramp flags make of each other.
//!
//! A *slope* is a tile with four flagged corners and one step, and no saddle. Its low corners are lifted by
//! half a level, so a ramp climbs over two tiles: its foot and its slope.

use crate::grid::{Area, Cell, Cells, Patch, Sample, Samples};
use crate::map::{Levels, Map, Ramps};

/// The levels and flags that decide the shape of the ground among some samples.
pub struct Steps {
    cells: Area<Cells>,
    levels: Patch<i16, Samples>,
    /// `None` if no sample is flagged.
    flags: Option<Patch<u8, Samples>>,
}

/// Whether a tile with these corner levels, in the order of [`Cell::corners`], can be a slope.
pub(crate) fn can_slope(levels: [i16; 4]) -> bool {
    span(levels) == 1 && !(levels[0] == levels[3] && levels[1] == levels[2])
}

/// The levels from the lowest corner to the highest.
pub(crate) fn span([a, b, c, d]: [i16; 4]) -> u16 {
    a.max(b).max(c).max(d).abs_diff(a.min(b).min(c).min(d))
}

impl Steps {
    pub fn read(map: &Map, samples: Area<Samples>) -> Self {
        let area = samples.grown(1);
        let flags = map.may_hold::<Ramps>(area).then(|| map.read::<Ramps>(area));
        Self {
            cells: map.layout().cells(),
            levels: map.read::<Levels>(area),
            flags: flags.filter(|flags| flags.values.contains(&1)),
        }
    }

    pub fn has_flags(&self) -> bool {
        self.flags.is_some()
    }

    pub fn level(&self, sample: Sample) -> i16 {
        self.levels.get(sample)
    }

    /// The sample's level, and half a level more if a ramp lifts it.
    pub fn rise(&self, sample: Sample) -> f32 {
        let level = self.level(sample);
        let lifts = |cell: Cell| self.is_slope(cell) && self.corner_levels(cell).iter().any(|&it| it > level);
        let is_lifted = self.is_flagged(sample) && sample.cells().into_iter().any(lifts);
        f32::from(level) + if is_lifted { 0.5 } else { 0.0 }
    }

    /// [`Self::rise`] for rows of Z.
    pub fn rises(&self, samples: Area<Samples>) -> Vec<f32> {
        let mut rises = Vec::with_capacity(samples.count());
        for z in samples.start.z..samples.end.z {
            let first = self.levels.area.position_of(Sample::new(samples.start.x, z));
            rises.extend(self.levels.values[first..][..samples.width()].iter().map(|&it| f32::from(it)));
        }
        if self.has_flags() {
            let flagged = samples.iter().zip(&mut rises).filter(|&(sample, _)| self.is_flagged(sample));
            flagged.for_each(|(sample, rise)| *rise = self.rise(sample));
        }
        rises
    }

    /// If not, no ramp leads to or from the sample.
    pub fn has_flag_beside(&self, sample: Sample) -> bool {
        [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .any(|(x, z)| self.is_flagged(sample.offset(x, z)))
    }

    pub fn is_slope(&self, cell: Cell) -> bool {
        cell.corners().into_iter().all(|corner| self.is_flagged(corner))
            && can_slope(self.corner_levels(cell))
    }

    /// Whether a wall crosses the edge between two neighbouring samples.
    pub fn is_walled(&self, a: Sample, b: Sample) -> bool {
        let (rise_a, rise_b) = (self.rise(a), self.rise(b));
        if rise_a == rise_b {
            return false;
        }
        let sides = cells_beside(a, b);
        if self.level(a) != self.level(b) {
            return !sides.into_iter().any(|cell| self.is_slope(cell));
        }
        // The cliff turns the corner and runs out along a ramp's side, which closes it.
        let is_cliff = |cell| self.cells.contains(cell) && span(self.corner_levels(cell)) > 0;
        !self.is_flagged(if rise_a < rise_b { a } else { b }) && sides.into_iter().any(is_cliff)
    }

    /// Every rise at which the tiles on either side of an edge may meet the wall across it.
    pub(super) fn rises_beside(&self, a: Sample, b: Sample) -> impl Iterator<Item = f32> {
        let samples =
            cells_beside(a, b).into_iter().filter(|&cell| self.cells.contains(cell)).flat_map(Cell::corners);
        samples.flat_map(|sample| {
            let level = f32::from(self.level(sample));
            [level].into_iter().chain(self.is_flagged(sample).then_some(level + 0.5))
        })
    }

    fn is_flagged(&self, sample: Sample) -> bool {
        self.flags.as_ref().is_some_and(|flags| flags.get(sample) != 0)
    }

    fn corner_levels(&self, cell: Cell) -> [i16; 4] {
        cell.corners().map(|corner| self.level(corner))
    }
}

fn cells_beside(a: Sample, b: Sample) -> [Cell; 2] {
    let first: Cell = a.min(b).cast();
    [first, if a.z == b.z { first.offset(0, -1) } else { first.offset(-1, 0) }]
}
