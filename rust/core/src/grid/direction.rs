use glam::IVec2;

use super::{Index, Space};

/// A side of a cell. North is -Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// In the order of their numbers in scripts, and of [`super::Cell::sides`].
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn step(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X][self as usize]
    }

    /// The corners of a cell on this side, clockwise, as positions in [`super::Cell::corners`].
    pub fn corners(self) -> [usize; 2] {
        [[0, 1], [1, 3], [3, 2], [2, 0]][self as usize]
    }
}

impl<S: Space> Index<S> {
    pub fn beside(self, side: Direction) -> Self {
        self.offset(side.step().x, side.step().y)
    }
}
