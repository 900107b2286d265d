//! The engine objects that are derived from a map. They belong to the servers, not to the scene tree,
//! so they are never saved or duplicated.

mod bodies;
mod cliffs;
mod colliders;
mod ground;
mod instances;
mod lod;
pub mod navigation;
mod packed;
mod props;
mod shapes;
mod streaming;
mod surface;
mod viewers;
mod waking;
mod water;

pub use bodies::{BodySettings, is_jolt, pivot};
pub use cliffs::{Cliffs, solid_shape};
pub use colliders::{collider, field_placement, triangles};
use godot::classes::Material;
use godot::prelude::*;
use highground_core::cliff_grid::Underlay;
use highground_core::grid::{Area, Cells, Frame};
use highground_core::map::{Changes, HeightRange, Layout, Map};
use highground_core::stream::{OffAreas, Solid};
pub use instances::{Instance, InstanceSettings};
pub use props::{fill_multimesh, new_multimesh};
pub use streaming::Watching;
pub use surface::Surface;
pub use viewers::viewers;
pub use water::surface as water_surface;

use crate::cliff::CliffStyle;
use crate::look::Look;
use crate::palette::TileTerrainPalette;
use crate::prop::TerrainPropPalette;
use crate::report::warn;

/// With no levels of detail, more cells than this take gigabytes.
const MAX_SHOWN_CELLS: usize = 4096 * 4096;

/// Which parts of a map are drawn and collided. Each includes those before it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Parts {
    #[default]
    None,
    Dressing,
    Walls,
    All,
}

/// The settings that decide what is built.
pub struct Build<'a> {
    pub parts: Parts,
    /// Whether the ground and the water are drawn.
    pub has_meshes: bool,
    /// The terrain that a cliff grid's dressing stands on.
    pub underlay: Option<Underlay>,
    /// Takes the props that are nodes.
    pub parent: Gd<Node>,
    pub chunk_size: i32,
    /// Whether what is drawn follows the viewers.
    pub has_lod: bool,
    pub pixel_error: f64,
    pub prop_pixels: f64,
    pub has_occluders: bool,
    pub off: OffAreas,
    pub has_colliders: bool,
    pub solid: Solid,
    /// Whether the ground's colliders may stay as they are.
    pub is_deferred: bool,
    pub palette: Option<Gd<TileTerrainPalette>>,
    pub material: Option<Gd<Material>>,
    pub color_map_tint: f32,
    pub receives_shadows: bool,
    pub water_material: Option<Gd<Material>>,
    pub cliff_styles: Vec<Option<Gd<CliffStyle>>>,
    /// Differs whenever a style does.
    pub cliff_revision: u64,
    /// Asked only if there are props, as it may have to load the default.
    pub prop_palette: &'a dyn Fn() -> Gd<TerrainPropPalette>,
}

impl Build<'_> {
    /// Whether what is drawn and what is solid are not both the whole map.
    fn is_streamed(&self) -> bool {
        self.has_lod || self.solid != Solid::Everywhere
    }
}

/// The ground that a commit changed.
pub struct Extent {
    pub cells: Area<Cells>,
    pub heights: HeightRange,
    /// The parts of it in which the ground or a prop moved.
    pub moved: Vec<Area<Cells>>,
}

