//! glTF, which has no shaders: ordinary materials stand in for them.

use std::collections::HashMap;

use glam::{IVec2, Vec3};
use godot::classes::base_material_3d::{Flags, TextureParam, Transparency};
use godot::classes::gltf_document::RootNodeMode;
use godot::classes::image::Format as Pixels;
use godot::classes::mesh::ArrayType;
use godot::classes::{
    ArrayMesh, BaseMaterial3D, GltfDocument, GltfState, Image, ImageTexture, Marshalls, Material, Mesh,
    ShaderMaterial, StandardMaterial3D,
};
use godot::global::{Error as Code, smoothstep};
use godot::obj::IndexEnum;
use godot::prelude::*;
use highground_core::bake::{Atlas, paint};
use highground_core::surface::WaterMesh;

use super::destination::{Destination, Format};
use super::materials::{Coat, Kind};
use super::meshes::Part;
use super::stage::Stage;
use super::subject::Source;
use crate::convert::packed;
use crate::report::{Outcome, Refusal};
use crate::scene;
use crate::view::{Surface, water_surface};

const ROUGHNESS: f32 = 0.9;
/// Of the water's texture.
const SIDE: i32 = 64;
/// The built-in water's defaults, which a headless Godot does not tell.
const WATER_COLORS: [(&str, Color); 2] = [
    ("shallow_color", Color::from_rgba(0.1, 0.53, 0.56, 0.68)),
    ("deep_color", Color::from_rgba(0.07, 0.26, 0.42, 0.97)),
];

/// Paints the parts that have shaders into one texture, whose pixels are `texel` metres wide.
pub fn replace_shaders(source: &mut Source, name: &str, parts: &mut [Part], texel: f32) {
    let has_shader =
        |part: &&mut Part| part.coat.material.as_ref().is_some_and(|it| it.is_class("ShaderMaterial"));
    let mut shaded: Vec<_> =
        parts.iter_mut().filter(has_shader).filter_map(|it| Some((it.shading?, it))).collect();
    if shaded.is_empty() {
        return;
    }
    let surfaces: Vec<_> = shaded.iter().map(|(shading, part)| (&part.geometry, *shading)).collect();
    let atlas = Atlas::of(&surfaces.iter().map(|it| it.0).collect::<Vec<_>>(), texel);
    let (seen, materials) = source.with_materials();
    let pixels = paint(&seen.map, materials.palette(seen, texel), &atlas, &surfaces);

    let mut material = textured(name, atlas.size, Pixels::RGB8, pixels);
    material.set_roughness(ROUGHNESS);
    for (number, (_, part)) in shaded.iter_mut().enumerate() {
        part.geometry = atlas.apply(number, &part.geometry, |vertex, place| vertex.uv = place);
        part.coat = Coat { material: Some(material.clone().upcast()), kind: Kind::Painted };
    }
}

/// glTF's vertex colours are always linear.
pub fn make_colors_linear(part: &mut Part) {
    if !has_srgb_colors(part.coat.material.clone()) {
        return;
    }
    for vertex in &mut part.geometry.vertices {
        let [r, g, b, a] = vertex.color.to_array();
        let linear = Color::from_rgba(r, g, b, a).srgb_to_linear();
        vertex.color = [linear.r, linear.g, linear.b, a].into();
    }
}

/// As [`make_colors_linear`], for a prop's mesh.
pub fn with_linear_colors(part: &scene::Part) -> Gd<Mesh> {
    let material = |surface| part.material.clone().or_else(|| part.mesh.surface_get_material(surface));
    let mut surfaces = 0..part.mesh.get_surface_count();
    let mesh = part.mesh.clone().try_cast::<ArrayMesh>().ok();
    let Some(mesh) = mesh.filter(|_| surfaces.any(|it| has_srgb_colors(material(it)))) else {
        return part.mesh.clone();
    };
    let mut copy = ArrayMesh::new_gd();
    copy.set_name(&mesh.get_name());
    for surface in 0..mesh.get_surface_count() {
        let mut arrays: VarArray = mesh.surface_get_arrays(surface).iter_shared().collect();
        let colors = arrays.at(ArrayType::COLOR.to_index()).try_to::<PackedColorArray>().ok();
        if let Some(colors) = colors.filter(|_| has_srgb_colors(material(surface))) {
            let linear = packed(colors.as_slice(), |color| color.srgb_to_linear());
            arrays.set(ArrayType::COLOR.to_index(), &linear.to_variant());
        }
        copy.add_surface_from_arrays(mesh.surface_get_primitive_type(surface), &arrays);
        copy.surface_set_material(surface, mesh.surface_get_material(surface).as_ref());
    }
    copy.upcast()
}

fn has_srgb_colors(material: Option<Gd<Material>>) -> bool {
    let plain = material.and_then(|it| it.try_cast::<BaseMaterial3D>().ok());
    plain.is_some_and(|it| it.get_flag(Flags::SRGB_VERTEX_COLOR))
}

