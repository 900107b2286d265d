//! What is left of a ribbon where the ground under it has been dug away.
//!
//! It depends on the map as it is and not on how it got so, so a loaded game and a peer show the same.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::bed::Bed;
use super::{Mode, Ribbon, Stamp};
use crate::grid::{Area, Local, Patch, Sample, Samples};
use crate::map::Map;
use crate::polygon::cut;
use crate::query;
use crate::triangle_tree::box_round;

/// A ribbon gives way where the ground is this many metres below its bed.
const DEPTH: f64 = 0.15;
/// In metres, unless a ribbon would then be more than `MAX_PIECES` of them across.
const PIECE_SIDE: f64 = 16.0;
const MAX_PIECES: f64 = 256.0;

/// A map that holds a road.
pub struct Support<'a> {
    pub map: &'a Map,
    pub road: &'a Stamp,
    /// The roads that may cross it. One that passes under it has not dug it away.
    pub others: &'a [Arc<Stamp>],
}

pub struct Remains {
    whole: Ribbon,
    pieces: Vec<Piece>,
}

struct Piece {
    whole: Vec<Shard>,
    bounds: [DVec3; 2],
    /// `None` while none of it has given way.
    left: Option<Vec<Shard>>,
}

/// A convex part of one of the ribbon's triangles.
#[derive(Clone, PartialEq)]
struct Shard {
    triangle: [u32; 3],
    /// The share that each corner of the triangle has in each of its own.
    corners: Vec<DVec3>,
}

impl Remains {
    pub fn of(whole: Ribbon) -> Self {
        let [low, high] = box_round(whole.positions.iter().map(|it| it.as_dvec3()));
        let side = PIECE_SIDE.max((high - low).xz().max_element() / MAX_PIECES);
        let mut squares: BTreeMap<[i32; 2], Vec<Shard>> = BTreeMap::new();
        for &triangle in whole.indices.as_chunks().0 {
            let shard = Shard { triangle, corners: DVec3::AXES.into() };
            let place = |shares| (position(&whole, triangle, shares) - low).xz() / side;
            shard.divide(&place, &mut |shard, start, end| {
                let is_one_square = end - start == IVec2::ONE;
                if is_one_square {
                    squares.entry(start.into()).or_default().push(shard.clone());
                }
                is_one_square
            });
        }
        let piece = |shards: Vec<Shard>| Piece {
            bounds: box_round(shards.iter().flat_map(|shard| shard.points(&whole))),
            whole: shards,
            left: None,
        };
        Self { pieces: squares.into_values().map(piece).collect(), whole }
    }

    /// Redoes the pieces whose boxes `is_stale` picks, and returns whether any has changed. A piece depends on the
    /// ground within a cell of those that it touches.
    pub fn update(&mut self, supports: &[Support], is_stale: impl Fn([DVec3; 2]) -> bool) -> bool {
        let mut has_changed = false;
        for piece in self.pieces.iter_mut().filter(|piece| is_stale(piece.bounds)) {
            let left = supports.iter().fold(None, |left: Option<Vec<Shard>>, support| {
                support.carried(&self.whole, left.as_ref().unwrap_or(&piece.whole)).or(left)
            });
            has_changed |= left != piece.left;
            piece.left = left;
        }
        has_changed
    }

    /// `None` while it is whole.
    pub fn ribbon(&self) -> Option<Ribbon> {
        self.pieces.iter().find(|piece| piece.left.is_some())?;
        let (whole, mut ribbon) = (&self.whole, Ribbon::default());
        for shard in self.pieces.iter().flat_map(|piece| piece.left.as_ref().unwrap_or(&piece.whole)) {
            let ([a, b, c], first) = (shard.triangle.map(|it| it as usize), ribbon.positions.len() as u32);
            for &shares in &shard.corners {
                let [x, y, z] = shares.as_vec3().to_array();
                let mixed = |values: &[glam::Vec3]| values[a] * x + values[b] * y + values[c] * z;
                ribbon.positions.push(position(whole, shard.triangle, shares).as_vec3());
                ribbon.normals.push(mixed(&whole.normals).normalize_or(whole.normals[a]));
                ribbon.tangents.push(mixed(&whole.tangents).normalize_or(whole.tangents[a]));
                ribbon.uvs.push(whole.uvs[a] * x + whole.uvs[b] * y + whole.uvs[c] * z);
            }
            let fan = (first + 2..ribbon.positions.len() as u32).flat_map(|last| [first, last - 1, last]);
            ribbon.indices.extend(fan);
        }
        Some(ribbon)
    }
}

