//! What every format shares: four letters, a version, the content, and a checksum of all that.

use xxhash_rust::xxh3::xxh3_64;

use crate::reader::Reader;
use crate::{Error, Problem};

pub struct Envelope {
    pub magic: [u8; 4],
    pub version: u32,
    pub subject: &'static str,
}

impl Envelope {
    pub fn seal(&self, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = [self.magic, self.version.to_le_bytes()].concat();
        write(&mut bytes);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// `read` must take all of the content.
    pub fn open<'a, T>(
        &self,
        bytes: &'a [u8],
        read: impl FnOnce(&mut Reader<'a>) -> Result<T, Problem>,
    ) -> Result<T, Error> {
        let read_all = |mut reader: Reader<'a>| {
            let value = read(&mut reader)?;
            reader.finish().map(|()| value)
        };
        self.content(bytes).and_then(read_all).map_err(|problem| Error { subject: self.subject, problem })
    }

    fn content<'a>(&self, bytes: &'a [u8]) -> Result<Reader<'a>, Problem> {
        if !self.magic.starts_with(&bytes[..bytes.len().min(self.magic.len())]) {
            return Err(Problem::Foreign);
        }
        let (content, checksum) = bytes.split_last_chunk().ok_or(Problem::Truncated)?;
        if xxh3_64(content) != u64::from_le_bytes(*checksum) {
            return Err(Problem::Checksum);
        }
        let mut reader = Reader(content);
        reader.bytes(self.magic.len())?;
        check_version(reader.u32()?, self.version).map(|()| reader)
    }
}

pub fn check_version(version: u32, latest: u32) -> Result<(), Problem> {
    match version {
        0 => Err(Problem::Malformed("its version is 0".into())),
        _ if version <= latest => Ok(()),
        _ => Err(Problem::Newer(format!("format {version}, where this one reads up to {latest}"))),
    }
}
