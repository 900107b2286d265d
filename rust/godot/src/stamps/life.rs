//! When a stamp node is shown, and when it is applied. Nothing here runs with the node bound.

use std::sync::Arc;

use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::obj::bounds::DeclUser;
use godot::obj::{Bounds, WithBaseField};
use godot::prelude::*;
use highground_core::roads::{Effect, Stamp};

use super::known::KnownRoad;
use super::preview::Preview;
use super::recipe::{self, Recipe, Source};
use crate::data::TileTerrainData;
use crate::link::Link;
use crate::report::{Outcome, Refusal, attempt};
use crate::terrain::{self, Target, TileTerrain};
use crate::triangles;

/// The stamps that are ready, and wait for the rest of the scene.
const WAITING: &str = "_highground_waiting_stamps";

#[derive(Default)]
pub struct State {
    pub preview: Preview,
    pub problem: Option<String>,
    /// In a game, a road on each of its terrains.
    pub known: Vec<KnownRoad>,
    /// Those in which it last failed to apply itself.
    failed_in: Option<Circumstances>,
    is_announced: bool,
    is_announcing: bool,
}

/// All that decides whether a stamp can be applied.
#[derive(PartialEq)]
struct Circumstances {
    recipe: Option<(Source, Effect, Option<Transform3D>, Link<TileTerrain>)>,
    maps: Vec<Option<InstanceId>>,
}

pub trait StampNode: WithBaseField + Inherits<Node3D> + Bounds<Declarer = DeclUser> {
    fn recipe(this: &Gd<Self>) -> Outcome<Recipe>;
    fn state(&mut self) -> &mut State;
    fn refresh(&mut self);
    fn wants_preview(&self) -> bool;
}

pub fn notice<T: StampNode>(stamp: &mut T, what: Node3DNotification) {
    use Node3DNotification as Note;
    if !matches!(what, Note::ENTER_TREE | Note::READY | Note::EXIT_TREE | Note::INTERNAL_PROCESS) {
        return;
    }
    let (mut this, _unbound) = (stamp.to_gd(), stamp.base_mut());
    let mut node = this.clone().upcast::<Node3D>();
    match what {
        Note::EXIT_TREE => {
            this.bind_mut().state().preview.hide();
            this.bind_mut().state().known.clear();
        }
        Note::INTERNAL_PROCESS => follow(&mut this),
        _ => {
            node.set_process_internal(true);
            if what == Note::READY || node.is_in_group(WAITING) {
                enlist(&mut node);
            }
        }
    }
}

/// In a game, has it applied at the end of the frame if it is automatic.
pub fn enlist(node: &mut Gd<Node3D>) {
    if !Engine::singleton().is_editor_hint() {
        node.add_to_group(WAITING);
        node.call_deferred("_apply_waiting", &[]);
    }
}

/// Nodes are ready children first, so the first call applies them all, in tree order.
pub fn apply_waiting(node: &Gd<Node3D>) {
    let Some(tree) = node.is_inside_tree().then(|| node.get_tree()) else { return };
    let waiting: Vec<_> = tree.get_nodes_in_group(WAITING).iter_shared().collect();
    // A handler of `applied` may free the others.
    for mut stamp in waiting.into_iter().filter(|it| it.is_instance_valid() && it.is_inside_tree()) {
        stamp.remove_from_group(WAITING);
        // A building site that is given up may lose its preview and be freed in one frame.
        let mut line = std::iter::successors(Some(stamp.clone()), |node| node.get_parent());
        if !line.any(|node| node.is_queued_for_deletion()) {
            stamp.call("_apply_by_itself", &[]);
        }
    }
}

pub fn apply_by_itself<T: StampNode>(this: &mut Gd<T>) {
    let Err(refusal) = apply(this, false) else { return };
    // A client may be about to be sent its map.
    if !matches!(refusal, Refusal::NoData) {
        attempt::<()>(&format!("{}.apply", T::class_id()), || Err(refusal));
    }
    let failed_in = Some(circumstances(this));
    this.bind_mut().state().failed_in = failed_in;
    this.clone().upcast::<Node3D>().set_process_internal(true);
}

pub fn apply<T: StampNode>(this: &mut Gd<T>, again: bool) -> Outcome<()> {
    let stamps = stamps(this)?;
    this.bind_mut().state().preview.hide();
    if !Engine::singleton().is_editor_hint() {
        make_known(this, &stamps);
    }
    this.bind_mut().state().failed_in = None;
    this.bind_mut().refresh();
    let mut is_written = false;
    for (terrain, stamp) in stamps {
        // Not `Target::edit`, which would move the ground under props away from where the preview showed it.
        let (Target { data, seen, .. }, roads) = (Target::of(&terrain)?, terrain.bind().roads());
        TileTerrainData::edit(&data, |map| {
            let mut stamped = map.clone();
            if again {
                stamp.forget(&mut stamped);
            }
            is_written |= stamp.touches(map.layout()) && !stamp.is_applied(&stamped);
            stamp.apply(&mut stamped, &seen, &roads)?;
            *map = stamped;
            Ok(())
        })?;
    }
    announce(this, is_written);
    Ok(())
}

