//! The regions of one size of agent, one to a chunk.

use std::collections::BTreeMap;
use std::sync::Arc;

use godot::classes::{
    NavigationMesh, NavigationPathQueryParameters3D, NavigationPathQueryResult3D, NavigationServer3D,
};
use godot::prelude::*;
use highground_core::focus::Coverage;
use highground_core::grid::{Area, Cells, Chunk};
use highground_core::map::Map;
use highground_core::navigation::{self, CHUNK_SIDE, Mesher, Scope, Settings};
use highground_core::workers::Errand;

use crate::convert::packed_vectors;

#[derive(Clone, Copy, PartialEq)]
pub struct Site {
    pub map: Rid,
    pub transform: Transform3D,
    pub layers: u32,
    pub owner: InstanceId,
}

/// `None` for a chunk that has no polygons left.
type Meshes = Vec<(Chunk, Option<Unshared>)>;

/// A resource on its way from the thread that made it.
struct Unshared(Gd<NavigationMesh>);

// SAFETY: this is the only reference to it, and a resource may be made on one thread and used on another.
unsafe impl Send for Unshared {}

#[derive(Default)]
pub struct Regions {
    mesher: Mesher,
    /// With the raster that it is for. It has the mesher meanwhile.
    planning: Option<(Errand<(Mesher, Meshes)>, f64)>,
    regions: BTreeMap<Chunk, Region>,
    awaited: Option<Awaited>,
    /// How many batches of regions there have been.
    batches: u64,
}

/// A change that a map has yet to show.
///
/// A map is rebuilt on a thread, so its next iteration may have been begun before the change. But it takes in all
/// changes so far at once, and a region is never changed, only replaced. So paths are current once one can be found
/// on the newest region.
struct Awaited {
    map: Rid,
    /// The last iteration that is known to lack it.
    iteration: u32,
    /// `None` if no path could be found on any.
    newest: Option<Rid>,
}

struct Region {
    rid: Rid,
    mesh: Gd<NavigationMesh>,
    batch: u64,
}

impl Regions {
    pub fn meshes(&self) -> impl Iterator<Item = Gd<NavigationMesh>> {
        self.regions.values().map(|region| region.mesh.clone())
    }

    pub fn place(&mut self, site: Option<Site>) {
        let Some(site) = site else { return *self = Self::default() };
        self.regions.values_mut().for_each(|region| region.renew(site));
        if let Some(newest) = self.regions.values().next().map(|region| region.rid) {
            self.expect(site, Some(newest));
        }
    }

    /// As [`Self::update`], on a worker. The regions stay as they are until [`Self::catch_up`].
    pub fn plan(&mut self, site: Site, map: Map, settings: Settings, scope: Scope) {
        self.catch_up(site);
        let (mut mesher, raster) = (std::mem::take(&mut self.mesher), settings.raster);
        let errand = Errand::begin(move || {
            let meshes = resources(mesher.update_in(&map, &settings, &scope));
            (mesher, meshes)
        });
        self.planning = Some((errand, raster));
    }

    /// Returns whether anything was planned.
    pub fn catch_up(&mut self, site: Site) -> bool {
        let Some((errand, raster)) = self.planning.take() else { return false };
        let meshes;
        (self.mesher, meshes) = errand.finish();
        self.take_in(site, meshes, raster);
        true
    }

    /// Returns whether any region changed.
    pub fn update(&mut self, site: Site, map: Option<&Map>, settings: &Settings, scope: &Scope) -> bool {
        self.catch_up(site);
        let meshes = match map {
            Some(map) => self.mesher.update_in(map, settings, scope),
            None => self.mesher.clear(),
        };
        self.take_in(site, resources(meshes), settings.raster)
    }

    /// Returns whether any region changed, or is about to.
    pub fn follow(&mut self, site: Site, coverage: &Arc<Coverage>, raster: f64) -> bool {
        self.catch_up(site);
        let meshes = resources(self.mesher.follow(coverage));
        self.take_in(site, meshes, raster) || !self.mesher.is_settled()
    }

