//! A whole cliff grid as one run of bytes.

use highground_core::cliff_grid;
use highground_core::map::{Layout, Map};

use crate::envelope::Envelope;
use crate::reader::Reader;
use crate::{Error, Problem, blocks};

const ENVELOPE: Envelope = Envelope { magic: *b"HGCG", version: 1, subject: "cliff grid" };

pub fn encode(grid: &Map) -> Vec<u8> {
    ENVELOPE.seal(|bytes| {
        write_layout(grid.layout(), bytes);
        blocks::write(grid, bytes);
    })
}

pub fn decode(bytes: &[u8]) -> Result<Map, Error> {
    ENVELOPE.open(bytes, |reader| {
        let empty = Map::new(read_layout(reader)?);
        let grid = blocks::read(reader, empty)?;
        Ok(cliff_grid::check(&grid).map(|()| grid)?)
    })
}

pub(crate) fn write_layout(layout: &Layout, bytes: &mut Vec<u8>) {
    let size = layout.size() - 1;
    bytes.extend([size.x, size.y, layout.max_level().into()].map(i32::to_le_bytes).as_flattened());
}

pub(crate) fn read_layout(reader: &mut Reader) -> Result<Layout, Problem> {
    Ok(*cliff_grid::create(reader.size()?.into(), reader.u32()?.into())?.layout())
}
