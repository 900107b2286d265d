//! Keeping navigation in step with the committed map, for the terrain or for a `CliffMap` that it carries.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

use godot::classes::navigation_mesh::ParsedGeometryType;
use godot::classes::{Engine, NavigationMesh, NavigationMeshSourceGeometryData3D, NavigationServer3D};
use godot::prelude::*;
use highground_core::Result;
use highground_core::grid::{Area, Cells};
use highground_core::navigation::{Islands, Rules, Scope, Settings, agent_radius};

use super::{Role, TileTerrain};
use crate::convert;
use crate::ground::Ground;
use crate::names::static_name;
use crate::report::{Outcome, Refusal, attempt};
use crate::view::navigation::{Navigation, Parser, Site, add_source_geometry, project_raster};
use crate::view::too_large;

pub const DEFAULT_HEIGHT_TOLERANCE: f64 = 0.6;
const IS_OFF: Refusal = Refusal::State("navigation is off; set `navigation_enabled`");

/// The navigation properties of a node that has it enabled.
#[derive(Clone, Copy, PartialEq)]
pub struct NavigationRequest {
    pub owner: InstanceId,
    pub agent_radius: f64,
    pub height_tolerance: f64,
    pub layers: u32,
}

#[derive(Default)]
pub(super) struct NavigationState {
    built: Navigation,
    /// Those of cliff maps. The terrain's own comes first.
    requests: BTreeMap<InstanceId, NavigationRequest>,
    islands: Mutex<Islands>,
    parser: Option<Parser>,
    /// The project's, as of when navigation was last turned on.
    raster: f64,
}

#[godot_api(secondary)]
impl TileTerrain {
    // Godot syncs its maps at the end of each physics frame.
    #[func]
    fn _catch_up_navigation(&mut self) {
        if self.navigation.built.catch_up() {
            self.check_paths_later();
        }
    }

    #[func]
    fn _on_navigation_map_changed(&mut self, _map: Rid) {
        // Whoever waits after an edit must not be woken by the one before.
        if !self.has_changes_coming() && self.navigation.built.settle() {
            self.signals().navigation_updated().emit();
        }
    }

    #[func]
    fn _parse_navigation_geometry(
        &self,
        mesh: Gd<NavigationMesh>,
        mut source: Gd<NavigationMeshSourceGeometryData3D>,
        node: Gd<Node>,
    ) {
        // A floor stands in for its map, unless a terrain has the ground.
        let is_own = self.host.map_or(node.instance_id() == self.base().instance_id(), |host| {
            host.node == node.instance_id() && matches!(host.role, Role::Alone { .. })
        });
        let collides =
            || self.collision_enabled && mesh.get_collision_mask() & self.collision_layer as u32 != 0;
        let is_wanted =
            || mesh.get_parsed_geometry_type() != ParsedGeometryType::STATIC_COLLIDERS || collides();
        if is_own && self.map.is_some() && is_wanted() {
            attempt(&format!("Baking navigation from {}", node.get_name()), || {
                self.with_ground(|ground| add_source_geometry(&mut source, ground, &self.walking_rules()?))
            });
        }
    }
}

impl TileTerrain {
    pub fn walking_rules(&self) -> Result<Rules> {
        Ok(Rules { kinds: self.kinds(), slopes: self.walkable_slopes()? })
    }

    pub fn request_navigation(&mut self, owner: InstanceId, request: Option<NavigationRequest>) {
        match request {
            Some(request) => self.navigation.requests.insert(owner, request),
            None => self.navigation.requests.remove(&owner),
        };
        self.queue_update();
    }

    pub fn are_joined(&self, ground: &Ground, radius: f64, [a, b]: [Vector3; 2]) -> Result<bool> {
        let places = [convert::place("a", a)?, convert::place("b", b)?].map(|at| ground.frame.under(at));
        let rules = self.walking_rules()?;
        let mut islands = self.navigation.islands.lock().unwrap_or_else(PoisonError::into_inner);
        islands.are_joined(ground.map, &rules, radius, places)
    }

    pub fn navigation_map(&mut self, radius: f64) -> Outcome<Rid> {
        let radius = agent_radius("agent_radius", radius)? as f32;
        if self.navigation_request().ok_or(IS_OFF)?.agent_radius as f32 == radius {
            let outside = Refusal::State("the node is in no world; add it to the tree");
            return self.navigation_site().map(|site| site.map).ok_or(outside);
        }
        let (map, is_new) = self.navigation.built.map_for(radius)?;
        if is_new {
            self.queue_update();
        }
        Ok(map)
    }

