//! Navigation regions for each size of agent, and whether Godot's paths have caught up with them.

mod regions;
mod source;

use std::sync::Arc;

use godot::classes::{NavigationMesh, NavigationServer3D, ProjectSettings};
use godot::prelude::*;
use highground_core::focus::Coverage;
use highground_core::grid::{Area, Cells};
use highground_core::map::{ChannelId, Map};
use highground_core::navigation::{Scope, Settings, coarsest_raster};
use highground_core::{Error, Result};
use regions::Regions;
pub use regions::Site;
pub use source::{Parser, add_source_geometry};

use crate::names::static_name;

const MAX_FURTHER_SIZES: usize = 16;
/// What a map's raster can be, as a share of its cell size.
const RASTER_SCALES: [f64; 2] = [0.01, 0.1];

#[derive(Default)]
pub struct Navigation {
    /// `None` while it is off or out of the world.
    site: Option<Site>,
    main: Regions,
    further: Vec<FurtherSize>,
    shown: Option<Map>,
    last: Option<(Settings, Scope)>,
    /// Whether something has changed since paths were last found to be current.
    is_awaited: bool,
}

/// A size of agent with a navigation map of its own.
struct FurtherSize {
    radius: f32,
    map: Rid,
    regions: Regions,
}

impl Navigation {
    pub fn site(&self) -> Option<Site> {
        self.site
    }

    pub fn is_built(&self) -> bool {
        self.shown.is_some()
    }

    pub fn is_awaited(&self) -> bool {
        self.is_awaited
    }

    /// Moves what has been built, or with `None` drops it.
    pub fn place(&mut self, site: Option<Site>) {
        if std::mem::replace(&mut self.site, site) == site {
            return;
        }
        self.main.place(site);
        self.further
            .iter_mut()
            .for_each(|it| it.regions.place(site.map(|site| Site { map: it.map, ..site })));
        self.shown.take_if(|_| site.is_none());
        self.is_awaited = site.is_some();
    }

    /// Rebuilds what differs. The raster in `settings` is the widest that is wanted.
    ///
    /// Where the ground has moved, a worker does it, and [`Self::catch_up`] must follow before Godot next syncs its maps.
    pub fn update(&mut self, map: Option<&Map>, mut settings: Settings, scope: &Scope) {
        let Some(site) = self.site else { return };
        settings.raster =
            map.map_or(settings.raster, |map| settings.raster.min(coarsest_raster(map.layout())));
        let earlier = std::mem::replace(&mut self.shown, map.cloned());
        let last = self.last.replace((settings.clone(), scope.clone()));
        let is_alike = last.is_some_and(|(last_settings, last_scope)| {
            let is_whole = last_scope.coverage.is_none() && scope.coverage.is_none();
            last_settings == settings && is_whole && last_scope.off == scope.off
        });
        let maps = map.zip(earlier.as_ref());
        let is_edited = maps.is_some_and(|(map, earlier)| !map.is_same(earlier));
        // With the ground as it was, it takes little more than waking a worker does.
        let moved = maps.filter(|&(map, earlier)| {
            is_alike
                && map.layout() == earlier.layout()
                && !map.surely_shares(earlier, &[ChannelId::Heights, ChannelId::Levels])
        });
        let mut has_changed = is_edited;
        for (site, radius, regions) in self.sizes(site) {
            let agent_radius = radius.map_or(settings.agent_radius, f64::from);
            let settings = Settings { agent_radius, ..settings.clone() };
            match moved.filter(|_| regions.is_built()) {
                Some((map, _)) => regions.plan(site, map.clone(), settings, scope.clone()),
                None => has_changed |= regions.update(site, map, &settings, scope),
            }
        }
        self.is_awaited |= has_changed;
    }

    /// Gives Godot what the workers have made of the last update. Returns whether there was any such work.
    pub fn catch_up(&mut self) -> bool {
        let Some(site) = self.site else { return false };
        self.sizes(site).fold(false, |any, (site, _, regions)| regions.catch_up(site) | any)
    }

