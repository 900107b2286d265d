//! The cliffs' dressing.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use godot::classes::mesh::ArrayType;
use godot::classes::{ConvexPolygonShape3D, Material};
use godot::prelude::*;
use highground_core::cliff_grid::Underlay;
use highground_core::dress::{Dressing, Finish, Geometry, Solid, Style};
use highground_core::grid::{Area, Cells, Chunk};
use highground_core::map::{Changes, Map};
use highground_core::surface::Chunking;

use super::Build;
use super::bodies::{Bodies, Shape};
use super::instances::{Meshes, Surface};
use crate::cliff::{CliffStyle, Pieces};
use crate::convert::{packed, packed_vectors};
use crate::look::Look;
use crate::scene::Model;
use crate::view::Watching;

/// Everything but the map that the dressing was made from.
#[derive(PartialEq)]
struct Sources {
    styles: Vec<Option<Gd<CliffStyle>>>,
    revision: u64,
    ground_material: Option<Gd<Material>>,
    has_colliders: bool,
}

/// A material, and whether it is ours, which needs no UVs, tangents or colours.
type Coating = (Option<Gd<Material>>, bool);

#[derive(Default)]
pub struct Cliffs {
    pub meshes: Meshes,
    pub bodies: Bodies<4>,
    sources: Option<Sources>,
    resources: Vec<Gd<CliffStyle>>,
    styles: Vec<Style>,
    pieces: Pieces,
    coatings: BTreeMap<Finish, Coating>,
}

impl Cliffs {
    pub fn follow(&mut self, _watching: &Watching, _look: &mut Look) {}

    pub fn follow_solid(&mut self, _watching: &Watching) {}

    pub fn is_settled(&self) -> bool {
        true
    }

    /// For dressing a map without showing it.
    pub fn with_styles(styles: Vec<Option<Gd<CliffStyle>>>, look: &mut Look) -> Self {
        let mut cliffs = Self::default();
        cliffs.start_afresh(
            Some(Sources { styles, revision: 0, ground_material: None, has_colliders: false }),
            look,
        );
        cliffs
    }

    pub fn style(&self, index: usize) -> &Gd<CliffStyle> {
        &self.resources[index]
    }

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, look: &mut Look, build: &Build) {
        let sources = map.map(|_| Sources {
            styles: build.cliff_styles.clone(),
            revision: build.cliff_revision,
            ground_material: look.material(),
            has_colliders: build.has_colliders,
        });
        let changes = changes.filter(|_| sources == self.sources);
        if changes.is_none() {
            self.start_afresh(sources, look);
        }
        let Some(map) = map else { return };
        let underlay = build.underlay.as_ref();
        let widened =
            changes.zip(underlay).map(|(changes, underlay)| Dressing::changes_over(underlay, map, changes));
        let changes = widened.as_ref().or(changes);
        if self.styles.iter().any(|style| style.is_scripted) {
            // Scripts run on this thread alone.
            for chunk in Chunking::DRESSING.outdated(map.layout(), changes) {
                let dressing = self.dress(underlay, map, Chunking::DRESSING.cells(map.layout(), chunk));
                self.show(chunk, dressing, look, build);
            }
        } else {
            let styles = std::mem::take(&mut self.styles);
            let dress = |map: &Map, cells| Dressing::build_over(underlay, map, cells, &styles, |_, _| None);
            Chunking::DRESSING
                .derive(map, changes, dress, |chunk, dressing| self.show(chunk, dressing, look, build));
            self.styles = styles;
        }
        self.bodies.flush();
    }

    fn start_afresh(&mut self, sources: Option<Sources>, look: &mut Look) {
        self.meshes.clear();
        self.bodies.clear();
        self.coatings.clear();
        look.forget_rock_materials();
        self.pieces = Pieces::default();
        let listed = sources.iter().flat_map(|sources| sources.styles.iter().cloned());
        self.resources = listed.map(|style| style.unwrap_or_else(CliffStyle::new_gd)).collect();
        if self.resources.is_empty() {
            self.resources.push(CliffStyle::new_gd());
        }
        self.styles = self.resources.iter().map(|style| style.bind().rules(&mut self.pieces)).collect();
        self.sources = sources;
    }

    /// On this thread, so with the pieces of scripts too.
    pub fn dress(&mut self, underlay: Option<&Underlay>, map: &Map, cells: Area<Cells>) -> Dressing {
        let mut converted = BTreeMap::new();
        Dressing::build_over(underlay, map, cells, &self.styles, |style, slot| {
            let mesh = CliffStyle::scripted_mesh(&self.resources[style], slot)?;
            let piece = converted.entry(mesh.instance_id()).or_insert_with(|| {
                Arc::new(self.pieces.convert(&Model::of_mesh(mesh, Transform3D::IDENTITY), Vec3::ONE))
            });
            Some(piece.clone())
        })
    }

    fn show(&mut self, chunk: Chunk, dressing: Dressing, look: &mut Look, build: &Build) {
        let surfaces = dressing.surfaces.iter().map(|(&finish, geometry)| {
            surface(geometry, self.coating(finish, look, build.material.is_some()))
        });
        let surfaces: Vec<Surface> = surfaces.collect();
        self.meshes.fill(chunk, surfaces, true);
        let shapes = dressing.solids.iter().filter(|_| build.has_colliders).map(solid_shape);
        self.bodies.set_shapes(chunk, shapes.collect());
    }

    pub fn coating(&mut self, finish: Finish, look: &mut Look, has_own_ground: bool) -> Coating {
        let ground = |look: &Look| (look.material(), !has_own_ground);
        let theirs = |material: Gd<Material>| (Some(material), false);
        match finish {
            Finish::Own(name) => (self.pieces.materials.get(&name).cloned(), false),
            Finish::Rim(style) => (self.resources[style].bind().ground_material.clone(), false),
            Finish::Wall(style) => {
                let style = self.resources[style].bind();
                let ours =
                    || look.rock_material(&style).map_or_else(|| ground(look), |rock| (Some(rock), true));
                let choose = || style.wall_material.clone().map_or_else(ours, theirs);
                self.coatings.entry(finish).or_insert_with(choose).clone()
            }
        }
    }
}

pub fn solid_shape(solid: &Solid) -> Shape {
    match solid {
        Solid::Triangles(faces) => super::colliders::triangles(faces, None),
        Solid::Hull(points) => {
            let mut shape = ConvexPolygonShape3D::new_gd();
            shape.set_points(&packed_vectors(points));
            (shape.upcast(), Transform3D::IDENTITY)
        }
    }
}

fn surface(geometry: &Geometry, (material, is_ours): Coating) -> Surface {
    let vertices = &geometry.vertices;
    let (positions, normals): (Vec<_>, Vec<_>) = vertices.iter().map(|it| (it.position, it.normal)).unzip();
    let mut surface = Surface::new(&positions, &normals, &geometry.indices)
        .with(ArrayType::TEX_UV2, packed(vertices, |it| Vector2::new(it.uv2.x, it.uv2.y)));
    surface.material = material;
    if is_ours {
        return surface;
    }
    let tangents: Vec<f32> = vertices.iter().flat_map(|vertex| vertex.tangent.to_array()).collect();
    surface
        .with(ArrayType::TEX_UV, packed(vertices, |it| Vector2::new(it.uv.x, it.uv.y)))
        .with(ArrayType::TANGENT, PackedArray::from(tangents))
        .with(
            ArrayType::COLOR,
            packed(vertices, |it| Color::from_rgba(it.color.x, it.color.y, it.color.z, it.color.w)),
        )
}
