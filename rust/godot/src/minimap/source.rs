//! The nodes that a minimap shows, any of which may be freed at any time.

use std::marker::PhantomData;

use godot::prelude::*;
use highground_core::Error;
use highground_core::grid::Frame;
use highground_core::map::Map;
use highground_core::minimap::Swatches;
use highground_core::props::Kinds;

use super::TerrainMinimap;
use crate::ground::Ground;
use crate::palette::TileTerrainPalette;
use crate::terrain::TileTerrain;

/// A reference to a node that is empty once the node is freed.
pub struct Link<T>(Option<InstanceId>, PhantomData<T>);

impl<T> Default for Link<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T: GodotClass> Link<T> {
    pub fn to(node: Option<Gd<T>>) -> Self {
        Self(node.map(|node| node.instance_id()), PhantomData)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }
}

/// A terrain's ground as it is now. Only this knows which classes have any.
pub struct Source {
    pub map: Map,
    pub frame: Frame,
    terrain: Gd<TileTerrain>,
}

impl Source {
    pub fn check(node: &Gd<Node3D>) -> highground_core::Result<()> {
        let wrong = |node: Gd<Node3D>| {
            Error::invalid("terrain", format_args!("a {}", node.get_class()), "a TileTerrain")
        };
        node.clone().try_cast::<TileTerrain>().map(drop).map_err(wrong)
    }

    fn of(node: Gd<Node3D>) -> Option<Self> {
        let terrain = node.try_cast::<TileTerrain>().ok()?;
        let (map, frame) =
            terrain.bind().with_ground(|ground| Ok((ground.map.clone(), ground.frame))).ok()?;
        Some(Self { map, frame, terrain })
    }

    pub fn ground(&self) -> Ground<'_> {
        Ground { map: &self.map, frame: self.frame }
    }

    /// `default` keeps the default palette once it has been needed.
    pub fn swatches(&self, default: &mut Option<Gd<TileTerrainPalette>>) -> Swatches {
        let own = self.terrain.bind().palette.clone();
        let mut palette =
            own.unwrap_or_else(|| default.get_or_insert_with(TileTerrainPalette::load_default).clone());
        palette.bind_mut().swatches()
    }

    pub fn kinds(&self) -> Kinds {
        self.terrain.bind().kinds()
    }
}

impl TerrainMinimap {
    pub(super) fn source(&self) -> Option<Source> {
        Source::of(self.terrain_in_use()?)
    }

    fn terrain_in_use(&self) -> Option<Gd<Node3D>> {
        self.terrain_link.get()
    }

    pub(super) fn warning(&self) -> Option<&'static str> {
        let size = self.base().get_size();
        match self.terrain_in_use().map(Source::of) {
            None => Some("There is nothing to show. Assign Terrain, or a Fog that has a terrain."),
            Some(None) => Some("The terrain has no map yet. Create one in the Highground dock, or assign its Data."),
            Some(Some(_)) => (self.base().is_visible() && size.x.min(size.y) <= 0.0).then_some(
                "It has no size, so nothing is drawn. Set Layout > Custom Minimum Size, or hide it if only its \
                 texture is used.",
            ),
        }
    }
}
