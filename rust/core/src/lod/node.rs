//! The squares of a quadtree over a map.

use glam::Vec3;

use crate::grid::{Area, Cells, Chunk};
use crate::map::{HeightRange, Layout};

/// A square whose quads are `2^level` cells a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    pub level: u32,
    pub at: Chunk,
}

/// How one kind of tree is cut and limited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// Quads along the side of a node.
    pub side: i32,
    /// The most that a tree holds, in nodes of plain ground.
    pub budget: f64,
}

/// What the choice of nodes needs to know of one that has been built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    /// How many metres its mesh may lie from the truth.
    pub error: f64,
    pub heights: HeightRange,
    /// What each of its children is expected to take of the budget.
    pub weight: f64,
}

impl Measure {
    /// Of a node that is never split for its own sake.
    pub(super) fn exact(weight: f64) -> Self {
        Self { error: 0.0, heights: HeightRange::of([0.0]), weight }
    }
}

impl From<Chunk> for Node {
    fn from(at: Chunk) -> Self {
        Self { level: 0, at }
    }
}

impl Node {
    /// The cells along the side of a quad.
    pub fn step(self) -> i32 {
        1 << self.level
    }

    pub(super) fn parent(self) -> Self {
        Self { level: self.level + 1, at: self.at.block(2) }
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        Area::of_block(self.at, 2).iter().map(move |at| Self { level: self.level - 1, at })
    }

    /// The two nodes that share an edge with it but not a parent.
    pub(super) fn cousins(self) -> [Self; 2] {
        let outward = |index: i32| index % 2 * 2 - 1;
        [self.at.offset(outward(self.at.x), 0), self.at.offset(0, outward(self.at.z))]
            .map(|at| Self { at, ..self })
    }
}

impl Shape {
    pub fn root(&self, layout: &Layout) -> Node {
        let nodes = layout.cells().blocks::<Cells>(self.side);
        Node { level: nodes.width().max(nodes.depth()).next_power_of_two().ilog2(), at: Chunk::new(0, 0) }
    }

    /// Empty for a node that is off the map.
    pub fn cells(&self, layout: &Layout, node: Node) -> Area<Cells> {
        Area::of_block(node.at, self.side * node.step()).intersection(layout.cells())
    }

    /// The local position that the node's mesh is relative to.
    pub fn anchor(&self, layout: &Layout, node: Node) -> Vec3 {
        layout.anchor(self.cells(layout, node).start)
    }
}
