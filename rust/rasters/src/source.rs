use std::io::{self, BufRead, Read, Seek, SeekFrom};

use crate::{Error, error::Result};

trait Stream: BufRead + Seek {}

impl<T: BufRead + Seek> Stream for T {}

/// The file being read. Its type is erased so that the decoders are compiled once, in this crate.
pub struct Source<'a> {
    stream: Box<dyn Stream + 'a>,
    pub len: u64,
}

impl<'a> Source<'a> {
    pub fn new(mut stream: impl BufRead + Seek + 'a) -> Result<Self> {
        let len = stream.seek(SeekFrom::End(0))?;
        stream.rewind()?;
        Ok(Self { stream: Box::new(stream), len })
    }

    /// Refuses a file shorter than `bytes`.
    pub fn require(&self, bytes: u64) -> Result<()> {
        if bytes > self.len { Err(Error::Truncated) } else { Ok(()) }
    }

    pub fn go_to(&mut self, offset: u64) -> Result<()> {
        self.require(offset)?;
        self.seek(SeekFrom::Start(offset))?;
        Ok(())
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// An unsigned number of `len` bytes.
    pub fn big_endian(&mut self, len: usize) -> Result<u64> {
        let mut bytes = [0; 8];
        self.read_exact(&mut bytes[8 - len..])?;
        Ok(u64::from_be_bytes(bytes))
    }

    pub fn big_endian_table(&mut self, offset: u64, count: u64, entry_len: usize) -> Result<Vec<u64>> {
        self.require(offset + count * entry_len as u64)?;
        self.go_to(offset)?;
        (0..count).map(|_| self.big_endian(entry_len)).collect()
    }

    pub fn read_at(&mut self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        self.go_to(offset)?;
        Ok(self.read_exact(bytes)?)
    }
}

impl Read for Source<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.stream.read(bytes)
    }

    fn read_exact(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.stream.read_exact(bytes)
    }
}

impl BufRead for Source<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.stream.fill_buf()
    }

    fn consume(&mut self, bytes: usize) {
        self.stream.consume(bytes);
    }
}

impl Seek for Source<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.stream.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.stream.stream_position()
    }
}
