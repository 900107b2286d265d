use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use highground_core::error::within;
use highground_core::fog::{TEAM_COUNT, Team, Teams};

use super::FogOfWarManager;
use super::manager::Subject;
use super::membership::Membership;
use crate::link::Link;
use crate::scene::crossing;
use crate::setters::setters;

/// Metres. Every fog cell within the radius is asked at every update.
const MAX_RADIUS: f64 = 64.0;

/// Hides a unit while the viewed team cannot see it, or a building until that team has seen it once.
///
/// Make it a child of what it is to hide. It finds its `FogOfWarManager` by itself, and follows that at each update and when `view_team` changes. A new target is hidden until the end of its first frame, by when it stands in its place. With no manager, and in the editor, it hides nothing.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FogVisibility {
    base: Base<Node3D>,
    membership: Membership,
    target_link: Link<Node3D>,
    /// The node that this has hidden.
    hidden: Link<Node3D>,
    is_in_vision: bool,
    is_discovered: bool,

    /// What is done to the target, as one of the `MODE_` constants.
    #[export(enum = (HideOutsideVision, KeepOnceSeen, SignalsOnly))]
    #[var(set)]
    mode: i64,
    /// The team that owns it, or -1 for none. It is always in the vision of that team and of those that it shares vision with.
    #[export(range = (-1.0, 31.0, 1.0))]
    #[var(set)]
    #[init(val = -1)]
    team: i64,
    /// It is in vision if its own fog cell is visible, or any whose centre is within this many metres, up to 64. Give a large building its size.
    #[export(range = (0.0, 64.0, 0.1, suffix = "m"))]
    #[var(set)]
    radius: f64,
    /// The node whose `visible` is set. If empty, it is the parent.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node3D>>>,
    /// The one manager that it follows. If empty, it is in vision if any manager in its `World3D` sees it.
    #[export]
    #[var(get, set)]
    fog: PhantomVar<Option<Gd<FogOfWarManager>>>,
    /// A bit for each team that has seen it. Store it with a saved game, or set it to show a building from the start. With `MODE_HIDE_OUTSIDE_VISION` only the viewed team is recorded.
    #[var(set, usage_flags = [STORAGE])]
    seen_by: i64,
}

#[godot_api]
impl INode3D for FogVisibility {
    fn on_notification(&mut self, what: Node3DNotification) {
        if let Some(is_in_world) = crossing(self, what).filter(|_| !Engine::singleton().is_editor_hint()) {
            let mut node = self.base().clone();
            self.membership.cross(&mut node, is_in_world);
            self.changed();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = "There is nothing to hide. Make this a child of a Node3D, or assign Target.";
        let lacks_target = self.mode != Self::MODE_SIGNALS_ONLY && self.target_in_use().is_none();
        lacks_target.then_some(warning).into_iter().map(GString::from).collect()
    }
}

setters! { FogVisibility;
    set_mode(mode: i64) => within("mode", mode, Self::MODE_HIDE_OUTSIDE_VISION..=Self::MODE_SIGNALS_ONLY);
    set_team(team: i64) => within("team", team, -1..=TEAM_COUNT as i64 - 1);
    set_radius(radius: f64) => within("radius", radius, 0.0..=MAX_RADIUS);
    set_seen_by(seen_by: i64) => within("seen_by", seen_by, 0..=u32::MAX.into());
    {
        /// The target is shown only while it is in vision, as a unit is.
        #[constant]
        const MODE_HIDE_OUTSIDE_VISION: i64 = 0;
        /// The target stays shown to a team that has seen it, as a building does.
        #[constant]
        const MODE_KEEP_ONCE_SEEN: i64 = 1;
        /// The target is left alone.
        #[constant]
        const MODE_SIGNALS_ONLY: i64 = 2;

        /// Emitted when it comes into the viewed team's vision.
        #[signal]
        fn vision_entered();

        /// Emitted when it goes out of the viewed team's vision, but not when it leaves the tree.
        #[signal]
        fn vision_exited();

        /// Emitted after `vision_entered`, if the viewed team had never seen it.
        #[signal]
        fn discovered();

        /// Returns `true` if the viewed team saw it at the last update.
        #[func]
        fn is_in_vision(&self) -> bool {
            self.is_in_vision
        }

        /// Returns `true` if the viewed team has ever seen it.
        #[func]
        fn is_discovered(&self) -> bool {
            self.is_discovered
        }

        #[func]
        fn get_target(&self) -> Option<Gd<Node3D>> {
            self.target_link.get()
        }

        #[func]
        fn set_target(&mut self, target: Option<Gd<Node3D>>) {
            self.target_link = Link::to(target);
            self.changed();
        }

        #[func]
        fn get_fog(&self) -> Option<Gd<FogOfWarManager>> {
            self.membership.chosen.get()
        }

        #[func]
        fn set_fog(&mut self, fog: Option<Gd<FogOfWarManager>>) {
            self.membership.chosen = Link::to(fog);
            self.changed();
        }

        #[func]
        fn _rejoin(&mut self) {
            self.changed();
        }
    }
}

impl FogVisibility {
    /// Takes in what its managers last saw. Handlers run with nothing bound, so they may even free it.
    pub(super) fn follow(mut this: Gd<Self>) {
        let signals = this.bind_mut().read_sightings();
        Self::show_or_hide(&mut this);
        for signal in signals {
            if this.is_instance_valid() {
                this.emit_signal(signal, &[]);
            }
        }
    }