    pub fn free_map_for(&mut self, radius: f64) -> Result<()> {
        // It may have been the last that was waited for.
        self.queue_update();
        self.navigation.built.free_map(radius as f32)
    }

    pub fn navigation_meshes(&mut self) -> Array<Gd<NavigationMesh>> {
        self._catch_up_navigation();
        self.navigation.built.meshes().collect()
    }

    pub fn are_paths_current(&self) -> bool {
        let built = &self.navigation.built;
        built.site().is_some() && !built.is_awaited() && !self.has_changes_coming()
    }

    /// After the terrain has moved, or entered or left its world.
    pub(super) fn place_navigation(&mut self) {
        if self.is_in_world != self.navigation.parser.is_some() {
            let method = self.base().callable("_parse_navigation_geometry");
            self.navigation.parser = self.is_in_world.then(|| Parser::new(&method));
        }
        let site = self.navigation_site();
        if site.is_some() != self.navigation.built.site().is_some() {
            self.navigation.raster = project_raster();
            let server = Some(NavigationServer3D::singleton().upcast());
            self.listen(server, "map_changed", "_on_navigation_map_changed", site.is_some());
            // Unlike a node's own physics frames, these go on while the tree is paused.
            let tree = Engine::singleton().get_main_loop().map(Gd::upcast);
            self.listen(tree, "physics_frame", "_catch_up_navigation", site.is_some());
        }
        self.navigation.built.place(site);
        self.check_paths_later();
    }

    fn listen(&self, source: Option<Gd<Object>>, signal: &str, method: &str, is_on: bool) {
        let (Some(mut source), method) = (source, self.base().callable(method)) else { return };
        // A connection outlives a reload of the library.
        if source.is_connected(signal, &method) {
            source.disconnect(signal, &method);
        }
        if is_on {
            source.connect(signal, &method);
        }
    }

    /// `None` if it is to stay as it is.
    fn wanted_navigation(&self) -> Option<(Settings, Scope)> {
        let is_deferred = self.deferred_for.is_some() && self.navigation.built.is_built();
        let NavigationRequest { agent_radius, height_tolerance, .. } =
            self.navigation_request().filter(|_| self.is_in_world && !is_deferred)?;
        let rules = self.walking_rules().ok()?;
        let settings = Settings { rules, agent_radius, height_tolerance, raster: self.navigation.raster };
        Some((settings, Scope { off: self.off.clone(), coverage: self.focus.coverage().cloned() }))
    }

    pub(super) fn rebuild_navigation(&mut self) {
        self.place_navigation();
        let Some((settings, scope)) = self.wanted_navigation() else { return };
        let map =
            self.view.shown().filter(|map| scope.coverage.is_some() || too_large(map.layout()).is_none());
        self.navigation.built.update(map, settings, &scope);
        if Engine::singleton().is_in_physics_frame() {
            self.to_gd().call_deferred(static_name!(c"_catch_up_navigation"), &[]);
        }
        self.stream_navigation();
    }

    pub(super) fn stream_navigation(&mut self) {
        self.focus.coverage().inspect(|coverage| self.navigation.built.follow(coverage));
        self.check_paths_later();
    }

    /// It is `true` with navigation off.
    pub(super) fn is_navigated(&self, cells: Area<Cells>) -> bool {
        self.navigation_request().is_none() || self.navigation.built.holds(cells)
    }

    /// No map will change if no region did.
    pub(super) fn check_paths_later(&self) {
        if self.navigation.built.is_awaited() {
            self.to_gd().call_deferred(static_name!(c"_on_navigation_map_changed"), vslice![Rid::Invalid]);
        }
    }

    fn has_changes_coming(&self) -> bool {
        self.is_update_queued.load(Ordering::Relaxed)
            || self.rebuilding.is_some()
            || self.deferred_for.is_some()
            || self.navigation.built.site() != self.navigation_site()
    }

    pub fn navigation_request(&self) -> Option<NavigationRequest> {
        let own = self.navigation_enabled.then(|| NavigationRequest {
            owner: self.base().instance_id(),
            agent_radius: self.navigation_agent_radius,
            height_tolerance: self.navigation_height_tolerance,
            layers: self.navigation_layers as u32,
        });
        own.or_else(|| self.navigation.requests.values().next().copied())
    }

    fn navigation_site(&self) -> Option<Site> {
        let NavigationRequest { owner, layers, .. } =
            self.navigation_request().filter(|_| self.is_in_world)?;
        let map = self.base().get_world_3d()?.get_navigation_map();
        Some(Site { map, transform: convert::transform(&self.frame()), layers, owner })
    }
}
