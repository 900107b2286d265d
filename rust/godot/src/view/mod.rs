//! The engine objects that are derived from a map. They belong to the servers, not to the scene tree,
//! so they are never saved or duplicated.

mod colliders;
mod meshes;

pub use colliders::BodySettings;
use colliders::Colliders;
use godot::classes::Material;
use godot::prelude::*;
use highground_core::grid::{Area, Cells, Frame};
use highground_core::map::{HeightRange, Layout, Map};
pub use meshes::InstanceSettings;
use meshes::Meshes;

use crate::look::Look;
use crate::palette::TileTerrainPalette;
use crate::report::warn;

/// Every cell is drawn at full detail, which past this many takes gigabytes.
const MAX_SHOWN_CELLS: usize = 4096 * 4096;

/// The settings that decide what is built.
pub struct Build<'a> {
    pub chunk_size: i32,
    pub has_colliders: bool,
    pub palette: Option<&'a Gd<TileTerrainPalette>>,
    pub material: Option<&'a Gd<Material>>,
}

/// The ground that a commit changed.
pub struct Extent {
    pub cells: Area<Cells>,
    pub heights: HeightRange,
}

pub struct View {
    pub frame: Frame,
    // Meshes are dropped before the material that they are drawn with.
    pub meshes: Meshes,
    pub look: Look,
    pub colliders: Colliders,
    shown: Option<Map>,
}

impl Default for View {
    fn default() -> Self {
        let (meshes, look, colliders) = Default::default();
        Self { frame: Frame::IDENTITY, meshes, look, colliders, shown: None }
    }
}

impl View {
    pub fn shown(&self) -> Option<&Map> {
        self.shown.as_ref()
    }

    pub fn place(&mut self, frame: Frame, instances: InstanceSettings, bodies: BodySettings) {
        self.frame = frame;
        self.meshes.configure(instances);
        self.colliders.configure(bodies);
    }

    /// Rebuilds whatever differs between `map` and the one shown before.
    pub fn show(&mut self, map: Option<Map>, build: &Build) -> Option<Extent> {
        let before = std::mem::replace(&mut self.shown, map);
        let map = self.shown.as_ref();
        let changes = map.zip(before.as_ref()).and_then(|(map, before)| map.changes_since(before));
        let changes = changes.as_ref();

        let problem = map.and_then(|map| too_large(map.layout()));
        if let (Some(problem), None) = (&problem, changes) {
            warn(&format!("TileTerrain: {problem}"));
        }
        let drawn = map.filter(|_| problem.is_none());
        if let Some(map) = drawn {
            self.look.update(map, changes, build.palette, build.material);
            self.meshes.set_material(self.look.material());
        }
        self.meshes.update(drawn, changes, build.chunk_size, build.material.is_some());
        self.colliders.update(drawn.filter(|_| build.has_colliders), changes);

        let map = map?;
        match (changes, before) {
            (Some(changes), _) if changes.is_empty() => None,
            (Some(changes), Some(before)) => {
                let cells = changes.bounds(map.layout());
                Some(Extent { cells, heights: changes.height_bounds([&before, map]) })
            }
            _ => Some(Extent { cells: map.layout().cells(), heights: map.surface_bounds() }),
        }
    }
}

/// Why a map of this layout is not shown, if it is not.
pub fn too_large(layout: &Layout) -> Option<String> {
    let size = layout.size();
    (layout.cells().count() > MAX_SHOWN_CELLS).then(|| {
        format!(
            "A map of {} x {} samples can be edited and queried, but is too large to draw or collide with. \
             Use one with no more cells than 4097 x 4097 has.",
            size.x, size.y
        )
    })
}
