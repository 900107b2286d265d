//! Highground's stored formats. `docs/formats.md` describes them byte by byte.

#![forbid(unsafe_code)]

mod blocks;
mod codec;
mod envelope;
pub mod fog_bytes;
pub mod grid_bytes;
pub mod map_bytes;
mod reader;

use std::fmt;

/// Why stored bytes were refused.
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    /// What they should have held, such as "map".
    pub subject: &'static str,
    pub problem: Problem,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Problem {
    Foreign,
    Truncated,
    Checksum,
    Malformed(String),
    Newer(String),
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.subject;
        match &self.problem {
            Problem::Foreign => write!(f, "the bytes are not a Highground {subject}"),
            Problem::Truncated => write!(f, "the {subject} is damaged: it is cut short"),
            Problem::Checksum => {
                write!(f, "the {subject} is damaged or cut short: its checksum does not match")
            }
            Problem::Malformed(cause) => write!(f, "the {subject} is damaged: {cause}"),
            Problem::Newer(cause) => write!(
                f,
                "the {subject} was saved by a newer version of Highground ({cause}); update the addon to open it"
            ),
        }
    }
}

impl From<highground_core::Error> for Problem {
    fn from(error: highground_core::Error) -> Self {
        Self::Malformed(error.to_string())
    }
}
