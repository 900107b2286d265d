//! The terrains that a node works on when it is given none.

use glam::{DVec2, Vec3Swizzles};
use godot::prelude::*;
use highground_core::grid::{EDGE_TOLERANCE, Local};
use highground_core::query;

use super::TileTerrain;
use crate::convert::dvec3;
use crate::ground::Ground;
use crate::scene::in_group;

pub(super) const GROUP: &str = "_highground_terrains";

/// The terrains with a map in the node's world, in tree order, but for the floors of cliff maps.
pub fn in_world_of(node: &Gd<Node3D>) -> Vec<Gd<TileTerrain>> {
    members(node).into_iter().filter(|it| it.bind().map.is_some()).collect()
}

/// Whether a terrain in the node's world has yet to be given a map.
pub fn any_without_map(node: &Gd<Node3D>) -> bool {
    members(node).iter().any(|it| it.bind().map.is_none())
}

/// The terrain or cliff map under the node, or else the first in its world.
pub fn find<T: Inherits<Object>>(node: &Gd<Node3D>) -> Option<Gd<T>> {
    let shown = |terrain: &Gd<TileTerrain>| {
        Gd::try_from_instance_id(terrain.bind().host.map_or(terrain.instance_id(), |host| host.node)).ok()
    };
    let mut terrains = in_group::<TileTerrain>(node, GROUP);
    terrains.retain(|it| it.bind().map.is_some() && shown(it).is_some());
    let place = Aabb::new(crate::scene::global_transform(node).origin, Vector3::ZERO);
    shown(under(&terrains, place).first().or(terrains.first())?)
}

fn members(node: &Gd<Node3D>) -> Vec<Gd<TileTerrain>> {
    in_group::<TileTerrain>(node, GROUP).into_iter().filter(|it| it.bind().host.is_none()).collect()
}

/// Those of `terrains` that lie under or over a global box. Of several that are stacked at its centre, only the
/// one whose ground is nearest counts.
pub fn under(terrains: &[Gd<TileTerrain>], area: Aabb) -> Vec<Gd<TileTerrain>> {
    let overlapping: Vec<(Gd<TileTerrain>, Option<f64>)> = (terrains.iter())
        .filter_map(|terrain| {
            let found =
                terrain.bind().with_ground(|it| Ok(overlaps(it, area).then(|| gap(it, area.center()))));
            Some((terrain.clone(), found.ok()??))
        })
        .collect();
    let least = overlapping.iter().filter_map(|(_, gap)| *gap).reduce(f64::min);
    overlapping.into_iter().filter(|(_, gap)| gap.is_none() || *gap == least).map(|(it, _)| it).collect()
}

fn overlaps(ground: &Ground, area: Aabb) -> bool {
    let (low, high) = (dvec3(area.position).xz(), dvec3(area.end()).xz());
    let corners = [low, high, low.with_x(high.x), high.with_x(low.x)];
    let [a, b, c, d] = corners.map(|corner| ground.frame.under(Local(corner).at_height(0.0)).0);
    a.max(b).max(c).max(d).cmpge(DVec2::ZERO).all()
        && a.min(b).min(c).min(d).cmple(ground.map.layout().extent()).all()
}

/// How far `point` is above or below the ground. The edge does not count, as a neighbour shares it.
fn gap(ground: &Ground, point: Vector3) -> Option<f64> {
    let (layout, point) = (ground.map.layout(), ground.frame.to_local(dvec3(point)));
    let inset = point.xz().min(layout.extent() - point.xz()).min_element();
    let height = query::height_over_holes(ground.map, Local::under(point))?;
    (inset > EDGE_TOLERANCE * f64::from(layout.cell_size())).then(|| (height - point.y).abs())
}
