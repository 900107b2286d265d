//! Which nodes of a tree the viewers want.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::{Measure, Node, Shape};
use crate::map::Layout;
use crate::stream::Viewer;

/// A node that is split stays so until its error is this part of what is allowed, so that it does not flicker.
const SLACK: f64 = 0.8;

/// Nodes that share an edge differ by at most a level, which is as much as skirts cover.
#[derive(Default)]
pub(super) struct Plan {
    /// The nodes whose children are wanted, the most visible first. Each comes after those that it needs.
    pub order: Vec<Node>,
    split: FxHashSet<Node>,
}

/// A map's quadtree.
#[derive(Clone, Copy)]
pub(super) struct Quadtree {
    pub shape: Shape,
    pub layout: Layout,
    pub root: Node,
}

impl Quadtree {
    pub fn children(self, node: Node) -> impl Iterator<Item = Node> {
        node.children().filter(move |&child| !self.shape.cells(&self.layout, child).is_empty())
    }

    /// The nodes that must be split before this one is.
    pub fn needed_by(self, node: Node) -> impl Iterator<Item = Node> {
        let beside =
            node.cousins().into_iter().filter(move |&it| !self.shape.cells(&self.layout, it).is_empty());
        (node != self.root).then_some(node).into_iter().chain(beside).map(Node::parent)
    }

    fn pixels(self, node: Node, measure: Measure, viewers: &[Viewer]) -> f64 {
        let cells = self.shape.cells(&self.layout, node).corners();
        let low = self.layout.position(cells.start).at_height(measure.heights.low.into());
        let high = self.layout.position(cells.last()).at_height(measure.heights.high.into());
        measure.error * viewers.iter().map(|viewer| viewer.pixels_per_metre(low, high)).fold(0.0, f64::max)
    }
}

impl Plan {
    pub fn splits(&self, node: Node) -> bool {
        self.split.contains(&node)
    }

    /// Splits the node that looks most wrong until none does or the budget is spent. Only a node that has been
    /// built has a measure, so a plan reaches a level further each time.
    pub fn next(
        &self,
        tree: Quadtree,
        viewers: &[Viewer],
        pixel_error: f64,
        measure: impl Fn(Node) -> Option<Measure>,
    ) -> Self {
        // No child comes before its parent, so that learning of one never undoes the choice of it.
        let candidate = |node: Node, limit: f64| {
            let pixels = tree.pixels(node, measure(node).filter(|_| node.level > 0)?, viewers);
            let pixels = if self.splits(node) { pixels / SLACK } else { pixels };
            // Positive numbers sort as their bits do.
            (pixels > pixel_error).then_some((pixels.min(limit).to_bits(), node))
        };
        let mut plan = Self::default();
        plan.split.reserve(self.order.len());
        let mut candidates: BinaryHeap<_> = candidate(tree.root, f64::MAX).into_iter().collect();
        let mut spent = 0.0;
        while let Some((pixels, node)) = candidates.pop().filter(|_| spent < tree.shape.budget) {
            let known = plan.order.len();
            plan.split(tree, node);
            for &parent in &plan.order[known..] {
                spent += 4.0 * measure(parent).map_or(1.0, |it| it.weight);
                candidates
                    .extend(tree.children(parent).filter_map(|it| candidate(it, f64::from_bits(pixels))));
            }
        }
        plan
    }

    fn split(&mut self, tree: Quadtree, node: Node) {
        if self.split.insert(node) {
            tree.needed_by(node).for_each(|needed| self.split(tree, needed));
            self.order.push(node);
        }
    }
}
