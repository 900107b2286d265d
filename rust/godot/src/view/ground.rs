//! The meshes of the ground and its plain walls.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use godot::classes::ArrayOccluder3D;
use godot::classes::mesh::ArrayType;
use godot::prelude::*;
use highground_core::grid::{Area, Cells, Chunk};
use highground_core::lod::{self, GROUND, Maker, Node, Occluder};
use highground_core::map::{Changes, Layout, Map};
use highground_core::stream::OffAreas;
use highground_core::surface::{Chunking, Mesh, MeshRows, PackedMesh, PackedVertices, Unwrap};

use super::Surface;
use super::instances::Meshes;
use super::lod::{Built, Lod};
use super::packed::{Uploaded, upload};
use super::{Build, Parts, Watching};
use crate::convert::{packed, packed_vectors};
use crate::look::can_draw;

#[derive(Default)]
pub struct Ground {
    pub meshes: Meshes,
    form: Option<Form>,
    lod: Option<Lod<Piece>>,
    /// The chunks whose vertices an edit can move in place.
    movable: BTreeMap<Chunk, (Uploaded, MeshRows)>,
}

/// The settings that all the meshes were built with.
#[derive(Clone, Copy, PartialEq)]
struct Form {
    /// `None` with levels of detail.
    chunking: Option<Chunking>,
    is_walls_only: bool,
    has_uvs: bool,
    has_occluders: bool,
}

struct Piece {
    /// `None` if it has no triangles.
    triangles: Option<Triangles>,
    anchor: Vec3,
    occluder: Option<Occluder>,
}

enum Triangles {
    Packed(PackedMesh),
    Unwrapped(Mesh, Unwrap),
}

/// What an edit makes of a chunk.
enum Repair {
    /// A cliff grid's has no rows.
    Whole(Piece, Option<MeshRows>),
    Rows(Area<Cells>, PackedVertices),
}

impl Ground {
    pub fn follow(&mut self, watching: &Watching) {
        if let Some(lod) = &mut self.lod {
            lod.follow(watching, &mut self.meshes);
        }
    }

    pub fn is_settled(&self) -> bool {
        self.lod.as_ref().is_none_or(Lod::is_settled)
    }

    /// Whether `cells` are shown as they are now, and as finely as the viewers want.
    pub fn is_drawn(&self, cells: Area<Cells>) -> bool {
        self.lod.as_ref().is_none_or(|lod| lod.is_settled_over(cells))
    }

    /// `changes` are all of them, and those that may do more than move vertices.
    pub fn update(&mut self, map: Option<&Map>, changes: Option<(&Changes, &Changes)>, build: &Build) {
        let form = Form {
            chunking: (!build.has_lod).then(|| Chunking::meshes(build.chunk_size)),
            is_walls_only: build.parts == Parts::Walls,
            has_uvs: build.material.is_some(),
            has_occluders: build.has_occluders,
        };
        let was = std::mem::replace(&mut self.form, map.map(|_| form));
        let is_reformed = was != self.form;
        // Levels of detail stay until they are replaced, so that a new material does not blur the ground.
        let changes =
            changes.filter(|_| !is_reformed || (self.lod.is_some() && map.is_some() && build.has_lod));
        if changes.is_none() {
            self.meshes.clear();
            self.movable.clear();
            self.lod = None;
        }
        let Some(map) = map else { return };
        if let Some(chunking) = form.chunking {
            return self.update_chunks(map, changes, chunking, form, &build.off);
        }
        let (layout, map, off) = (*map.layout(), map.clone(), build.off.clone());
        let make: Maker<Piece> = Arc::new(move |node| {
            let (measure, mesh) = lod::ground(&map, &off, node);
            let (cells, anchor) = (GROUND.cells(&layout, node), GROUND.anchor(&layout, node));
            (measure, form.piece(mesh, &layout, cells, node.step(), anchor))
        });
        match (&mut self.lod, changes) {
            (Some(lod), Some(_)) if is_reformed => lod.edit(&[layout.cells()], make, &mut self.meshes),
            // Shores decide how coarse the ground may be.
            (Some(lod), Some((it, _))) => {
                lod.edit(&[&it.cells[..], &it.water].concat(), make, &mut self.meshes)
            }
            _ => self.lod = Some(Lod::new(GROUND, &layout, make, &mut self.meshes)),
        }
    }

