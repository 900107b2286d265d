//! Keeping the nodes that viewers want built, and choosing those to show meanwhile.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::{Plan, Quadtree};
use super::{Measure, Node, Shape};
use crate::grid::{Area, Cells};
use crate::map::Layout;
use crate::stream::{Lens, Viewer};
use crate::workers::{self, Task};

/// Enough to keep the workers busy from one frame to the next, and few enough that a new plan soon counts.
const MOST_RUNNING: usize = 8;
/// Edited nodes that are shown are replaced together, up to this many, or gaps would flicker between them.
const MOST_TOGETHER: usize = 8;
/// While every frame has an edit, hidden nodes are built again in only one of this many.
const HIDDEN_INTERVAL: u32 = 16;
/// A viewer that has moved by fewer cells than this wants the same nodes.
const LEAST_MOVE: f64 = 2.0;

/// Builds a node of the map as it is now.
pub type Maker<T> = Arc<dyn Fn(Node) -> (Measure, T) + Send + Sync>;

/// What the caller must do to the nodes that it was given, all in one frame.
#[derive(Debug, Default, PartialEq)]
pub struct Switch {
    pub shown: Vec<Node>,
    pub hidden: Vec<Node>,
    pub dropped: Vec<Node>,
}

struct Job<T> {
    /// Those that are still wanted.
    nodes: Vec<Node>,
    task: Task<Vec<(Node, (Measure, T))>>,
}

/// The shown nodes always cover the map once. Their ancestors are kept too, so going coarser never waits.
/// The caller holds what was built, hidden until a [`Switch`] shows it.
pub struct Tree<T> {
    tree: Quadtree,
    make: Maker<T>,
    plan: Plan,
    /// What the plan was made for, unless something has been built since.
    planned_for: Option<(Vec<Viewer>, f64)>,
    has_planned: bool,
    held: FxHashMap<Node, Measure>,
    /// Edited since their last build began.
    stale: FxHashSet<Node>,
    is_just_edited: bool,
    /// How many frames in a row have had an edit.
    edited_frames: u32,
    waiting: VecDeque<Node>,
    running: Vec<Job<T>>,
    shown: FxHashSet<Node>,
}

