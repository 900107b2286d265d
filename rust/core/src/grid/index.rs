use std::fmt::{self, Debug};
use std::marker::PhantomData;

use glam::{DVec2, IVec2};

/// A marker for what an [`Index`] counts.
pub trait Space: Copy + Debug + Eq + Ord + Send + Sync + 'static {
    /// The plural that messages use.
    const UNIT: &'static str;
}

macro_rules! spaces {
    ($($(#[$doc:meta])* $index:ident in $space:ident, $unit:literal;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $space {}

        impl Space for $space {
            const UNIT: &'static str = $unit;
        }

        $(#[$doc])*
        pub type $index = Index<$space>;
    )*};
}

spaces! {
    /// A point of the height grid.
    Sample in Samples, "samples";
    /// The square between four samples, numbered like its north-west one.
    Cell in Cells, "cells";
    /// A point of the paint grid. Every sample has one on it.
    Texel in Texels, "texels";
    /// A square of the map that is stored, shared and hashed as one.
    PageIndex in Pages, "pages";
    /// A square of the map that is handed to the engine as one mesh, shape or image.
    Chunk in Chunks, "chunks";
    /// A square that is seen or not as a whole.
    FogCell in FogCells, "fog cells";
    /// A square of fog cells that is stored as one, with a word to a row.
    FogTile in FogTiles, "fog tiles";
}

/// A position on a grid. Indices sort as rows of Z.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index<S> {
    pub z: i32,
    pub x: i32,
    space: PhantomData<S>,
}

impl<S: Space> Index<S> {
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z, space: PhantomData }
    }

    pub const fn offset(self, x: i32, z: i32) -> Self {
        Self::new(self.x + x, self.z + z)
    }

    /// The same numbers in another space.
    pub const fn cast<T: Space>(self) -> Index<T> {
        Index::new(self.x, self.z)
    }

    /// The square of `side` a side that holds this index.
    pub const fn block<T: Space>(self, side: i32) -> Index<T> {
        Index::new(self.x.div_euclid(side), self.z.div_euclid(side))
    }

    /// The eight indices round this one.
    pub fn neighbours(self) -> [Self; 8] {
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)].map(|(x, z)| self.offset(x, z))
    }

    pub fn as_dvec2(self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2()
    }
}

impl Cell {
    /// North-west, north-east, south-west, south-east.
    pub fn corners(self) -> [Sample; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| self.offset(x, z).cast())
    }

    /// North-west, north-east, south-east, south-west.
    pub fn corners_clockwise(self) -> [Sample; 4] {
        clockwise(self.corners())
    }

    /// The cells across the edge from each of [`Self::corners_clockwise`] to the next.
    pub fn sides(self) -> [Self; 4] {
        [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, z)| self.offset(x, z))
    }
}

/// Turns the order of [`Cell::corners`] into that of [`Cell::corners_clockwise`].
pub fn clockwise<T>([north_west, north_east, south_west, south_east]: [T; 4]) -> [T; 4] {
    [north_west, north_east, south_east, south_west]
}

impl Sample {
    /// The cells that have this sample as a corner.
    pub fn cells(self) -> [Cell; 4] {
        [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(x, z)| self.offset(x, z).cast())
    }
}

impl<S> Debug for Index<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.z)
    }
}
