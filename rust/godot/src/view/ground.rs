//! The meshes of the ground and its plain walls.

use std::sync::Arc;

use glam::Vec3;
use godot::classes::ArrayOccluder3D;
use godot::classes::mesh::ArrayType;
use godot::prelude::*;
use highground_core::grid::{Area, Cells};
use highground_core::lod::{self, GROUND, Maker, Node, Occluder};
use highground_core::map::{Changes, Layout, Map};
use highground_core::surface::{Chunking, Mesh, Unwrap};

use super::instances::{Meshes, Surface};
use super::lod::{Built, Lod};
use super::{Build, Parts, Watching};
use crate::convert::{packed, packed_vectors};

#[derive(Default)]
pub struct Ground {
    pub meshes: Meshes,
    form: Option<Form>,
    lod: Option<Lod<Piece>>,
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
    mesh: Mesh,
    anchor: Vec3,
    unwrap: Option<Unwrap>,
    occluder: Option<Occluder>,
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

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, build: &Build) {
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
            self.lod = None;
        }
        let Some(map) = map else { return };
        let off = build.off.clone();
        if let Some(chunking) = form.chunking {
            let mesh = if form.is_walls_only { walls } else { Mesh::build };
            let piece = |map: &Map, cells| {
                let mesh = off.punched(map, cells).map(|map| mesh(&map, cells));
                form.piece(mesh.unwrap_or_default(), map.layout(), cells, 1, Vec3::ZERO)
            };
            return chunking
                .derive(map, changes, piece, |chunk, piece| piece.fill(&mut self.meshes, chunk.into()));
        }
        let (layout, map) = (*map.layout(), map.clone());
        let make: Maker<Piece> = Arc::new(move |node| {
            let (measure, mesh) = lod::ground(&map, &off, node);
            let (cells, anchor) = (GROUND.cells(&layout, node), GROUND.anchor(&layout, node));
            (measure, form.piece(mesh, &layout, cells, node.step(), anchor))
        });
        match (&mut self.lod, changes) {
            (Some(lod), Some(_)) if is_reformed => lod.edit(&[layout.cells()], make, &mut self.meshes),
            // Shores decide how coarse the ground may be.
            (Some(lod), Some(it)) => lod.edit(&[&it.cells[..], &it.water].concat(), make, &mut self.meshes),
            _ => self.lod = Some(Lod::new(GROUND, &layout, make, &mut self.meshes)),
        }
    }
}

impl Form {
    fn piece(self, mesh: Mesh, layout: &Layout, cells: Area<Cells>, step: i32, anchor: Vec3) -> Piece {
        let unwrap = self.has_uvs.then(|| Unwrap::anchored(&mesh, anchor));
        let occluder = self.has_occluders.then(|| Occluder::under(&mesh, layout, cells, step, anchor));
        Piece { mesh, anchor, unwrap, occluder: occluder.filter(|it| !it.indices.is_empty()) }
    }
}

impl Built for Piece {
    fn fill(self, meshes: &mut Meshes, node: Node) {
        let Self { mesh, anchor, unwrap, occluder } = self;
        meshes.fill(node, (!mesh.indices.is_empty()).then(|| surface(&mesh, unwrap)), true);
        meshes.set_occluder(node, occluder.as_ref().map(array_occluder));
        meshes.set_anchor(node, anchor);
    }
}

pub(super) fn walls(map: &Map, cells: Area<Cells>) -> Mesh {
    Mesh::build(map, cells).without_ground()
}

fn surface(mesh: &Mesh, unwrap: Option<Unwrap>) -> Surface {
    let surface = Surface::new(&mesh.positions, &mesh.normals, &mesh.indices);
    let Some(unwrap) = unwrap else { return surface };
    surface
        .with(ArrayType::TEX_UV, packed(&unwrap.uvs, |uv| Vector2::new(uv.x, uv.y)))
        .with(ArrayType::TANGENT, PackedArray::from(unwrap.tangents.as_flattened()))
}

fn array_occluder(occluder: &Occluder) -> Gd<ArrayOccluder3D> {
    let mut resource = ArrayOccluder3D::new_gd();
    resource
        .set_arrays(&packed_vectors(&occluder.positions), &packed(&occluder.indices, |&index| index as i32));
    resource
}
