use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use highground_core::error::distance;

use crate::scene::{crossing, in_group, set_group};
use crate::setters::setters;
use crate::terrain::{TileTerrain, finding};

const GROUP: &str = "_highground_focuses";

/// Keeps the ground round itself loaded, collided and navigated, on a map that is too large to have that everywhere.
///
/// Make it a child of each player, vehicle or other body that needs the ground. It serves every `TileTerrain` in its world, needs no camera, and may be added, moved or freed at any time. The ground right under it is there at once, also after a teleport. Only its global X and Z count. See `TileTerrain.collision_mode`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TerrainFocus {
    base: Base<Node3D>,
    is_in_world: bool,

    /// If `false`, it keeps nothing.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// How far colliders and navigation reach from it. 0 is the terrain's `collision_distance`.
    #[export(range = (0.0, 1024.0, 1.0, or_greater, suffix = "m"))]
    #[var(set)]
    distance: f64,
}

#[godot_api]
impl INode3D for TerrainFocus {
    fn on_notification(&mut self, what: Node3DNotification) {
        if let Some(is_in_world) = crossing(self, what) {
            set_group(&mut self.base_mut(), GROUP, is_in_world);
            self.is_in_world = is_in_world;
            self.report();
        }
    }
}

setters! { TerrainFocus;
    set_enabled(enabled: bool) => Ok(enabled);
    set_distance(distance: f64) => self::distance("distance", distance);
}

impl TerrainFocus {
    /// The enabled ones in a node's world, each with its `distance`.
    pub(super) fn in_world_of(node: &Gd<Node3D>) -> impl Iterator<Item = (InstanceId, f64)> + use<> {
        in_group::<Self>(node, GROUP)
            .into_iter()
            .filter_map(|it| Some((it.instance_id(), it.bind().reach()?)))
    }

    fn reach(&self) -> Option<f64> {
        (self.enabled && self.is_in_world).then_some(self.distance)
    }

    fn changed(&mut self) {
        if self.is_in_world {
            self.report();
        }
    }

    fn report(&mut self) {
        let (node, reach) = (self.base().clone(), self.reach());
        let _base = self.base_mut();
        for mut terrain in in_group::<TileTerrain>(&node, finding::GROUP) {
            terrain.bind_mut().set_focus_node(node.instance_id(), reach);
        }
    }
}
