//! The file's fields, as they are stored.

use highground_core::grid::Sample;

use super::Error;
use crate::reader::Reader;

/// The most corners along a side. The game's own limit is 481.
pub const MAX_SIDE: u32 = 2049;
pub(super) const MAX_IDS: u32 = 256;
/// No more of a file than this is ever looked at.
pub const MAX_BYTES: u64 = 4096 + 8 * (MAX_SIDE as u64).pow(2);

/// The four letters that name a kind of ground or cliff. The first of a ground's is its tileset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Id(pub [u8; 4]);

impl Id {
    /// `None` for the blank ids that some editors leave in the list.
    pub fn name(&self) -> Option<&str> {
        str::from_utf8(&self.0).ok().filter(|_| self.0.iter().all(u8::is_ascii_graphic))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Corner {
    /// 8192 is zero, and 512 steps make a tile.
    pub height: u16,
    /// On the same scale.
    pub water_height: u16,
    /// An index into [`File::grounds`].
    pub ground: u8,
    pub ground_variation: u8,
    /// An index into [`File::cliffs`], or 15 for none.
    pub cliff: u8,
    pub cliff_variation: u8,
    /// A new map is at 2.
    pub level: u8,
    pub is_ramp: bool,
    pub is_blighted: bool,
    pub is_water: bool,
    /// This and `is_margin` are about the tile to the north-east.
    pub is_boundary: bool,
    pub is_margin: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub version: u32,
    pub tileset: u8,
    pub grounds: Vec<Id>,
    pub cliffs: Vec<Id>,
    /// Corners along X and Z.
    pub size: [u32; 2],
    /// North row first, as in a map. The file has them south row first.
    pub corners: Vec<Corner>,
}

impl File {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader(bytes);
        match &field(&mut reader)? {
            b"W3E!" => {}
            b"HM3W" | b"MPQ\x1a" | b"MPQ\x1b" => return Err(Error::Archive),
            _ => return Err(Error::Foreign),
        }
        let version = number(&mut reader)?;
        let record_bytes = match version {
            11 => 7,
            12 => 8,
            _ => return Err(Error::Version(version)),
        };
        let [tileset] = field(&mut reader)?;
        let _is_custom = number(&mut reader)?;
        let (grounds, cliffs) = (ids(&mut reader, "ground")?, ids(&mut reader, "cliff")?);
        let size = [number(&mut reader)?, number(&mut reader)?];
        let _south_west: [u8; 8] = field(&mut reader)?;
        if size.iter().any(|side| !(2..=MAX_SIDE).contains(side)) {
            return Err(Error::Size(size));
        }

        let row_bytes = size[0] as usize * record_bytes;
        let (needed, found) = (row_bytes * size[1] as usize, reader.0.len());
        let records = reader.bytes(needed).map_err(|_| Error::TruncatedCorners { size, needed, found })?;
        let rows = records.chunks_exact(row_bytes).rev();
        let corners = rows.flat_map(|row| row.chunks_exact(record_bytes).map(corner)).collect();
        Ok(Self { version, tileset, grounds, cliffs, size, corners })
    }

    /// The corner at a sample of the map that it becomes.
    pub fn corner(&self, at: Sample) -> Corner {
        self.corners[at.z as usize * self.size[0] as usize + at.x as usize]
    }
}

fn field<const N: usize>(reader: &mut Reader) -> Result<[u8; N], Error> {
    reader.array().map_err(|_| Error::TruncatedHeader)
}

fn number(reader: &mut Reader) -> Result<u32, Error> {
    field(reader).map(u32::from_le_bytes)
}

fn ids(reader: &mut Reader, kind: &'static str) -> Result<Vec<Id>, Error> {
    match number(reader)? {
        count @ ..=MAX_IDS => (0..count).map(|_| field(reader).map(Id)).collect(),
        count => Err(Error::TooManyIds { kind, count }),
    }
}

/// Version 12's record is a byte longer, for 64 kinds of ground instead of 16.
fn corner(record: &[u8]) -> Corner {
    let word = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
    let (packed, ground_bits) = if record.len() == 7 { (record[4].into(), 4) } else { (word(4), 6) };
    let flag = |index: u32| packed >> (ground_bits + index) & 1 == 1;
    let [variations, cliff] = [record[record.len() - 2], record[record.len() - 1]];
    Corner {
        height: word(0),
        water_height: word(2) & 0x3fff,
        ground: (packed & ((1 << ground_bits) - 1)) as u8,
        ground_variation: variations & 31,
        cliff: cliff >> 4,
        cliff_variation: variations >> 5,
        level: cliff & 15,
        is_ramp: flag(0),
        is_blighted: flag(1),
        is_water: flag(2),
        is_boundary: flag(3),
        is_margin: word(2) & 0x4000 != 0,
    }
}
