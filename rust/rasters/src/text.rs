//! The words of a text file, however it is spaced and whichever line endings it has.

use std::{
    fmt::Display,
    io::{BufRead, Seek},
    str::FromStr,
};

use crate::{Error, error::Result, source::Source};

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// The lowest 64-bit float, a common mark for voids, is 310 characters when written out.
const LONGEST_WORD: usize = 512;

pub struct Words<'a> {
    pub source: Source<'a>,
    word: Vec<u8>,
    line: u64,
}

impl<'a> Words<'a> {
    pub fn new(mut source: Source<'a>) -> Result<Self> {
        let mut start = vec![0; source.len.min(3) as usize];
        source.read_at(0, &mut start)?;
        if matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Err(Error::unsupported("text saved as UTF-16 rather than UTF-8"));
        }
        if start != BYTE_ORDER_MARK {
            source.rewind()?;
        }
        Ok(Self { source, word: Vec::new(), line: 1 })
    }

    /// Moves to the next word, past any `#` comment, and stops just after it. False at the end of the file.
    pub fn advance(&mut self) -> Result<bool> {
        self.word.clear();
        let mut in_comment = false;
        loop {
            let bytes = self.source.fill_buf()?;
            let mut used = 0;
            for &byte in bytes {
                // DOS programs end a file with Ctrl-Z.
                let is_gap = byte.is_ascii_whitespace() || byte == b'#' || byte == 0x1a;
                if is_gap && !self.word.is_empty() || self.word.len() > LONGEST_WORD {
                    break;
                }
                in_comment = (in_comment || byte == b'#') && byte != b'\n' && byte != b'\r';
                self.line += u64::from(byte == b'\n');
                if !is_gap && !in_comment {
                    self.word.push(byte);
                }
                used += 1;
            }
            let is_done = bytes.is_empty() || used < bytes.len();
            self.source.consume(used);
            if self.word.len() > LONGEST_WORD {
                return Err(self.unexpected("a number"));
            }
            if is_done {
                return Ok(!self.word.is_empty());
            }
        }
    }

    /// Moves to a word that has to be there.
    pub fn expect(&mut self) -> Result<()> {
        if self.advance()? { Ok(()) } else { Err(Error::Truncated) }
    }

    /// Values left over mean that the stated width or height is wrong, and that the rows have been sheared.
    pub fn expect_end(&mut self) -> Result<()> {
        match self.advance()? {
            true => {
                Err(Error::damaged(format!("it has more values than its size allows, at line {}", self.line)))
            }
            false => Ok(()),
        }
    }

    pub fn word(&self) -> &str {
        str::from_utf8(&self.word).unwrap_or("?")
    }

    pub fn next_whole_number<T: FromStr>(&mut self) -> Result<T> {
        self.expect()?;
        self.word().parse().map_err(|_| self.unexpected("a whole number"))
    }

    /// The current word. GIS programs write a decimal comma where that is the custom, and never group digits.
    pub fn number(&self) -> Result<f64> {
        let word = self.word();
        word.parse().or_else(|_| word.replacen(',', ".", 1).parse()).map_err(|_| self.unexpected("a number"))
    }

    pub fn unexpected(&self, wanted: impl Display) -> Error {
        let word = String::from_utf8_lossy(&self.word[..self.word.len().min(24)]);
        Error::damaged(format!("line {} has {word:?} where {wanted} should be", self.line))
    }
}
