//! One stored prop.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use super::{Layout, PAGE_SIDE};
use crate::error::{Error, Result, within};
use crate::grid::{Cell, EDGE_TOLERANCE, Local, PageIndex};

pub const KIND_COUNT: i64 = 4096;
pub const SCALE_RANGE: RangeInclusive<f32> = 0.01..=8.0;
/// Places are stored in this many parts of a cell, so they are as exact far from the origin as near it.
const PARTS: f64 = 65536.0;
const PAGE_BITS: u32 = 10;

/// A prop's name for life: the page that it was born in, and a number that is unique there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct PropId {
    number: u32,
    page: u32,
}

impl PropId {
    pub(crate) fn new(page: PageIndex, number: u32) -> Self {
        Self { number, page: (page.z as u32) << PAGE_BITS | page.x as u32 }
    }

    pub fn birth_page(self) -> PageIndex {
        PageIndex::new((self.page % (1 << PAGE_BITS)) as i32, (self.page >> PAGE_BITS) as i32)
    }
}

impl From<i64> for PropId {
    fn from(id: i64) -> Self {
        Self { number: id as u32, page: (id >> 32) as u32 }
    }
}

impl From<PropId> for i64 {
    fn from(id: PropId) -> Self {
        i64::from(id.page) << 32 | i64::from(id.number)
    }
}

/// It has no height of its own, so it follows the ground.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Prop {
    pub(super) id: PropId,
    x: u32,
    z: u32,
    kind: u32,
    turn: f32,
    scale: f32,
    lift: f32,
}

/// How a prop stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: Local,
    /// Radians about Y.
    pub turn: f32,
    pub scale: f32,
    /// Metres above the ground.
    pub lift: f32,
}

impl Prop {
    /// A prop that has no id until it is added to a map. `kind` is its entry in the palette.
    pub fn new(layout: &Layout, kind: i64, pose: Pose) -> Result<Self> {
        let (at, end) = (layout.in_cells(pose.at), layout.cells().end.as_dvec2());
        if !(at.cmpge(DVec2::splat(-EDGE_TOLERANCE)) & at.cmple(end + EDGE_TOLERANCE)).all() {
            let local = format_args!("({:.2}, {:.2}) m from the map's corner", pose.at.0.x, pose.at.0.y);
            return Err(Error::invalid("at", local, "on the map"));
        }
        let parts = (at.clamp(DVec2::ZERO, end) * PARTS).round().as_uvec2();
        Ok(Self {
            id: PropId::zeroed(),
            x: parts.x,
            z: parts.y,
            kind: within("kind", kind, 0..=KIND_COUNT - 1)? as u32,
            turn: within("turn", pose.turn, -1e6..=1e6)? % TAU + 0.0,
            scale: within("scale", pose.scale, SCALE_RANGE)?,
            lift: super::height("lift", pose.lift.into())? as f32 + 0.0,
        })
    }

    pub fn id(&self) -> PropId {
        self.id
    }

    pub fn kind(&self) -> usize {
        self.kind as usize
    }

    pub fn pose(&self, layout: &Layout) -> Pose {
        let at = Local(self.in_cells() * f64::from(layout.cell_size()));
        Pose { at, turn: self.turn, scale: self.scale, lift: self.lift }
    }

    pub fn in_cells(&self) -> DVec2 {
        DVec2::new(self.x.into(), self.z.into()) / PARTS
    }

    pub fn cell(&self, layout: &Layout) -> Cell {
        layout.cells().clamp(Cell::new((self.x / PARTS as u32) as i32, (self.z / PARTS as u32) as i32))
    }

    /// The same prop on a map with `factor` cells for each.
    pub(super) fn refined(self, factor: u32) -> Self {
        Self { x: self.x * factor, z: self.z * factor, ..self }
    }

    pub(crate) fn named(self, id: PropId) -> Self {
        Self { id, ..self }
    }

    /// The pages that list it: the one that it stands in, and the one that its id leads to.
    pub(super) fn pages(&self, layout: &Layout) -> [PageIndex; 2] {
        [self.cell(layout).block(PAGE_SIDE), self.id.birth_page()]
    }

    /// Pages keep their props in this order, so that a band of rows is found by bisection.
    pub(super) fn order(&self) -> (u32, u32, PropId) {
        (self.z, self.x, self.id)
    }

    pub(super) fn is_sound(&self, layout: &Layout) -> bool {
        let remade = Self::new(layout, self.kind.into(), self.pose(layout));
        layout.pages().contains(self.id.birth_page())
            && remade
                .is_ok_and(|remade| bytemuck::bytes_of(&remade.named(self.id)) == bytemuck::bytes_of(self))
    }
}
