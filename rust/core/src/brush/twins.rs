//! Props and their symmetrical copies.

use std::collections::BTreeSet;

use glam::DVec2;

use super::symmetry::Motion;
use crate::error::Result;
use crate::grid::Local;
use crate::map::{Layout, Map, Pose, Prop, PropId};
use crate::props::{self, Blocking, Kinds};

/// A copied prop stands in the middle of one of this many parts of a cell. On a cell's edge it would belong to the
/// cell east of it, and so would its mirror image.
const PLACES_PER_CELL: f64 = 16384.0;
/// The smallest props are drawn onto an axis from this many cells away.
const LEAST_PULL: f64 = 0.15;
/// How far, in cells, a prop may be from another's mirror image and still be its twin.
const TWIN_TOLERANCE: f64 = 0.01;

/// A prop that is being dragged, and its twins.
#[derive(Clone, Debug)]
pub(super) struct Carried {
    /// The first is the one under the pointer.
    ids: Vec<PropId>,
    motions: Vec<Motion>,
    /// From the pointer to that one.
    offset: DVec2,
}

impl Carried {
    /// Adds `prop` with all its copies.
    pub fn place(map: &mut Map, prop: Prop, motions: &[Motion], kinds: &Kinds) -> Result<Self> {
        let copies = gathered(map.layout(), prop, motions, kinds)?;
        let ids = copies.into_iter().map(|copy| map.add_prop(copy)).collect::<Result<_>>()?;
        Ok(Self { ids, motions: motions.to_vec(), offset: DVec2::ZERO })
    }

    /// Takes up `prop` and those twins that it has.
    pub fn lift(map: &Map, prop: Prop, motions: &[Motion], pointer: Local) -> Self {
        let (layout, pose) = (map.layout(), prop.pose(map.layout()));
        let mut carried =
            Self { ids: vec![prop.id()], motions: motions[..1].to_vec(), offset: pose.at.0 - pointer.0 };
        for &motion in &motions[1..] {
            let reach = TWIN_TOLERANCE * f64::from(layout.cell_size());
            let alike = props::near(map, motion.place(layout, pose.at), reach)
                .filter(|(other, _)| other.kind() == prop.kind() && other.pose(layout).scale == pose.scale);
            if let Some((twin, _)) = alike.min_by(|a, b| a.1.total_cmp(&b.1)) {
                carried.motions.push(motion);
                carried.ids.extend(Some(twin.id()).filter(|id| !carried.ids.contains(id)));
            }
        }
        carried
    }

    /// Twins become one prop on an axis, and part again off it.
    pub fn follow(&mut self, map: &mut Map, pointer: Local, kinds: &Kinds) -> Result<()> {
        let (layout, Some(first)) = (*map.layout(), map.prop(self.ids[0])) else { return Ok(()) };
        let at = Local((pointer.0 + self.offset).clamp(DVec2::ZERO, layout.extent()));
        let moved = Prop::new(&layout, first.kind() as i64, Pose { at, ..first.pose(&layout) })?;
        let standing: Vec<Prop> = self.ids.iter().filter_map(|&id| map.prop(id)).collect();
        let mut standing = standing.into_iter();
        let mut stand = |copy: Prop| match standing.next() {
            Some(old) => map.replace_prop(old.id(), copy).map(|()| old.id()),
            None => map.add_prop(copy),
        };
        self.ids = gathered(&layout, moved, &self.motions, kinds)?
            .into_iter()
            .map(&mut stand)
            .collect::<Result<_>>()?;
        map.remove_props(standing.as_slice())
    }

    /// Only now do they level their ground, or they would plough a track.
    pub fn put_down(&self, map: &mut Map, kinds: &Kinds) -> Result<()> {
        let standing: Vec<Prop> = self.ids.iter().filter_map(|&id| map.prop(id)).collect();
        props::settle_under(map, &standing, kinds)
    }
}

/// What a scatter strews for `prop`. Only one part of the map offers places, or each part would add its own.
pub(super) fn strewn(layout: &Layout, prop: Prop, motions: &[Motion]) -> Result<Vec<Prop>> {
    if motions.len() == 1 {
        return Ok(vec![prop]);
    }
    let copies = copies_at(layout, prop, off_edges(prop.in_cells()), motions)?;
    let is_first = copies.iter().all(|it| copies[0].in_cells().to_array() <= it.in_cells().to_array());
    Ok(if is_first && copies.len() == motions.len() { copies } else { Vec::new() })
}

/// The copies of `prop`. Those that would stand in each other meet on the axis, if one prop there is fair.
fn gathered(layout: &Layout, prop: Prop, motions: &[Motion], kinds: &Kinds) -> Result<Vec<Prop>> {
    if motions.len() == 1 {
        return Ok(vec![prop]);
    }
    let (at, pull) = (off_edges(prop.in_cells()), (kinds.reach(layout, &prop) / 2.0).max(LEAST_PULL));
    let mut fewest = copies_at(layout, prop, at, motions)?;
    for meeting in motions.iter().map(|motion| at.midpoint(motion.apply(layout, at))) {
        let copies = copies_at(layout, prop, meeting, motions)?;
        if meeting.distance(at) <= pull
            && copies.len() < fewest.len()
            && is_fair(layout, &copies, motions, kinds)
        {
            fewest = copies;
        }
    }
    Ok(fewest)
}

fn is_fair(layout: &Layout, copies: &[Prop], motions: &[Motion], kinds: &Kinds) -> bool {
    let kind = kinds.of(&copies[0]);
    let cells: BTreeSet<_> = copies.iter().flat_map(|prop| kinds.footprint(layout, prop)).collect();
    kind.blocking == Blocking::default() && !kind.levels_ground
        || motions.iter().all(|motion| cells.iter().all(|&cell| cells.contains(&motion.cell(layout, cell))))
}

/// One for each different place that the motions take `at` to, which is in cells.
fn copies_at(layout: &Layout, prop: Prop, at: DVec2, motions: &[Motion]) -> Result<Vec<Prop>> {
    let (pose, mut copies) = (prop.pose(layout), Vec::<Prop>::new());
    for motion in motions {
        let at = Local(motion.apply(layout, at) * f64::from(layout.cell_size()));
        let copy = Prop::new(layout, prop.kind() as i64, Pose { at, turn: motion.turn(pose.turn), ..pose })?;
        if copies.iter().all(|other| other.in_cells() != copy.in_cells()) {
            copies.push(copy);
        }
    }
    Ok(copies)
}

fn off_edges(cells: DVec2) -> DVec2 {
    ((cells * PLACES_PER_CELL).floor() + 0.5) / PLACES_PER_CELL
}
