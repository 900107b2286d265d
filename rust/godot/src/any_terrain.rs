//! The ground of a node that is given as a `terrain`.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use highground_core::Error;
use highground_core::props::Kinds;

use crate::cliff_map::CliffMap;
use crate::ground::Ground;
use crate::ground_node::GroundNode;
use crate::link::Link;
use crate::palette::TileTerrainPalette;
use crate::report::{Outcome, Refusal};
use crate::terrain::TileTerrain;

pub struct AnyTerrain(pub Gd<TileTerrain>);

impl AnyTerrain {
    /// Checks a new value of a `terrain` property.
    pub fn link(node: Option<Gd<Node3D>>) -> highground_core::Result<Link<Node3D>> {
        match node.as_ref().filter(|node| !node.is_class("TileTerrain") && !node.is_class("CliffMap")) {
            Some(other) => Err(Error::invalid(
                "terrain",
                format_args!("a {}", other.get_class()),
                "a TileTerrain or a CliffMap",
            )),
            None => Ok(Link::to(node)),
        }
    }

    /// The terrain that carries the node's ground.
    pub fn of(link: &Link<Node3D>) -> Outcome<Self> {
        Self::choose(link, CliffMap::carrier)
    }

    /// The terrain that holds the node's own map, which for a `CliffMap` is its grid.
    pub fn keeper_of(link: &Link<Node3D>) -> Outcome<Self> {
        Self::choose(link, CliffMap::keeper)
    }

    fn choose(link: &Link<Node3D>, of_map: fn(&Gd<CliffMap>) -> Outcome<Gd<TileTerrain>>) -> Outcome<Self> {
        let missing = || Refusal::State("there is no terrain; set `terrain`");
        match link.get().ok_or_else(missing)?.try_cast::<TileTerrain>() {
            Ok(terrain) => Ok(Self(terrain)),
            Err(other) => of_map(&other.try_cast().map_err(|_| missing())?).map(Self),
        }
    }

    pub fn with_ground<T>(&self, query: impl FnOnce(&Ground) -> highground_core::Result<T>) -> Outcome<T> {
        self.0.bind().with_ground(query)
    }

    /// `None` stands for the default.
    pub fn palette(&self) -> Option<Gd<TileTerrainPalette>> {
        self.0.bind().palette.clone()
    }

    pub fn color_map_tint(&self) -> f32 {
        self.0.bind().color_map_tint
    }

    pub fn water_material(&mut self) -> Option<Gd<ShaderMaterial>> {
        self.0.bind_mut().own_water_material()
    }

    /// It may have to load the default prop palette.
    pub fn kinds(&self) -> Kinds {
        self.0.bind().kinds()
    }
}
