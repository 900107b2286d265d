//! The ground's picture, lit from the north-west as maps are. Colours are sRGB.

use glam::{DVec2, IVec2, Vec3, Vec4};

use super::far::Far;
use super::probes::{Probe, REACH, Survey, probes_of};
use super::{Pixel, Pixels, Projection};
use crate::grid::{Area, Cell, Local, Texels};
use crate::map::{BaseNormals, Channel, Colors, FACE, Heights, LAYER_COUNT, Map, PAGE_SIDE, Page, RAMP};
use crate::props::Kinds;
use crate::query;

const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y];
const EARTH: Vec3 = Vec3::new(0.5, 0.42, 0.33);
const SHALLOW_WATER: Vec3 = Vec3::new(0.2, 0.56, 0.62);
const DEEP_WATER: Vec3 = Vec3::new(0.08, 0.27, 0.48);
/// What the ground is multiplied by under a prop that blocks sight, and under any other that blocks.
const DOTS: [Vec3; 2] = [Vec3::new(0.36, 0.55, 0.46), Vec3::new(0.66, 0.62, 0.72)];

/// The colours that stand for a palette.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Swatches {
    pub layers: [Vec3; LAYER_COUNT],
    /// The layer that walls show, if they have one.
    pub cliff_layer: Option<usize>,
    /// How much of the colour map the painted layers take, from 0 to 1.
    pub color_map_tint: f32,
}

/// The mean colour of RGBA pixels. Clear ones count for less if `is_masked`.
pub fn mean_color(pixels: &[u8], is_masked: bool) -> Option<Vec3> {
    let (mut sums, mut total) = ([0u64; 3], 0);
    for pixel in pixels.chunks_exact(4) {
        let weight = if is_masked { u64::from(pixel[3]) } else { 1 };
        sums.iter_mut().zip(pixel).for_each(|(sum, &part)| *sum += weight * u64::from(part));
        total += weight;
    }
    (total > 0).then(|| Vec3::from(sums.map(|sum| (sum as f64 / total as f64 / 255.0) as f32)))
}

/// Everything that the picture of the ground depends on.
pub(super) struct Ground {
    pub map: Map,
    pub swatches: Swatches,
    pub kinds: Kinds,
    pub projection: Projection,
}

impl Ground {
    /// Rows of premultiplied RGBA.
    pub fn draw(&self, pixels: Area<Pixels>) -> Vec<u32> {
        let bytes = |color: Vec4| u32::from_le_bytes(color.to_array().map(|part| (part * 255.0 + 0.5) as u8));
        if let Some(far) = self.far() {
            return far.draw(self, pixels).map(bytes).collect();
        }
        let survey = Survey::new(&self.map, &self.kinds, &self.projection, pixels);
        let first = survey.readings.values[0].level();
        let is_level = survey.readings.values.iter().all(|reading| (reading.level() - first).abs() < 0.01);
        pixels.iter().map(|pixel| bytes(self.pixel(&survey, pixel, is_level))).collect()
    }

    pub fn far(&self) -> Option<Far> {
        Far::of(self.map.layout(), &self.projection)
    }

    /// The layers' colour, of which `bare` is neither paint nor tiles, over the colour map's.
    pub fn colored(&self, layers: Vec3, bare: f32, color: Vec4) -> Vec3 {
        let under = layers + bare * (color.truncate() - self.swatches.layers[0]);
        layers.lerp(under.lerp(color.truncate(), self.swatches.color_map_tint), color.w)
    }

