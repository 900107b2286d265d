//! Solids that are solved exactly, under any linear map.

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3Swizzles};

use super::spans::{Bounds, Span, Spans};
use crate::grid::{Local, Space};

/// How far a vertical side may miss a sample, in the solid's own metres, and still take it.
const GRAZE: f64 = 1e-4;
/// A line is parallel to a side if it closes on it this slowly. A quarter turn in single precision does.
const PARALLEL: f64 = 1e-6;
/// The halvings that find an end of a slice. The last two points are then joined, which squares the error.
const HALVINGS: usize = 22;

/// Centred on the origin. The round ones have their axis along Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Box {
        size: DVec3,
    },
    Sphere {
        radius: f64,
    },
    /// `height` includes both caps.
    Capsule {
        radius: f64,
        height: f64,
    },
    Cylinder {
        radius: f64,
        height: f64,
    },
}

impl Primitive {
    pub(super) fn size(self) -> DVec3 {
        match self {
            Self::Box { size } => size,
            Self::Sphere { radius } => DVec3::splat(2.0 * radius),
            Self::Capsule { radius, height } => DVec3::splat(2.0 * radius).with_y(height.max(2.0 * radius)),
            Self::Cylinder { radius, height } => DVec3::splat(2.0 * radius).with_y(height),
        }
    }

    pub(super) fn bounds(self, pose: &DAffine3) -> Bounds {
        let reach =
            DVec3::from_array([0, 1, 2].map(|axis| self.furthest(&pose.matrix3, DVec3::AXES[axis])[axis]));
        Bounds { low: -reach, high: reach }.moved(pose.translation)
    }

    /// Its outlines as seen along each axis, and where it is flat that way, at both ends.
    pub(super) fn edges(self) -> Vec<[DVec3; 2]> {
        const SIDES: usize = 32;
        let point = |axis: usize, end: f64, side: usize| {
            let angle = (side as f64 + 0.5) * std::f64::consts::TAU / SIDES as f64;
            let mut direction = DVec3::splat(end);
            (direction[(axis + 1) % 3], direction[(axis + 2) % 3]) = libm::sincos(angle);
            self.furthest(&DMat3::IDENTITY, direction)
        };
        let rings = (0..3).flat_map(|axis| [(axis, -1e-9), (axis, 1e-9)]);
        rings
            .flat_map(|(axis, end)| {
                (0..SIDES).map(move |side| [side, side + 1].map(|it| point(axis, end, it)))
            })
            .collect()
    }

    /// Adds it to the columns that reach `half` from each index.
    ///
    /// The lowest point in a column is on one of its four edges, or is the lowest of the slice through one of its
    /// sides, or is the lowest of all. So is the highest.
    pub(super) fn press<S: Space>(self, spans: &mut Spans<S>, pose: &DAffine3, half: f64) {
        let (bounds, inverse) = (self.bounds(pose), pose.matrix3.inverse());
        let corners: &[_] =
            if half == 0.0 { &[(0.0, 0.0)] } else { &[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] };
        for index in bounds.indices(half + 0.5).intersection(spans.area).iter() {
            for &corner in corners {
                let offset = index.as_dvec2() + DVec2::from(corner) * half - pose.translation.xz();
                let span = self.crossing(inverse * Local(offset).at_height(0.0), inverse.y_axis);
                spans.include(index, span.lifted(pose.translation.y));
            }
        }
        if half == 0.0 {
            return;
        }
        for up in [DVec3::NEG_Y, DVec3::Y] {
            spans.include_point(self.furthest(&pose.matrix3, up) + pose.translation, half);
            for axis in [0, 2] {
                for side in [-half, half] {
                    for line in spans.lines(axis, bounds.low[axis] - side, bounds.high[axis] - side) {
                        let plane = f64::from(line) + side;
                        let mut end =
                            self.end_of_slice(&pose.matrix3, up, axis, plane - pose.translation[axis]);
                        end += pose.translation;
                        end[axis] = line.into();
                        spans.include_point(end, half);
                    }
                }
            }
        }
    }

    /// Its furthest point along `up` in a plane across `axis`. As a direction swings from one side of the plane
    /// through `up` to the other, the furthest point of the whole solid passes through that one.
    fn end_of_slice(self, basis: &DMat3, up: DVec3, axis: usize, plane: f64) -> DVec3 {
        let swung =
            |swing: f64| (swing, self.furthest(basis, DVec3::AXES[axis] * swing + up * (1.0 - swing.abs())));
        let mut ends = [swung(-1.0), swung(1.0)];
        for _ in 0..HALVINGS {
            let middle = swung(ends[0].0.midpoint(ends[1].0));
            ends[usize::from(middle.1[axis] >= plane)] = middle;
        }
        let [(_, before), (_, after)] = ends;
        let gap = after[axis] - before[axis];
        before.lerp(after, if gap > 0.0 { ((plane - before[axis]) / gap).clamp(0.0, 1.0) } else { 0.0 })
    }

    /// Its furthest point in a direction, under `basis`.
    fn furthest(self, basis: &DMat3, direction: DVec3) -> DVec3 {
        let (own, half) = (basis.transpose() * direction, self.size() / 2.0);
        let end = |length: f64| DVec3::Y * length.copysign(own.y);
        *basis
            * match self {
                Self::Box { .. } => half.copysign(own),
                Self::Sphere { radius } | Self::Capsule { radius, .. } => {
                    own.normalize_or_zero() * radius + end(half.y - radius)
                }
                Self::Cylinder { radius, .. } => own.with_y(0.0).normalize_or_zero() * radius + end(half.y),
            }
    }

    /// Where a line is inside it, in lengths of `along`.
    fn crossing(self, from: DVec3, along: DVec3) -> Span {
        let half = self.size() / 2.0;
        // The line within `radius` of a plane, an axis or a point: whatever `kept` leaves of the three axes.
        let near = |from: DVec3, kept: DVec3, radius: f64| {
            let (from, closing) = (from * kept, along * kept);
            let speed = closing.length_squared();
            if speed <= PARALLEL * PARALLEL * along.length_squared() {
                let is_inside = from.length() <= radius + GRAZE;
                return if is_inside { Span::between(f64::NEG_INFINITY, f64::INFINITY) } else { Span::NONE };
            }
            let middle = -from.dot(closing) / speed;
            let miss = (from + closing * middle).length();
            let reach = ((radius - miss).max(0.0) * (radius + miss) / speed).sqrt();
            if miss <= radius + GRAZE { Span::between(middle - reach, middle + reach) } else { Span::NONE }
        };
        let tube =
            |radius, half| near(from, DVec3::ONE - DVec3::Y, radius).intersection(near(from, DVec3::Y, half));
        match self {
            Self::Box { .. } => {
                let [x, y, z] = [0, 1, 2].map(|axis| near(from, DVec3::AXES[axis], half[axis]));
                x.intersection(y).intersection(z)
            }
            Self::Sphere { radius } => near(from, DVec3::ONE, radius),
            Self::Capsule { radius, .. } => {
                let cap = |side: f64| near(from + DVec3::Y * side * (half.y - radius), DVec3::ONE, radius);
                tube(radius, half.y - radius).union(cap(-1.0)).union(cap(1.0))
            }
            Self::Cylinder { radius, .. } => tube(radius, half.y),
        }
    }
}
