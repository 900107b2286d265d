//! How managers and the nodes that report to them find each other: through groups, so there is no singleton.

use godot::prelude::*;

use super::FogOfWarManager;
use crate::link::Link;
use crate::scene::{in_group, set_group};

const MANAGERS: &str = "_highground_fog_managers";
const MEMBERS: &str = "_highground_fog_members";

/// The managers that one node reports to.
#[derive(Default)]
pub struct Membership {
    /// The one that the user chose, if any.
    pub chosen: Link<FogOfWarManager>,
    joined: Vec<Link<FogOfWarManager>>,
    is_in_world: bool,
}

/// Lists or unlists a manager, and has every member choose its managers again. None of them may be bound.
pub fn announce(manager: &mut Gd<Node3D>, is_in_world: bool) {
    set_group(manager, MANAGERS, is_in_world);
    for mut member in manager.get_tree().get_nodes_in_group(MEMBERS).iter_shared().collect::<Vec<_>>() {
        // A handler of an earlier member's signal may have freed it.
        if member.is_instance_valid() {
            member.call("_rejoin", &[]);
        }
    }
}

/// In tree order.
pub fn in_world_of(node: &Gd<Node3D>) -> Vec<Gd<FogOfWarManager>> {
    in_group(node, MANAGERS)
}

impl Membership {
    pub fn cross(&mut self, node: &mut Gd<Node3D>, is_in_world: bool) {
        self.is_in_world = is_in_world;
        set_group(node, MEMBERS, is_in_world);
    }

    pub fn managers(&self) -> impl Iterator<Item = Gd<FogOfWarManager>> {
        self.joined.iter().filter_map(Link::get)
    }

    /// Chooses the managers afresh, and calls `tell` with each old or new one and whether `node` is its member.
    pub fn rejoin(&mut self, node: &Gd<Node3D>, mut tell: impl FnMut(&mut FogOfWarManager, bool)) {
        let wanted: Vec<Gd<FogOfWarManager>> = match (self.is_in_world, self.chosen.is_set()) {
            (false, _) => Vec::new(),
            (true, true) => self.chosen.get().into_iter().filter(|it| it.bind().is_in_world()).collect(),
            (true, false) => in_world_of(node),
        };
        self.managers().filter(|it| !wanted.contains(it)).for_each(|mut it| tell(&mut it.bind_mut(), false));
        wanted.iter().cloned().for_each(|mut it| tell(&mut it.bind_mut(), true));
        self.joined = wanted.into_iter().map(|it| Link::to(Some(it))).collect();
    }
}
