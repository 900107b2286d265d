//! The terrain that a synchroniser serves, of either class.

use godot::prelude::*;
use highground_core::map::Map;
use highground_formats::sync::Own;

use crate::cliff_grid::CliffGrid;
use crate::cliff_map::CliffMap;
use crate::data::TileTerrainData;
use crate::report::Outcome;
use crate::terrain::TileTerrain;

/// A terrain as it was when this was made.
pub struct Subject {
    node: Gd<Node>,
    is_grid: bool,
    /// Data that could not be read counts as none.
    pub data: Option<Gd<TileTerrainData>>,
    pub map: Option<Map>,
}

impl Subject {
    /// `None` if the node is no terrain.
    pub fn of(node: Gd<Node>) -> Option<Self> {
        let (is_grid, data) = match node.clone().try_cast::<TileTerrain>() {
            Ok(terrain) => (false, terrain.bind().own_data().ok()),
            Err(other) => {
                let grid = other.try_cast::<CliffMap>().ok()?.get("grid").try_to::<Gd<CliffGrid>>();
                (true, grid.ok().map(|grid| grid.bind().data()))
            }
        };
        let data = data.filter(|data| !data.bind().is_unreadable());
        let map = data.as_ref().map(|data| data.bind().shared_map().read().clone());
        Some(Self { node, is_grid, data, map })
    }

    pub fn own(&self) -> Own<'_> {
        Own { map: self.map.as_ref(), is_grid: self.is_grid }
    }

    /// The resource that holds its map. A terrain that has none is given a blank one.
    pub fn data_to_fill(&mut self) -> Gd<TileTerrainData> {
        let blank = || {
            if self.is_grid {
                let grid = CliffGrid::new_gd();
                self.node.set("grid", &grid.to_variant());
                return grid.bind().data();
            }
            let data = TileTerrainData::new_gd();
            self.node.set("data", &data.to_variant());
            data
        };
        self.data.get_or_insert_with(blank).clone()
    }
}

pub fn fill(data: &Gd<TileTerrainData>, map: Map) -> Outcome<()> {
    TileTerrainData::edit(data, |own| {
        *own = map;
        Ok(())
    })
}
