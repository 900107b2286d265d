use glam::{Affine3A, Quat, Vec3};

use super::Kinds;
use crate::grid::{Area, Cells};
use crate::map::{Map, Prop, PropId};
use crate::query;

/// A prop on the ground as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub id: PropId,
    pub kind: usize,
    /// In the map's local metres.
    pub transform: Affine3A,
}

impl Placed {
    /// The props in `cells`, but for those over holes.
    pub fn all_in(map: &Map, kinds: &Kinds, cells: Area<Cells>) -> Vec<Self> {
        let on_ground =
            |prop: Prop| Some(Self::at(map, kinds, &prop, query::height(map, prop.pose(map.layout()).at)?));
        map.props_in(cells).filter_map(on_ground).collect()
    }

    /// Over a hole, it stands where the ground would be.
    pub fn new(map: &Map, kinds: &Kinds, prop: &Prop) -> Self {
        Self::at(
            map,
            kinds,
            prop,
            query::height_over_holes(map, prop.pose(map.layout()).at).unwrap_or_default(),
        )
    }

    fn at(map: &Map, kinds: &Kinds, prop: &Prop, height: f64) -> Self {
        let (pose, lean) = (prop.pose(map.layout()), kinds.of(prop).lean);
        let normal = (lean > 0.0).then(|| query::smooth_normal(map, pose.at)).flatten();
        let up = normal.map_or(Vec3::Y, |normal| Vec3::Y.lerp(normal.as_vec3(), lean).normalize());
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(pose.scale),
            Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(pose.turn),
            pose.at.at_height(height + f64::from(pose.lift)).as_vec3(),
        );
        Self { id: prop.id(), kind: prop.kind(), transform }
    }
}
