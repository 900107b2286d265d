//! Pictures and height files, read and written a row at a time so that a large one is never held as floats.
//!
//! [`open`] gives a file's values as they are stored. What they mean as heights is the importer's business.

#![forbid(unsafe_code)]

mod asc;
mod dds;
mod earth;
mod error;
mod exr;
mod format;
mod hdr;
mod header;
mod hgt;
mod hints;
mod jpeg;
mod limits;
mod pack_bits;
mod plain;
mod planar;
mod png;
mod pnm;
mod psd;
mod raw;
mod reading;
mod recognising;
mod sample;
mod sgi;
mod source;
mod text;
mod tga;
mod tiff;
mod writing;

pub use error::Error;
pub use format::Format;
pub use header::{Header, Values};
pub use hints::{ByteOrder, Hints, RawFormat};
pub use limits::{MAX_BUFFERED_BYTES, MAX_SIDE};
pub use reading::{Raster, open};
pub use writing::{Depth, write};
