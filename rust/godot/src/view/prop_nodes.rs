//! The props that are instanced scenes. A node lives as long as its prop, so its script keeps its state.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::node::InternalMode;
use godot::prelude::*;
use highground_core::map::PropId;
use highground_core::props::Placed;

use crate::convert::placement;
use crate::scene::local_transform;

/// The metadata that tells a node its prop's id.
const ID: &str = "prop_id";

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
    /// Those that go at the next settling, unless they are wanted.
    doubted: BTreeSet<PropId>,
    wanted: BTreeMap<PropId, (Gd<PackedScene>, Transform3D)>,
    has_settled: bool,
}

impl PropNodes {
    pub fn get(&self, id: PropId) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.spawned.get(&id)?.node).ok()
    }

    pub fn doubt_all(&mut self) {
        self.doubted.extend(self.spawned.keys());
    }

    pub fn doubt<'a>(&mut self, props: impl Iterator<Item = &'a Placed>) {
        self.doubted.extend(props.map(|prop| prop.id).filter(|id| self.spawned.contains_key(id)));
    }

    pub fn want(&mut self, scene: &Gd<PackedScene>, props: &[Placed]) {
        self.wanted.extend(props.iter().map(|prop| (prop.id, (scene.clone(), placement(prop.transform)))));
    }

    pub fn settle(&mut self, parent: &Gd<Node>) {
        if !std::mem::replace(&mut self.has_settled, true) {
            // They are left from before the library was reloaded.
            let (all, own) = (parent.get_children_ex().include_internal(true).done(), parent.get_children());
            all.iter_shared().filter(|child| child.has_meta(ID) && !own.contains(child)).for_each(dismiss);
        }
        for id in std::mem::take(&mut self.doubted) {
            if self.wanted.get(&id).map(|(scene, _)| scene) != self.spawned.get(&id).map(|it| &it.scene) {
                self.get(id).into_iter().for_each(dismiss);
                self.spawned.remove(&id);
            }
        }
        for (id, (scene, placed)) in std::mem::take(&mut self.wanted) {
            match self.spawned.get_mut(&id) {
                Some(spawned) if spawned.placed == placed => {}
                Some(spawned) => {
                    spawned.placed = placed;
                    spawned.place();
                }
                None => {
                    let Some(mut node) = scene.instantiate() else { continue };
                    let spawned = Spawned {
                        node: node.instance_id(),
                        scene,
                        own_transform: local_transform(&node),
                        placed,
                    };
                    spawned.place();
                    self.spawned.insert(id, spawned);
                    node.set_meta(ID, &i64::from(id).to_variant());
                    // Internal, so that it is neither saved nor duplicated.
                    parent.clone().add_child_ex(&node).internal(InternalMode::BACK).done();
                }
            }
        }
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
