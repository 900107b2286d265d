//! The vertices at the corners of cells, and their normals.

use glam::{Vec2, Vec3};

use super::{Mesh, Steps, Tile, vertex_from};
use crate::grid::{Area, Cell, Patch, Sample, Samples};
use crate::map::{Heights, Layout, Levels, Map};

pub(super) struct Corners {
    /// Rows of Z, with no triangles.
    pub mesh: Mesh,
    /// With a margin of one.
    pub heights: Patch<f32, Samples>,
    /// Both are `None` where there are no levels.
    pub steps: Option<Steps>,
    pub rises: Option<Vec<f32>>,
}

impl Corners {
    pub fn read(map: &Map, samples: Area<Samples>, anchor: Vec3) -> Self {
        let steps = map.may_hold::<Levels>(samples.grown(2)).then(|| Steps::read(map, samples.grown(1)));
        let rises = steps.as_ref().map(|steps| steps.rises(samples));
        let heights = map.read::<Heights>(samples.grown(1));
        let mesh = vertices(map.layout(), &heights, steps.as_ref().zip(rises.as_deref()), anchor);
        Self { mesh, heights, steps, rises }
    }
}

/// Those of the samples of `heights`, less its outermost.
fn vertices(
    layout: &Layout,
    heights: &Patch<f32, Samples>,
    lift: Option<(&Steps, &[f32])>,
    anchor: Vec3,
) -> Mesh {
    let (samples, stride) = (heights.area.grown(-1), heights.area.width());
    let place = |x, z| vertex_from(layout, Sample::new(x, z), 0.0, anchor);
    let columns: Vec<f32> = (samples.start.x..samples.end.x).map(|x| place(x, 0).x).collect();
    let mut positions = Vec::with_capacity(samples.count());
    for (row, z) in heights.values.chunks(stride).skip(1).zip(samples.start.z..samples.end.z) {
        let z = place(0, z).z;
        positions.extend(columns.iter().zip(&row[1..]).map(|(&x, &height)| Vec3::new(x, height, z)));
    }
    let mut normals = inland_normals(layout, heights);
    for (position, &rise) in positions.iter_mut().zip(lift.map_or(&[][..], |(_, rises)| rises)) {
        position.y = layout.ground_height(position.y, rise);
    }
    // Ramps, and the map's edge, have rules of their own.
    let (ramps, inland) =
        (lift.map(|(steps, _)| steps).filter(|it| it.has_flags()), layout.samples().grown(-1));
    if ramps.is_some() || !inland.encloses(samples) {
        for (sample, normal) in samples.iter().zip(&mut normals) {
            if !inland.contains(sample) || ramps.is_some_and(|steps| steps.has_flag_beside(sample)) {
                *normal = normal_among(layout, ramps, sample, |at| heights.get(at));
            }
        }
    }
    Mesh { positions, normals, indices: Vec::new() }
}

/// As [`normal_among`] gives them away from ramps and the map's edge. Each step is a loop of its own, so that it vectorises.
fn inland_normals(layout: &Layout, heights: &Patch<f32, Samples>) -> Vec<Vec3> {
    let (stride, values, up) = (heights.area.width(), &heights.values[..], layout.cell_size());
    let fall = |from: usize, to: usize| {
        let pairs = values[from..].iter().zip(&values[to..]).take(values.len() - 2 * stride - 2);
        Vec::from_iter(pairs.map(|(from, to)| (from - to) / 2.0))
    };
    let (xs, zs) = (fall(stride, stride + 2), fall(1, 2 * stride + 1));
    let scales = Vec::from_iter(xs.iter().zip(&zs).map(|(x, z)| (x * x + up * up + z * z).sqrt().recip()));
    let mut normals = Vec::with_capacity(xs.len());
    for start in (0..xs.len()).step_by(stride) {
        let [xs, zs, scales] = [&xs, &zs, &scales].map(|all| &all[start..][..stride - 2]);
        normals.extend(xs.iter().zip(zs).zip(scales).map(|((&x, &z), &scale)| Vec3::new(x, up, z) * scale));
    }
    normals
}

/// The smooth normals at a cell's corners.
pub(crate) fn corner_normals(map: &Map, cell: Cell) -> [Vec3; 4] {
    let steps = Steps::read(map, Area::single(cell).corners().grown(1));
    cell.corners().map(|corner| sample_normal(map.layout(), &steps, corner, |at| map.get::<Heights>(at)))
}

pub(crate) fn normal_between(corners: [Vec3; 4], within: Vec2) -> Vec3 {
    let weighted = corners.into_iter().zip(Tile::corner_weights(within.as_dvec2()));
    weighted.map(|(normal, weight)| normal * weight as f32).sum::<Vec3>().normalize_or(Vec3::Y)
}

/// It ignores walls, so the ground is lit evenly up to a cliff's rim.
pub(crate) fn sample_normal(
    layout: &Layout,
    steps: &Steps,
    sample: Sample,
    height: impl Fn(Sample) -> f32,
) -> Vec3 {
    normal_among(layout, Some(steps).filter(|steps| steps.has_flags()), sample, height)
}

fn normal_among(
    layout: &Layout,
    ramps: Option<&Steps>,
    sample: Sample,
    height: impl Fn(Sample) -> f32,
) -> Vec3 {
    let ramp_to = |other: Sample| match ramps.filter(|steps| !steps.is_walled(sample, other)) {
        Some(steps) => (steps.rise(other) - steps.rise(sample)) * layout.level_height(),
        None => 0.0,
    };
    let climb = |x: i32, z: i32| {
        let [from, to] = [sample.offset(-x, -z), sample.offset(x, z)].map(|at| layout.samples().clamp(at));
        (height(to) - height(from) + ramp_to(to) - ramp_to(from)) / (to.x - from.x + to.z - from.z) as f32
    };
    Vec3::new(-climb(1, 0), layout.cell_size(), -climb(0, 1)).normalize()
}
