//! The props that are instanced scenes. A node lives as long as something keeps it, so its script keeps its state.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use godot::classes::node::InternalMode;
use godot::prelude::*;
use highground_core::grid::Chunk;
use highground_core::map::PropId;
use highground_core::props::Block;

use crate::scene::local_transform;

/// The metadata that tells a node its prop's id.
const ID: &str = "prop_id";

/// A scene, and its local transform.
type Placement = (Gd<PackedScene>, Transform3D);
pub type Wanted = (PropId, Placement);

/// Why a node is there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keeper {
    Seen(Block),
    Solid(Chunk),
}

struct Spawned {
    /// A game may free the node.
    node: InstanceId,
    scene: Gd<PackedScene>,
    /// That of the scene's root as it was saved.
    own_transform: Transform3D,
    placed: Transform3D,
}

#[derive(Default)]
pub struct PropNodes {
    spawned: BTreeMap<PropId, Spawned>,
    kept: BTreeMap<Keeper, Vec<PropId>>,
    /// How many keep each.
    keepers: BTreeMap<PropId, usize>,
    /// Those that go at the next settling, unless they are kept again.
    doubted: BTreeSet<PropId>,
    wanted: BTreeMap<PropId, Placement>,
    has_settled: bool,
}

impl PropNodes {
    pub fn get(&self, id: PropId) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.spawned.get(&id)?.node).ok()
    }

    /// Replaces the props that `keeper` keeps.
    pub fn keep(&mut self, keeper: Keeper, props: Vec<Wanted>) {
        let ids: Vec<PropId> = props.iter().map(|&(id, _)| id).collect();
        ids.iter().for_each(|&id| *self.keepers.entry(id).or_default() += 1);
        self.wanted.extend(props);
        let old = if ids.is_empty() { self.kept.remove(&keeper) } else { self.kept.insert(keeper, ids) };
        for id in old.into_iter().flatten() {
            let count = self.keepers.entry(id).or_insert(1);
            *count -= 1;
            if *count == 0 {
                self.keepers.remove(&id);
                self.wanted.remove(&id);
                self.doubted.insert(id);
            }
        }
    }

    pub fn release(&mut self, has_gone: impl Fn(Keeper) -> bool) {
        for keeper in Vec::from_iter(self.kept.keys().copied().filter(|&keeper| has_gone(keeper))) {
            self.keep(keeper, Vec::new());
        }
    }

    /// Brings the nodes in step with what is kept. After a `deadline` it places no more than one.
    pub fn settle(&mut self, parent: &Gd<Node>, deadline: Option<Instant>) {
        if !std::mem::replace(&mut self.has_settled, true) {
            // They are left from before the library was reloaded.
            let (all, own) = (parent.get_children_ex().include_internal(true).done(), parent.get_children());
            all.iter_shared().filter(|child| child.has_meta(ID) && !own.contains(child)).for_each(dismiss);
        }
        for id in std::mem::take(&mut self.doubted) {
            if !self.keepers.contains_key(&id) {
                self.remove(id);
            }
        }
        while let Some((id, placement)) = self.wanted.pop_first() {
            self.place(id, placement, parent);
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
    }

    /// Places those that `keeper` keeps, now.
    pub fn hurry(&mut self, keeper: Keeper, parent: &Gd<Node>) {
        for id in self.kept.get(&keeper).cloned().unwrap_or_default() {
            if let Some(placement) = self.wanted.remove(&id) {
                self.place(id, placement, parent);
            }
        }
    }

    pub fn is_settled(&self) -> bool {
        self.wanted.is_empty()
    }

    fn remove(&mut self, id: PropId) {
        self.get(id).into_iter().for_each(dismiss);
        self.spawned.remove(&id);
    }

    fn place(&mut self, id: PropId, (scene, placed): Placement, parent: &Gd<Node>) {
        if let Some(spawned) = self.spawned.get_mut(&id).filter(|spawned| spawned.scene == scene) {
            if std::mem::replace(&mut spawned.placed, placed) != placed {
                spawned.place();
            }
            return;
        }
        self.remove(id);
        let Some(mut node) = scene.instantiate() else { return };
        let spawned =
            Spawned { node: node.instance_id(), scene, own_transform: local_transform(&node), placed };
        spawned.place();
        self.spawned.insert(id, spawned);
        node.set_meta(ID, &i64::from(id).to_variant());
        // Internal, so that it is neither saved nor duplicated.
        parent.clone().add_child_ex(&node).internal(InternalMode::BACK).done();
    }
}

impl Spawned {
    fn place(&self) {
        if let Ok(mut node) = Gd::<Node3D>::try_from_instance_id(self.node) {
            node.set_transform(self.placed * self.own_transform);
        }
    }
}

/// It may be the very node whose script is removing its prop, so it is not freed at once.
fn dismiss(mut node: Gd<Node>) {
    node.queue_free();
}