    fn update_chunks(
        &mut self,
        map: &Map,
        changes: Option<(&Changes, &Changes)>,
        chunking: Chunking,
        form: Form,
        off: &OffAreas,
    ) {
        let (changes, reshaped) = changes.unzip();
        let rebuilt = chunking.outdated(map.layout(), reshaped);
        let mut moved = chunking.outdated(map.layout(), changes);
        moved.retain(|chunk| self.movable.contains_key(chunk) && rebuilt.binary_search(chunk).is_err());
        let repair = |_: &Map, cells: Area<Cells>| {
            let is_moved = moved.binary_search(&chunking.under(cells).start).is_ok();
            let punched = off.punched(map, cells);
            let (mesh, rows) = match (punched, changes.filter(|_| is_moved)) {
                (None, _) => (Mesh::default(), None),
                (Some(map), Some(changes)) => {
                    let rows = chunking.outdated_rows(cells, changes);
                    return Repair::Rows(rows, PackedVertices::of(&Mesh::vertices(&map, rows)));
                }
                (Some(map), None) if map.layout().is_cliff_grid() => (Mesh::build(&map, cells), None),
                (Some(map), None) => {
                    let (mesh, rows) = Mesh::with_rows(&map, cells, Vec3::ZERO);
                    (mesh, Some(rows))
                }
            };
            let mesh = if form.is_walls_only { mesh.without_ground() } else { mesh };
            Repair::Whole(form.piece(mesh, map.layout(), cells, 1, Vec3::ZERO), rows)
        };
        // Headless, the server keeps a mesh's first vertices whatever it is told.
        let may_move = can_draw() && !form.has_occluders;
        chunking.derive(map, changes, repair, |chunk, repair| match repair {
            Repair::Rows(cells, vertices) => {
                if let Some((mesh, rows)) = self.movable.get_mut(&chunk) {
                    mesh.replace(&vertices, rows.runs(cells, vertices.positions.len()));
                }
            }
            Repair::Whole(piece, rows) => {
                if self.movable.remove(&chunk).is_some_and(|(old, _)| old.has_grown) {
                    self.meshes.remove(chunk);
                }
                let uploaded = piece.upload(&mut self.meshes, chunk.into()).filter(|_| may_move);
                self.movable.extend(uploaded.zip(rows).map(|movable| (chunk, movable)));
            }
        });
    }
}

impl Form {
    fn piece(self, mesh: Mesh, layout: &Layout, cells: Area<Cells>, step: i32, anchor: Vec3) -> Piece {
        let occluder = self.has_occluders.then(|| Occluder::under(&mesh, layout, cells, step, anchor));
        let triangles =
            (!mesh.indices.is_empty()).then(|| match self.has_uvs.then(|| Unwrap::anchored(&mesh, anchor)) {
                Some(unwrap) => Triangles::Unwrapped(mesh, unwrap),
                None => Triangles::Packed(PackedMesh::of(&mesh)),
            });
        Piece { triangles, anchor, occluder: occluder.filter(|it| !it.indices.is_empty()) }
    }
}

impl Piece {
    fn upload(self, meshes: &mut Meshes, node: Node) -> Option<Uploaded> {
        let mut uploaded = None;
        match self.triangles {
            None => meshes.remove(node),
            Some(Triangles::Packed(packed)) => {
                uploaded = meshes.mesh(node, true).map(|mut it| upload(&mut it, &packed))
            }
            Some(Triangles::Unwrapped(mesh, unwrap)) => meshes.fill(node, [surface(&mesh, &unwrap)], true),
        }
        meshes.set_occluder(node, self.occluder.as_ref().map(array_occluder));
        meshes.set_anchor(node, self.anchor);
        uploaded
    }
}

impl Built for Piece {
    fn fill(self, meshes: &mut Meshes, node: Node) {
        self.upload(meshes, node);
    }
}

fn surface(mesh: &Mesh, unwrap: &Unwrap) -> Surface {
    Surface::new(&mesh.positions, &mesh.normals, &mesh.indices)
        .with(ArrayType::TEX_UV, packed(&unwrap.uvs, |uv| Vector2::new(uv.x, uv.y)))
        .with(ArrayType::TANGENT, PackedArray::from(unwrap.tangents.as_flattened()))
}

fn array_occluder(occluder: &Occluder) -> Gd<ArrayOccluder3D> {
    let mut resource = ArrayOccluder3D::new_gd();
    resource
        .set_arrays(&packed_vectors(&occluder.positions), &packed(&occluder.indices, |&index| index as i32));
    resource
}
