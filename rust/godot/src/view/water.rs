//! The meshes of the water.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;
use godot::classes::RenderingServer;
use godot::classes::mesh::ArrayType;
use godot::prelude::*;
use highground_core::grid::Chunk;
use highground_core::lod::{self, Maker, Node, WATER};
use highground_core::map::{Changes, ChannelId, Map};
use highground_core::stream::OffAreas;
use highground_core::surface::{Chunking, WaterMesh};

use super::Surface;
use super::instances::Meshes;
use super::lod::{Built, Lod};
use super::{Build, Watching};
use crate::convert::packed;
use crate::look::{Look, can_draw};

#[derive(Default)]
pub struct Water {
    pub meshes: Meshes,
    lod: Option<Lod<Piece>>,
    is_built: bool,
    /// Those of each chunk that has a mesh, without levels of detail.
    row_starts: BTreeMap<Chunk, Vec<usize>>,
}

struct Piece {
    mesh: WaterMesh,
    anchor: Vec3,
}

impl Water {
    pub fn follow(&mut self, watching: &Watching, look: &mut Look) {
        let Some(lod) = &mut self.lod else { return };
        let was_empty = self.meshes.is_empty();
        lod.follow(watching, &mut self.meshes);
        if was_empty {
            self.dress(watching.map, look, watching.build);
        }
    }

    pub fn is_settled(&self) -> bool {
        self.lod.as_ref().is_none_or(Lod::is_settled)
    }

    /// `changes` are those near water, and those that may do more than move the ground's vertices.
    pub fn update(
        &mut self,
        map: Option<&Map>,
        changes: Option<(&Changes, &Changes)>,
        look: &mut Look,
        build: &Build,
    ) {
        let was_built = std::mem::replace(&mut self.is_built, map.is_some());
        let changes = changes.filter(|_| was_built);
        if changes.is_none() || map.is_none() {
            self.meshes.clear();
            self.row_starts.clear();
            self.lod = None;
        }
        let Some(map) = map else { return };
        if build.has_lod {
            self.update_lod(map, changes.unzip().0, build);
        } else if !self.meshes.is_empty() || map.holds_anywhere(ChannelId::Waters) {
            self.update_chunks(map, changes, &build.off);
        }
        self.dress(map, look, build);
    }

    fn update_chunks(&mut self, map: &Map, changes: Option<(&Changes, &Changes)>, off: &OffAreas) {
        let (chunking, layout) = (Chunking::WATER, map.layout());
        let build = |map: &Map, cells| {
            off.punched(map, cells).map(|map| WaterMesh::build(&map, cells)).unwrap_or_default()
        };
        // Headless, the server keeps a mesh's first vertices whatever it is told.
        let recut = changes
            .map(|(wetted, reshaped)| wetted.recutting_water(if can_draw() { reshaped } else { wetted }));
        let mut rebuilt = BTreeSet::new();
        chunking.derive(map, recut.as_ref(), build, |chunk, mut mesh| {
            rebuilt.insert(chunk);
            self.row_starts.remove(&chunk);
            self.row_starts
                .extend((!mesh.indices.is_empty()).then(|| (chunk, std::mem::take(&mut mesh.row_starts))));
            Piece { mesh, anchor: Vec3::ZERO }.fill(&mut self.meshes, chunk.into());
        });
        let Some((wetted, _)) = changes else { return };
        for chunk in chunking.outdated(layout, Some(wetted)).into_iter().filter(|it| !rebuilt.contains(it)) {
            let Some((starts, mesh)) = self.row_starts.get(&chunk).zip(self.meshes.rid(chunk)) else {
                continue;
            };
            let cells = chunking.cells(layout, chunk);
            let rows = chunking.outdated_rows(cells, wetted);
            let attributes = build(map, rows).attributes();
            let Some(vertex) = attributes.first() else { continue };
            let offset = starts[(rows.start.z - cells.start.z) as usize] * size_of_val(vertex);
            let bytes = PackedByteArray::from(attributes.as_flattened().as_flattened());
            RenderingServer::singleton().mesh_surface_update_attribute_region(mesh, 0, offset as i32, &bytes);
        }
    }

    fn update_lod(&mut self, map: &Map, changes: Option<&Changes>, build: &Build) {
        let (layout, map, off) = (*map.layout(), map.clone(), build.off.clone());
        let make: Maker<Piece> = Arc::new(move |node| {
            let (measure, mesh) = lod::water(&map, &off, node);
            (measure, Piece { mesh, anchor: WATER.anchor(&layout, node) })
        });
        match (&mut self.lod, changes) {
            (Some(lod), Some(it)) => lod.edit(&[&it.cells[..], &it.water].concat(), make, &mut self.meshes),
            _ => self.lod = Some(Lod::new(WATER, &layout, make, &mut self.meshes)),
        }
    }

    /// The shader is not compiled until there is water to draw.
    fn dress(&mut self, map: &Map, look: &mut Look, build: &Build) {
        if !self.meshes.is_empty() {
            self.meshes.set_material(look.water.material(map.layout(), build.water_material.as_ref()));
        }
    }
}

impl Built for Piece {
    fn fill(self, meshes: &mut Meshes, node: Node) {
        let surface = (!self.mesh.indices.is_empty()).then(|| anchored_surface(&self.mesh, self.anchor));
        meshes.fill(node, surface, false);
        meshes.set_anchor(node, self.anchor);
    }
}

pub fn surface(mesh: &WaterMesh) -> Surface {
    anchored_surface(mesh, Vec3::ZERO)
}

fn anchored_surface(mesh: &WaterMesh, anchor: Vec3) -> Surface {
    let count = mesh.positions.len();
    Surface::new(&mesh.positions, &vec![Vec3::Y; count], &mesh.indices)
        .with(ArrayType::TANGENT, PackedArray::from([1.0f32, 0.0, 0.0, 1.0].repeat(count)))
        .with(ArrayType::TEX_UV, packed(&mesh.positions, |at| Vector2::new(at.x + anchor.x, at.z + anchor.z)))
        .with(ArrayType::TEX_UV2, packed(&mesh.within, |at| Vector2::new(at.x, at.y)))
        .with(ArrayType::COLOR, packed(&mesh.corner_depths, |&[r, g, b, a]| Color::from_rgba(r, g, b, a)))
}
