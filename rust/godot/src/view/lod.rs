//! Keeping the meshes of a tree of levels of detail in step with the viewers.

use std::time::{Duration, Instant};

use highground_core::grid::{Area, Cells};
use highground_core::lod::{Maker, Node, Shape, Tree};
use highground_core::map::Layout;

use super::Watching;
use super::instances::Meshes;

/// A map's first frame waits this long for detail, so that a scene does not open on a blur.
const OPENING: Duration = Duration::from_millis(50);
/// How long a paged map's root is waited for. A map that has never been saved needs all its pages read for it.
const ROOT_PATIENCE: Duration = Duration::from_millis(100);
const POLL_INTERVAL: Duration = Duration::from_micros(200);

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
        let mut tree = Tree::new(shape, layout, make);
        meshes.set_shown(shape.root(layout), true);
        let root = if layout.is_paged() { wait_for_root(&mut tree) } else { tree.hurry() };
        fill(root, meshes);
        Self { tree, is_new: true }
    }

    pub fn edit(&mut self, areas: &[Area<Cells>], make: Maker<T>, meshes: &mut Meshes) {
        fill(self.tree.edit(areas, make), meshes);
    }

    pub fn follow(&mut self, watching: &Watching, meshes: &mut Meshes) {
        if !watching.viewers.is_empty() && std::mem::take(&mut self.is_new) {
            self.open(watching, meshes);
        }
        // Before taking any in, so that the time it takes counts towards the deadline.
        self.switch(watching, meshes);
        let mut arrived = 0;
        while let Some(nodes) = self.tree.take() {
            arrived += nodes.len();
            fill(nodes, meshes);
            if Instant::now() >= watching.deadline {
                break;
            }
        }
        self.tree.start();
        meshes.free_retired(arrived, watching.deadline);
    }

    fn open(&mut self, watching: &Watching, meshes: &mut Meshes) {
        let deadline = Instant::now() + OPENING;
        while Instant::now() < deadline {
            self.switch(watching, meshes);
            match self.tree.hurry() {
                nodes if nodes.is_empty() => return,
                nodes => fill(nodes, meshes),
            }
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

fn fill(nodes: Vec<(Node, impl Built)>, meshes: &mut Meshes) {
    nodes.into_iter().for_each(|(node, built)| built.fill(meshes, node));
}

fn wait_for_root<T: Built>(tree: &mut Tree<T>) -> Vec<(Node, T)> {
    let deadline = Instant::now() + ROOT_PATIENCE;
    tree.start();
    loop {
        match tree.take() {
            None if Instant::now() < deadline => std::thread::sleep(POLL_INTERVAL),
            root => return root.unwrap_or_default(),
        }
    }
}
