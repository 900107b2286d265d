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

    /// What [`Self::shown_in`] gives for every kind, after `changes`. `earlier` is what it gave before them, by kind.
    pub fn shown_again(
        map: &Map,
        kinds: &Kinds,
        off: &OffAreas,
        cells: Area<Cells>,
        changes: &Changes,
        mut earlier: BTreeMap<usize, &[Self]>,
    ) -> Vec<Self> {
        // A prop leans with the ground round it.
        let changed =
            changes.cells.iter().chain(&changes.props).map(|area| area.grown(1).intersection(cells));
        let changed = Vec::from_iter(changed.filter(|area| !area.is_empty()));
        let (layout, anchor) = (map.layout(), detail::anchor(map.layout(), cells.start));
        let place = |prop: Prop| {
            let cell = prop.cell(layout);
            let rest =
                earlier.get_mut(&prop.kind()).filter(|_| !changed.iter().any(|area| area.contains(cell)));
            if let Some(rest) = rest
                && let Some(at) = rest.iter().position(|old| old.id == prop.id())
            {
                return rest.split_off(..=at)?.last().copied();
            }
            let height = query::height(map, prop.pose(layout).at).filter(|_| !off.contains(cell))?;
            Some(Self::at(map, kinds, &prop, height, anchor))
        };
        map.props_in(cells).filter_map(place).collect()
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
