//! A whole map as one run of bytes, as resources and scenes store it.

use highground_core::map::{Layout, Map};

use crate::envelope::Envelope;
use crate::{Error, blocks};

const ENVELOPE: Envelope = Envelope { magic: *b"HGMP", version: 1, subject: "map" };

pub fn encode(map: &Map) -> Vec<u8> {
    let layout = map.layout();
    let header = [
        layout.size().x.to_le_bytes(),
        layout.size().y.to_le_bytes(),
        layout.cell_size().to_le_bytes(),
        layout.level_height().to_le_bytes(),
        layout.paint_resolution().to_le_bytes(),
    ];
    ENVELOPE.seal(|bytes| {
        bytes.extend(header.as_flattened());
        blocks::write(map, bytes);
    })
}

pub fn decode(bytes: &[u8]) -> Result<Map, Error> {
    ENVELOPE.open(bytes, |reader| {
        let layout = Layout::new(reader.size()?.into(), reader.f32()?)?.with_level_height(reader.f32()?)?;
        let layout = layout.with_paint_resolution(reader.u32()?.into())?;
        blocks::read(reader, Map::new(layout))
    })
}
