//! What the terrain keeps ready round chosen nodes and areas.

mod areas;
mod limit;
mod node;

use std::collections::BTreeMap;
use std::sync::Arc;

use areas::Request;
use godot::classes::Engine;
use godot::prelude::*;
use highground_core::Error;
use highground_core::error::distance;
use highground_core::focus::{Coverage, Focus, Interest, cells_of};
use highground_core::grid::PageIndex;
use highground_core::map::Layout;
use highground_core::stream::{Feed, Solid};
use limit::{SETTING, with_budget};
use node::TerrainFocus;

use super::TileTerrain;
use crate::convert::dvec3;
use crate::report::{attempt, required, warn};

/// The most cells of a map that collides everywhere unless it is told otherwise.
const MOST_CELLS_SOLID: usize = 2048 * 2048;
/// Unlike a node's own physics frames, it comes before every script's, and while the tree is paused.
const PHYSICS_FRAME: &str = "physics_frame";

#[derive(Default)]
pub struct Focuses {
    /// The world's `TerrainFocus` nodes and those given to `add_focus`, with their distances.
    found: BTreeMap<InstanceId, f64>,
    added: BTreeMap<InstanceId, f64>,
    requests: Vec<Request>,
    has_looked: bool,
    /// The map and the `collision_mode` that `is_partial` is for.
    judged: Option<(Layout, i64)>,
    /// Whether colliders and navigation keep to the coverage.
    is_partial: bool,
    interest: Option<Interest>,
    coverage: Arc<Coverage>,
    /// The last one that props and cliffs were told of. They follow in physics frames, later than the ground.
    furnished: Arc<Coverage>,
    loading: Feed<PageIndex, ()>,
    has_warned: bool,
    /// The tree whose physics frames it is following.
    followed: Option<InstanceId>,
}

impl Focuses {
    /// `None` where colliders and navigation are everywhere.
    pub fn coverage(&self) -> Option<&Arc<Coverage>> {
        self.is_partial.then_some(&self.coverage)
    }

    fn is_busy(&self) -> bool {
        self.is_partial || self.requests.iter().any(Request::is_pending)
    }
}

#[godot_api(secondary)]
impl TileTerrain {
    /// Makes any node a focus of this terrain, as if it had a `TerrainFocus`, until `remove_focus` or until it is freed. It counts while it is in the tree. A `distance` of 0 is `collision_distance`. Calling it again changes the distance.
    #[func]
    fn add_focus(&mut self, node: Option<Gd<Node3D>>, #[opt(default = 0.0)] distance: f64) {
        attempt("TileTerrain.add_focus", || {
            self.focus
                .added
                .insert(required("node", node)?.instance_id(), self::distance("distance", distance)?);
            self.refocus();
            Ok(())
        });
    }

    /// Undoes `add_focus`.
    #[func]
    fn remove_focus(&mut self, node: Option<Gd<Node3D>>) {
        attempt("TileTerrain.remove_focus", || {
            let node = required("node", node)?;
            let missing = || Error::invalid("node", node.get_name(), "one that `add_focus` was given");
            self.focus.added.remove(&node.instance_id()).ok_or_else(missing)?;
            self.refocus();
            Ok(())
        });
    }

    #[func]
    fn _on_physics_frame(&mut self) {
        if self.rebuilding.is_some() {
            return;
        }
        self.with_shown_view(|view, build| view.follow_solid(build));
        self.focus.furnished = self.focus.coverage.clone();
        self.load_ahead();
        if self.focus.is_partial {
            self.stream_navigation();
            // That runs after this frame's scripts and before its step, and so catches their teleports.
            self.base_mut().call_deferred("_follow_teleports", &[]);
        }
        self.follow_focus();
        self.announce_areas();
    }

    #[func]
    fn _follow_teleports(&mut self) {
        self.secure_footing();
    }
}

impl TileTerrain {
    /// Called for every `Build`.
    pub(super) fn solid(&mut self, layout: &Layout) -> Solid {
        let judged = Some((*layout, self.collision_mode));
        if std::mem::replace(&mut self.focus.judged, judged) != judged {
            self.focus.is_partial = self.needs_focus(layout);
            self.focus.has_warned =
                self.focus.is_partial && self.collision_mode == Self::COLLISION_EVERYWHERE;
            if self.focus.has_warned {
                warn(&format!("TileTerrain: {}", too_many_everywhere()));
            }
        }
        self.survey_focuses(layout);
        self.focus.coverage().map_or(Solid::Everywhere, |coverage| coverage.solid())
    }

    /// Listens for physics frames while there is anything to do in them, so that a small map does not.
    pub(super) fn follow_focus(&mut self) {
        let is_needed = self.is_in_world && self.view.shown().is_some() && self.focus.is_busy();
        if is_needed == self.focus.followed.is_some() || self.rebuilding.is_some() {
            return;
        }
        let method = self.base().callable("_on_physics_frame");
        let tree = is_needed.then(|| self.base().get_tree());
        let old = std::mem::replace(&mut self.focus.followed, tree.as_ref().map(Gd::instance_id));
        if let Some(mut old) = old.and_then(|id| Gd::<SceneTree>::try_from_instance_id(id).ok()) {
            old.disconnect(PHYSICS_FRAME, &method);
        }
        // A connection outlives a reload of the library.
        if let Some(mut tree) = tree.filter(|tree| !tree.is_connected(PHYSICS_FRAME, &method)) {
            tree.connect(PHYSICS_FRAME, &method);
        }
    }

