//! What a node that draws on the ground keeps track of. It asks every frame while it is visible, because a
//! terrain or a grid may be moved, changed or freed with no signal.

use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

use super::Site;
use crate::link::Link;
use crate::report::{Outcome, attempt};
use crate::scene::crossing;

#[derive(Default)]
pub struct Follower {
    pub terrain: Link<Node3D>,
    is_in_world: bool,
    /// The ground and the node's position as they were last seen, unless a setting has changed since.
    seen: Option<Option<(Site, Vector3)>>,
    has_complained: bool,
}

impl Follower {
    /// Returns whether to ask for [`Self::news`].
    pub fn notice<T: WithBaseField<Base = Node3D>>(
        owner: &mut T,
        follower: fn(&mut T) -> &mut Self,
        what: Node3DNotification,
    ) -> bool {
        let crossing = crossing(owner, what);
        if crossing.is_none() && what != Node3DNotification::VISIBILITY_CHANGED {
            return matches!(
                what,
                Node3DNotification::INTERNAL_PROCESS | Node3DNotification::TRANSFORM_CHANGED
            );
        }
        // Not before: the first notifications come while the node is still being made.
        let mut node = owner.base().clone();
        let follower = follower(owner);
        follower.is_in_world = crossing.unwrap_or(follower.is_in_world);
        let is_shown = follower.is_shown(&node);
        node.set_process_internal(is_shown);
        node.set_notify_transform(is_shown);
        // It appears with the frame, when the rest of the scene is there too.
        !is_shown
    }

    pub fn forget(&mut self) {
        self.seen = None;
    }

    /// The ground to draw on, if there is any, and the node's position. `None` if they are as they were.
    pub fn news(&mut self, node: &Gd<Node3D>) -> Option<Option<(Site, Vector3)>> {
        let site = self.is_shown(node).then(|| Site::linked(&self.terrain).ok()).flatten();
        let now = site.map(|site| (site, node.get_global_position()));
        let bits = |at: &Vector3| at.to_array().map(f32::to_bits);
        let (is_same, had_ground) = match (&self.seen, &now) {
            (Some(Some((site, at))), Some(now)) => (site.is_same(&now.0) && bits(at) == bits(&now.1), true),
            (Some(seen), _) => (seen.is_none() && now.is_none(), seen.is_some()),
            (None, _) => (false, now.is_none()),
        };
        if had_ground != now.is_some() && Engine::singleton().is_editor_hint() {
            node.clone().call_deferred("update_configuration_warnings", &[]);
        }
        (!is_same).then(|| self.seen.insert(now).clone())
    }

    /// Logs why there is ground but nothing could be drawn, once until something can.
    pub fn report<T>(&mut self, class: &str, outcome: Option<Outcome<T>>) -> Option<T> {
        let outcome = outcome?;
        match std::mem::replace(&mut self.has_complained, outcome.is_err()) {
            true => outcome.ok(),
            false => attempt(class, || outcome),
        }
    }

    pub fn warnings(&self) -> PackedStringArray {
        let warning = match self.terrain.get() {
            None => Some("There is no ground to lie on. Assign Terrain."),
            Some(_) => Site::linked(&self.terrain)
                .is_err()
                .then_some("The terrain has no map yet. Create one in the Highground dock."),
        };
        warning.into_iter().map(GString::from).collect()
    }

    fn is_shown(&self, node: &Gd<Node3D>) -> bool {
        self.is_in_world && node.is_visible_in_tree()
    }
}
