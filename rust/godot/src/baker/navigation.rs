//! The walkable ground, as one region.

use godot::classes::{NavigationMesh, NavigationRegion3D, ProjectSettings};
use godot::prelude::*;
use highground_core::map::Map;
use highground_core::navigation::{Mesher, Settings, coarsest_raster};

use super::stage::Stage;
use crate::convert::{packed, packed_vectors};
use crate::report::Outcome;
use crate::terrain::TileTerrain;
use crate::view::navigation::project_raster;

pub struct Walking {
    settings: Settings,
    layers: u32,
}

impl Walking {
    /// The settings that `terrain` navigates by, or with navigation off, those of `node`.
    pub fn of(terrain: &Gd<TileTerrain>, node: &Gd<Node3D>) -> Outcome<Self> {
        let request = terrain.bind().navigation_request();
        let owner =
            request.and_then(|it| Gd::try_from_instance_id(it.owner).ok()).unwrap_or_else(|| node.clone());
        let settings = Settings {
            rules: terrain.bind().walking_rules()?,
            agent_radius: owner.get("navigation_agent_radius").to(),
            height_tolerance: owner.get("navigation_height_tolerance").to(),
            raster: project_raster(),
        };
        Ok(Self { settings, layers: owner.get("navigation_layers").to() })
    }

    pub fn add(mut self, stage: &Stage, map: &Map) {
        self.settings.raster = self.settings.raster.min(coarsest_raster(map.layout()));
        let chunks = Mesher::default().update(map, &self.settings);
        let vertices: Vec<_> = chunks.iter().flat_map(|(_, chunk)| chunk.vertices.iter().copied()).collect();
        let (mut mesh, mut first) = (NavigationMesh::new_gd(), 0);
        mesh.set_vertices(&packed_vectors(&vertices));
        for (_, chunk) in &chunks {
            chunk.polygons().for_each(|polygon| mesh.add_polygon(&packed(polygon, |index| first + index)));
            first += chunk.vertices.len() as i32;
        }
        // Godot warns of a mesh whose cells differ from its map's.
        for name in ["cell_size", "cell_height"] {
            mesh.set(
                name,
                &ProjectSettings::singleton().get_setting(&format!("navigation/3d/default_{name}")),
            );
        }
        mesh.set_agent_radius(self.settings.agent_radius as f32);

        let mut region = NavigationRegion3D::new_alloc();
        region.set_navigation_mesh(&mesh);
        region.set_navigation_layers(self.layers);
        // Seams are exact, and edge connections would leap over walls.
        region.set_use_edge_connections(false);
        stage.adopt(&stage.root, "Navigation", &region);
    }
}
