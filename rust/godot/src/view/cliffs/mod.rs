//! The cliffs' dressing.

mod streaming;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use godot::classes::mesh::ArrayType;
use godot::classes::{ConvexPolygonShape3D, Material, Shape3D};
use godot::prelude::*;
use highground_core::cliff_grid::Underlay;
use highground_core::detail::{self, Nearby, Touchable};
use highground_core::dress::{self, Dressing, Finish, Geometry, Piece, Slot, Solid, Style};
use highground_core::grid::{Area, Cells, Chunk};
use highground_core::map::{Changes, ChannelId, Layout, Map};
use highground_core::stream;
use highground_core::surface::{Chunking, PackedMesh};
use highground_core::workers::Errand;

use super::Surface;
use super::bodies::Bodies;
use super::instances::Meshes;
use super::shapes::Handle;
use super::{Build, packed};
use crate::cliff::{CliffStyle, Pieces};
use crate::convert::{packed, packed_vectors};
use crate::look::Look;
use crate::scene::Model;

/// As in `cliff.gdshader`, which rounds to these what it reads from a transform.
const FADE_STEPS: f32 = 64.0;
/// A larger edit is dressed in batches, so that all of its rock is never held at once.
const MOST_ERRANDS: usize = 16;

/// Chunks that are being dressed.
type Errands = Vec<(Chunk, Errand<Dressing>)>;

/// Everything but the map that the dressing was made from.
#[derive(Default, PartialEq)]
struct Sources {
    styles: Vec<Option<Gd<CliffStyle>>>,
    revision: u64,
    ground_material: Option<Gd<Material>>,
    has_colliders: bool,
    is_solid_everywhere: bool,
}

/// A material, and whether it is ours, which needs no UVs, tangents or colours.
type Coating = (Option<Gd<Material>>, bool);

#[derive(Default)]
pub struct Cliffs {
    pub meshes: Meshes,
    pub bodies: Bodies<4>,
    has_cliffs: bool,
    sources: Option<Sources>,
    resources: Vec<Gd<CliffStyle>>,
    styles: Arc<[Style]>,
    pieces: Pieces,
    coatings: BTreeMap<Finish, Coating>,
    /// With levels of detail, what is drawn. A chunk comes as `None` if scripts have to dress it.
    seen: Option<Nearby<Chunk, Option<Dressing>>>,
    /// What collides, unless all is both drawn and solid.
    touched: Option<Touchable<Option<Vec<Solid>>>>,
}

impl Cliffs {
    /// For dressing a map without showing it.
    pub fn with_styles(styles: Vec<Option<Gd<CliffStyle>>>, look: &mut Look) -> Self {
        let mut cliffs = Self::default();
        cliffs.start_afresh(Some(Sources { styles, ..Sources::default() }), look);
        cliffs
    }

    pub fn style(&self, index: usize) -> &Gd<CliffStyle> {
        &self.resources[index]
    }

    /// What it returns must go to [`Self::finish`].
    #[must_use]
    pub fn update(
        &mut self,
        map: Option<&Map>,
        changes: Option<&Changes>,
        look: &mut Look,
        build: &Build,
    ) -> Errands {
        let sources = map.map(|_| Sources {
            styles: build.cliff_styles.clone(),
            revision: build.cliff_revision,
            ground_material: look.material(),
            has_colliders: build.has_colliders,
            is_solid_everywhere: build.solid == stream::Solid::Everywhere,
        });
        // With levels of detail, the old dressing stays until that of a new style is built.
        if changes.is_none() || map.is_none() || (sources != self.sources && !build.has_lod) {
            self.meshes.clear();
            self.seen = None;
        }
        let changes = changes.filter(|_| sources == self.sources);
        if changes.is_none() {
            self.start_afresh(sources, look);
        }
        let mut errands = Errands::new();
        let Some(map) = map else { return errands };
        let had_cliffs = std::mem::replace(&mut self.has_cliffs, map.holds_anywhere(ChannelId::Levels));
        if build.has_lod {
            self.update_seen(map, changes, look, build);
        } else if had_cliffs || self.has_cliffs {
            errands = self.update_all(map, changes, look, build);
        }
        if build.is_streamed() {
            self.update_touched(map, changes, build);
        }
        errands
    }

    pub fn finish(&mut self, layout: &Layout, errands: Errands, look: &mut Look, build: &Build) {
        // The workers begin with the first.
        for (chunk, errand) in errands.into_iter().rev() {
            self.show(layout, chunk, &errand.finish(), look, build);
        }
        self.bodies.flush();
    }

