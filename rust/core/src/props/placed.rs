use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use super::Kinds;
use crate::grid::{Area, Cells};
use crate::map::{Changes, Map, Prop, PropId};
use crate::stream::OffAreas;
use crate::{detail, query};

/// A prop on the ground as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub id: PropId,
    pub kind: usize,
    /// In the map's local metres, unless it is said to be from an anchor.
    pub transform: Affine3A,
}

impl Placed {
    /// The props in `cells`, but for those over holes.
    pub fn all_in(map: &Map, kinds: &Kinds, cells: Area<Cells>) -> Vec<Self> {
        Self::on_ground(map, kinds, map.props_in(cells), Vec3::ZERO)
    }

    /// As [`Self::all_in`], but only the kinds that are chosen, where the map is on, and from the cells' anchor.
    pub fn shown_in(
        map: &Map,
        kinds: &Kinds,
        off: &OffAreas,
        cells: Area<Cells>,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Vec<Self> {
        let off: Vec<_> = off.within(cells).collect();
        let is_on = |prop: &Prop| !off.iter().any(|area| area.contains(prop.cell(map.layout())));
        let props = map.props_in(cells).filter(|prop| is_chosen(prop.kind()) && is_on(prop));
        Self::on_ground(map, kinds, props, detail::anchor(map.layout(), cells.start))
    }

    /// Whether `changes` leave the props in `cells` as they were, for certain.
    pub fn are_undisturbed(map: &Map, cells: Area<Cells>, changes: &Changes) -> bool {
        changes.props.iter().all(|area| area.intersection(cells).is_empty())
            && unsettled(cells, changes).all(|area| map.props_in(area).next().is_none())
    }

    /// The props in `cells` that `changes` may have moved, as [`Self::shown_in`] gives them. It is `None` if one of those
    /// is not shown, or if any was added, removed or changed.
    pub fn moved(
        map: &Map,
        kinds: &Kinds,
        off: &OffAreas,
        cells: Area<Cells>,
        changes: &Changes,
    ) -> Option<Vec<Self>> {
        if changes.props.iter().any(|area| !area.intersection(cells).is_empty()) {
            return None;
        }
        let anchor = detail::anchor(map.layout(), cells.start);
        let props = unsettled(cells, changes).flat_map(|area| map.props_in(area));
        props.map(|prop| Self::shown(map, kinds, off, &prop, anchor)).collect()
    }

    /// What [`Self::shown_in`] gives for every kind, after `changes`. `earlier` is what it gave before them, by kind.
    pub fn shown_again(
        map: &Map,
        kinds: &Kinds,
        off: &OffAreas,
        cells: Area<Cells>,
        changes: &Changes,
        mut earlier: BTreeMap<usize, &[Self]>,
    ) -> Vec<Self> {
        let changed = Vec::from_iter(unsettled(cells, changes));
        let (layout, anchor) = (map.layout(), detail::anchor(map.layout(), cells.start));
        let count: usize = earlier.values().map(|it| it.len()).sum();
        let place = |prop: Prop| {
            let cell = prop.cell(layout);
            let rest =
                earlier.get_mut(&prop.kind()).filter(|_| !changed.iter().any(|area| area.contains(cell)));
            if let Some(rest) = rest
                && let Some(at) = rest.iter().position(|old| old.id == prop.id())
            {
                return rest.split_off(..=at)?.last().copied();
            }
            Self::shown(map, kinds, off, &prop, anchor)
        };
        let mut placed = Vec::with_capacity(count + 1);
        map.props_in(cells).filter_map(place).for_each(|prop| placed.push(prop));
        placed
    }

    pub fn scale(&self) -> f32 {
        self.transform.matrix3.y_axis.length()
    }

    /// Over a hole, it stands where the ground would be.
    pub fn new(map: &Map, kinds: &Kinds, prop: &Prop) -> Self {
        Self::at(
            map,
            kinds,
            prop,
            query::height_over_holes(map, prop.pose(map.layout()).at).unwrap_or_default(),
            Vec3::ZERO,
        )
    }

    fn on_ground(map: &Map, kinds: &Kinds, props: impl Iterator<Item = Prop>, anchor: Vec3) -> Vec<Self> {
        let height = |prop: &Prop| query::height(map, prop.pose(map.layout()).at);
        props.filter_map(|prop| Some(Self::at(map, kinds, &prop, height(&prop)?, anchor))).collect()
    }

    fn shown(map: &Map, kinds: &Kinds, off: &OffAreas, prop: &Prop, anchor: Vec3) -> Option<Self> {
        let height = query::height(map, prop.pose(map.layout()).at)?;
        (!off.contains(prop.cell(map.layout()))).then(|| Self::at(map, kinds, prop, height, anchor))
    }

    fn at(map: &Map, kinds: &Kinds, prop: &Prop, height: f64, anchor: Vec3) -> Self {
        let (pose, lean) = (prop.pose(map.layout()), kinds.of(prop).lean);
        let normal = (lean > 0.0).then(|| query::smooth_normal(map, pose.at)).flatten();
        let up = normal.map_or(Vec3::Y, |normal| Vec3::Y.lerp(normal.as_vec3(), lean).normalize());
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(pose.scale),
            Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(pose.turn),
            (pose.at.at_height(height + f64::from(pose.lift)) - anchor.as_dvec3()).as_vec3(),
        );
        Self { id: prop.id(), kind: prop.kind(), transform }
    }
}

/// The parts of `cells` in which a prop may stand differently. One leans with the ground round it.
fn unsettled(cells: Area<Cells>, changes: &Changes) -> impl Iterator<Item = Area<Cells>> {
    let changed = changes.cells.iter().chain(&changes.props);
    changed.map(move |area| area.grown(1).intersection(cells)).filter(|area| !area.is_empty())
}

/// Props by their kind.
pub type Sorted = BTreeMap<usize, Vec<Placed>>;

pub fn sorted(props: Vec<Placed>) -> Sorted {
    let mut counts = vec![0; props.iter().map(|prop| prop.kind + 1).max().unwrap_or_default()];
    props.iter().for_each(|prop| counts[prop.kind] += 1);
    let mut sorted = Sorted::new();
    for prop in props {
        sorted.entry(prop.kind).or_insert_with(|| Vec::with_capacity(counts[prop.kind])).push(prop);
    }
    sorted
}
