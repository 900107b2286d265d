//! Highground's stored formats. `docs/formats.md` describes them byte by byte.

#![forbid(unsafe_code)]

mod codec;
pub mod map_bytes;
mod reader;

/// Why stored bytes were refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the bytes are not a Highground map")]
    NotAMap,
    #[error("the map is damaged: it is cut short")]
    Truncated,
    #[error("the map is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("the map is damaged: {0}")]
    Malformed(String),
    #[error("the map was saved by a newer version of Highground ({0}); update the addon to open it")]
    Newer(String),
}

impl From<highground_core::Error> for Error {
    fn from(error: highground_core::Error) -> Self {
        Self::Malformed(error.to_string())
    }
}
