use godot::prelude::*;
use highground_core::Result;
use highground_core::edit::Selection;
use highground_core::grid::Frame;
use highground_core::map::{Map, Scale};
use highground_core::props::{self, Kinds};

use super::TileTerrain;
use super::edits::MaybeRegion;
use crate::data::TileTerrainData;
use crate::report::{Outcome, Refusal, required};

/// What an edit needs of a terrain, taken out of it so that it is not bound while signals are emitted.
#[derive(Clone)]
pub struct Target {
    pub data: Gd<TileTerrainData>,
    /// The map under the terrain's overlay, without the heights of previews.
    pub seen: Map,
    pub frame: Frame,
    /// Empty for the default palette, none of whose props hold their ground.
    pub kinds: Kinds,
}

impl Target {
    pub fn of(terrain: &Gd<TileTerrain>) -> Outcome<Self> {
        let terrain = terrain.bind();
        let data = terrain.data.clone().ok_or(Refusal::NoData)?;
        let kinds =
            terrain.prop_palette.clone().map(|mut palette| palette.bind_mut().kinds().0).unwrap_or_default();
        let seen = terrain.overlay.view_for_edits(&terrain.own_map()?).into_owned();
        Ok(Self { data, seen, frame: terrain.frame(), kinds })
    }

    /// With the kinds of the default palette too, for edits of the props themselves.
    pub fn with_props(terrain: &Gd<TileTerrain>) -> Outcome<Self> {
        let kinds = terrain.bind().kinds();
        Ok(Self { kinds, ..Self::of(terrain)? })
    }

    /// Edits the map, and then keeps the ground under props in one piece. A cliff grid is edited at the
    /// scale that it is seen at.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Map) -> Result<T>) -> Outcome<T> {
        TileTerrainData::edit(&self.data, |map| {
            let before = map.with_grid_scale(self.seen.layout().scale());
            let mut edited = before.clone();
            let value = change(&mut edited)?;
            props::settle(&mut edited, &before, &self.kinds)?;
            *map = edited.with_grid_scale(Scale::UNIT);
            Ok(value)
        })
    }

    pub fn select(&self, region: MaybeRegion, falloff: f64) -> Outcome<Selection> {
        Ok(Selection::new(required("region", region)?.bind().region.to_local(&self.frame), falloff)?)
    }
}
