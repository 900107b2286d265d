#![no_main]

use highground_formats::unity::{Meta, TerrainLayer, layer_guids};

const GUID: &str = "0123456789abcdef0123456789abcdef";

libfuzzer_sys::fuzz_target!(init: seed(), |bytes: &[u8]| {
    let meta = Meta::read("grass.png", bytes);
    if let Ok(layer) = TerrainLayer::read(bytes) {
        layer.recipe("Grass".into(), [Some(meta.clone()), Some(meta), None]);
    }
    layer_guids(bytes, &[GUID]);
});

fn seed() {
    let text = format!(
        "guid: {GUID}\nTerrainLayer:\n  m_DiffuseTexture: {{fileID: 2800000, guid: {GUID}, type: 3}}\n  \
         m_TileSize: {{x: 2, y: 2}}\n  m_Smoothness: 0.5\n  m_DiffuseRemapMax: {{x: 1, y: 1, z: 1, w: 1}}\n  \
         m_TerrainLayers:\n  - {{fileID: 8, guid: {GUID}, type: 2}}\n"
    );
    highground_fuzz::seed("unity", text.as_bytes());
}
