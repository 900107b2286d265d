//! The node that a brush is used on.

use godot::prelude::*;
use highground_core::brush::{Layers, Placed};
use highground_core::query::Slopes;
use highground_core::{building, navigation};

use crate::any_terrain::AnyTerrain;
use crate::cliff_map::CliffMap;
use crate::report::{Outcome, Refusal};
use crate::terrain::TileTerrain;

pub struct Subject {
    pub node: Gd<Node3D>,
    /// It holds the map that is painted.
    pub keeper: Gd<TileTerrain>,
    /// It holds the ground that is pointed at.
    carrier: Gd<TileTerrain>,
}

impl Subject {
    pub fn of(terrain: Option<Gd<Node3D>>) -> Outcome<Self> {
        let node = terrain.ok_or_else(|| Refusal::Null("terrain", "TileTerrain or a CliffMap".into()))?;
        let link = AnyTerrain::link(Some(node.clone()))?;
        Ok(Self { node, keeper: AnyTerrain::keeper_of(&link)?.0, carrier: AnyTerrain::of(&link)?.0 })
    }

    pub fn layers(&self) -> Outcome<Layers> {
        let placed = |terrain: &Gd<TileTerrain>| {
            terrain.bind().with_ground(|ground| Ok(Placed { map: ground.map.clone(), frame: ground.frame }))
        };
        Ok(Layers { cells: placed(&self.keeper)?, ground: placed(&self.carrier)? })
    }

    /// For walking on its ground, and for building on up to `max_slope` degrees.
    pub fn rules(&self, max_slope: f64) -> Outcome<(navigation::Rules, building::Rules)> {
        let (kinds, slopes) = (self.carrier.bind().kinds(), self.carrier.bind().walkable_slopes()?);
        let building = building::Rules { kinds: kinds.clone(), slopes: Slopes::new(0.0, max_slope)? };
        Ok((navigation::Rules { kinds, slopes }, building))
    }

    /// What scripts know the painted map as: a `TileTerrainData` or a `CliffGrid`.
    pub fn resource(&self) -> Outcome<Gd<Resource>> {
        let property = if self.node.clone().try_cast::<CliffMap>().is_ok() { "grid" } else { "data" };
        self.node.get(property).try_to().map_err(|_| Refusal::NoData)
    }
}
