//! The terrain of a Warcraft III map, `war3map.w3e`, in versions 11 and 12. `docs/warcraft.md` says what each part becomes.

mod convert;
mod file;
mod grounds;
mod palette;
mod water;

use std::fmt;

pub use convert::Converted;
pub use file::{Corner, File, Id, MAX_BYTES, MAX_SIDE};
pub use grounds::{Finish, Ground};
pub use palette::{Merge, Palette};

/// Why a file was refused.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// A whole map, which holds the terrain among other files.
    Archive,
    Foreign,
    Version(u32),
    TruncatedHeader,
    TooManyIds {
        kind: &'static str,
        count: u32,
    },
    Size([u32; 2]),
    TruncatedCorners {
        size: [u32; 2],
        needed: usize,
        found: usize,
    },
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Archive => write!(
                f,
                "it is a whole Warcraft III map, which is an archive; extract war3map.w3e from it with an MPQ \
                 tool, and import that"
            ),
            Self::Foreign => write!(f, "it is not a Warcraft III terrain, which starts with \"W3E!\""),
            Self::Version(version) => {
                write!(f, "it is a version {version} terrain, but only versions 11 and 12 can be read")
            }
            Self::TruncatedHeader => write!(f, "it is cut short in its header"),
            Self::TooManyIds { kind, count } => {
                write!(f, "it claims {count} {kind} ids, but may have at most {}", file::MAX_IDS)
            }
            Self::Size([width, depth]) => {
                write!(f, "it claims {width} x {depth} corners, but must have from 2 to {MAX_SIDE} a side")
            }
            Self::TruncatedCorners { size: [width, depth], needed, found } => write!(
                f,
                "it is cut short: its {width} x {depth} corners need {needed} bytes, and {found} are there"
            ),
        }
    }
}
