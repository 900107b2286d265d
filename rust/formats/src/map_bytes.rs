//! A whole map as one run of bytes, as resources and scenes store it.

use highground_core::map::{Layout, Map};

use crate::envelope::Envelope;
use crate::reader::Reader;
use crate::{Error, Problem, blocks};

const ENVELOPE: Envelope = Envelope { magic: *b"HGMP", version: 1, subject: "map" };

pub fn encode(map: &Map) -> Vec<u8> {
    ENVELOPE.seal(|bytes| {
        write_layout(map.layout(), bytes);
        blocks::write(map, bytes);
    })
}

pub fn decode(bytes: &[u8]) -> Result<Map, Error> {
    ENVELOPE.open(bytes, |reader| {
        let empty = Map::new(read_layout(reader)?);
        blocks::read(reader, empty)
    })
}

pub(crate) fn write_layout(layout: &Layout, bytes: &mut Vec<u8>) {
    let fields = [
        layout.size().x.to_le_bytes(),
        layout.size().y.to_le_bytes(),
        layout.cell_size().to_le_bytes(),
        layout.level_height().to_le_bytes(),
        layout.paint_resolution().to_le_bytes(),
    ];
    bytes.extend(fields.as_flattened());
}

pub(crate) fn read_layout(reader: &mut Reader) -> Result<Layout, Problem> {
    let layout = Layout::new(reader.size()?.into(), reader.f32()?)?.with_level_height(reader.f32()?)?;
    Ok(layout.with_paint_resolution(reader.u32()?.into())?)
}
