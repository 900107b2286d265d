//! What a map's file keeps beside the map. None of it counts in the content hash.

use highground_core::error::within;
use highground_core::map::LAYER_COUNT;
use serde::{Deserialize, Serialize};

use crate::envelope::Envelope;
use crate::reader::Reader;
use crate::{Error, Problem};

const ENVELOPE: Envelope = Envelope { magic: *b"HGEX", version: 1, subject: "map's settings" };
pub const MAX_TEXT_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    /// Whether a `.terrain` file rounds the heights.
    pub is_16_bit: bool,
    pub layers: Vec<LayerSettings>,
    pub name: String,
    /// The game's own data, as JSON, or empty.
    pub metadata: String,
}

/// A palette's layer without its textures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LayerSettings {
    pub name: String,
    pub color: [f32; 3],
    pub tiling: f32,
    pub roughness: f32,
    pub normal_strength: f32,
    pub triplanar: bool,
}

impl Default for LayerSettings {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: [1.0; 3],
            tiling: 8.0,
            roughness: 1.0,
            normal_strength: 1.0,
            triplanar: false,
        }
    }
}

impl Extras {
    pub fn check(&self) -> highground_core::Result<()> {
        within("the number of layers", self.layers.len(), 0..=LAYER_COUNT)?;
        for layer in &self.layers {
            layer
                .color
                .iter()
                .try_for_each(|&part| within("a layer's colour", part, 0.0..=f32::MAX).map(drop))?;
            within("a layer's tiling", layer.tiling, 0.001..=1_000_000.0)?;
            within("a layer's roughness", layer.roughness, 0.0..=1.0)?;
            within("a layer's normal strength", layer.normal_strength, 0.0..=16.0)?;
        }
        let texts = self.layers.iter().map(|layer| &layer.name).chain([&self.name, &self.metadata]);
        within(
            "the size of the names and metadata, in bytes,",
            texts.map(String::len).sum(),
            0..=MAX_TEXT_BYTES,
        )
        .map(drop)
    }

    pub fn encode(&self) -> Vec<u8> {
        ENVELOPE.seal(|bytes| self.write(bytes))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        ENVELOPE.open(bytes, Self::read)
    }

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.is_16_bit.into(), self.layers.len() as u8]);
        for LayerSettings { name, color: [r, g, b], tiling, roughness, normal_strength, triplanar } in
            &self.layers
        {
            write_text(name, bytes);
            bytes.extend(
                [r, g, b, tiling, roughness, normal_strength].map(|it| it.to_le_bytes()).as_flattened(),
            );
            bytes.push((*triplanar).into());
        }
        write_text(&self.name, bytes);
        write_text(&self.metadata, bytes);
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Problem> {
        let (is_16_bit, [count]) = (reader.flag()?, reader.array()?);
        let layer = |_| {
            Ok(LayerSettings {
                name: read_text(reader)?,
                color: [reader.f32()?, reader.f32()?, reader.f32()?],
                tiling: reader.f32()?,
                roughness: reader.f32()?,
                normal_strength: reader.f32()?,
                triplanar: reader.flag()?,
            })
        };
        let layers = (0..count).map(layer).collect::<Result<_, Problem>>()?;
        let extras = Self { is_16_bit, layers, name: read_text(reader)?, metadata: read_text(reader)? };
        Ok(extras.check().map(|()| extras)?)
    }
}

fn write_text(text: &str, bytes: &mut Vec<u8>) {
    bytes.extend((text.len() as u32).to_le_bytes());
    bytes.extend(text.as_bytes());
}

fn read_text(reader: &mut Reader) -> Result<String, Problem> {
    let length = reader.u32()? as usize;
    String::from_utf8(reader.bytes(length)?.into())
        .map_err(|_| Problem::Malformed("a name is not UTF-8".into()))
}
