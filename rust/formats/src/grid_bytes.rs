//! A whole cliff grid as one run of bytes.

use highground_core::cliff_grid;
use highground_core::map::Map;

use crate::envelope::Envelope;
use crate::{Error, blocks};

const ENVELOPE: Envelope = Envelope { magic: *b"HGCG", version: 1, subject: "cliff grid" };

pub fn encode(grid: &Map) -> Vec<u8> {
    let (size, max_level) = (grid.layout().size() - 1, grid.layout().max_level());
    ENVELOPE.seal(|bytes| {
        bytes.extend([size.x, size.y, max_level.into()].map(i32::to_le_bytes).as_flattened());
        blocks::write(grid, bytes);
    })
}

pub fn decode(bytes: &[u8]) -> Result<Map, Error> {
    ENVELOPE.open(bytes, |reader| {
        let empty = cliff_grid::create(reader.size()?.into(), reader.u32()?.into())?;
        let grid = blocks::read(reader, empty)?;
        Ok(cliff_grid::check(&grid).map(|()| grid)?)
    })
}
