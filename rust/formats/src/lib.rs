//! Highground's stored formats, and what peers send each other. `docs/formats.md` describes them byte by byte.

#![forbid(unsafe_code)]

pub mod atomic;
mod blocks;
mod codec;
pub mod delta_bytes;
mod envelope;
pub mod extras;
pub mod fog_bytes;
pub mod grid_bytes;
mod height_codec;
pub mod images;
pub mod map_bytes;
pub mod map_text;
mod reader;
pub mod sync;
pub mod terrain_file;
pub mod texture_sets;
pub mod unity;
pub mod w3e;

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
    Io(String),
    TooLarge { limit: usize },
    OtherBase { needed: u64, found: u64, is_applied: bool },
    OtherKind { is_for_grid: bool },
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
            Problem::Io(cause) => write!(f, "the {subject}'s file cannot be used: {cause}"),
            Problem::Newer(cause) => write!(
                f,
                "the {subject} was saved by a newer version of Highground ({cause}); update the addon to open it"
            ),
            Problem::TooLarge { limit } if *limit < 1 << 20 => {
                write!(f, "the {subject} is too large: it is over the limit of {limit} bytes")
            }
            Problem::TooLarge { limit } => {
                write!(f, "the {subject} is too large: it covers more than the limit of {} MiB", limit >> 20)
            }
            Problem::OtherBase { is_applied: true, .. } => {
                write!(f, "the {subject} was made for another base: the map is already what it leads to")
            }
            // Scripts see hashes as signed numbers.
            Problem::OtherBase { needed, found, .. } => write!(
                f,
                "the {subject} was made for another base: it needs a map with the hash {}, and this one has {}",
                *needed as i64, *found as i64
            ),
            Problem::OtherKind { is_for_grid: true } => {
                write!(f, "the {subject} is a CliffMap's, but this is a TileTerrain")
            }
            Problem::OtherKind { is_for_grid: false } => {
                write!(f, "the {subject} is a TileTerrain's, but this is a CliffMap")
            }
        }
    }
}

impl From<highground_core::Error> for Problem {
    fn from(error: highground_core::Error) -> Self {
        Self::Malformed(error.to_string())
    }
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.to_string())
    }
}