    fn pixel(&self, survey: &Survey, pixel: Pixel, is_level: bool) -> Vec4 {
        let probes = probes_of(pixel);
        let (paint, light) =
            (self.paint(probes.map(|probe| survey.place(probe))), self.hill_light(survey, pixel));
        let color = |probe: Probe| {
            let reading = survey.readings.get(probe);
            let bare = match reading.feature {
                FACE => self.rock() * light,
                // It is as steep as a hill can be, and in full shade would look like a wall.
                RAMP => paint * (0.7 + 0.3 * light),
                _ => paint * light,
            };
            let land = by_level(bare, reading.level());
            let open = if reading.depth > 0.0 { flooded(survey, probe, land) } else { land };
            let planted = (0..2).fold(open, |color, kind| {
                color * Vec3::ONE.lerp(DOTS[kind], f32::from(reading.dots[kind]) / 255.0)
            });
            let color = if is_level { planted } else { self.among_walls(survey, probe, planted) };
            if reading.is_hole { Vec4::ZERO } else { color.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0) }
        };
        probes.map(color).into_iter().sum::<Vec4>() / 4.0
    }

    /// Layers are dear to look up, so two places stand for all four, or one if there are several pixels to a cell.
    fn paint(&self, places: [Local; 4]) -> Vec3 {
        let is_close =
            self.projection.spacing().max_element() < f64::from(self.map.layout().cell_size()) / 3.0;
        let color = |at: Local| {
            let (weights, bare) = query::weights_and_bare(&self.map, at)?;
            let layers: Vec3 =
                weights.into_iter().zip(self.swatches.layers).map(|(weight, color)| weight * color).sum();
            if !self.may_hold::<Colors>(at) {
                return Some(layers.extend(1.0));
            }
            Some(self.colored(layers, bare, query::color(&self.map, at)?).extend(1.0))
        };
        let sum: Vec4 = places.into_iter().filter_map(color).take(if is_close { 1 } else { 2 }).sum();
        sum.truncate() / sum.w.max(1.0)
    }

    /// Spares most maps the look-ups for a channel that they do not use.
    fn may_hold<C: Channel<Space = Texels>>(&self, at: Local) -> bool {
        self.map.may_hold::<C>(Area::single(self.map.layout().nearest(at)).grown(1))
    }

    /// 1 on flat ground. The slope is taken across a whole cell at least, so that no triangles show.
    fn hill_light(&self, survey: &Survey, pixel: Pixel) -> f32 {
        let (layout, centre) = (self.map.layout(), self.projection.centre(pixel));
        let reach = survey.spacing.max(DVec2::splat(f64::from(layout.cell_size()) / 2.0));
        let hill: f64 = [DVec2::X, DVec2::Y]
            .map(|axis| {
                let ends =
                    [-reach, reach].map(|way| (centre.0 + axis * way).clamp(DVec2::ZERO, layout.extent()));
                let [from, to] = ends.map(|end| self.sculpted_height(Local(end)));
                (to - from) / ends[0].distance(ends[1])
            })
            .into_iter()
            .sum();
        let [near, far, ..] = probes_of(pixel);
        let climb = survey.readings.get(far).rise - survey.readings.get(near).rise;
        let ramp = if survey.wall(near, IVec2::ONE) == 0.0 { climb * layout.level_height() } else { 0.0 };
        let lean = self.may_hold::<BaseNormals>(centre).then(|| query::added_lean(&self.map, centre));
        let bump = lean.flatten().map_or(0.0, |lean| -lean.element_sum());
        light_on(hill as f32 + bump + 0.3 * ramp / survey.spacing.max_element() as f32)
    }

    fn sculpted_height(&self, at: Local) -> f64 {
        let at = self.map.layout().in_cells(at);
        let cell = self.map.layout().cells().clamp(Cell::new(at.x as i32, at.y as i32));
        let (page, side) = (cell.block(PAGE_SIDE), PAGE_SIDE as usize);
        let whole = Area::of_block(page, PAGE_SIDE);
        // Most cells have all their corners in one page, which then needs finding only once.
        let corners = if whole.contains(cell.offset(1, 1)) {
            let (page, first) = (self.map.page(page), whole.position_of(cell));
            let heights = page.as_deref().and_then(Page::values::<Heights>);
            heights.map_or([0.0; 4], |heights| [0, 1, side, side + 1].map(|offset| heights[first + offset]))
        } else {
            cell.corners().map(|corner| self.map.get::<Heights>(corner))
        };
        let [a, b, c, d] = corners.map(f64::from);
        let within = at - cell.as_dvec2();
        let [north, south] = [a + (b - a) * within.x, c + (d - c) * within.x];
        north + (south - north) * within.y
    }

    fn rock(&self) -> Vec3 {
        self.swatches.cliff_layer.map_or(EARTH, |layer| self.swatches.layers[layer].midpoint(EARTH))
    }

    /// A wall is a band of rock with a dark foot and a light rim, and casts a shadow to the south-east.
    fn among_walls(&self, survey: &Survey, probe: Probe, color: Vec3) -> Vec3 {
        let beyond = |way: IVec2, steps: i32| probe.offset(way.x * steps, way.y * steps);
        let wall = |way: IVec2, steps: i32| survey.wall(beyond(way, steps), way);
        let width = |way: IVec2, steps: i32| survey.wall_width(beyond(way, steps), way);
        let nearest = (0..=survey.widest_wall).find_map(|steps| {
            let mut walls = SIDES.into_iter().map(|way| (steps, way, wall(way, steps)));
            walls.find(|&(_, way, rise)| rise != 0.0 && steps <= width(way, steps))
        });
        let Some((steps, way, rise)) = nearest else {
            let shadow = (0..REACH).find(|&steps| wall(IVec2::NEG_ONE, steps) > 0.0);
            return color * shadow.map_or(1.0, |steps| 0.55 + 0.4 * steps as f32 / REACH as f32);
        };
        let rock = self.rock();
        let faces_light = (way.element_sum() > 0) == (rise > 0.0);
        match (steps < width(way, steps), rise > 0.0) {
            (true, true) if steps + 1 == width(way, steps) => rock * 0.25,
            (true, _) => rock * if faces_light { 1.3 } else { 0.8 } * if rise > 0.0 { 0.7 } else { 1.0 },
            (false, true) => color * if faces_light { 0.6 } else { 0.4 },
            (false, false) => color.lerp(Vec3::new(1.0, 0.97, 0.85), 0.25),
        }
    }
}

/// The depth is the mean of the water nearby, so that it fades over a step in the bed.
fn flooded(survey: &Survey, probe: Probe, bed: Vec3) -> Vec3 {
    let around = Area::single(Probe::new(0, 0)).grown(1).iter();
    let depths = around.map(|way| survey.readings.get(probe.offset(3 * way.x, 3 * way.z)).depth);
    let (sum, count) =
        depths.filter(|&depth| depth > 0.0).fold((0.0, 0.0), |sum, depth| (sum.0 + depth, sum.1 + 1.0));
    under_water(bed, sum / count)
}

/// 1 on flat ground. `climb` is the slope eastwards plus that southwards.
pub(super) fn light_on(climb: f32) -> f32 {
    1.0 + 0.45 * climb / (climb.abs() + 0.55)
}

pub(super) fn by_level(color: Vec3, level: f32) -> Vec3 {
    color * (1.0 + 0.6 * level / (level.abs() + 4.0))
}

/// `depth` is in levels.
pub(super) fn under_water(bed: Vec3, depth: f32) -> Vec3 {
    let water = SHALLOW_WATER.lerp(DEEP_WATER, ((depth - 0.2) / 1.1).clamp(0.0, 1.0));
    bed.lerp(water, (0.6 + depth).min(1.0))
}