#[derive(Default)]
pub struct View {
    pub frame: Frame,
    pub ground: ground::Ground,
    pub colliders: colliders::Colliders,
    pub cliffs: cliffs::Cliffs,
    pub water: water::Water,
    pub props: props::Props,
    pub look: Look,
    pub waker: waking::Waker,
    shown: Option<Map>,
    has_lod: bool,
    /// How much of `shown` is built.
    parts: Parts,
    off: OffAreas,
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
        self.look.place(instances.transform);
        self.props.configure(instances);
        self.colliders.bodies.configure(bodies);
        self.cliffs.bodies.configure(bodies);
        self.props.colliders.bodies.configure(BodySettings { layer: prop_layer, ..bodies });
    }

    /// Rebuilds whatever differs between `map` and the one shown before.
    pub fn show(&mut self, map: Option<Map>, build: &Build) -> Option<Extent> {
        let before = std::mem::replace(&mut self.shown, map);
        let map = self.shown.as_ref();
        let changes = map.zip(before.as_ref()).and_then(|(map, before)| map.changes_since(before));
        let extent = map.and_then(|map| extent(map, before.as_ref().zip(changes.as_ref())));
        let had_lod = std::mem::replace(&mut self.has_lod, build.has_lod);
        let switched = std::mem::replace(&mut self.off, build.off.clone()).differing(&build.off);
        let compared = changes.filter(|_| had_lod == build.has_lod).zip(map.zip(before.as_ref()));
        let sorted = compared.map(|(changes, maps)| {
            let on_map = switched.iter().map(|area| area.intersection(maps.0.layout().cells()));
            let switched = Vec::from_iter(on_map.filter(|area| !area.is_empty()));
            let reshaped = changes.reshaping(maps.into());
            let (moved_walls, wetted) =
                (changes.moving_walls(maps.0, &reshaped), changes.near_water(maps.into()));
            [reshaped, moved_walls, wetted, changes].map(|mut changes| {
                changes.cells.extend(&switched);
                changes
            })
        });
        let [reshaped, moved_walls, wetted, changes] =
            [0, 1, 2, 3].map(|at| sorted.as_ref().map(|it| &it[at]));

        let problem = map.filter(|_| !build.has_lod).and_then(|map| too_large(map.layout()));
        if let (Some(problem), None) = (&problem, changes) {
            warn(&format!("TileTerrain: {problem}"));
        }
        let drawn = map.filter(|_| problem.is_none() && build.parts > Parts::None);
        self.parts = drawn.map_or(Parts::None, |_| build.parts);
        if let Some(map) = drawn {
            self.look.set_paged(build.has_lod);
            self.look.set_unshadowed(!build.receives_shadows);
            self.look.update(map, changes, build.palette.as_ref(), build.material.as_ref());
            self.look.set_color_map_tint(build.color_map_tint);
            self.ground.meshes.set_material(self.look.material());
        }
        let underlays =
            [std::mem::replace(&mut self.underlay, build.underlay.clone()), build.underlay.clone()];
        let under_walls =
            moved_walls.zip(map).and_then(|(changes, map)| with_underlay(changes, map, underlays));
        // First, so that the workers make the rock while this thread talks to the servers.
        let dressings = self.cliffs.update(drawn, under_walls.as_ref(), &mut self.look, build);
        let walled = drawn.filter(|_| build.parts >= Parts::Walls);
        self.ground.update(walled.filter(|_| build.has_meshes), changes.zip(reshaped), build);
        self.colliders.update(walled, changes, build);
        // A coarse lake also depends on ground that is far from its shore.
        let wetted = if build.has_lod { changes } else { wetted };
        self.water.update(drawn.filter(|_| build.has_meshes), wetted.zip(reshaped), &mut self.look, build);
        self.props.update(drawn, changes, build);
        drawn.inspect(|map| self.cliffs.finish(map.layout(), dressings, &mut self.look, build));
        extent
    }
}

/// `None` if nothing changed. With no earlier map to go by, everything did.
fn extent(map: &Map, since: Option<(&Map, &Changes)>) -> Option<Extent> {
    match since {
        Some((_, changes)) if changes.is_empty() => None,
        Some((before, changes)) => Some(Extent {
            cells: changes.bounds(map.layout()),
            heights: changes.height_bounds([before, map]),
            moved: [&changes.cells[..], &changes.props].concat(),
        }),
        None => {
            let cells = map.layout().cells();
            Some(Extent { cells, heights: map.surface_bounds(), moved: vec![cells] })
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

/// Why a map of this layout cannot be built whole, if it cannot.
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
