//! Heights of a solid over a grid. All of it is in *grid space*: X and Z in indices, and Y in metres.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use crate::grid::{Area, Index, Space};

/// The lowest and the highest point of a solid over one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub bottom: f64,
    pub top: f64,
}

impl Span {
    pub const NONE: Self = Self { bottom: f64::INFINITY, top: f64::NEG_INFINITY };

    pub fn between(a: f64, b: f64) -> Self {
        Self { bottom: a.min(b), top: a.max(b) }
    }

    pub fn is_some(self) -> bool {
        self.bottom <= self.top
    }

    pub fn union(self, other: Self) -> Self {
        Self { bottom: self.bottom.min(other.bottom), top: self.top.max(other.top) }
    }

    pub fn intersection(self, other: Self) -> Self {
        let shared = Self { bottom: self.bottom.max(other.bottom), top: self.top.min(other.top) };
        if shared.is_some() { shared } else { Self::NONE }
    }

    pub fn lifted(self, metres: f64) -> Self {
        Self { bottom: self.bottom + metres, top: self.top + metres }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Bounds {
    pub const NONE: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::NONE, |all, point| all.union(Self { low: point, high: point }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn moved(self, by: DVec3) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    pub fn size(self) -> DVec3 {
        self.high - self.low
    }

    /// The height that is `share` of the way from its bottom to its top.
    pub fn height_at(self, share: f64) -> f64 {
        self.low.y + self.size().y * share
    }

    /// The indices under it, or within `margin` of that.
    pub fn indices<S: Space>(self, margin: f64) -> Area<S> {
        let near = |at: DVec2| at.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_ivec2();
        let (start, last) = (near((self.low.xz() - margin).ceil()), near((self.high.xz() + margin).floor()));
        Area::new(Index::new(start.x, start.y), Index::new(last.x + 1, last.y + 1))
    }
}

/// A span for the *column* round each index of an area.
#[derive(Clone, Debug)]
pub struct Spans<S> {
    pub area: Area<S>,
    pub values: Vec<Span>,
}

impl<S: Space> Spans<S> {
    pub fn empty(area: Area<S>) -> Self {
        Self { area, values: vec![Span::NONE; area.count()] }
    }

    pub fn get(&self, index: Index<S>) -> Span {
        if self.area.contains(index) { self.values[self.area.position_of(index)] } else { Span::NONE }
    }

    /// `index` must be in the area.
    pub fn include(&mut self, index: Index<S>, span: Span) {
        let own = &mut self.values[self.area.position_of(index)];
        *own = own.union(span);
    }

    /// Adds a point to each column that it is in, where a column reaches `half` from its index.
    pub fn include_point(&mut self, point: DVec3, half: f64) {
        for index in Bounds::of([point]).indices(half).intersection(self.area).iter() {
            self.include(index, Span::between(point.y, point.y));
        }
    }

    /// Its rows of Z, or with `axis` 0 its columns of X, from `low` to `high`.
    pub fn lines(&self, axis: usize, low: f64, high: f64) -> RangeInclusive<i32> {
        let [start, last] = [self.area.start, self.area.last()].map(|it| IVec2::new(it.x, it.z)[axis / 2]);
        (low.ceil() as i32).max(start)..=(high.floor() as i32).min(last)
    }
}
