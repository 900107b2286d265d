//! Pictures and height files, read and written a row at a time so that a large one is never held as floats.
//!
//! [`open`] gives a file's values as they are stored. What they mean as heights is the importer's business.

#![forbid(unsafe_code)]

mod error;
mod format;
mod header;
mod hints;
mod limits;
mod plain;
mod png;
mod raw;
mod reading;
mod sample;
mod source;
mod writing;

pub use error::Error;
pub use format::Format;
pub use header::{Header, Values};
pub use hints::{ByteOrder, Hints, RawFormat};
pub use limits::{MAX_BUFFERED_BYTES, MAX_SIDE};
pub use reading::{Raster, open};
pub use writing::{Depth, write};