    /// The regions of each size of agent, with their site, and the radius of a further size.
    fn sizes(&mut self, site: Site) -> impl Iterator<Item = (Site, Option<f32>, &mut Regions)> {
        let further = self.further.iter_mut();
        let further = further.map(move |it| (Site { map: it.map, ..site }, Some(it.radius), &mut it.regions));
        [(site, None, &mut self.main)].into_iter().chain(further)
    }

    /// Takes in some of what the workers have built for a coverage.
    pub fn follow(&mut self, coverage: &Arc<Coverage>) {
        let (Some(site), Some((settings, _))) = (self.site, &self.last) else { return };
        let raster = settings.raster;
        self.is_awaited |= self
            .sizes(site)
            .fold(false, |any, (site, _, regions)| regions.follow(site, coverage, raster) | any);
    }

    /// Whether every map has paths all over `cells`.
    pub fn holds(&self, cells: Area<Cells>) -> bool {
        self.main.holds(cells) && self.further.iter().all(|size| size.regions.holds(cells))
    }

    /// Returns `true` once after each change, when paths on every map reflect it.
    pub fn settle(&mut self) -> bool {
        let has_settled = self.is_awaited
            && self.main.is_current()
            && self.further.iter_mut().all(|it| it.regions.is_current());
        self.is_awaited &= !has_settled;
        has_settled
    }

    /// The map for a further size, and whether it is new.
    pub fn map_for(&mut self, radius: f32) -> Result<(Rid, bool)> {
        if let Some(size) = self.further.iter().find(|size| size.radius == radius) {
            return Ok((size.map, false));
        }
        if self.further.len() == MAX_FURTHER_SIZES {
            let allowed = format_args!("one of the {MAX_FURTHER_SIZES} that have maps, until one is freed");
            return Err(Error::invalid("agent_radius", radius, allowed));
        }
        let mut server = NavigationServer3D::singleton();
        let map = server.map_create();
        server.map_set_cell_size(map, project_cell_size() as f32);
        server.map_set_merge_rasterizer_cell_scale(map, RASTER_SCALES[1] as f32);
        server.map_set_active(map, true);
        self.further.push(FurtherSize { radius, map, regions: Regions::default() });
        Ok((map, true))
    }

    pub fn free_map(&mut self, radius: f32) -> Result<()> {
        let index = self.further.iter().position(|size| size.radius == radius);
        let missing = || Error::invalid("agent_radius", radius, "one that has a map of its own");
        self.further.remove(index.ok_or_else(missing)?);
        Ok(())
    }

    pub fn meshes(&self) -> impl Iterator<Item = Gd<NavigationMesh>> {
        self.main.meshes()
    }
}

impl Drop for FurtherSize {
    fn drop(&mut self) {
        self.regions.place(None);
        NavigationServer3D::singleton().free_rid(self.map);
    }
}

/// The metres within which the project's maps take two vertices for one.
pub fn project_raster() -> f64 {
    let scale = project_setting(static_name!(c"navigation/3d/merge_rasterizer_cell_scale")).unwrap_or(1.0);
    project_cell_size() * scale.clamp(RASTER_SCALES[0], RASTER_SCALES[1])
}

/// Makes a map's raster as fine as `raster`, if it is not.
fn refine_raster(map: Rid, raster: f64) {
    let mut server = NavigationServer3D::singleton();
    // A new map has yet to take in its settings.
    let is_new = server.map_get_iteration_id(map) == 0;
    let cell_size = if is_new { project_cell_size() } else { server.map_get_cell_size(map).into() };
    let scale = (raster / cell_size).max(RASTER_SCALES[0]) as f32;
    if server.map_get_merge_rasterizer_cell_scale(map) > 1.01 * scale {
        server.map_set_merge_rasterizer_cell_scale(map, scale);
    }
}

fn project_cell_size() -> f64 {
    project_setting(static_name!(c"navigation/3d/default_cell_size")).unwrap_or(0.25)
}

fn project_setting(name: &StringName) -> Option<f64> {
    let settings = ProjectSettings::singleton();
    settings
        .has_setting(&GString::from(name))
        .then(|| settings.get_setting_with_override(name))?
        .try_to()
        .ok()
}
