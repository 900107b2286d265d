//! The terrain that a minimap shows, and the scene dock's warning when something is missing.

use godot::prelude::*;
use highground_core::grid::Frame;
use highground_core::map::Map;

use super::TerrainMinimap;
use crate::any_terrain::AnyTerrain;
use crate::ground::Ground;
use crate::link::Link;

/// A terrain's ground as it is now.
pub struct Source {
    pub terrain: AnyTerrain,
    pub map: Map,
    pub frame: Frame,
}

impl Source {
    pub fn ground(&self) -> Ground<'_> {
        Ground { map: &self.map, frame: self.frame }
    }
}

impl TerrainMinimap {
    pub(super) fn source(&self) -> Option<Source> {
        let terrain = self.terrain_in_use()?;
        let (map, frame) = terrain.with_ground(|ground| Ok((ground.map.clone(), ground.frame))).ok()?;
        Some(Source { terrain, map, frame })
    }

    fn terrain_in_use(&self) -> Option<AnyTerrain> {
        let of_fog = || AnyTerrain::of(&Link::to(self.fog_link.get()?.bind().get_terrain())).ok();
        AnyTerrain::of(&self.terrain_link).ok().or_else(of_fog)
    }

    pub(super) fn warning(&self) -> Option<&'static str> {
        if self.terrain_in_use().is_none() {
            Some("There is nothing to show. Assign Terrain, or a Fog that has a terrain.")
        } else if self.source().is_none() {
            Some("The terrain has no map yet. Create one in the Highground dock, or assign its Data.")
        } else if self.fog_link.get().is_some_and(|fog| fog.bind().get_terrain().is_none()) {
            Some("The fog has no terrain, so all of the map shows. Assign the fog's Terrain.")
        } else if self.base().is_visible() && !self.get_map_rect().has_area() {
            Some(
                "It has no size, so nothing is drawn. Set Layout > Custom Minimum Size, or hide it if only its \
                 texture is used.",
            )
        } else {
            None
        }
    }
}