    fn take_in(&mut self, site: Site, meshes: Meshes, raster: f64) -> bool {
        if meshes.is_empty() {
            return false;
        }
        super::refine_raster(site.map, raster);
        self.batches += 1;
        let mut newest = None;
        for (chunk, mesh) in meshes {
            self.regions.remove(&chunk);
            if let Some(Unshared(mesh)) = mesh {
                let region = Region::new(site, mesh, self.batches);
                newest = Some(self.regions.entry(chunk).or_insert(region).rid);
            }
        }
        if let (None, Some(region)) = (newest, self.regions.values_mut().next()) {
            region.batch = self.batches;
            region.renew(site);
            newest = Some(region.rid);
        }
        self.expect(site, newest);
        true
    }

    pub fn is_current(&mut self) -> bool {
        self.awaited.take_if(Awaited::has_come);
        self.awaited.is_none() && self.planning.is_none() && self.mesher.is_settled()
    }

    pub fn is_built(&self) -> bool {
        self.planning.is_some() || self.mesher.has_map()
    }

    /// Whether paths can be found all over `cells`, whatever is still to come elsewhere.
    pub fn holds(&self, cells: Area<Cells>) -> bool {
        let regions = cells.blocks(CHUNK_SIDE).iter().filter_map(|chunk| self.regions.get(&chunk));
        // Only a map that is held all over is planned.
        (self.planning.is_some() || self.mesher.holds(cells))
            && self.awaited.as_ref().is_none_or(|awaited| {
                let newest = regions.max_by_key(|region| region.batch).filter(|_| awaited.newest.is_some());
                newest.is_none_or(|region| has_paths(awaited.map, region.rid))
            })
    }

    fn expect(&mut self, site: Site, newest: Option<Rid>) {
        let iteration = NavigationServer3D::singleton().map_get_iteration_id(site.map);
        self.awaited =
            Some(Awaited { map: site.map, iteration, newest: newest.filter(|_| site.layers != 0) });
    }
}

impl Awaited {
    fn has_come(&mut self) -> bool {
        let iteration = NavigationServer3D::singleton().map_get_iteration_id(self.map);
        std::mem::replace(&mut self.iteration, iteration) != iteration
            && self.newest.is_none_or(|region| has_paths(self.map, region))
    }
}

/// Whether a map has taken a region in.
fn has_paths(map: Rid, region: Rid) -> bool {
    let mut server = NavigationServer3D::singleton();
    if server.map_get_iteration_id(map) == 0 {
        return false;
    }
    let mut query = NavigationPathQueryParameters3D::new_gd();
    query.set_map(map);
    query.set_navigation_layers(u32::MAX);
    query.set_included_regions(&[region].into_iter().collect());
    let result = NavigationPathQueryResult3D::new_gd();
    server.query_path(&query, &result);
    !result.get_path().is_empty()
}

impl Region {
    fn new(site: Site, mesh: Gd<NavigationMesh>, batch: u64) -> Self {
        let mut server = NavigationServer3D::singleton();
        let rid = server.region_create();
        // On threads, neighbours could reach the map in different frames and leave their seam open meanwhile.
        server.region_set_use_async_iterations(rid, false);
        // Seams are exact. Edge connections would leap over walls, and cost the square of the edges.
        server.region_set_use_edge_connections(rid, false);
        server.region_set_navigation_layers(rid, site.layers);
        server.region_set_owner_id(rid, site.owner.to_i64() as u64);
        server.region_set_transform(rid, site.transform);
        // Before the map, which would warn that a mesh that was never baked has another cell size.
        server.region_set_navigation_mesh(rid, &mesh);
        server.region_set_map(rid, site.map);
        Self { rid, mesh, batch }
    }

    fn renew(&mut self, site: Site) {
        *self = Self::new(site, self.mesh.clone(), self.batch);
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        NavigationServer3D::singleton().free_rid(self.rid);
    }
}

fn resources(meshes: Vec<(Chunk, navigation::NavigationMesh)>) -> Meshes {
    let convert = |mesh: &navigation::NavigationMesh| (!mesh.is_empty()).then(|| Unshared(resource(mesh)));
    meshes.iter().map(|(chunk, mesh)| (*chunk, convert(mesh))).collect()
}

fn resource(mesh: &navigation::NavigationMesh) -> Gd<NavigationMesh> {
    let mut resource = NavigationMesh::new_gd();
    resource.set_vertices(&packed_vectors(&mesh.vertices));
    let filled = &mut *resource;
    // Each polygon would emit a signal.
    filled.set_block_signals(true);
    mesh.polygons().for_each(|polygon| filled.add_polygon(&PackedArray::from(polygon)));
    filled.set_block_signals(false);
    resource
}
