//! The meshes of the ground, the cliffs, the roads and the water.

use glam::{Vec2, Vec3, Vec4};
use godot::classes::geometry_instance_3d::GiMode;
use godot::classes::mesh::ArrayType;
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::prelude::*;
use highground_core::bake::{Atlas, RockLook, Shading};
use highground_core::dress::{Finish, Geometry, Vertex};
use highground_core::surface::{Mesh, Unwrap, WaterMesh};

use super::job::Block;
use super::materials::{Coat, Kind};
use super::stage::Stage;
use super::subject::{Road, Source};
use super::{colliders, gltf};
use crate::cliff::{CliffStyle, Pieces};
use crate::convert::packed;
use crate::scene::Model;
use crate::view::{Parts, Surface, water_surface};

/// One surface of a mesh.
pub struct Part {
    pub geometry: Geometry,
    pub coat: Coat,
    /// What stands in for its material where a shader cannot go.
    pub shading: Option<Shading>,
}

pub fn add_ground(stage: &mut Stage, source: &mut Source, block: Block) {
    let (seen, materials) = source.with_materials();
    let mesh = Mesh::build(&seen.map, block.cells);
    let mesh = if seen.parts == Parts::Walls { mesh.without_ground() } else { mesh };
    let Unwrap { uvs, tangents } = Unwrap::of(&mesh);
    let vertex = |at: usize| Vertex {
        position: mesh.positions[at],
        normal: mesh.normals[at],
        tangent: tangents[at].into(),
        uv: uvs[at],
        color: Vec4::ONE,
        ..Vertex::default()
    };
    let geometry = Geometry { vertices: (0..uvs.len()).map(vertex).collect(), indices: mesh.indices };
    let part = Part { geometry, coat: materials.ground(), shading: Some(Shading::Ground) };
    add_lit(stage, source, "Ground", &block.name("Ground"), vec![part]);
}

pub fn add_cliffs(stage: &mut Stage, source: &mut Source, block: Block) {
    let (seen, materials) = source.with_materials();
    let dressing = materials.cliffs.dress(seen.underlay.as_ref(), &seen.map, block.cells);
    let part = |(finish, geometry): (Finish, Geometry)| {
        let shading = match finish {
            Finish::Wall(style) => Some(Shading::Rock(rock_look(&materials.cliffs.style(style).bind()))),
            Finish::Rim(_) => Some(Shading::Ground),
            Finish::Own(_) => None,
        };
        Part { geometry, coat: materials.dressing(finish), shading }
    };
    let parts = dressing.surfaces.into_iter().filter(|_| stage.options.has_cliffs).map(part).collect();
    add_lit(stage, source, "Cliffs", &block.name("Cliffs"), parts);
    colliders::add_dressing(stage, source, block, &dressing.solids);
}

pub fn add_road(stage: &mut Stage, source: &mut Source, road: Road) {
    let (mut pieces, place) = (Pieces::default(), source.seen.transform.affine_inverse() * road.transform);
    let piece = pieces.convert(&Model::of_mesh(road.mesh.upcast(), place), Vec3::ONE);
    let part = |(name, mut geometry): (Option<i64>, Geometry)| {
        for vertex in &mut geometry.vertices {
            vertex.normal = vertex.normal.normalize_or(Vec3::Y);
            vertex.tangent = vertex.tangent.truncate().normalize_or(Vec3::X).extend(vertex.tangent.w);
        }
        let material = road.material.clone().or_else(|| pieces.materials.get(&name?).cloned());
        Part { geometry, coat: Coat { material, kind: Kind::Foreign }, shading: None }
    };
    add_lit(stage, source, "Roads", &road.name, piece.parts.into_iter().map(part).collect());
}

