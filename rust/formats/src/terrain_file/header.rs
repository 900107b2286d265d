//! The start of the file, and the only part that is ever overwritten.
//!
//! It names the root twice. A save changes one slot and then the other, so a sound one is always left, and
//! afterwards damage to either loses nothing.

use highground_core::map::Record;
use xxhash_rust::xxh3::xxh3_64;

use super::record::{read_name, write_name};
use crate::Problem;
use crate::envelope::check_version;
use crate::reader::Reader;

pub const MAGIC: [u8; 4] = *b"HGTF";
const VERSION: u32 = 1;
const SLOT_BYTES: usize = 36;
pub const SLOT_OFFSETS: [u64; 2] = [8, 8 + SLOT_BYTES as u64];
pub const BYTES: usize = 8 + 2 * SLOT_BYTES;

#[derive(Clone, Copy)]
pub struct Slot {
    /// Counts the saves, so that the later of two is known.
    pub generation: u64,
    pub root: Record,
}

impl Slot {
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.generation.to_le_bytes().to_vec();
        write_name(&self.root, &mut bytes);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let reader = &mut Reader(bytes);
        let slot = Self { generation: reader.u64().ok()?, root: read_name(reader).ok()? };
        (slot.bytes() == bytes).then_some(slot)
    }
}

pub fn write(slot: &Slot) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &slot.bytes(), &slot.bytes()].concat()
}

/// The slot that counts, and which of the two it is.
pub fn read(bytes: &[u8]) -> Result<(usize, Slot), Problem> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Problem::Foreign);
    }
    let mut reader = Reader(bytes);
    reader.bytes(MAGIC.len())?;
    check_version(reader.u32()?, VERSION)?;
    let slots = reader.bytes(2 * SLOT_BYTES)?.chunks(SLOT_BYTES).enumerate();
    let sound = slots.filter_map(|(at, bytes)| Some((at, Slot::read(bytes)?)));
    sound.max_by_key(|(_, slot)| slot.generation).ok_or(Problem::Checksum)
}
