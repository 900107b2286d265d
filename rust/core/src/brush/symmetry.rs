//! The ways in which a map can be laid onto itself. They work in cells, where they are exact.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{BVec2, DVec2, Vec2Swizzles};

use crate::error::{Error, Result};
use crate::grid::{Cell, Local};
use crate::map::Layout;

/// Props are stored in this many parts of a cell, and every sample, cell and texel lies on one.
const PARTS: f64 = 65536.0;

/// About the middle of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    MirrorX,
    MirrorZ,
    MirrorXz,
    /// Across the line from the north-west corner to the south-east one.
    MirrorDiagonal,
    MirrorAntidiagonal,
    MirrorDiagonals,
    HalfTurn,
    QuarterTurn,
    Eightfold,
}

/// X and Z are swapped or not, and then each is reversed or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Motion {
    swaps: bool,
    flips: BVec2,
}

const STAY: Motion = Motion::new(false, false, false);
const FLIP_X: Motion = Motion::new(false, true, false);
const FLIP_Z: Motion = Motion::new(false, false, true);
const HALF: Motion = Motion::new(false, true, true);
const DIAGONAL: Motion = Motion::new(true, false, false);
const CLOCKWISE: Motion = Motion::new(true, true, false);
const ANTICLOCKWISE: Motion = Motion::new(true, false, true);
const ANTIDIAGONAL: Motion = Motion::new(true, true, true);

impl Symmetry {
    /// In the order of their numbers in scripts.
    pub const ALL: [Self; 10] = [
        Self::None,
        Self::MirrorX,
        Self::MirrorZ,
        Self::MirrorXz,
        Self::MirrorDiagonal,
        Self::MirrorAntidiagonal,
        Self::MirrorDiagonals,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::Eightfold,
    ];

    /// The first one moves nothing.
    pub(super) fn motions(self) -> &'static [Motion] {
        match self {
            Self::None => &[STAY],
            Self::MirrorX => &[STAY, FLIP_X],
            Self::MirrorZ => &[STAY, FLIP_Z],
            Self::MirrorXz => &[STAY, FLIP_X, FLIP_Z, HALF],
            Self::MirrorDiagonal => &[STAY, DIAGONAL],
            Self::MirrorAntidiagonal => &[STAY, ANTIDIAGONAL],
            Self::MirrorDiagonals => &[STAY, DIAGONAL, ANTIDIAGONAL, HALF],
            Self::HalfTurn => &[STAY, HALF],
            Self::QuarterTurn => &[STAY, CLOCKWISE, HALF, ANTICLOCKWISE],
            Self::Eightfold => {
                &[STAY, FLIP_X, FLIP_Z, HALF, DIAGONAL, CLOCKWISE, ANTICLOCKWISE, ANTIDIAGONAL]
            }
        }
    }

    /// Those that swap X and Z need a square map.
    pub fn fits(self, layout: &Layout) -> bool {
        layout.size().x == layout.size().y || !self.motions().iter().any(|motion| motion.swaps)
    }

    pub fn check(self, layout: &Layout) -> Result<()> {
        let allowed = "one with no diagonal or quarter turn on a map that is not square";
        self.fits(layout).then_some(()).ok_or_else(|| Error::invalid("symmetry", self as u8, allowed))
    }

    /// Where each copy of `at` is, itself first.
    pub fn places(self, layout: &Layout, at: Local) -> impl Iterator<Item = Local> {
        self.motions().iter().map(move |motion| motion.place(layout, at))
    }

    /// The two ends of each mirror line.
    pub(super) fn axes(self, layout: &Layout) -> impl Iterator<Item = [DVec2; 2]> {
        let ends = |motion: &Motion| match *motion {
            FLIP_X => Some([[0.5, 0.0], [0.5, 1.0]]),
            FLIP_Z => Some([[0.0, 0.5], [1.0, 0.5]]),
            DIAGONAL => Some([[0.0, 0.0], [1.0, 1.0]]),
            ANTIDIAGONAL => Some([[1.0, 0.0], [0.0, 1.0]]),
            _ => None,
        };
        self.motions().iter().filter_map(ends).map(|ends| ends.map(|end| DVec2::from(end) * layout.extent()))
    }
}

impl Motion {
    const fn new(swaps: bool, flips_x: bool, flips_z: bool) -> Self {
        Self { swaps, flips: BVec2::new(flips_x, flips_z) }
    }

    pub fn inverse(self) -> Self {
        if self.swaps { Self::new(true, self.flips.y, self.flips.x) } else { self }
    }

    /// Takes and gives cells.
    pub fn apply(self, layout: &Layout, at: DVec2) -> DVec2 {
        let at = if self.swaps { at.yx() } else { at };
        DVec2::select(self.flips, layout.cells().end.as_dvec2() - at, at)
    }

    /// It rounds to a part of a cell, so that places which are each other's copies stay so in metres.
    pub fn place(self, layout: &Layout, at: Local) -> Local {
        Local(self.apply(layout, exact_cells(layout, at)) * f64::from(layout.cell_size()))
    }

    pub fn cell(self, layout: &Layout, cell: Cell) -> Cell {
        let centre = self.apply(layout, cell.as_dvec2() + 0.5).floor();
        Cell::new(centre.x as i32, centre.y as i32)
    }

    /// The turn about Y that faces the way that the copy of `turn` does.
    pub fn turn(self, turn: f32) -> f32 {
        let turn = if self.swaps { FRAC_PI_2 - turn } else { turn };
        let turn = if self.flips.x { -turn } else { turn };
        if self.flips.y { PI - turn } else { turn }
    }
}

pub(super) fn exact_cells(layout: &Layout, at: Local) -> DVec2 {
    (layout.in_cells(at) * PARTS).round() / PARTS
}

/// A sum that rounds alike in whichever order the copies give their terms.
pub(super) fn fair_sum(terms: impl Iterator<Item = f64>) -> f64 {
    let mut sorted = [0.0; 8];
    sorted.iter_mut().zip(terms).for_each(|(slot, term)| *slot = term);
    sorted.sort_unstable_by(f64::total_cmp);
    sorted.iter().sum()
}
