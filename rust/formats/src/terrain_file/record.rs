//! A run of bytes in the file, known by its place and its checksum.

use std::io::{self, Read, Seek, SeekFrom, Write};

use highground_core::map::Record;
use xxhash_rust::xxh3::xxh3_64;

use crate::Problem;
use crate::reader::Reader;

/// More than a page with every channel full can take.
pub const MAX_LENGTH: u32 = 16 << 20;

pub fn read_name(reader: &mut Reader) -> Result<Record, Problem> {
    Ok(Record { offset: reader.u64()?, length: reader.u32()?, checksum: reader.u64()? })
}

pub fn write_name(record: &Record, bytes: &mut Vec<u8>) {
    bytes.extend(record.offset.to_le_bytes());
    bytes.extend(record.length.to_le_bytes());
    bytes.extend(record.checksum.to_le_bytes());
}

pub fn holds(record: &Record, bytes: &[u8]) -> bool {
    bytes.len() == record.length as usize && xxh3_64(bytes) == record.checksum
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
        match self.file.read_exact(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Problem::Truncated),
            Err(error) => Err(error.into()),
            Ok(()) if holds(record, &bytes) => Ok(bytes),
            Ok(()) => Err(Problem::Checksum),
        }
    }

    /// As much of a record as there is, unchecked.
    pub fn raw(&mut self, record: &Record) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(record.length.min(MAX_LENGTH) as usize);
        self.file.seek(SeekFrom::Start(record.offset.min(self.length)))?;
        self.file.by_ref().take(record.length.min(MAX_LENGTH).into()).read_to_end(&mut bytes)?;
        Ok(bytes)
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