/// A shader's water becomes glossy and clear. Its U is its depth, in a small texture of colours. It has no foam,
/// which would follow the triangles, and spread over whole ponds when a program simplifies them.
pub fn water(stage: &mut Stage, water: &WaterMesh, material: Gd<Material>) -> (Surface, Gd<Material>) {
    let shaded = match material.try_cast::<ShaderMaterial>() {
        Ok(shaded) => shaded,
        // Other programs would take the depths for colours.
        Err(plain) => return (water_surface(water).with(ArrayType::COLOR, Variant::nil()), plain),
    };
    let depths: Vec<f32> = water.corner_depths.iter().enumerate().map(|(at, it)| it[at % 4]).collect();
    // On pixels' centres, for programs that repeat every texture.
    let place = |&depth: &f32| Vector2::new((depth * (SIDE - 1) as f32 + 0.5) / SIDE as f32, 0.5);
    let surface = Surface::new(&water.positions, &vec![Vec3::Y; depths.len()], &water.indices)
        .with(ArrayType::TEX_UV, packed(&depths, place));
    (surface, stage.plain_water.get_or_insert_with(|| plain_water(&shaded)).clone())
}

/// As `water.gdshader` mixes its colours, but still.
fn plain_water(shaded: &Gd<ShaderMaterial>) -> Gd<Material> {
    let [shallow, deep] =
        WATER_COLORS.map(|(name, usual)| shaded.get_shader_parameter(name).try_to().unwrap_or(usual));
    let color = |at: i32| {
        let depth = f64::from(at) / f64::from(SIDE - 1);
        let water = shallow.lerp(deep, smoothstep(0.0, 0.65, depth));
        let color = water.with_alpha(1.0 - (1.0 - water.a).max(0.0).powf(1.6));
        [color.r8(), color.g8(), color.b8(), color.a8()]
    };
    let pixels = (0..SIDE).flat_map(color).collect();
    let mut material = textured("Water", IVec2::new(SIDE, 1), Pixels::RGBA8, pixels);
    material.set_transparency(Transparency::ALPHA);
    material.set_roughness(0.2);
    material.upcast()
}

fn textured(name: &str, size: IVec2, format: Pixels, pixels: Vec<u8>) -> Gd<StandardMaterial3D> {
    let (mut image, mut texture) = (Image::new_gd(), ImageTexture::new_gd());
    image.set_data(size.x, size.y, false, format, &pixels.into());
    texture.set_image(&image);
    texture.set_name(name);
    let mut material = StandardMaterial3D::new_gd();
    material.set_name(name);
    material.set_texture(TextureParam::ALBEDO, &texture);
    material.set_flag(Flags::USE_TEXTURE_REPEAT, false);
    material
}

pub fn encode(stage: &Stage, to: &Destination, format: Format) -> Outcome<Vec<u8>> {
    let failed = || to.refusal("Godot could not turn the scene into glTF", Code::ERR_CANT_CREATE);
    let (mut document, state) = (GltfDocument::new_gd(), GltfState::new_gd());
    document.set_root_node_mode(RootNodeMode::KEEP_ROOT);
    if document.append_from_scene(&stage.root, &state) != Code::OK {
        return Err(failed());
    }
    let nodes: HashMap<_, _> = (0..)
        .zip(state.get_nodes().iter_shared())
        .filter_map(|(at, it)| Some((state.get_scene_node(at)?.instance_id(), it)))
        .collect();
    for (sharer, first) in &stage.sharers {
        if let (Some(sharer), Some(first)) =
            (nodes.get(&sharer.instance_id()), nodes.get(&first.instance_id()))
        {
            sharer.clone().set_mesh(first.get_mesh());
        }
    }
    let binary = document.generate_buffer(&state);
    let (json, buffer) = chunks(binary.as_slice()).ok_or_else(failed)?;
    if buffer.is_empty() {
        return Err(Refusal::State("there is no mesh to write; turn on `include_ground` or another part"));
    }
    if format == Format::Glb {
        return as_binary(json, buffer).ok_or_else(failed);
    }
    // The buffer goes inside, so that only one file is replaced.
    let buffer = Marshalls::singleton().raw_to_base64(&buffer.into());
    let with_uri = format!("\"buffers\":[{{\"uri\":\"data:application/octet-stream;base64,{buffer}\",");
    Ok(json.replacen("\"buffers\":[{", &with_uri, 1).into_bytes())
}

/// A GLB's JSON and its buffer.
fn chunks(binary: &[u8]) -> Option<(&str, &[u8])> {
    let length = u32::from_le_bytes(*binary.get(12..)?.first_chunk()?) as usize;
    let (json, rest) = binary.get(20..)?.split_at_checked(length)?;
    Some((str::from_utf8(json).ok()?, rest.get(8..).unwrap_or_default()))
}

/// Godot's own leaves out the padding that the format asks for.
fn as_binary(json: &str, buffer: &[u8]) -> Option<Vec<u8>> {
    let mut binary = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
    for (kind, bytes, padding) in [(b"JSON", json.as_bytes(), b' '), (b"BIN\0", buffer, 0)] {
        binary.extend((bytes.len().next_multiple_of(4) as u32).to_le_bytes());
        binary.extend(kind);
        binary.extend(bytes);
        binary.resize(binary.len().next_multiple_of(4), padding);
    }
    let length = u32::try_from(binary.len()).ok()?;
    binary[8..12].copy_from_slice(&length.to_le_bytes());
    Some(binary)
}