fn announce<T: StampNode>(this: &mut Gd<T>, is_written: bool) {
    let is_first = !std::mem::replace(&mut this.bind_mut().state().is_announced, true);
    if (is_first || is_written) && !std::mem::replace(&mut this.bind_mut().state().is_announcing, true) {
        this.clone().upcast::<Node3D>().emit_signal("applied", &[]);
        if this.is_instance_valid() {
            this.bind_mut().state().is_announcing = false;
        }
    }
}

/// Tells a road's terrains of it.
pub fn make_known<T: StampNode>(this: &mut Gd<T>, stamps: &[(Gd<TileTerrain>, Arc<Stamp>)]) {
    let known = stamps.iter().filter_map(|(terrain, stamp)| KnownRoad::new(terrain, stamp)).collect();
    this.bind_mut().state().known = known;
}

pub fn forget<T: StampNode>(this: &mut Gd<T>) -> Outcome<()> {
    stamps(this)?.into_iter().try_for_each(|(terrain, stamp)| {
        let data = terrain.bind().own_data()?;
        TileTerrainData::edit(&data, |map| {
            stamp.forget(map);
            Ok(())
        })
    })?;
    this.bind_mut().refresh();
    Ok(())
}

pub fn is_applied<T: StampNode>(this: &Gd<T>) -> bool {
    let holds = |(terrain, stamp): &(Gd<TileTerrain>, Arc<Stamp>)| {
        terrain.bind().own_map().is_ok_and(|map| stamp.is_applied(&map) || !stamp.touches(map.layout()))
    };
    stamps(this).is_ok_and(|stamps| stamps.iter().all(holds))
}

pub fn stamps<T: StampNode>(this: &Gd<T>) -> Outcome<Vec<(Gd<TileTerrain>, Arc<Stamp>)>> {
    let mut recipe = T::recipe(this)?;
    if matches!(recipe.source, Source::Pieces(_)) {
        triangles::build_csg(&recipe.space.upcast());
        recipe = T::recipe(this)?;
    }
    let triangles = recipe.source.triangles()?;
    let stamp = |terrain: Gd<TileTerrain>| {
        let placement = recipe.placement(&terrain.bind().frame())?;
        Ok((terrain, Arc::new(Stamp::new(&triangles, placement, recipe.effect)?)))
    };
    recipe.terrains(recipe::bounds(&triangles))?.into_iter().map(stamp).collect()
}

/// A curve, a mesh or a terrain may be moved, replaced or freed with no signal, so this runs every frame.
fn follow<T: StampNode>(this: &mut Gd<T>) {
    let (mut node, is_editor) = (this.clone().upcast::<Node3D>(), Engine::singleton().is_editor_hint());
    let mut preview = std::mem::take(&mut this.bind_mut().state().preview);
    if !is_editor && !this.bind().wants_preview() {
        drop(preview);
        return retry(this);
    }
    let outcome = T::recipe(this).and_then(|recipe| preview.follow(&node, &recipe));
    let problem =
        outcome.inspect_err(|_| preview.hide()).err().map(|it| format!("It does nothing, as {it}."));
    this.bind_mut().state().preview = preview;
    let earlier = std::mem::replace(&mut this.bind_mut().state().problem, problem.clone());
    if is_editor && earlier != problem {
        node.update_configuration_warnings();
    }
}

/// It has said why it failed once already, so it waits in silence until it would work.
fn retry<T: StampNode>(this: &mut Gd<T>) {
    let (mut node, failed_in) = (this.clone().upcast::<Node3D>(), this.bind_mut().state().failed_in.take());
    let Some(earlier) = failed_in else { return node.set_process_internal(false) };
    let now = circumstances(this);
    if now != earlier && stamps(this).is_ok() {
        return enlist(&mut node);
    }
    this.bind_mut().state().failed_in = Some(now);
}

fn circumstances<T: StampNode>(this: &Gd<T>) -> Circumstances {
    let map = |terrain: &Gd<TileTerrain>| terrain.bind().own_data().ok().map(|it| it.instance_id());
    Circumstances {
        recipe: T::recipe(this)
            .ok()
            .map(|it| (it.source.clone(), it.effect, it.transform().ok(), it.terrain)),
        maps: terrain::in_world_of(&this.clone().upcast()).iter().map(map).collect(),
    }
}
