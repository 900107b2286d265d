//! Waking the rigid bodies that rest on ground that has moved, which Jolt would leave asleep over a new crater.

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{BoxShape3D, PhysicsServer3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use highground_core::grid::{Area, Cells};
use highground_core::map::HeightRange;
use highground_core::surface::Chunking;

use super::View;
use crate::ground::Ground;
use crate::names::static_name;

/// Metres that a body may rest above the ground.
const RESTING_GAP: f32 = 0.1;
/// Cells beyond an edit in which a body may rest on a prop that it moved.
const MOST_RIM: f32 = 64.0;
/// The engine clears room for as many hits as are asked for, so it is first asked for few.
const MOST_HITS: [usize; 2] = [32, 4096];
/// One box round edits that are far apart would take in every prop between them.
const MOST_BOXES: usize = 64;

#[derive(Default)]
pub struct Waker {
    unsettled: Vec<(Area<Cells>, HeightRange)>,
    probe: Option<(Gd<BoxShape3D>, Gd<PhysicsShapeQueryParameters3D>)>,
}

impl Waker {
    pub fn unsettle(&mut self, cells: Area<Cells>, heights: HeightRange) {
        let is_full = self.unsettled.len() == MOST_BOXES;
        let joins = |other: &Area<Cells>| is_full || !other.grown(1).intersection(cells).is_empty();
        match self
            .unsettled
            .iter_mut()
            .filter(|(it, _)| joins(it))
            .min_by_key(|(it, _)| it.union(cells).count())
        {
            Some(other) => *other = (other.0.union(cells), other.1.union(heights)),
            None => self.unsettled.push((cells, heights)),
        }
    }

    fn wake(&mut self, space: Rid, area: Aabb, own: &Array<Rid>) {
        let mut server = PhysicsServer3D::singleton();
        let Some(mut space) = server.space_get_direct_state(space) else { return };
        let (shape, query) = self.probe.get_or_insert_with(|| {
            let (shape, mut query) = (BoxShape3D::new_gd(), PhysicsShapeQueryParameters3D::new_gd());
            query.set_shape(&shape);
            (shape, query)
        });
        shape.set_size(area.grow(RESTING_GAP).size);
        query.set_transform(Transform3D::IDENTITY.translated(area.center()));
        query.set_exclude(own);
        let mut hits = |most: usize| space.intersect_shape_ex(&*query).max_results(most as i32).done();
        let few = Some(hits(MOST_HITS[0])).filter(|found| found.len() < MOST_HITS[0]);
        for hit in few.unwrap_or_else(|| hits(MOST_HITS[1])).iter_shared() {
            let body = hit.get(static_name!(c"rid")).and_then(|rid| rid.try_to::<Rid>().ok());
            if let Some(body) = body.filter(|&body| server.body_get_mode(body).ord() >= BodyMode::RIGID.ord())
            {
                server.body_set_state(body, BodyState::SLEEPING, &false.to_variant());
            }
        }
    }
}

impl View {
    pub fn is_disturbed(&self) -> bool {
        self.colliders.bodies.is_disturbed
            || self.cliffs.bodies.is_disturbed
            || self.props.colliders.bodies.is_disturbed
    }

    /// While colliders are deferred, they have yet to disturb what rests on them.
    pub fn wake_resting_bodies(&mut self, is_deferred: bool) {
        let unsettled = std::mem::take(&mut self.waker.unsettled);
        if self.is_disturbed()
            && let Some((map, space)) = self.shown.as_ref().zip(self.colliders.bodies.space())
        {
            // A body may rest on top of a prop, or on its rim.
            let props =
                if self.props.colliders.bodies.is_disturbed { self.props.largest_solid() } else { 0.0 };
            let rim = (props / 2.0 / map.layout().cell_size()).ceil().min(MOST_RIM) as i32;
            for &(cells, heights) in &unsettled {
                let (cells, high) = (cells.grown(rim), heights.high + props);
                // Props lean out over the cells round their own.
                let around = cells.grown(8).intersection(map.layout().cells());
                let own = (self.colliders.over(around))
                    .chain(self.cliffs.bodies.over(Chunking::DRESSING.under(around)))
                    .chain(self.props.colliders.over(around));
                let area = Ground { map, frame: self.frame }.bounds(cells, heights.low, high);
                self.waker.wake(space, area, &own.collect());
            }
        }
        self.colliders.bodies.is_disturbed = false;
        self.cliffs.bodies.is_disturbed = false;
        self.props.colliders.bodies.is_disturbed = false;
        self.waker.unsettled = if is_deferred { unsettled } else { Vec::new() };
    }
}
