//! The ground of a node that is given as a `terrain`.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use highground_core::Error;
use highground_core::props::Kinds;

use crate::ground::Ground;
use crate::link::Link;
use crate::palette::TileTerrainPalette;
use crate::report::{Outcome, Refusal};
use crate::terrain::TileTerrain;

pub struct AnyTerrain(pub Gd<TileTerrain>);

impl AnyTerrain {
    /// Checks a new value of a `terrain` property.
    pub fn link(node: Option<Gd<Node3D>>) -> highground_core::Result<Link<Node3D>> {
        match node.clone().map(Gd::try_cast::<TileTerrain>) {
            Some(Err(other)) => {
                Err(Error::invalid("terrain", format_args!("a {}", other.get_class()), "a TileTerrain"))
            }
            _ => Ok(Link::to(node)),
        }
    }

    pub fn of(link: &Link<Node3D>) -> Outcome<Self> {
        let terrain = link.get().and_then(|node| node.try_cast().ok());
        terrain.map(Self).ok_or(Refusal::State("there is no terrain; set `terrain`"))
    }

    pub fn with_ground<T>(&self, query: impl FnOnce(&Ground) -> highground_core::Result<T>) -> Outcome<T> {
        self.0.bind().with_ground(query)
    }

    /// `None` stands for the default.
    pub fn palette(&self) -> Option<Gd<TileTerrainPalette>> {
        self.0.bind().palette.clone()
    }

    pub fn water_material(&mut self) -> Option<Gd<ShaderMaterial>> {
        self.0.bind_mut().own_water_material()
    }

    /// It may have to load the default prop palette.
    pub fn kinds(&self) -> Kinds {
        self.0.bind().kinds()
    }
}
