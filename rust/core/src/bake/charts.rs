//! Cuts triangles into charts: joined patches that can be seen whole from one direction.

use std::collections::{HashMap, VecDeque};
use std::f32::consts::FRAC_PI_4;

use glam::{IVec2, Vec2, Vec3};

/// The cosine of the furthest that a triangle may be turned from its chart's direction.
const LEAST_FACING: f32 = 0.35;
/// A chart's box may be this many times its area, so that a thin ring does not claim all the room inside it.
const MOST_SLACK: f32 = 4.0;
/// In square texels: a box this small may be as empty as it likes.
const SMALL_BOX: f32 = 64.0;

pub(super) struct Chart {
    /// Each triangle's number, and its corners in metres.
    pub triangles: Vec<(usize, [Vec2; 3])>,
    pub low: Vec2,
    pub high: Vec2,
}

/// A chart as it grows.
struct Growth {
    chart: Chart,
    origin: Vec3,
    right: Vec3,
    down: Vec3,
    area: f32,
    bucket_size: f32,
    /// Places in `chart.triangles`, by where they lie.
    buckets: HashMap<IVec2, Vec<usize>>,
    /// The point that lies at each place.
    points: HashMap<[u32; 2], Vec3>,
}

/// Every triangle is in one chart, and none overlaps another there. They are clockwise.
pub(super) fn cut(triangles: &[[Vec3; 3]], texel: f32) -> Vec<Chart> {
    // Twice its area long.
    let normals: Vec<Vec3> = triangles.iter().map(|[a, b, c]| (c - a).cross(b - a)).collect();
    let lengths = triangles.iter().map(|[a, b, c]| a.distance(*b).max(a.distance(*c)));
    let (sum, longest) = lengths.fold((0.0, 1e-6f32), |(sum, most), it| (sum + it, most.max(it)));
    let bucket_size = (sum / triangles.len() as f32).max(longest / 32.0);
    let edges = Edges::of(triangles);

    // Large triangles set the directions.
    let mut seeds: Vec<usize> = (0..triangles.len()).collect();
    seeds.sort_by(|&a, &b| normals[b].length_squared().total_cmp(&normals[a].length_squared()));
    let (mut is_taken, mut charts) = (vec![false; triangles.len()], Vec::new());
    for seed in seeds {
        if is_taken[seed] {
            continue;
        }
        let mut growth = Growth::new(triangles[seed][0], normals[seed], bucket_size);
        let facing = growth.down.cross(growth.right);
        let mut waiting = VecDeque::from([seed]);
        while let Some(next) = waiting.pop_front() {
            let faces = normals[next].dot(facing) >= LEAST_FACING * normals[next].length();
            if !is_taken[next] && (faces || next == seed) && growth.take(next, triangles[next], texel) {
                is_taken[next] = true;
                waiting.extend(edges.beside(next).filter(|&other| !is_taken[other]));
            }
        }
        charts.push(growth.chart);
    }
    charts
}

impl Growth {
    /// Ground is seen from above with north at the top, and anything steep from the nearest of eight sides.
    fn new(origin: Vec3, normal: Vec3, bucket_size: f32) -> Self {
        let (right, down) = if normal.y.abs() >= 0.6 * normal.length() {
            (Vec3::X, Vec3::Z * normal.y.signum())
        } else {
            let side = Vec2::from_angle((normal.z.atan2(normal.x) / FRAC_PI_4).round() * FRAC_PI_4);
            (Vec3::new(side.y, 0.0, -side.x), Vec3::NEG_Y)
        };
        let chart = Chart { triangles: Vec::new(), low: Vec2::ZERO, high: Vec2::ZERO };
        let (buckets, points) = Default::default();
        Self { chart, origin, right, down, area: 0.0, bucket_size, buckets, points }
    }

    /// Adds a triangle if it fits. The first always does.
    fn take(&mut self, number: usize, corners: [Vec3; 3], texel: f32) -> bool {
        let flat =
            corners.map(|it| it - self.origin).map(|it| Vec2::new(it.dot(self.right), it.dot(self.down)));
        let (low, high) = bounds(flat);
        let (all_low, all_high) = (low.min(self.chart.low), high.max(self.chart.high));
        let area = self.area + (flat[1] - flat[0]).perp_dot(flat[2] - flat[0]).abs() / 2.0;
        let [first, last] = [low, high].map(|it| (it / self.bucket_size).floor().as_ivec2());
        let buckets = || (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        let keys = flat.map(|it| (it + 0.0).to_array().map(f32::to_bits));

        let is_loose = (all_high - all_low).element_product() > MOST_SLACK * area + SMALL_BOX * texel * texel;
        // A ramp joins a cliff's top to its foot, and the foot's shadow must not bleed onto the top.
        let is_over_a_step =
            || (0..3).any(|at| self.points.get(&keys[at]).is_some_and(|it| *it != corners[at]));
        let is_covered = || {
            let mut near = buckets().filter_map(|at| self.buckets.get(&at)).flatten();
            near.any(|&other| overlap(flat, self.chart.triangles[other].1))
        };
        if !self.chart.triangles.is_empty() && (is_loose || is_over_a_step() || is_covered()) {
            return false;
        }
        buckets().for_each(|at| self.buckets.entry(at).or_default().push(self.chart.triangles.len()));
        self.points.extend(keys.into_iter().zip(corners));
        self.chart.triangles.push((number, flat));
        (self.chart.low, self.chart.high, self.area) = (all_low, all_high, area);
        true
    }
}

pub(super) fn bounds([a, b, c]: [Vec2; 3]) -> (Vec2, Vec2) {
    (a.min(b).min(c), a.max(b).max(c))
}

/// Whether two clockwise triangles share any area.
fn overlap(first: [Vec2; 3], second: [Vec2; 3]) -> bool {
    let shuts_out = |own: [Vec2; 3], other: [Vec2; 3]| {
        (0..3).any(|at| other.iter().all(|&it| (own[(at + 1) % 3] - own[at]).perp_dot(it - own[at]) <= 0.0))
    };
    let ((low, high), (other_low, other_high)) = (bounds(first), bounds(second));
    (low.cmplt(other_high) & other_low.cmplt(high)).all()
        && !shuts_out(first, second)
        && !shuts_out(second, first)
}

/// Which triangles share an edge, by position.
struct Edges {
    /// Each edge's two points and a triangle that has it, sorted.
    sorted: Vec<([u32; 2], usize)>,
    points: Vec<[u32; 3]>,
}

impl Edges {
    fn of(triangles: &[[Vec3; 3]]) -> Self {
        let mut numbers = HashMap::new();
        let mut number = |point: Vec3| {
            let next = numbers.len() as u32;
            *numbers.entry((point + 0.0).to_array().map(f32::to_bits)).or_insert(next)
        };
        let points: Vec<_> = triangles.iter().map(|corners| corners.map(&mut number)).collect();
        let edges =
            points.iter().enumerate().flat_map(|(triangle, &it)| sides(it).map(|side| (side, triangle)));
        let mut sorted: Vec<_> = edges.collect();
        sorted.sort_unstable();
        Self { sorted, points }
    }

    fn beside(&self, triangle: usize) -> impl Iterator<Item = usize> {
        sides(self.points[triangle]).into_iter().flat_map(|side| {
            let sharers = &self.sorted[self.sorted.partition_point(|it| it.0 < side)..];
            sharers.iter().take_while(move |it| it.0 == side).map(|it| it.1)
        })
    }
}

fn sides([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)])
}
