//! The palette as it was when the props were drawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use highground_core::grid::Chunk;
use highground_core::map::{Layout, Map};
use highground_core::props::{Block, Kinds, Placed, Sorted, Stature, Tiers, sorted};
use highground_core::stream::OffAreas;

use super::nodes::Wanted;
use crate::convert::placement;
use crate::prop::{Drawing, TerrainPropPalette};
use crate::view::Build;
use crate::view::shapes::{Handle, Shape};

pub struct Stock {
    palette: Gd<TerrainPropPalette>,
    revision: u64,
    pub kinds: Kinds,
    /// Each is made when it is first needed.
    drawings: BTreeMap<usize, Drawing>,
    shapes: BTreeMap<usize, Vec<Shape>>,
    sorting: Option<Arc<Sorting>>,
}

/// What the workers need to know of the kinds.
pub struct Sorting {
    kinds: Kinds,
    pub tiers: Tiers,
    /// For each kind, whether it is needed where the map is solid.
    pub is_tangible: Vec<bool>,
}

impl Stock {
    pub fn new(mut palette: Gd<TerrainPropPalette>) -> Self {
        let (kinds, revision) = palette.bind_mut().kinds();
        Self { palette, revision, kinds, drawings: BTreeMap::new(), shapes: BTreeMap::new(), sorting: None }
    }

    pub fn is_current(&mut self, palette: &Gd<TerrainPropPalette>) -> bool {
        self.palette == *palette && self.palette.bind_mut().kinds().1 == self.revision
    }

    pub fn shapes(&mut self, kind: usize) -> &[Shape] {
        if !self.shapes.contains_key(&kind) {
            let own =
                self.drawing(kind).model.shapes.iter().map(|(shape, at)| (Handle::of(shape.clone()), *at));
            let own = own.collect();
            self.shapes.insert(kind, own);
        }
        &self.shapes[&kind]
    }

    pub fn drawing(&mut self, kind: usize) -> &Drawing {
        self.drawings.entry(kind).or_insert_with(|| {
            let entry = self.palette.bind().entries().get(kind).cloned().flatten();
            entry.map(|entry| entry.bind().drawing()).unwrap_or_default()
        })
    }

    /// Those of `props` that are nodes.
    pub fn scenes(&mut self, props: &Sorted, anchor: Vec3) -> Vec<Wanted> {
        let mut wanted = Vec::new();
        for (&kind, placed) in props {
            let Some(scene) = &self.drawing(kind).scene else { continue };
            let local = |prop: &Placed| placement(Affine3A::from_translation(anchor) * prop.transform);
            wanted.extend(placed.iter().map(|prop| (prop.id, (scene.clone(), local(prop)))));
        }
        wanted
    }

    /// The first call looks at the model of every kind.
    pub fn sorting(&mut self, layout: &Layout, build: &Build) -> Arc<Sorting> {
        if let Some(sorting) = &self.sorting {
            return sorting.clone();
        }
        let count = self.palette.bind().entries().len();
        let describe = |kind| {
            let Drawing { scene, model, size, view_distance, .. } = self.drawing(kind);
            let is_tangible =
                (build.has_colliders && !model.shapes.is_empty()) || (build.has_lod && scene.is_some());
            (Stature { size: *size, view_distance: *view_distance }, is_tangible)
        };
        let (statures, is_tangible): (Vec<_>, _) = (0..count).map(describe).unzip();
        let tiers = Tiers::new(layout, statures.into_iter());
        self.sorting.insert(Arc::new(Sorting { kinds: self.kinds.clone(), tiers, is_tangible })).clone()
    }

    /// For when the map's layout or the terrain's settings change.
    pub fn forget_sorting(&mut self) {
        self.sorting = None;
    }
}

impl Sorting {
    pub fn seen_in(&self, map: &Map, off: &OffAreas, block: Block) -> Sorted {
        let cells = block.square.cells(map.layout());
        sorted(Placed::shown_in(map, &self.kinds, off, cells, |kind| self.tiers.holds(block, kind)))
    }

    pub fn tangible_in(&self, map: &Map, off: &OffAreas, chunk: Chunk) -> Sorted {
        let cells = Block::of_chunk(chunk).square.cells(map.layout());
        sorted(Placed::shown_in(map, &self.kinds, off, cells, |kind| {
            self.is_tangible.get(kind) == Some(&true)
        }))
    }
}
