//! Writes binary glTF 2.0, with the name suffixes that Godot's importer acts on.

use std::collections::HashMap;

use glam::Vec3;

use super::mesh::{Mesh, Model};

/// The colours are sRGB, where glTF expects linear, and `-vcol` tells Godot so. Linear ones would be far
/// darker in the Compatibility renderer than in the others.
const MATERIAL: &str =
    r#"{"name":"painted-vcol","pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":1}}"#;
const COLLIDER_NAME: &str = "collider-convcolonly";

const FLOAT_TRIPLES: &str = r#""componentType":5126,"type":"VEC3""#;
const BYTE_COLORS: &str = r#""componentType":5121,"normalized":true,"type":"VEC4""#;
const SHORT_INDICES: &str = r#""componentType":5123,"type":"SCALAR""#;

/// One scene, with a node at its origin for each model.
pub fn encode(models: &[Model]) -> Vec<u8> {
    let mut file = File::default();
    let mut roots = Vec::new();
    for model in models {
        let collider = model.collider.as_ref().map(|mesh| file.node(COLLIDER_NAME, mesh, None));
        roots.push(file.node(&model.name, &model.mesh, collider));
    }
    let [nodes, meshes, accessors, views] =
        [file.nodes, file.meshes, file.accessors, file.views].map(|list| list.join(","));
    let mut json = format!(
        r#"{{"asset":{{"version":"2.0","generator":"highground-art"}},"scene":0,"scenes":[{{"nodes":{roots:?}}}],
"nodes":[{nodes}],"meshes":[{meshes}],"materials":[{MATERIAL}],
"accessors":[{accessors}],"bufferViews":[{views}],"buffers":[{{"byteLength":{}}}]}}"#,
        file.buffer.len()
    )
    .into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');

    let word = |value: usize| (value as u32).to_le_bytes();
    let chunk = |kind: &[u8], bytes: &[u8]| [&word(bytes.len()), kind, bytes].concat();
    let chunks = [chunk(b"JSON", &json), chunk(b"BIN\0", &file.buffer)].concat();
    [b"glTF".as_slice(), &word(2), &word(12 + chunks.len()), &chunks].concat()
}

/// Lists of JSON objects. Each method adds to them and returns the index of what it added.
#[derive(Default)]
struct File {
    nodes: Vec<String>,
    meshes: Vec<String>,
    accessors: Vec<String>,
    views: Vec<String>,
    buffer: Vec<u8>,
}

impl File {
    fn node(&mut self, name: &str, mesh: &Mesh, child: Option<usize>) -> usize {
        let mesh = self.mesh(name, mesh);
        let children = child.map(|child| format!(r#","children":[{child}]"#)).unwrap_or_default();
        self.nodes.push(format!(r#"{{"name":"{name}","mesh":{mesh}{children}}}"#));
        self.nodes.len() - 1
    }

    fn mesh(&mut self, name: &str, mesh: &Mesh) -> usize {
        let floats = |value: Vec3| value.to_array().map(f32::to_le_bytes).concat();
        let (mut positions, mut normals, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        let (mut min, mut max) = (Vec3::MAX, Vec3::MIN);
        let mut seen = HashMap::new();
        let mut indices = Vec::new();
        for vertex in mesh.triangles.as_flattened() {
            let color = vertex.color.extend(1.0).to_array().map(|value| (value * 255.0).round() as u8);
            let key = (floats(vertex.position), (vertex.normal * 256.0).round().as_ivec3(), color);
            let index = *seen.entry(key).or_insert_with(|| {
                (min, max) = (min.min(vertex.position), max.max(vertex.position));
                positions.push(floats(vertex.position));
                normals.push(floats(vertex.normal));
                colors.push(color.to_vec());
                u16::try_from(positions.len() - 1).expect("models are small")
            });
            indices.push(index.to_le_bytes().to_vec());
        }
        let bounded = format!(r#"{FLOAT_TRIPLES},"min":{min},"max":{max}"#);
        let positions = self.accessor(&positions, &bounded);
        let normals = self.accessor(&normals, FLOAT_TRIPLES);
        let colors = self.accessor(&colors, BYTE_COLORS);
        let indices = self.accessor(&indices, SHORT_INDICES);
        let attributes = format!(r#"{{"POSITION":{positions},"NORMAL":{normals},"COLOR_0":{colors}}}"#);
        self.meshes.push(format!(
            r#"{{"name":"{name}","primitives":[{{"attributes":{attributes},"indices":{indices},"material":0}}]}}"#
        ));
        self.meshes.len() - 1
    }

    fn accessor(&mut self, elements: &[Vec<u8>], format: &str) -> usize {
        let (index, count, offset) = (self.views.len(), elements.len(), self.buffer.len());
        self.buffer.extend(elements.concat());
        let length = self.buffer.len() - offset;
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.views.push(format!(r#"{{"buffer":0,"byteOffset":{offset},"byteLength":{length}}}"#));
        self.accessors.push(format!(r#"{{"bufferView":{index},"count":{count},{format}}}"#));
        index
    }
}