impl<T: Send + 'static> Tree<T> {
    /// Its root counts as shown, and waits to be built.
    pub fn new(shape: Shape, layout: &Layout, make: Maker<T>) -> Self {
        let root = shape.root(layout);
        Self {
            tree: Quadtree { shape, layout: *layout, root },
            make,
            plan: Plan::default(),
            planned_for: None,
            has_planned: false,
            held: FxHashMap::default(),
            stale: FxHashSet::default(),
            is_just_edited: false,
            edited_frames: 0,
            waiting: [root].into(),
            running: Vec::new(),
            shown: FxHashSet::from_iter([root]),
        }
    }

    /// Whether not even the root has been built.
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Takes in an edit of `areas`. Returns the nodes of full detail there, built again. Others follow later.
    pub fn edit(&mut self, areas: &[Area<Cells>], make: Maker<T>) -> Vec<(Node, T)> {
        self.make = make;
        let mut exact = Vec::new();
        self.outdate(self.tree.root, areas, &mut exact);
        keep_jobs(&mut self.running, |node| !exact.contains(node));
        exact.retain(|node| self.held.contains_key(node));
        self.build(&exact)
    }

    /// A coarse node that is being built is left to finish, or a long stroke would never show from afar.
    fn outdate(&mut self, node: Node, areas: &[Area<Cells>], exact: &mut Vec<Node>) {
        let reach = self.cells(node).grown(2 * node.step() - 1);
        let areas: Vec<_> = areas.iter().copied().filter(|it| !it.intersection(reach).is_empty()).collect();
        if areas.is_empty() {
            return;
        }
        (self.planned_for, self.is_just_edited) = (None, true);
        self.stale.insert(node);
        if node.level == 0 {
            exact.push(node);
        } else if self.plan.splits(node) {
            self.tree.children(node).for_each(|child| self.outdate(child, &areas, exact));
        }
    }

    /// Chooses the nodes for `viewers`. With none, the choice stays as it is.
    pub fn follow(&mut self, viewers: &[Viewer], pixel_error: f64) -> Switch {
        let least_move = LEAST_MOVE * f64::from(self.tree.layout.cell_size());
        if self.planned_for.as_ref().is_some_and(|(old, error)| {
            let is_kept = |(a, b): (&Viewer, &Viewer)| is_alike(a, b, least_move);
            *error == pixel_error && old.len() == viewers.len() && old.iter().zip(viewers).all(is_kept)
        }) {
            return Switch::default();
        }
        (self.planned_for, self.has_planned) = (Some((viewers.to_vec(), pixel_error)), true);
        if !viewers.is_empty() {
            self.plan = self.plan.next(self.tree, viewers, pixel_error, |node| self.held.get(&node).copied());
        }

        let (tree, plan) = (self.tree, &self.plan);
        let is_wanted = |node: &Node| *node == tree.root || plan.splits(node.parent());
        let dropped = self.held.extract_if(|node, _| !is_wanted(node)).map(|(node, _)| node).collect();
        keep_jobs(&mut self.running, is_wanted);
        self.stale.retain(is_wanted);
        let shown = self.ready();
        let switch = Switch {
            shown: shown.difference(&self.shown).copied().collect(),
            hidden: self.shown.difference(&shown).copied().collect(),
            dropped,
        };
        self.shown = shown;
        self.queue();
        switch
    }

    /// The finest part of the plan that has been built.
    fn ready(&self) -> FxHashSet<Node> {
        let (mut open, mut shown) = (FxHashSet::default(), FxHashSet::default());
        open.reserve(self.plan.order.len());
        shown.reserve(self.held.len());
        shown.insert(self.tree.root);
        for &node in &self.plan.order {
            if self.tree.needed_by(node).all(|it| open.contains(&it))
                && self.tree.children(node).all(|it| self.held.contains_key(&it))
            {
                open.insert(node);
                shown.remove(&node);
                shown.extend(self.tree.children(node));
            }
        }
        shown
    }

    /// Edits that can be seen come first, then what is missing, then edits that cannot.
    fn queue(&mut self) {
        let wanted =
            self.plan.order.iter().flat_map(|&node| self.tree.children(node)).chain([self.tree.root]);
        let lacking = wanted.filter(|node| !self.held.contains_key(node) || self.stale.contains(node));
        let mut waiting: Vec<Node> = lacking.filter(|node| !self.is_running(node)).collect();
        waiting.sort_by_cached_key(|node| (!self.shown.contains(node), self.held.contains_key(node)));
        self.waiting = waiting.into();
    }

    /// Sets the workers to what is waiting. Call it once a frame.
    pub fn start(&mut self) {
        self.edited_frames =
            if std::mem::take(&mut self.is_just_edited) { self.edited_frames + 1 } else { 0 };
        while self.running.len() < MOST_RUNNING
            && let Some(first) = self.waiting.front()
        {
            let shown =
                self.waiting.iter().take(MOST_TOGETHER).take_while(|it| self.shown.contains(it)).count();
            if shown == 0
                && self.held.contains_key(first)
                && !self.edited_frames.is_multiple_of(HIDDEN_INTERVAL)
            {
                return;
            }
            let nodes: Vec<Node> = self.waiting.drain(..shown.max(1)).collect();
            self.stale.retain(|node| !nodes.contains(node));
            let (make, wanted) = (self.make.clone(), nodes.clone());
            let task = workers::spawn(move || wanted.into_iter().map(|node| (node, make(node))).collect());
            self.running.push(Job { nodes, task });
        }
    }

    /// Nodes that the workers have built, which belong in one frame.
    pub fn take(&mut self) -> Option<Vec<(Node, T)>> {
        let (at, built) =
            self.running.iter_mut().enumerate().find_map(|(at, job)| Some((at, job.task.poll()?)))?;
        let Job { nodes, .. } = self.running.remove(at);
        let wanted = built.into_iter().filter(|(node, _)| nodes.contains(node));
        Some(wanted.map(|(node, built)| self.hold(node, built)).collect())
    }

    /// Builds the most urgent of the waiting nodes now.
    pub fn hurry(&mut self) -> Vec<(Node, T)> {
        let nodes: Vec<Node> = self.waiting.drain(..self.waiting.len().min(MOST_RUNNING)).collect();
        self.build(&nodes)
    }

    fn build(&mut self, nodes: &[Node]) -> Vec<(Node, T)> {
        let make = |&node: &Node| (self.make)(node);
        // Waking other threads for a brush's few nodes costs more than it saves.
        let built: Vec<_> =
            if nodes.len() < 4 { nodes.iter().map(make).collect() } else { workers::map(nodes, make) };
        self.stale.retain(|node| !nodes.contains(node));
        nodes.iter().zip(built).map(|(&node, built)| self.hold(node, built)).collect()
    }

    fn hold(&mut self, node: Node, (measure, built): (Measure, T)) -> (Node, T) {
        self.has_planned &= !self.is_empty();
        self.held.insert(node, measure);
        self.planned_for = None;
        (node, built)
    }

    pub fn is_settled(&self) -> bool {
        self.planned_for.is_some() && self.waiting.is_empty() && self.running.is_empty()
    }

    /// Whether what is shown over `cells` is what the viewers want, and up to date.
    pub fn is_settled_over(&self, cells: Area<Cells>) -> bool {
        let is_over = |node: &Node| !self.cells(*node).intersection(cells).is_empty();
        let is_lacking =
            |node: &Node| self.plan.splits(*node) || self.stale.contains(node) || self.is_running(node);
        self.has_planned
            && !self.is_empty()
            && !self.shown.iter().any(|node| is_over(node) && is_lacking(node))
    }

    fn is_running(&self, node: &Node) -> bool {
        self.running.iter().any(|job| job.nodes.contains(node))
    }

    fn cells(&self, node: Node) -> Area<Cells> {
        self.tree.shape.cells(&self.tree.layout, node)
    }
}

fn keep_jobs<T>(jobs: &mut Vec<Job<T>>, is_wanted: impl Fn(&Node) -> bool) {
    jobs.iter_mut().for_each(|job| job.nodes.retain(&is_wanted));
    jobs.retain(|job| !job.nodes.is_empty());
}

fn is_alike(a: &Viewer, b: &Viewer, least_move: f64) -> bool {
    let has_turned = matches!(a.lens, Lens::Orthographic { .. }) && (a.axes, a.far) != (b.axes, b.far);
    a.lens == b.lens && !has_turned && a.position.distance(b.position) < least_move
}
