use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::map::Map;
use highground_core::{cliff_grid, edit};

use crate::data::TileTerrainData;
use crate::report::attempt_with_code;

/// A finished drag of a `TerrainBrush`: one step for an `UndoRedo`.
///
/// It changes only the values that the drag changed, so other edits of the same map survive its undoing, and a newer lake keeps its dams.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct TerrainStroke {
    /// `data` itself, or the `CliffGrid` that holds it.
    pub resource: Gd<Resource>,
    pub data: Gd<TileTerrainData>,
    pub before: Map,
    pub after: Map,
}

#[godot_api]
impl TerrainStroke {
    /// Takes the stroke back. It fails if the map has another size or paint resolution by now.
    #[func]
    pub fn undo(&self) -> Code {
        self.replay("TerrainStroke.undo", &self.after, &self.before)
    }

    /// Applies the stroke again. It fails if the map has another size or paint resolution by now.
    #[func]
    fn redo(&self) -> Code {
        self.replay("TerrainStroke.redo", &self.before, &self.after)
    }

    /// Returns the map that the stroke was made on: a `TileTerrainData`, or the `CliffGrid` of a `CliffMap`.
    #[func]
    fn get_data(&self) -> Gd<Resource> {
        self.resource.clone()
    }
}

impl TerrainStroke {
    fn replay(&self, method: &str, from: &Map, to: &Map) -> Code {
        attempt_with_code(method, || {
            TileTerrainData::edit(&self.data, |map| {
                edit::replay(map, from, to)?;
                let layout = *map.layout();
                if layout.max_level() < to.layout().max_level() {
                    *map = cliff_grid::with_limits(map, layout.size() - 1, layout.max_level().into())?;
                }
                Ok(())
            })
        })
    }
}