    fn update_all(
        &mut self,
        map: &Map,
        changes: Option<&Changes>,
        look: &mut Look,
        build: &Build,
    ) -> Errands {
        let (layout, underlay) = (map.layout(), build.underlay.as_ref());
        let widened =
            changes.zip(underlay).map(|(changes, underlay)| Dressing::changes_over(underlay, map, changes));
        let changes = widened.as_ref().or(changes);
        let chunks = Chunking::DRESSING.outdated(layout, changes);
        let (styles, off, underlay) = (self.styles.clone(), build.off.clone(), underlay.cloned());
        let dress = move |map: &Map, cells| {
            Dressing::build_shown(underlay.as_ref(), map, &off, cells, &styles, |_, _| None)
        };
        if self.is_scripted() {
            // Scripts run on this thread alone.
            for chunk in chunks {
                let dressing = self.dress_chunk(map, chunk, build);
                self.show(layout, chunk, &dressing, look, build);
            }
        } else if chunks.len() > MOST_ERRANDS {
            Chunking::DRESSING
                .derive(map, changes, dress, |chunk, it| self.show(layout, chunk, &it, look, build));
        } else {
            let begin = |chunk| {
                let (map, dress, cells) =
                    (map.clone(), dress.clone(), Chunking::DRESSING.cells(layout, chunk));
                (chunk, Errand::begin(move || dress(&map, cells)))
            };
            return chunks.into_iter().map(begin).collect();
        }
        Errands::new()
    }

    fn show(&mut self, layout: &Layout, chunk: Chunk, dressing: &Dressing, look: &mut Look, build: &Build) {
        self.draw(layout, chunk, dressing, look, build);
        if build.has_colliders && !build.is_streamed() {
            self.collide(layout, chunk, &dressing.solids);
        }
    }

    fn start_afresh(&mut self, sources: Option<Sources>, look: &mut Look) {
        self.touched = None;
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
        let styles = self.styles.clone();
        Dressing::build_over(underlay, map, cells, &styles, self.scripts())
    }

    fn dress_chunk(&mut self, map: &Map, chunk: Chunk, build: &Build) -> Dressing {
        let (styles, cells) = (self.styles.clone(), Chunking::DRESSING.cells(map.layout(), chunk));
        Dressing::build_shown(build.underlay.as_ref(), map, &build.off, cells, &styles, self.scripts())
    }

    fn scripts(&mut self) -> impl FnMut(usize, Slot) -> Option<Arc<Piece>> {
        let mut converted = BTreeMap::new();
        move |style, slot| {
            let mesh = CliffStyle::scripted_mesh(&self.resources[style], slot)?;
            let piece = converted.entry(mesh.instance_id()).or_insert_with(|| {
                Arc::new(self.pieces.convert(&Model::of_mesh(mesh, Transform3D::IDENTITY), Vec3::ONE))
            });
            Some(piece.clone())
        }
    }

    fn is_scripted(&self) -> bool {
        self.styles.iter().any(|style| style.is_scripted)
    }

    fn draw(&mut self, layout: &Layout, chunk: Chunk, dressing: &Dressing, look: &mut Look, build: &Build) {
        let coated = dressing
            .surfaces
            .iter()
            .map(|(&finish, it)| (it, self.coating(finish, look, build.material.is_some())));
        let coated = Vec::from_iter(coated);
        if coated.is_empty() || coated.iter().any(|(_, (_, is_ours))| !is_ours) {
            self.meshes.fill(
                chunk,
                coated.into_iter().map(|(geometry, coating)| surface(geometry, coating)),
                true,
            );
        } else if let Some(mut mesh) = self.meshes.mesh(chunk.into(), true) {
            let rock = coated
                .iter()
                .map(|(it, (material, _))| packed::surface(&PackedMesh::of_rock(it), material.as_ref()));
            packed::set_surfaces(&mut mesh, rock);
        }
        self.place(layout, chunk, self.seen.as_ref().and_then(|seen| seen.presence(chunk)).unwrap_or(1.0));
    }

    /// It fades by sinking, which `cliff.gdshader` turns into dissolving.
    fn place(&mut self, layout: &Layout, chunk: Chunk, presence: f32) {
        let sunk = ((1.0 - presence) * FADE_STEPS).round() / FADE_STEPS * dress::hiding_depth(layout);
        self.meshes.set_anchor(chunk, anchor(layout, chunk) - Vec3::Y * sunk);
    }

    fn collide(&mut self, layout: &Layout, chunk: Chunk, solids: &[Solid]) {
        self.bodies.set_shapes_at(
            chunk,
            Chunking::DRESSING.metres(layout),
            anchor(layout, chunk),
            solids.iter().map(solid_shape).map(|(shape, at)| (Handle::of(shape), at)).collect(),
        );
    }

    pub fn coating(&mut self, finish: Finish, look: &mut Look, has_own_ground: bool) -> Coating {
        let ground = |look: &Look| (look.material(), !has_own_ground);
        match finish {
            Finish::Own(name) => (self.pieces.materials.get(&name).cloned(), false),
            Finish::Rim(style) | Finish::Wall(style) => {
                let style = self.resources[style].bind();
                let theirs = if matches!(finish, Finish::Rim(_)) {
                    &style.ground_material
                } else {
                    &style.wall_material
                };
                let choose = || match theirs.clone() {
                    Some(theirs) => (Some(look.dressed(&style, theirs)), false),
                    None => {
                        look.rock_material(&style).map_or_else(|| ground(look), |rock| (Some(rock), true))
                    }
                };
                self.coatings.entry(finish).or_insert_with(choose).clone()
            }
        }
    }
}

fn anchor(layout: &Layout, chunk: Chunk) -> Vec3 {
    detail::anchor(layout, Chunking::DRESSING.cells(layout, chunk).start)
}

pub fn solid_shape(solid: &Solid) -> (Gd<Shape3D>, Transform3D) {
    match solid {
        Solid::Triangles(faces) => super::colliders::triangles(faces),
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
