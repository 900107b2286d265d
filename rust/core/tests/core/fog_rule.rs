//! The rule of sight, written out a segment at a time.

use std::collections::BTreeSet;

use highground_core::fog::Viewer;
use highground_core::grid::{FogCell, Sample};
use highground_core::map::{Heights, Levels, Map, SightBlockers};
use highground_core::props::{Blocking, Kinds};

pub type Cells = BTreeSet<FogCell>;

pub struct Rule<'a> {
    map: &'a Map,
    stride: i32,
    eye_height: Option<f64>,
    blockers: Cells,
}

impl<'a> Rule<'a> {
    pub fn new(map: &'a Map, kinds: &Kinds, stride: i32, eye_height: Option<f64>) -> Self {
        let (layout, mut rule) = (map.layout(), Self { map, stride, eye_height, blockers: Cells::new() });
        let flagged = layout.samples().iter().filter(|&sample| map.get::<SightBlockers>(sample) != 0);
        let mut blockers: Cells = flagged.map(|sample| nearest(sample.as_dvec2(), stride)).collect();
        for prop in
            map.props_in(layout.cells()).filter(|prop| kinds.of(prop).blocking.contains(Blocking::SIGHT))
        {
            let pose = prop.pose(layout);
            let is_under = |cell: &FogCell| {
                (cell.as_dvec2() * rule.spacing()).distance(pose.at.0)
                    <= kinds.of(&prop).radius * f64::from(pose.scale)
            };
            blockers.extend(rule.cells().filter(is_under).chain([nearest(prop.in_cells(), stride)]));
        }
        rule.blockers = blockers;
        rule
    }

    pub fn cells(&self) -> impl Iterator<Item = FogCell> + use<> {
        let last = nearest(self.map.layout().samples().last().as_dvec2(), self.stride);
        (0..=last.z).flat_map(move |z| (0..=last.x).map(move |x| FogCell::new(x, z)))
    }

    /// `cone` is a heading from +X towards +Z and a width, in degrees.
    pub fn seen_by(&self, viewer: &Viewer, cone: Option<(f64, f64)>) -> Cells {
        let layout = self.map.layout();
        let own = nearest(layout.in_cells(viewer.at), self.stride);
        let sample = layout.samples().clamp(nearest(layout.in_cells(viewer.at), 1).cast());
        let level = i32::from(self.map.get::<Levels>(sample)) + i32::from(viewer.eye_levels);
        let is_seen = |cell: &FogCell| {
            let offset = cell.as_dvec2() - own.as_dvec2();
            let is_in_cone = |(heading, width): (f64, f64)| {
                let aside = (offset.to_angle().to_degrees() - heading + 180.0).rem_euclid(360.0) - 180.0;
                aside.abs() <= width / 2.0 + 1e-6
            };
            *cell == own
                || (offset.length() <= viewer.radius / self.spacing() + 2e-4
                    && cone.is_none_or(is_in_cone)
                    && (viewer.is_flying || self.is_clear(own, *cell, level)))
        };
        self.cells().filter(is_seen).collect()
    }

    /// Walks from cell to cell, across whichever grid line the segment meets next.
    fn is_clear(&self, from: FogCell, to: FogCell, level: i32) -> bool {
        let (dx, dz) = (to.x - from.x, to.z - from.z);
        let stops =
            |x: i32, z: i32| self.stops(from.offset(x * dx.signum(), z * dz.signum()), [from, to], level);
        let (mut x, mut z) = (0, 0);
        while (x, z) != (dx.abs(), dz.abs()) {
            let order = ((2 * x + 1) * dz.abs()).cmp(&((2 * z + 1) * dx.abs()));
            let is_shut_at_corner = order.is_eq() && stops(x + 1, z) && stops(x, z + 1);
            if is_shut_at_corner || ((x, z) != (0, 0) && stops(x, z)) {
                return false;
            }
            (x, z) = (x + i32::from(order.is_le()), z + i32::from(order.is_ge()));
        }
        self.level(to) <= level
    }

    fn stops(&self, cell: FogCell, [from, to]: [FogCell; 2], level: i32) -> bool {
        let parts = |metres: f64| (metres * 256.0).round() as i64;
        let height = |cell: FogCell| parts(self.map.get::<Heights>(self.centre(cell)).into());
        let steps = |cell: FogCell| i64::from((cell.x - from.x).abs().max((cell.z - from.z).abs()));
        let is_hill = |eye_height: f64| {
            let levels = i64::from(self.level(cell) - level) * parts(self.map.layout().level_height().into());
            let over_eye = height(cell) + levels - height(from) - parts(eye_height);
            over_eye * steps(to) > (height(to) - height(from)) * steps(cell)
        };
        let last = nearest(self.map.layout().samples().last().as_dvec2(), self.stride);
        (0..=last.x).contains(&cell.x)
            && (0..=last.z).contains(&cell.z)
            && (self.level(cell) > level
                || (self.blockers.contains(&cell) && level <= self.level(cell))
                || self.eye_height.is_some_and(is_hill))
    }

    fn level(&self, cell: FogCell) -> i32 {
        self.map.get::<Levels>(self.centre(cell)).into()
    }

    fn centre(&self, cell: FogCell) -> Sample {
        self.map.layout().samples().clamp(Sample::new(cell.x * self.stride, cell.z * self.stride))
    }

    fn spacing(&self) -> f64 {
        f64::from(self.map.layout().cell_size()) * f64::from(self.stride)
    }
}

fn nearest(in_cells: glam::DVec2, stride: i32) -> FogCell {
    let cell = (in_cells / f64::from(stride) + 0.5).floor().as_ivec2();
    FogCell::new(cell.x, cell.y)
}
