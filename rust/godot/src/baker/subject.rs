//! Finds everything that makes up the terrain as it is seen.

use godot::classes::{ArrayMesh, Material};
use godot::prelude::*;
use highground_core::bake::{check_size, leave_out};

use super::job::Options;
use super::materials::Materials;
use super::navigation::Walking;
use crate::any_terrain::AnyTerrain;
use crate::cliff_map::CliffMap;
use crate::convert;
use crate::ground_node::GroundNode;
use crate::report::Outcome;
use crate::scene::global_transform;
use crate::stamps::TerrainRoad;
use crate::terrain::{Seen, TileTerrain, under};
use crate::view::Parts;

/// The terrain, or the walls of a `CliffMap` over it.
pub struct Source {
    pub seen: Seen,
    /// The name of the node that its parts go under, unless that is the root.
    pub folder: Option<String>,
    /// They are made when first needed.
    materials: Option<Materials>,
}

pub struct Road {
    pub name: String,
    pub mesh: Gd<ArrayMesh>,
    pub material: Option<Gd<Material>>,
    /// Global.
    pub transform: Transform3D,
}

pub struct Subject {
    /// The terrain's is first.
    pub sources: Vec<Source>,
    pub roads: Vec<Road>,
    pub walking: Option<Walking>,
}

impl Source {
    pub fn with_materials(&mut self) -> (&Seen, &mut Materials) {
        (&self.seen, self.materials.get_or_insert_with(|| Materials::of(&self.seen)))
    }

    fn of(terrain: &Gd<TileTerrain>, folder: Option<String>) -> Outcome<Self> {
        check_size(terrain.bind().own_map()?.layout())?;
        let mut seen = terrain.clone().bind_mut().seen()?;
        let off = terrain.get("disabled_areas").to::<Array<Rect2i>>();
        off.iter_shared().try_for_each(|area| leave_out(&mut seen.map, convert::area(area)))?;
        Ok(Self { seen, folder, materials: None })
    }
}

impl Subject {
    pub fn of(node: &Gd<Node3D>, options: &Options) -> Outcome<Self> {
        let terrain = AnyTerrain::of(&AnyTerrain::link(Some(node.clone()))?)?.0;
        let mut sources = Vec::new();
        for map in in_scene::<CliffMap>(node) {
            // This also lays its latest cells on the terrain.
            let is_over = map.get("terrain").try_to::<Gd<TileTerrain>>().is_ok_and(|it| it == terrain);
            if let Some(floor) = is_over.then(|| CliffMap::keeper(&map).ok()).flatten() {
                sources.push(Source::of(&floor, Some(format!("{}_{}", map.get_name(), sources.len() + 1)))?);
            }
        }
        sources.retain(|it| it.seen.parts > Parts::None);
        sources.insert(0, Source::of(&terrain, None)?);
        let roads = in_scene::<TerrainRoad>(node).into_iter().filter(|_| options.has_roads);
        Ok(Self {
            sources,
            roads: roads.filter_map(|road| road_on(&terrain, road)).collect(),
            walking: options.has_navigation.then(|| Walking::of(&terrain, node)).transpose()?,
        })
    }
}

fn road_on(terrain: &Gd<TileTerrain>, mut road: Gd<TerrainRoad>) -> Option<Road> {
    let is_drawn = road.get("ribbon_visible").booleanize() && road.is_visible();
    let mesh = is_drawn.then(|| road.bind_mut().get_ribbon())??;
    let transform = global_transform(&road.clone().upcast());
    let lies_over = || !under(std::slice::from_ref(terrain), transform * mesh.get_aabb()).is_empty();
    let is_on_it =
        road.get("terrain").try_to::<Gd<TileTerrain>>().map_or_else(|_| lies_over(), |it| it == *terrain);
    let material = road.get("material").try_to().ok();
    is_on_it.then(|| Road { name: road.get_name().to_string(), mesh, material, transform })
}

/// The nodes of a class in the viewport that holds `node`, or in its branch if that is in no tree.
fn in_scene<T: Inherits<Node>>(node: &Gd<Node3D>) -> Vec<Gd<T>> {
    let above = |node: &Gd<Node>| node.get_parent().filter(|_| !node.is_class("Viewport"));
    let Some(top) = std::iter::successors(Some(node.clone().upcast()), above).last() else {
        return Vec::new();
    };
    let found = top.find_children_ex("*").type_(&T::class_id().to_string()).owned(false).done();
    [top].into_iter().chain(found.iter_shared()).filter_map(|it| it.try_cast().ok()).collect()
}