pub fn add_water(stage: &mut Stage, source: &mut Source, block: Block) {
    let water = WaterMesh::build(&source.seen.map, block.cells);
    if water.indices.is_empty() {
        return;
    }
    let (seen, materials) = source.with_materials();
    let (mut surface, mut material) = (water_surface(&water), materials.water(seen));
    if stage.gltf_texel.is_some() {
        (surface, material) = gltf::water(stage, &water, material);
    }
    surface.material = stage.options.has_materials.then(|| stage.detacher.detached(&material));
    let mut mesh = ArrayMesh::new_gd();
    surface.add_to(&mut mesh);
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    node.set_gi_mode(GiMode::DYNAMIC);
    stage.add_drawn(source, "Water", &block.name("Water"), &node.upcast(), false);
}

/// Adds a mesh that a lightmap can light.
fn add_lit(stage: &mut Stage, source: &mut Source, group: &str, name: &str, mut parts: Vec<Part>) {
    parts.retain(|part| !part.geometry.indices.is_empty());
    if parts.is_empty() {
        return;
    }
    if !stage.options.has_materials {
        parts.iter_mut().for_each(|part| part.coat = Coat { material: None, kind: Kind::Foreign });
    } else if let Some(texel) = stage.gltf_texel {
        gltf::replace_shaders(source, name, &mut parts, texel);
        parts.iter_mut().for_each(gltf::make_colors_linear);
    }
    let rocks = parts.iter_mut().filter(|part| part.coat.kind == Kind::Rock);
    rocks.flat_map(|part| &mut part.geometry.vertices).for_each(|vertex| vertex.uv = vertex.uv2);

    let (mut mesh, lightmap_texel) = (ArrayMesh::new_gd(), stage.options.lightmap_texel);
    if let Some(texel) = lightmap_texel {
        let atlas = Atlas::of(&parts.iter().map(|part| &part.geometry).collect::<Vec<_>>(), texel);
        for (number, part) in parts.iter_mut().enumerate() {
            part.geometry = atlas.apply(number, &part.geometry, |vertex, place| vertex.uv2 = place);
        }
        mesh.set_lightmap_size_hint(Vector2i::new(atlas.size.x, atlas.size.y));
    }
    for part in parts {
        let mut surface = surface(&part.geometry, part.coat.kind, lightmap_texel.is_some());
        surface.material = part.coat.material.map(|material| stage.detacher.detached(&material));
        surface.add_to(&mut mesh);
    }
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    node.set_gi_mode(GiMode::STATIC);
    stage.add_drawn(source, group, name, &node.upcast(), true);
}

fn surface(Geometry { vertices, indices }: &Geometry, kind: Kind, is_lightmapped: bool) -> Surface {
    let (positions, normals): (Vec<_>, Vec<_>) = vertices.iter().map(|it| (it.position, it.normal)).unzip();
    let (mut surface, is_foreign) = (Surface::new(&positions, &normals, indices), kind == Kind::Foreign);
    if kind != Kind::Ground {
        surface = surface.with(ArrayType::TEX_UV, packed(vertices, |it| Vector2::new(it.uv.x, it.uv.y)));
    }
    if is_lightmapped || (is_foreign && vertices.iter().any(|it| it.uv2 != Vec2::ZERO)) {
        surface = surface.with(ArrayType::TEX_UV2, packed(vertices, |it| Vector2::new(it.uv2.x, it.uv2.y)));
    }
    if is_foreign {
        let tangents: Vec<f32> = vertices.iter().flat_map(|it| it.tangent.to_array()).collect();
        surface = surface.with(ArrayType::TANGENT, PackedArray::from(tangents));
    }
    if is_foreign && vertices.iter().any(|it| it.color != Vec4::ONE) {
        let color = |it: &Vertex| Color::from_rgba(it.color.x, it.color.y, it.color.z, it.color.w);
        surface = surface.with(ArrayType::COLOR, packed(vertices, color));
    }
    surface
}

fn rock_look(style: &CliffStyle) -> RockLook {
    RockLook {
        layer: style.layer.try_into().ok(),
        color: Vec3::new(style.color.r, style.color.g, style.color.b),
        strata: style.strata,
        uv_scale: style.uv_scale,
    }
}
