//! Carrying out operations. Nothing is bound while terrains are edited, so their signals may call back.

use std::sync::Arc;

use godot::prelude::*;
use highground_core::deform::{Deformation, Land, Operation, Path};
use highground_core::map::Map;

use super::TerrainDeformer;
use super::shapes::Shapes;
use crate::convert::vector3;
use crate::link::Link;
use crate::report::{Outcome, Refusal, attempt};
use crate::terrain::{self, Target, TileTerrain};
use crate::triangles::affine;

/// A game that keeps replacing its maps must not fill the memory with old ones.
const REMEMBERED_MAPS: usize = 16;

/// A deformation, and the terrains that it falls on.
pub(super) struct Job {
    pub deformation: Deformation,
    pub terrains: Vec<Gd<TileTerrain>>,
    pub targets: Vec<Target>,
    pub lands: Vec<Land>,
}

#[godot_api(secondary)]
impl TerrainDeformer {
    /// Raises the ground to the shape's top, wherever that is higher.
    #[func(gd_self)]
    fn add(this: Gd<Self>) {
        attempt("TerrainDeformer.add", || Self::operate(&this, Operation::Add));
    }

    /// Lowers the ground to the shape's bottom, wherever that is lower.
    #[func(gd_self)]
    fn subtract(this: Gd<Self>) {
        attempt("TerrainDeformer.subtract", || Self::operate(&this, Operation::Subtract));
    }

    /// Digs as `subtract` does, and heaps the same volume round the pit as a rim, highest beside the deepest digging. None of it rises into the shape.
    #[func(gd_self)]
    fn displace(this: Gd<Self>) {
        attempt("TerrainDeformer.displace", || Self::operate(&this, Operation::Displace));
    }

    /// Raises the ground to meet the shape's bottom, and into a mound round it that holds `embrace_depth` of it.
    #[func(gd_self)]
    fn embrace(this: Gd<Self>) {
        attempt("TerrainDeformer.embrace", || Self::operate(&this, Operation::Embrace));
    }

    /// Brings the ground under the shape, or with `flatten_area` in its whole area, to the height of `flatten_to`.
    #[func(gd_self)]
    fn flatten(this: Gd<Self>) {
        attempt("TerrainDeformer.flatten", || Self::operate(&this, Operation::Flatten));
    }

    /// Evens out the ground in its whole area, by `smooth_strength`. Cliffs stay sharp.
    #[func(gd_self)]
    fn smooth(this: Gd<Self>) {
        attempt("TerrainDeformer.smooth", || Self::operate(&this, Operation::Smooth));
    }

    /// Lays a coat of `paint_layer` under the shape, at the map's paint resolution.
    #[func(gd_self)]
    fn paint(this: Gd<Self>) {
        attempt("TerrainDeformer.paint", || Self::operate(&this, Operation::Paint));
    }

    /// Commits the terrains that it has changed, so that meshes and colliders show its operations now.
    #[func(gd_self)]
    fn commit(mut this: Gd<Self>) {
        let edited = std::mem::take(&mut this.bind_mut().edited);
        edited.iter().filter_map(Link::get).for_each(|mut terrain| terrain.bind_mut().commit());
    }

    /// Takes its present transform as the one to work at, for when `auto_update_transform` is off. The first operation does so too, if this has not been called.
    #[func]
    fn update_transform(&mut self) {
        if let Some(shapes) = attempt("TerrainDeformer.update_transform", || self.shapes()) {
            self.trail.hold(shapes.pose);
        }
    }

    /// Forgets where it has been, so that the next operation sweeps nothing. Call it after moving it by a jump.
    #[func]
    fn reset_sweep(&mut self) {
        self.trail.reset();
    }
}

impl TerrainDeformer {
    /// At the pose that counts.
    pub(super) fn tracked_shapes(&self) -> Outcome<Shapes> {
        self.shapes().map(|shapes| Shapes { pose: self.trail.pose(shapes.pose), ..shapes })
    }

    pub(super) fn note_pose(this: &Gd<Self>) {
        let mut this = this.clone();
        let mut this = this.bind_mut();
        if let Some(shapes) = this.continuous.then(|| this.tracked_shapes().ok()).flatten() {
            this.trail.note(shapes.pose);
        }
    }

