use godot::prelude::*;
use highground_core::map::Map;

/// A map as it was when `TileTerrain.snapshot` was called, for `TileTerrain.restore` and `TileTerrain.get_changes_since`.
///
/// It shares its memory with the map, and holds on only to the pages that have been edited since.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct TerrainSnapshot {
    pub map: Map,
}

#[godot_api]
impl TerrainSnapshot {
    /// Returns what `TileTerrainData.get_content_hash` returned when the snapshot was taken.
    #[func]
    fn get_content_hash(&self) -> i64 {
        self.map.content_hash() as i64
    }
}
