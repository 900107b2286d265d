//! The ground that a solid meets, which may run on into other terrains.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::spans::Bounds;
use crate::edit::Shores;
use crate::error::Result;
use crate::grid::{Area, Frame, Local, Patch, Sample, Samples};
use crate::map::{self, Heights, Lattice, Map};
use crate::query;
use crate::surface::Steps;

#[derive(Clone, Debug)]
pub struct Land {
    pub map: Map,
    /// The map under its overlay.
    pub seen: Map,
    pub frame: Frame,
    /// An earlier version of the map, and the most metres that may be dug below it.
    pub limit: Option<(Arc<Map>, f64)>,
}

/// One of several lands, whose grid is carried on over the others. Each works the whole operation out and
/// keeps its own part, so that they agree along a seam.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub own: &'a Land,
    pub all: &'a [Land],
}

/// The ground at one sample, in the local metres of a site.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub height: f64,
    /// The part of that which is not sculpted: levels and the overlay.
    pub lift: f64,
    /// How low it may be dug.
    pub floor: f64,
}

pub(super) type Ground = Patch<Option<Spot>, Samples>;

impl Site<'_> {
    /// From global metres to the grid space of `S`.
    pub fn grid_space<S: Lattice>(&self) -> DAffine3 {
        let (frame, spacing) = (&self.own.frame, S::spacing(self.own.map.layout()));
        let in_indices = |local: DVec3| local / DVec3::new(spacing, 1.0, spacing);
        let [x, y, z] = DVec3::AXES.map(|axis| in_indices(frame.direction_to_local(axis)));
        DAffine3::from_cols(x, y, z, in_indices(frame.to_local(DVec3::ZERO)))
    }

    /// The indices over any land, or within `margin` of them.
    pub fn extent<S: Lattice>(&self, margin: f64) -> Area<S> {
        let corners = self.all.iter().flat_map(|land| {
            let corner =
                |at: DVec2| land.frame.to_global(Local(at * land.map.layout().extent()).at_height(0.0));
            [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(corner)
        });
        let space = self.grid_space::<S>();
        Bounds::of(corners.map(|corner| space.transform_point3(corner))).indices(margin + 0.5)
    }

    pub fn ground(&self, area: Area<Samples>) -> Ground {
        let (Land { map, seen, .. }, layout) = (self.own, self.own.seen.layout());
        let own = area.intersection(layout.samples());
        let read = if own.is_empty() { Area::EMPTY } else { own };
        let (steps, shores) = (Steps::read(seen, read), Shores::read(map, read));
        let [stored, shown] = [map, seen].map(|it| it.read::<Heights>(read));
        let limit =
            self.own.limit.as_ref().map(|(first, depth)| (first.read::<Heights>(read), *depth as f32));
        let on_map = |sample| {
            let height = f64::from(shown.get(sample))
                + f64::from(steps.rise(sample)) * f64::from(layout.level_height());
            let sculpted = stored.get(sample);
            let lowest = limit
                .as_ref()
                .map_or(-map::MAX_HEIGHT, |(first, depth)| (first.get(sample) - depth).min(sculpted));
            let lift = height - f64::from(sculpted);
            Spot { height, lift, floor: f64::from(shores.allow(sample, sculpted, lowest)) + lift }
        };
        let spot = |sample| match own.contains(sample) {
            true => Some(on_map(sample)),
            false => self.beyond(layout.position(sample)).map(|(height, depth)| {
                let lift = if own.is_empty() { 0.0 } else { on_map(own.clamp(sample)).lift };
                Spot { height, lift, floor: height - depth }
            }),
        };
        Patch { area, values: area.iter().map(spot).collect() }
    }

    /// The site's own map, with the ground at the heights that `target` gives.
    pub fn reshaped(&self, ground: &Ground, target: impl Fn(Sample, f64) -> f64) -> Result<Map> {
        let (mut map, mut outcome) = (self.own.map.clone(), Ok(()));
        map.update::<Heights>(ground.area, |sample, old| {
            let Some(Spot { height, lift, floor }) = ground.get(sample) else { return old };
            let wanted = target(sample, height);
            if wanted == height {
                return old;
            }
            if outcome.is_ok() {
                outcome = map::height("the new height", wanted - lift).map(drop);
            }
            (wanted.max(floor) - lift) as f32
        });
        outcome.map(|()| map)
    }

    /// The height of whichever land is at a place off this one's map, and how deep it may still be dug.
    pub fn beyond(&self, at: Local) -> Option<(f64, f64)> {
        let global = self.own.frame.to_global(at.at_height(0.0));
        self.all.iter().find_map(|land| {
            let of = |map: &Map| query::height_over_holes(map, land.frame.under(global));
            let height = of(&land.seen)? + land.frame.origin().y - self.own.frame.origin().y;
            let left = land
                .limit
                .as_ref()
                .and_then(|(first, depth)| Some((of(&land.map)? - of(first)? + depth).max(0.0)));
            Some((height, left.unwrap_or(f64::INFINITY)))
        })
    }
}
