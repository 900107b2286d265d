use glam::IVec2;

use super::{Cells, Index, Samples, Space};

/// A rectangle of indices, from `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area<S> {
    pub start: Index<S>,
    pub end: Index<S>,
}

impl<S: Space> Area<S> {
    pub const EMPTY: Self = Self::new(Index::new(0, 0), Index::new(0, 0));

    pub const fn new(start: Index<S>, end: Index<S>) -> Self {
        Self { start, end }
    }

    pub const fn with_size(start: Index<S>, size: IVec2) -> Self {
        Self::new(start, Index::new(start.x.saturating_add(size.x), start.z.saturating_add(size.y)))
    }

    pub const fn single(index: Index<S>) -> Self {
        Self::with_size(index, IVec2::ONE)
    }

    /// The indices in square `block` of a grid of squares `side` a side.
    pub const fn of_block<T: Space>(block: Index<T>, side: i32) -> Self {
        Self::with_size(Index::new(block.x * side, block.z * side), IVec2::splat(side))
    }

    /// The squares, `side` a side, that this area overlaps.
    pub fn blocks<T: Space>(self, side: i32) -> Area<T> {
        if self.is_empty() {
            return Area::EMPTY;
        }
        Area::new(self.start.block(side), self.last().block(side).offset(1, 1))
    }

    pub fn last(self) -> Index<S> {
        self.end.offset(-1, -1)
    }

    pub fn width(self) -> usize {
        self.end.x.saturating_sub(self.start.x).max(0) as usize
    }

    pub fn depth(self) -> usize {
        self.end.z.saturating_sub(self.start.z).max(0) as usize
    }

    pub fn count(self) -> usize {
        self.width().saturating_mul(self.depth())
    }

    pub fn is_empty(self) -> bool {
        self.end.x <= self.start.x || self.end.z <= self.start.z
    }

    pub fn contains(self, index: Index<S>) -> bool {
        (self.start.x..self.end.x).contains(&index.x) && (self.start.z..self.end.z).contains(&index.z)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(
            Index::new(self.start.x.max(other.start.x), self.start.z.max(other.start.z)),
            Index::new(self.end.x.min(other.end.x), self.end.z.min(other.end.z)),
        )
    }

    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(
                Index::new(self.start.x.min(other.start.x), self.start.z.min(other.start.z)),
                Index::new(self.end.x.max(other.end.x), self.end.z.max(other.end.z)),
            ),
        }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self::new(self.start.offset(-margin, -margin), self.end.offset(margin, margin))
    }

    /// The index of this area, which must not be empty, that is nearest to `index`.
    pub fn clamp(self, index: Index<S>) -> Index<S> {
        Index::new(index.x.clamp(self.start.x, self.end.x - 1), index.z.clamp(self.start.z, self.end.z - 1))
    }

    /// Where `index` stands in this area's rows of Z.
    pub fn position_of(self, index: Index<S>) -> usize {
        (index.z - self.start.z) as usize * self.width() + (index.x - self.start.x) as usize
    }

    /// Every index, as rows of Z.
    pub fn iter(self) -> impl Iterator<Item = Index<S>> {
        (self.start.z..self.end.z)
            .flat_map(move |z| (self.start.x..self.end.x).map(move |x| Index::new(x, z)))
    }

    /// The same numbers in another space.
    pub const fn cast<T: Space>(self) -> Area<T> {
        Area::new(self.start.cast(), self.end.cast())
    }
}

impl Area<Cells> {
    pub fn corners(self) -> Area<Samples> {
        Area::new(self.start.cast(), self.end.offset(1, 1).cast())
    }
}

impl Area<Samples> {
    /// The cells that have one of these samples as a corner.
    pub fn touching_cells(self) -> Area<Cells> {
        Area::new(self.start.offset(-1, -1).cast(), self.end.cast())
    }
}
