//! When a stamp node is shown, and when it is applied. Nothing here runs with the node bound.

use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::obj::bounds::DeclUser;
use godot::obj::{Bounds, WithBaseField};
use godot::prelude::*;
use highground_core::roads::Stamp;

use super::preview::Preview;
use super::recipe::{self, Recipe};
use crate::data::TileTerrainData;
use crate::report::Outcome;
use crate::terrain::{Target, TileTerrain};
use crate::triangles;

/// The stamps that are ready, and wait for the rest of the scene.
const WAITING: &str = "_highground_waiting_stamps";

#[derive(Default)]
pub struct State {
    pub preview: Preview,
    pub problem: Option<String>,
}

pub trait StampNode: WithBaseField + Inherits<Node3D> + Bounds<Declarer = DeclUser> {
    fn recipe(this: &Gd<Self>) -> Outcome<Recipe>;
    fn state(&mut self) -> &mut State;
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
        Note::EXIT_TREE => this.bind_mut().state().preview.hide(),
        Note::INTERNAL_PROCESS => follow(&mut this),
        _ => {
            node.set_process_internal(true);
            if what == Note::READY && !Engine::singleton().is_editor_hint() {
                node.add_to_group(WAITING);
            }
            if node.is_in_group(WAITING) {
                node.call_deferred("_apply_waiting", &[]);
            }
        }
    }
}

/// Nodes are ready children first, so the first call applies them all, in tree order.
pub fn apply_waiting(node: &Gd<Node3D>) {
    let Some(tree) = node.is_inside_tree().then(|| node.get_tree()) else { return };
    let waiting: Vec<_> = tree.get_nodes_in_group(WAITING).iter_shared().collect();
    // A handler of `applied` may free the others.
    for mut stamp in waiting.into_iter().filter(|it| it.is_instance_valid() && it.is_inside_tree()) {
        stamp.remove_from_group(WAITING);
        if stamp.get("auto_apply").booleanize() && !stamp.get("preview").booleanize() {
            stamp.call("apply", &[]);
        }
    }
}

pub fn apply<T: StampNode>(this: &mut Gd<T>) -> Outcome<()> {
    let stamps = stamps(this)?;
    this.bind_mut().state().preview.hide();
    stamps.into_iter().try_for_each(|(terrain, stamp)| {
        // Not `Target::edit`, which would move the ground under props away from where the preview showed it.
        let Target { data, seen, .. } = Target::of(&terrain)?;
        TileTerrainData::edit(&data, |map| stamp.apply(map, &seen))
    })
}

pub fn is_applied<T: StampNode>(this: &Gd<T>) -> bool {
    let holds = |(terrain, stamp): &(Gd<TileTerrain>, Stamp)| {
        terrain.bind().own_map().is_ok_and(|map| stamp.is_applied(&map) || !stamp.touches(map.layout()))
    };
    stamps(this).is_ok_and(|stamps| stamps.iter().all(holds))
}

pub fn stamps<T: StampNode>(this: &Gd<T>) -> Outcome<Vec<(Gd<TileTerrain>, Stamp)>> {
    let mut recipe = T::recipe(this)?;
    if matches!(recipe.source, recipe::Source::Pieces(_)) {
        triangles::build_csg(&recipe.space.upcast());
        recipe = T::recipe(this)?;
    }
    let triangles = recipe.source.triangles()?;
    let stamp = |terrain: Gd<TileTerrain>| {
        let placement = recipe.placement(&terrain.bind().frame())?;
        Ok((terrain, Stamp::new(&triangles, placement, recipe.effect)?))
    };
    recipe.terrains(recipe::bounds(&triangles))?.into_iter().map(stamp).collect()
}

/// A curve, a mesh or a terrain may be moved, replaced or freed with no signal, so this runs every frame.
fn follow<T: StampNode>(this: &mut Gd<T>) {
    let (mut node, is_editor) = (this.clone().upcast::<Node3D>(), Engine::singleton().is_editor_hint());
    let mut preview = std::mem::take(&mut this.bind_mut().state().preview);
    if !is_editor && !this.bind().wants_preview() {
        return node.set_process_internal(false);
    }
    let outcome = T::recipe(this).and_then(|recipe| preview.follow(&node, &recipe));
    let problem =
        outcome.inspect_err(|_| preview.hide()).err().map(|it| format!("It does nothing, as {it}."));
    let earlier = std::mem::replace(this.bind_mut().state(), State { preview, problem: problem.clone() });
    if is_editor && earlier.problem != problem {
        node.update_configuration_warnings();
    }
}
