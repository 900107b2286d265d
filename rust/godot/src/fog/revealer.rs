use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use highground_core::error::{distance, within};
use highground_core::fog::{self, Team, Viewer};
use highground_core::grid::Local;

use super::FogOfWarManager;
use super::manager::Revealer;
use super::membership::Membership;
use crate::link::Link;
use crate::report::assign;
use crate::scene::crossing;
use crate::setters::setters;

/// Lifts the fog of war round itself, for its team.
///
/// Make it a child of a unit or a building. It finds its `FogOfWarManager` by itself, and may be added, moved, disabled or freed at any time; the fog follows at its next update. Only its global X and Z count, and it works whether or not it is `visible`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FogRevealer {
    base: Base<Node3D>,
    membership: Membership,

    /// If `false`, it sees nothing.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// How far it sees, in metres: at most 256 fog cells.
    #[export(range = (0.0, 64.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 8.0)]
    radius: f64,
    /// The team that it sees for, from 0 to 31.
    #[export(range = (0.0, 31.0, 1.0))]
    #[var(set)]
    team: i64,
    /// If `true`, what it has seen stays explored. If `false` it is a flashlight, and leaves nothing behind.
    #[export]
    #[var(set)]
    #[init(val = true)]
    explores: bool,
    /// If `true`, no cliff, sight blocker or hill stops its sight.
    #[export]
    #[var(set)]
    flying: bool,
    /// It sees as if it stood this many cliff levels higher, as a watchtower does.
    #[export(range = (0.0, 8.0, 1.0, or_greater))]
    #[var(set)]
    eye_levels: i64,
    /// The whole width of its view cone round its -Z axis, in degrees. At 360 it sees all round. The width and the heading are rounded to whole degrees.
    #[export(range = (1.0, 360.0, 1.0, degrees))]
    #[var(set)]
    #[init(val = 360.0)]
    view_angle: f64,
    /// The one manager that it reports to. If empty, it reports to every manager in its `World3D`.
    #[export]
    #[var(get, set)]
    fog: PhantomVar<Option<Gd<FogOfWarManager>>>,
}

#[godot_api]
impl INode3D for FogRevealer {
    fn on_notification(&mut self, what: Node3DNotification) {
        if let Some(is_in_world) = crossing(self, what) {
            let mut node = self.base().clone();
            self.membership.cross(&mut node, is_in_world);
            self._rejoin();
        }
    }
}

setters! { FogRevealer;
    set_enabled(enabled: bool) => Ok(enabled);
    set_team(team: i64) => Team::new("team", team).map(|_| team);
    set_explores(explores: bool) => Ok(explores);
    set_flying(flying: bool) => Ok(flying);
    set_eye_levels(eye_levels: i64) => fog::eye_levels(eye_levels).map(i64::from);
    set_view_angle(view_angle: f64) => within("view_angle", view_angle, 1.0..=360.0);
    {
        #[func]
        fn set_radius(&mut self, radius: f64) {
            let fits = |_| self.membership.managers().try_for_each(|it| it.bind().check_radius(radius));
            let radius = distance("radius", radius).and_then(fits).map(|()| radius);
            if assign("FogRevealer.radius", &mut self.radius, radius) {
                self.changed();
            }
        }

        #[func]
        fn get_fog(&self) -> Option<Gd<FogOfWarManager>> {
            self.membership.chosen.get()
        }

        #[func]
        fn set_fog(&mut self, fog: Option<Gd<FogOfWarManager>>) {
            self.membership.chosen = Link::to(fog);
            self._rejoin();
        }

        #[func]
        fn _rejoin(&mut self) {
            let (node, revealer) = (self.base().clone(), self.revealer());
            self.membership.rejoin(&node, |fog, is_member| {
                fog.set_revealer(node.instance_id(), revealer.clone().filter(|_| is_member));
            });
        }
    }
}

impl FogRevealer {
    fn changed(&mut self) {
        let (id, revealer) = (self.base().instance_id(), self.revealer());
        self.membership.managers().for_each(|mut fog| fog.bind_mut().set_revealer(id, revealer.clone()));
        self.base_mut().update_gizmos();
    }

    fn revealer(&self) -> Option<Revealer> {
        let viewer = Viewer {
            explores: self.explores,
            is_flying: self.flying,
            eye_levels: self.eye_levels as i16,
            ..Viewer::new(Local::new(0.0, 0.0), self.radius, Team::new("team", self.team).ok()?)
        };
        self.enabled.then(|| Revealer::new(self.base().clone(), viewer, self.view_angle))
    }
}
