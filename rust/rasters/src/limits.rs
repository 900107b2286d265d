use crate::{Error, error::Result};

/// The most pixels along either side.
pub const MAX_SIDE: u32 = 32769;

/// The most that is held at once of a file that cannot be read by rows, such as a JPEG or an interlaced PNG.
pub const MAX_BUFFERED_BYTES: u64 = 1 << 30;

pub(crate) fn size(width: u64, height: u64) -> Result<[u32; 2]> {
    if width == 0 || height == 0 {
        return Err(Error::damaged(format!("its size is {width} x {height} pixels")));
    }
    if width.max(height) > MAX_SIDE.into() {
        return Err(Error::TooLarge(format!(
            "{width} x {height} pixels, and the limit is {MAX_SIDE} a side"
        )));
    }
    Ok([width as u32, height as u32])
}

/// The length of a buffer for `what`, if the limit allows it.
pub(crate) fn buffered(bytes: u64, what: &str) -> Result<usize> {
    if bytes > MAX_BUFFERED_BYTES {
        let (needed, limit) = (bytes.div_ceil(1 << 20), MAX_BUFFERED_BYTES >> 20);
        return Err(Error::TooLarge(format!(
            "{what} has to be decoded at once, which takes {needed} MiB, and the limit is {limit} MiB"
        )));
    }
    Ok(bytes as usize)
}
