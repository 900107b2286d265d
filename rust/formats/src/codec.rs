//! Lossless packing of one block. Splitting values into planes of bytes and storing each byte's
//! difference from the one before turns smooth ground into runs that LZ4 can find.

use crate::Problem;
use crate::reader::Reader;

/// The number that stored blocks name this packing by.
pub const PLANAR_LZ4: u8 = 1;

/// Reads the number of a packing, and refuses one that is not known.
pub fn read_packing(reader: &mut Reader) -> Result<(), Problem> {
    match reader.array()? {
        [PLANAR_LZ4] => Ok(()),
        [other] => Err(Problem::Newer(format!("packing {other}"))),
    }
}

pub fn pack(bytes: &[u8], value_bytes: usize) -> Vec<u8> {
    let mut planes = Vec::with_capacity(bytes.len());
    for plane in 0..value_bytes {
        let mut previous = 0;
        let values = bytes.chunks_exact(value_bytes);
        planes.extend(
            values.map(|value| value[plane].wrapping_sub(std::mem::replace(&mut previous, value[plane]))),
        );
    }
    lz4_flex::block::compress(&planes)
}

pub fn unpack(packed: &[u8], value_bytes: usize, length: usize) -> Result<Vec<u8>, Problem> {
    let mut planes = vec![0; length];
    if lz4_flex::block::decompress_into(packed, &mut planes).ok() != Some(length) {
        return Err(Problem::Malformed("a block does not unpack to the size of a page".into()));
    }
    let mut bytes = vec![0; length];
    for (plane, differences) in planes.chunks_exact(length / value_bytes).enumerate() {
        let mut byte = 0u8;
        for (value, &difference) in bytes.chunks_exact_mut(value_bytes).zip(differences) {
            byte = byte.wrapping_add(difference);
            value[plane] = byte;
        }
    }
    Ok(bytes)
}
