//! The ground's shape, read at two points to a pixel each way, so that the cost is the same on any map.

use glam::{DVec2, IVec2};

use super::{Pixel, Pixels, Projection};
use crate::grid::{Area, Cell, Index, Local, Patch, Space};
use crate::map::{FACE, Features, Map, RAMP, Tiers, Waters};
use crate::props::{Blocking, Kinds};
use crate::surface::{Tile, surface_over};

/// The radii of props' dots, in cells.
const LEAST_DOT: f64 = 0.62;
pub(super) const LARGEST_DOT: i32 = 8;
/// How many probes away the shading looks.
pub(super) const REACH: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Probes {}

impl Space for Probes {
    const UNIT: &'static str = "probes";
}

pub(super) type Probe = Index<Probes>;

/// What one probe finds.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// The cliff level, and part of one on a ramp.
    pub rise: f32,
    /// The level that a cliff grid has shaped into the sculpted ground, and what it has made of the cell.
    pub tier: i16,
    pub feature: u8,
    /// Levels of water over the ground.
    pub depth: f32,
    pub is_hole: bool,
    /// How much of it is under props that block sight, and under other blocking props, in 255ths.
    pub dots: [u8; 2],
}

impl Reading {
    pub fn level(&self) -> f32 {
        self.rise + f32::from(self.tier)
    }
}

/// The readings in and round a box of pixels.
pub(super) struct Survey {
    pub readings: Patch<Reading, Probes>,
    /// Metres between probes.
    pub spacing: DVec2,
    /// How many probes on each side of a wall are drawn as its rock.
    wall_width: i32,
    /// The most that any wall here has.
    pub widest_wall: i32,
    /// The least step between neighbours, in levels, that is a wall and not a ramp.
    least_wall: f32,
}

pub(super) fn probes_of(pixel: Pixel) -> [Probe; 4] {
    [(0, 0), (1, 1), (1, 0), (0, 1)].map(|(x, z)| Probe::new(2 * pixel.x + x, 2 * pixel.z + z))
}

impl Survey {
    pub fn new(map: &Map, kinds: &Kinds, projection: &Projection, pixels: Area<Pixels>) -> Self {
        let (layout, spacing) = (map.layout(), projection.spacing() / 2.0);
        let area = Area::new(probes_of(pixels.start)[0], probes_of(pixels.end)[0]).grown(REACH);
        let bounds = Area::with_size(Probe::new(0, 0), 2 * projection.size());
        let level_height = f64::from(layout.level_height());
        let [start, last] = [area.start, area.last()].map(|probe| layout.nearest(place(probe, spacing)));
        let samples = Area::new(start, last.offset(1, 1)).grown(1);
        let has_water = map.may_hold::<Waters>(samples);
        let has_tiers = map.may_hold::<Tiers>(samples.cast()) || map.may_hold::<Features>(samples.cast());
        let mut last: Option<(Cell, _, _, _)> = None;
        let read = |probe: Probe| {
            let at = layout.in_cells(place(bounds.clamp(probe), spacing));
            let cell = layout.cells().clamp(Cell::new(at.x as i32, at.y as i32));
            last.take_if(|(known, ..)| *known != cell);
            let (_, (tile, is_hole), water, (tier, feature)) = last.get_or_insert_with(|| {
                let waters = has_water.then(|| cell.corners().map(|corner| map.get::<Waters>(corner)));
                let stamped = has_tiers.then(|| (map.get::<Tiers>(cell), map.get::<Features>(cell)));
                let water = waters.and_then(|waters| surface_over(layout, waters));
                (cell, Tile::read(map, cell), water, stamped.unwrap_or_default())
            });
            let within = at - cell.as_dvec2();
            let height = tile.height(layout, within);
            Reading {
                rise: ((height - tile.sculpted_height(within)) / level_height) as f32,
                depth: water
                    .map_or(0.0, |surface| ((f64::from(surface) - height) / level_height).max(0.0) as f32),
                tier: *tier,
                feature: *feature,
                is_hole: *is_hole,
                dots: [0; 2],
            }
        };
        let readings = Patch { area, values: area.iter().map(read).collect() };
        let cells_apart = layout.in_cells(Local(spacing)).max_element() as f32;
        // A cliff grid's ramp may be one cell wide, and must show between the walls on its sides.
        let half_band = if layout.is_cliff_grid() { 0.18 } else { 0.35 };
        let wall_width = ((half_band / cells_apart).round() as i32).clamp(1, REACH - 2);
        let widest_wall = if has_tiers { wall_width.max(2) } else { wall_width };
        let mut survey =
            Self { readings, spacing, wall_width, widest_wall, least_wall: (0.15 + cells_apart).min(0.8) };
        survey.stamp_props(map, kinds);
        survey
    }

    pub fn place(&self, probe: Probe) -> Local {
        place(probe, self.spacing)
    }

    /// The levels that a wall goes up from `from` to the probe beside it, or 0 if none shows there.
    pub fn wall(&self, from: Probe, towards: IVec2) -> f32 {
        let [from, to] = [from, from.offset(towards.x, towards.y)].map(|probe| self.readings.get(probe));
        let features = [from.feature, to.feature];
        let is_up_a_ramp = features.contains(&RAMP) && !features.contains(&FACE);
        let step = if is_up_a_ramp { to.rise - from.rise } else { to.level() - from.level() };
        if step.abs() < self.least_wall || from.depth.min(to.depth) > 0.0 { 0.0 } else { step }
    }

    /// Of the wall there. A terrain under a cliff grid has fine cells, by which its walls would be hairlines.
    pub fn wall_width(&self, from: Probe, towards: IVec2) -> i32 {
        let [from, to] = [from, from.offset(towards.x, towards.y)].map(|probe| self.readings.get(probe).tier);
        if from == to { self.wall_width } else { self.widest_wall }
    }

    fn stamp_props(&mut self, map: &Map, kinds: &Kinds) {
        let (layout, area) = (map.layout(), self.readings.area);
        let cell_size = f64::from(layout.cell_size());
        let [start, last] = [area.start, area.last()].map(|probe| layout.nearest(self.place(probe)));
        for prop in map.props_in(Area::new(start, last.offset(1, 1)).grown(LARGEST_DOT + 1)) {
            let (kind, pose) = (kinds.of(&prop), prop.pose(layout));
            if kind.blocking == Blocking::default() {
                continue;
            }
            let cells =
                (kind.radius * f64::from(pose.scale) / cell_size).clamp(LEAST_DOT, LARGEST_DOT.into());
            let radius = cells * cell_size / self.spacing.max_element();
            let centre = pose.at.0 / self.spacing - 0.5;
            let nearest = Probe::new(centre.x.round() as i32, centre.y.round() as i32);
            for probe in Area::single(nearest).grown(radius.ceil() as i32).intersection(area).iter() {
                // Dots that are smaller than a probe add up, so a forest on a large map is a darker patch.
                let cover = (radius.max(0.5) + 0.5 - centre.distance(probe.as_dvec2())).clamp(0.0, 1.0)
                    * (4.0 * radius * radius).min(1.0);
                let dots = &mut self.readings.values[area.position_of(probe)].dots;
                let dot = &mut dots[usize::from(!kind.blocking.contains(Blocking::SIGHT))];
                *dot = dot.saturating_add((cover * 255.0).ceil() as u8);
            }
        }
    }
}

fn place(probe: Probe, spacing: DVec2) -> Local {
    Local((probe.as_dvec2() + 0.5) * spacing)
}
