//! A run of bytes in the file, known by its place and its checksum.

use std::io::{self, Read, Seek, SeekFrom, Write};

use xxhash_rust::xxh3::xxh3_64;

use crate::Problem;
use crate::reader::Reader;

/// More than a page with every channel full can take.
const MAX_LENGTH: u32 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    offset: u64,
    pub length: u32,
    checksum: u64,
}

impl Record {
    pub fn read(reader: &mut Reader) -> Result<Self, Problem> {
        Ok(Self { offset: reader.u64()?, length: reader.u32()?, checksum: reader.u64()? })
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.offset.to_le_bytes());
        bytes.extend(self.length.to_le_bytes());
        bytes.extend(self.checksum.to_le_bytes());
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        bytes.len() == self.length as usize && xxh3_64(bytes) == self.checksum
    }
}

pub struct Source<F> {
    pub file: F,
    pub length: u64,
}

impl<F: Read + Seek> Source<F> {
    pub fn fetch(&mut self, record: &Record) -> Result<Vec<u8>, Problem> {
        if record.offset.saturating_add(record.length.into()) > self.length {
            return Err(Problem::Truncated);
        }
        if record.length > MAX_LENGTH {
            return Err(Problem::Malformed(format!("a record claims {} bytes", record.length)));
        }
        let mut bytes = vec![0; record.length as usize];
        self.file.seek(SeekFrom::Start(record.offset))?;
        self.file.read_exact(&mut bytes)?;
        if record.holds(&bytes) { Ok(bytes) } else { Err(Problem::Checksum) }
    }
}

/// Writes at `end`, where the file must stand.
pub struct Sink<W> {
    pub file: W,
    pub end: u64,
}

impl<W: Write> Sink<W> {
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<Record> {
        self.file.write_all(bytes)?;
        let record = Record { offset: self.end, length: bytes.len() as u32, checksum: xxh3_64(bytes) };
        self.end += bytes.len() as u64;
        Ok(record)
    }
}