    pub(super) fn forget(&mut self, teams: Teams) {
        self.seen_by &= !i64::from(teams.0);
    }

    fn changed(&mut self) {
        let (node, this) = (self.base().clone(), self.to_gd());
        let subject = Subject {
            node: this.clone(),
            owner: Team::new("team", self.team).ok(),
            radius: self.radius,
            remembers: self.mode != Self::MODE_HIDE_OUTSIDE_VISION,
        };
        self.membership.rejoin(&node, |fog, is_member| {
            fog.set_subject(node.instance_id(), is_member.then(|| subject.clone()));
        });
        let mut base = self.base_mut();
        base.update_configuration_warnings();
        Self::follow(this);
    }

    /// Returns the signals that are due.
    fn read_sightings(&mut self) -> Vec<&'static str> {
        let id = self.base().instance_id();
        let sightings: Vec<_> = self.membership.managers().filter_map(|it| it.bind().sighting(id)).collect();
        let knows = |seen_by: i64| sightings.iter().any(|it| Teams(seen_by as u32).contains(it.viewed_team));
        let was_discovered = knows(self.seen_by);
        self.seen_by = sightings.iter().fold(self.seen_by, |bits, it| bits | i64::from(it.witnesses.0));
        self.is_discovered = knows(self.seen_by);
        let is_in_vision =
            sightings.iter().any(|it| it.is_all_shown || it.witnesses.contains(it.viewed_team));
        let was_in_vision = std::mem::replace(&mut self.is_in_vision, is_in_vision);
        let due = [
            ("vision_entered", is_in_vision && !was_in_vision),
            ("vision_exited", was_in_vision && !is_in_vision && !sightings.is_empty()),
            ("discovered", self.is_discovered && !was_discovered),
        ];
        due.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }

    fn show_or_hide(this: &mut Gd<Self>) {
        let mut own = this.bind_mut();
        let is_shown = own.is_in_vision
            || own.mode == Self::MODE_SIGNALS_ONLY
            || (own.mode == Self::MODE_KEEP_ONCE_SEEN && own.is_discovered)
            || own.membership.managers().next().is_none();
        let new = own.target_in_use().filter(|_| !is_shown);
        let old = std::mem::replace(&mut own.hidden, Link::to(new.clone())).get();
        drop(own);
        if old != new {
            let changes = [(old, true), (new, false)].into_iter().filter_map(|(node, to)| Some((node?, to)));
            changes.filter(|it| it.0.is_instance_valid()).for_each(|(mut node, to)| node.set_visible(to));
        }
    }

    fn target_in_use(&self) -> Option<Gd<Node3D>> {
        if self.target_link.is_set() {
            self.target_link.get()
        } else {
            self.base().get_parent()?.try_cast().ok()
        }
    }
}