    pub(super) fn run_auto_operations(this: &Gd<Self>) {
        let flags = this.bind().auto_operations;
        // With no shape it still runs once, to say so.
        let pose = this.bind().tracked_shapes().map_or(Transform3D::IDENTITY, |shapes| shapes.pose);
        if flags == 0 || this.clone().bind_mut().trail.worked_at.replace(pose) == Some(pose) {
            return;
        }
        let mut chosen = (0..).zip(Operation::ALL).filter(|(bit, _)| flags >> bit & 1 == 1);
        let outcome = attempt("TerrainDeformer.auto_operations", || {
            chosen.try_for_each(|(_, operation)| Self::operate(this, operation))
        });
        // One error is enough.
        if outcome.is_none() {
            this.clone().bind_mut().auto_operations = 0;
        }
    }

    pub(super) fn job(this: &Gd<Self>, shapes: &Shapes, from: Transform3D) -> Outcome<Job> {
        let (settings, longest, chosen) = {
            let this = this.bind();
            (this.settings(), this.max_sweep_distance, this.terrain_link)
        };
        let path = Path::still(affine(shapes.pose))?.coming_from(affine(from), longest);
        let deformation = Deformation { solid: Self::solid(this, shapes)?, path, settings };
        let terrains = match chosen.get() {
            Some(terrain) => vec![terrain],
            None if chosen.is_set() => {
                return Err(Refusal::State("its terrain has been freed; set `terrain` again"));
            }
            None => terrains_under(&this.clone().upcast(), &deformation)?,
        };
        let targets = terrains.iter().map(Target::of).collect::<Outcome<Vec<_>>>()?;
        let land = |it: &Target| Land {
            map: it.data.bind().shared_map().read().clone(),
            seen: it.seen.clone(),
            frame: it.frame,
            limit: None,
        };
        Ok(Job { deformation, terrains, lands: targets.iter().map(land).collect(), targets })
    }

    fn operate(this: &Gd<Self>, operation: Operation) -> Outcome<()> {
        let (mut this, shapes) = (this.clone(), this.bind().tracked_shapes()?);
        let from = {
            let mut this = this.bind_mut();
            this.trail.hold(shapes.pose);
            if this.continuous { this.trail.sweep_to(shapes.pose) } else { shapes.pose }
        };
        let Job { deformation, terrains, targets, mut lands } = Self::job(&this, &shapes, from)?;
        this.bind_mut().limit_depth(&targets, &mut lands);
        let maps = deformation.apply(operation, &lands)?;
        // A locked map must refuse before any other changes.
        targets.iter().try_for_each(|target| target.data.bind().check_unlocked())?;
        let (defer_time, is_immediate) = (this.bind().defer_time, this.bind().commit_immediately);
        for (((mut terrain, target), land), map) in terrains.into_iter().zip(targets).zip(lands).zip(maps) {
            if map.is_same(&land.map) {
                continue;
            }
            if defer_time > 0.0 {
                terrain.bind_mut().defer_updates(defer_time);
            }
            // A handler of the last terrain's signals may have freed this node, or edited this map.
            if this.is_instance_valid() {
                this.bind_mut().note_edit(&terrain, &target, [&land.map, &map]);
            }
            target.edit(|now| now.replay(&land.map, &map))?;
        }
        if is_immediate && this.is_instance_valid() {
            Self::commit(this);
        }
        Ok(())
    }

    fn limit_depth(&mut self, targets: &[Target], lands: &mut [Land]) {
        if self.max_depth == 0.0 {
            return self.first_maps.clear();
        }
        for (target, land) in targets.iter().zip(lands) {
            let first = target.data.clone().bind_mut().undug.get(&land.map);
            self.first_maps.retain(|other| !Arc::ptr_eq(other, &first));
            self.first_maps.insert(0, first.clone());
            land.limit = Some((first, self.max_depth));
        }
        self.first_maps.truncate(REMEMBERED_MAPS);
    }

    fn note_edit(&mut self, terrain: &Gd<TileTerrain>, target: &Target, [before, after]: [&Map; 2]) {
        let link = Link::to(Some(terrain.clone()));
        self.edited.retain(|other| *other != link && other.get().is_some());
        self.edited.push(link);
        if self.restore_on_exit {
            self.ledger.note(&target.data, before, after);
        }
    }
}

fn terrains_under(node: &Gd<Node3D>, deformation: &Deformation) -> Outcome<Vec<Gd<TileTerrain>>> {
    let all = terrain::in_world_of(node);
    let cell_size =
        |terrain: &Gd<TileTerrain>| terrain.bind().own_map().ok().map(|map| map.layout().cell_size());
    let coarsest = all.iter().filter_map(cell_size).reduce(f32::max).ok_or(Refusal::State(
        "there is no terrain; set `terrain`, or put it in a tree that has a TileTerrain with a map",
    ))?;
    let [low, high] = deformation.reach(coarsest.into());
    Ok(terrain::under(&all, Aabb::new(vector3(low), vector3(high - low))))
}