impl Support<'_> {
    /// The parts of `shards` that still have their ground, unless all do.
    fn carried(&self, ribbon: &Ribbon, shards: &[Shard]) -> Option<Vec<Shard>> {
        let layout = self.map.layout();
        let in_cells = |point| layout.in_cells(Local::under(self.road.placement.transform_point3(point)));
        let points = shards.iter().flat_map(|shard| shard.points(ribbon));
        let [low, high] = box_round(points.map(|point| Local(in_cells(point)).at_height(0.0)));
        let around = corners(low.xz().floor().as_ivec2(), high.xz().ceil().as_ivec2());
        let dug = self.dug(around.grown(1).intersection(layout.samples()))?;
        let depth =
            |x, z| Some(Sample::new(x, z)).filter(|&it| dug.area.contains(it)).map_or(0.0, |it| dug.get(it));
        let mut left = Vec::new();
        for shard in shards {
            let place = |shares| in_cells(position(ribbon, shard.triangle, shares));
            shard.divide(&place, &mut |shard, start, end| {
                let near = corners(start, end).grown(1).intersection(dug.area);
                if near.iter().all(|it| dug.get(it) <= DEPTH) {
                    left.push(shard.clone());
                    return true;
                }
                if end - start != IVec2::ONE {
                    return false;
                }
                // Between a pit and its rim only a sliver would show, sticking out of the slope.
                if near.iter().any(|it| dug.get(it) < -DEPTH) {
                    return true;
                }
                left.extend(shard.cut(|shares| {
                    let within = place(shares) - start.as_dvec2();
                    let row = |z| depth(start.x, z) * (1.0 - within.x) + depth(end.x, z) * within.x;
                    row(start.y) * (1.0 - within.y) + row(end.y) * within.y - DEPTH
                }));
                true
            });
        }
        Some(left)
    }

    /// How far each sample is below the road's bed, unless none is far enough to matter.
    fn dug(&self, samples: Area<Samples>) -> Option<Patch<f64, Samples>> {
        // The map does not tell a valley that such a road bridges from a pit that was dug later.
        let road = self.road.road().filter(|it| it.fit.mode != Mode::Cut && !samples.is_empty())?;
        let (layout, mut bed) = (self.map.layout(), Bed::under(road, self.map, samples));
        let ground = |sample| query::height_over_holes(self.map, layout.position(sample));
        let below = |bed: &mut Bed, sample| Some(bed.height(sample)? - ground(sample)?);
        let mut depths: Vec<f64> = samples.iter().map(|it| below(&mut bed, it).unwrap_or(0.0)).collect();
        let is_deep = |depths: &[f64]| depths.iter().any(|&depth| depth > DEPTH);
        if !is_deep(&depths) {
            return None;
        }
        let near = self.others.iter().filter(|it| it.reaches(layout, samples) && it.is_applied(self.map));
        for other in near.filter_map(|it| it.road()).filter(|it| !std::ptr::eq(*it, road)) {
            let mut bed = Bed::under(other, self.map, samples);
            for (sample, depth) in samples.iter().zip(&mut depths) {
                *depth = below(&mut bed, sample).map_or(*depth, |it| depth.min(it.max(0.0)));
            }
        }
        is_deep(&depths).then_some(Patch { area: samples, values: depths })
    }
}

impl Shard {
    fn points<'a>(&'a self, ribbon: &'a Ribbon) -> impl Iterator<Item = DVec3> + 'a {
        self.corners.iter().map(|&shares| position(ribbon, self.triangle, shares))
    }

    fn cut(&self, excess: impl Fn(DVec3) -> f64) -> Option<Self> {
        let corners = cut(self.corners.clone(), excess);
        (corners.len() > 2).then_some(Self { triangle: self.triangle, corners })
    }

    /// Halves it along the lines of a grid, until `take` accepts each part and the lines round that. It must accept
    /// a single square.
    fn divide(&self, place: &impl Fn(DVec3) -> DVec2, take: &mut impl FnMut(&Self, IVec2, IVec2) -> bool) {
        let mut open = vec![(self.clone(), IVec2::splat(i32::MIN / 4), IVec2::splat(i32::MAX / 4))];
        while let Some((shard, start, end)) = open.pop() {
            let [low, high] = box_round(shard.corners.iter().map(|&it| Local(place(it)).at_height(0.0)));
            let start = low.xz().floor().as_ivec2().clamp(start, end - 1);
            let end = high.xz().ceil().as_ivec2().clamp(start + 1, end);
            if take(&shard, start, end) {
                continue;
            }
            let axis = (end - start).max_position();
            let (mut middle_start, mut middle_end) = (start, end);
            let line = start[axis].midpoint(end[axis]);
            (middle_start[axis], middle_end[axis]) = (line, line);
            let beyond = |shares| place(shares)[axis] - f64::from(line);
            open.extend(shard.cut(beyond).map(|part| (part, start, middle_end)));
            open.extend(shard.cut(|it| -beyond(it)).map(|part| (part, middle_start, end)));
        }
    }
}

fn position(ribbon: &Ribbon, triangle: [u32; 3], shares: DVec3) -> DVec3 {
    let [a, b, c] = triangle.map(|at| ribbon.positions[at as usize].as_dvec3());
    a * shares.x + b * shares.y + c * shares.z
}

/// From `first` to `last`, and both of those.
fn corners(first: IVec2, last: IVec2) -> Area<Samples> {
    Area::new(Sample::new(first.x, first.y), Sample::new(last.x.saturating_add(1), last.y.saturating_add(1)))
}