    /// After the terrain has moved, or entered or left its world.
    pub(super) fn place_focus(&mut self) {
        if std::mem::replace(&mut self.focus.has_looked, self.is_in_world) != self.is_in_world {
            let found = self.is_in_world.then(|| TerrainFocus::in_world_of(&self.base()));
            self.focus.found = found.into_iter().flatten().collect();
            self.follow_focus();
        }
    }

    pub(super) fn focus_warning(&self) -> Option<String> {
        let layout = *self.map.as_ref()?.read().layout();
        let Focuses { found, added, requests, .. } = &self.focus;
        if !(self.collision_enabled || self.navigation_enabled) || !self.needs_focus(&layout) {
            None
        } else if self.collision_mode == Self::COLLISION_EVERYWHERE {
            Some(too_many_everywhere())
        } else {
            (found.is_empty() && added.is_empty() && requests.is_empty()).then(|| {
                "This terrain has colliders and navigation only round a focus, and the scene has none. Add a \
                 TerrainFocus under each body that needs the ground, or call add_focus as the game runs."
                    .into()
            })
        }
    }

    fn set_focus_node(&mut self, node: InstanceId, distance: Option<f64>) {
        match distance {
            Some(distance) => self.focus.found.insert(node, distance),
            None => self.focus.found.remove(&node),
        };
        // What a leaving one kept goes in the next frame, which spares a scene that is being freed.
        match distance {
            Some(_) => self.refocus(),
            None => self.refresh_warnings(),
        }
    }

    fn refocus(&mut self) {
        self.secure_footing();
        self.follow_focus();
        self.refresh_warnings();
    }

    /// Puts colliders under every focus, now.
    fn secure_footing(&mut self) {
        let shown = self.view.shown().map(|map| *map.layout());
        let Some(layout) = shown.filter(|_| self.is_in_world && self.focus.is_partial) else { return };
        if self.frame() != self.view.frame {
            self.place();
        }
        self.survey_focuses(&layout);
        self.view.colliders.follow_coverage();
    }

    fn needs_focus(&self, layout: &Layout) -> bool {
        let is_small = layout.cells().count() <= MOST_CELLS_SOLID;
        let fits =
            || self.own_map().is_ok_and(|map| with_budget(&map, |it| it.covers([map.layout().cells()])));
        !layout.is_cliff_grid()
            && match self.collision_mode {
                Self::COLLISION_AROUND_FOCUS => true,
                Self::COLLISION_EVERYWHERE => !is_small && !fits(),
                _ => !is_small,
            }
    }

    fn survey_focuses(&mut self, layout: &Layout) {
        if self.focus.is_partial || !self.focus.requests.is_empty() {
            let interest =
                Interest::new(layout, self.focuses(), self.focus.requests.iter().map(Request::cells));
            if self.focus.interest.as_ref() != Some(&interest) {
                self.cover(interest);
            }
        }
        self.view.colliders.coverage = self.focus.coverage().cloned();
    }

    fn focuses(&mut self) -> Vec<Focus> {
        let (frame, mut focuses) = (self.frame(), Vec::new());
        if !self.focus.is_partial {
            return focuses;
        }
        for nodes in [&mut self.focus.found, &mut self.focus.added] {
            nodes.retain(|&id, &mut own| {
                let Ok(node) = Gd::<Node3D>::try_from_instance_id(id) else { return false };
                focuses.extend(node.is_inside_tree().then(|| Focus {
                    at: frame.under(dvec3(node.get_global_position())),
                    distance: if own > 0.0 { own } else { self.collision_distance },
                }));
                true
            });
        }
        focuses
    }

    fn cover(&mut self, interest: Interest) {
        // The map may already be another than the one that is shown.
        let own = self.own_map().ok().filter(|map| map.layout().size() == interest.layout().size());
        let Some(map) = own.as_ref().or(self.view.shown()) else { return };
        let focus = &mut self.focus;
        focus.coverage = Arc::new(with_budget(map, |budget| focus.coverage.next(&interest, budget)));
        if focus.interest.replace(interest).is_some_and(|it| it.layout().size() != map.layout().size()) {
            focus.loading = Feed::default();
        }
        let pages = focus.coverage.order.iter().chain(&focus.coverage.ahead).copied();
        focus.loading.want(pages.filter(|_| map.layout().is_large()));
        let is_short = focus.is_partial && focus.coverage.is_short && !Engine::singleton().is_editor_hint();
        if is_short && !std::mem::replace(&mut focus.has_warned, true) {
            warn(&format!(
                "TileTerrain: the focuses and requested areas need more physics bodies than there may be, so the \
                 furthest ground has no colliders or navigation. Lower `collision_distance`, or raise the project \
                 setting {SETTING}."
            ));
        }
    }

    fn load_ahead(&mut self) {
        let Some(map) = self.view.shown() else { return };
        while self.focus.loading.take().is_some() {}
        self.focus.loading.start(|page| {
            let map = map.clone();
            move || map.load(cells_of(map.layout(), page))
        });
    }
}

fn too_many_everywhere() -> String {
    format!(
        "This map needs too many physics bodies to collide everywhere, so it does only round each focus. Set Collision \
         Mode to Auto and add a TerrainFocus, or raise the project setting {SETTING}."
    )
}
