//! The engine objects that are derived from a map. They belong to the servers, not to the scene tree,
//! so they are never saved or duplicated.

mod bodies;
mod cliffs;
mod ground;
mod instances;
pub mod navigation;
mod prop_nodes;
mod props;
mod water;

pub use bodies::{BodySettings, Shape};
pub use cliffs::{Cliffs, solid_shape};
use godot::classes::Material;
use godot::prelude::*;
pub use ground::{collider, collider_shapes};
use highground_core::cliff_grid::Underlay;
use highground_core::grid::{Area, Cells, Frame};
use highground_core::map::{Changes, HeightRange, Layout, Map};
pub use instances::{Instance, InstanceSettings, Surface};
pub use props::{fill_multimesh, new_multimesh};
pub use water::surface as water_surface;

use crate::cliff::CliffStyle;
use crate::look::Look;
use crate::palette::TileTerrainPalette;
use crate::prop::TerrainPropPalette;
use crate::report::warn;

/// Every cell is drawn at full detail, which past this many takes gigabytes.
const MAX_SHOWN_CELLS: usize = 4096 * 4096;

/// Which parts of a map are drawn and collided. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Parts {
    None,
    Dressing,
    Walls,
    All,
}

/// The settings that decide what is built.
pub struct Build<'a> {
    pub parts: Parts,
    /// The terrain that a cliff grid's dressing stands on.
    pub underlay: Option<Underlay>,
    /// Takes the props that are nodes.
    pub parent: Gd<Node>,
    pub chunk_size: i32,
    pub has_colliders: bool,
    /// Whether the ground's colliders may stay as they are.
    pub is_deferred: bool,
    pub palette: Option<Gd<TileTerrainPalette>>,
    pub material: Option<Gd<Material>>,
    pub color_map_tint: f32,
    pub water_material: Option<Gd<Material>>,
    pub cliff_styles: Vec<Option<Gd<CliffStyle>>>,
    /// Differs whenever a style does.
    pub cliff_revision: u64,
    /// Asked only if there are props, as it may have to load the default.
    pub prop_palette: &'a dyn Fn() -> Gd<TerrainPropPalette>,
}

/// The ground that a commit changed.
pub struct Extent {
    pub cells: Area<Cells>,
    pub heights: HeightRange,
}

#[derive(Default)]
pub struct View {
    pub frame: Frame,
    pub ground: ground::Ground,
    pub cliffs: cliffs::Cliffs,
    pub water: water::Water,
    pub props: props::Props,
    pub look: Look,
    shown: Option<Map>,
    underlay: Option<Underlay>,
}

impl View {
    pub fn shown(&self) -> Option<&Map> {
        self.shown.as_ref()
    }

    pub fn place(
        &mut self,
        frame: Frame,
        instances: InstanceSettings,
        bodies: BodySettings,
        prop_layer: u32,
    ) {
        self.frame = frame;
        for meshes in [&mut self.ground.meshes, &mut self.cliffs.meshes, &mut self.water.meshes] {
            meshes.configure(instances);
        }
        self.props.configure(instances);
        self.ground.bodies.configure(bodies);
        self.cliffs.bodies.configure(bodies);
        self.props.bodies.configure(BodySettings { layer: prop_layer, ..bodies });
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
        let drawn = map.filter(|_| problem.is_none() && build.parts > Parts::None);
        if let Some(map) = drawn {
            self.look.update(map, changes, build.palette.as_ref(), build.material.as_ref());
            self.look.set_color_map_tint(build.color_map_tint);
            self.ground.meshes.set_material(self.look.material());
        }
        self.ground.update(drawn.filter(|_| build.parts >= Parts::Walls), changes, build);
        let underlays =
            [std::mem::replace(&mut self.underlay, build.underlay.clone()), build.underlay.clone()];
        let under_walls = changes.zip(map).and_then(|(changes, map)| with_underlay(changes, map, underlays));
        self.cliffs.update(drawn, under_walls.as_ref(), &mut self.look, build);
        self.water.update(drawn, changes, &mut self.look, build.water_material.as_ref());
        self.props.update(drawn, changes, build);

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

/// `changes`, and the cells under which the terrain moved from one underlay to the next.
fn with_underlay(changes: &Changes, map: &Map, underlays: [Option<Underlay>; 2]) -> Option<Changes> {
    let moved = match underlays {
        [None, None] => Vec::new(),
        [before, after] => after?.changes_since(&before?, map.layout())?,
    };
    Some(Changes { cells: [&changes.cells[..], &moved].concat(), ..Changes::default() })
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
