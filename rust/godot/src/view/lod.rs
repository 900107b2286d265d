//! Keeping the meshes of a tree of levels of detail in step with the viewers.

use std::time::{Duration, Instant};

use highground_core::grid::{Area, Cells};
use highground_core::lod::{Maker, Node, Shape, Tree};
use highground_core::map::Layout;

use super::Watching;
use super::instances::Meshes;

/// A map's first frame waits this long for detail, so that a scene does not open on a blur.
const OPENING: Duration = Duration::from_millis(50);

/// What is built for a chunk or a node, on any thread.
pub trait Built: Send + 'static {
    fn fill(self, meshes: &mut Meshes, node: Node);
}

pub struct Lod<T> {
    tree: Tree<T>,
    is_new: bool,
}

impl<T: Built> Lod<T> {
    /// Shows the whole map at its coarsest.
    pub fn new(shape: Shape, layout: &Layout, make: Maker<T>, meshes: &mut Meshes) -> Self {
        let (tree, (root, built)) = Tree::new(shape, layout, make);
        meshes.set_shown(root, true);
        built.fill(meshes, root);
        Self { tree, is_new: true }
    }

    pub fn edit(&mut self, areas: &[Area<Cells>], make: Maker<T>, meshes: &mut Meshes) {
        self.tree.edit(areas, make).into_iter().for_each(|(node, built)| built.fill(meshes, node));
    }

    pub fn follow(&mut self, watching: &Watching, meshes: &mut Meshes) {
        if !watching.viewers.is_empty() && std::mem::take(&mut self.is_new) {
            self.open(watching, meshes);
        }
        let mut arrived = 0;
        while let Some((node, built)) = self.tree.take() {
            built.fill(meshes, node);
            arrived += 1;
            if Instant::now() >= watching.deadline {
                break;
            }
        }
        self.switch(watching, meshes);
        self.tree.start();
        meshes.free_retired(arrived, watching.deadline);
    }

    fn open(&mut self, watching: &Watching, meshes: &mut Meshes) {
        let deadline = Instant::now() + OPENING;
        loop {
            self.switch(watching, meshes);
            let nodes = if Instant::now() < deadline { self.tree.hurry() } else { Vec::new() };
            if nodes.is_empty() {
                return;
            }
            nodes.into_iter().for_each(|(node, built)| built.fill(meshes, node));
        }
    }

    fn switch(&mut self, watching: &Watching, meshes: &mut Meshes) {
        let switch = self.tree.follow(watching.viewers, watching.build.pixel_error);
        switch.hidden.into_iter().for_each(|node| meshes.set_shown(node, false));
        switch.shown.into_iter().for_each(|node| meshes.set_shown(node, true));
        switch.dropped.into_iter().for_each(|node| meshes.retire(node));
    }

    pub fn is_settled(&self) -> bool {
        self.tree.is_settled()
    }

    pub fn is_settled_over(&self, cells: Area<Cells>) -> bool {
        self.tree.is_settled_over(cells)
    }
}
