use crate::{ByteOrder, Format, RawFormat, error::Result, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub format: Format,
    pub width: u32,
    pub height: u32,
    /// 1 to 4: grey, grey and alpha, RGB, RGBA.
    pub channels: usize,
    pub values: Values,
    /// The value that marks a missing sample; compare with `void as f32`. Floats may also be NaN or infinite.
    pub void: Option<f64>,
    /// Metres between samples, eastwards and southwards.
    pub cell_size: Option<[f64; 2]>,
    /// How a raw file is being read.
    pub raw: Option<(RawFormat, ByteOrder)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// Whole numbers from 0 for black to `max` for white.
    Unsigned {
        max: u32,
    },
    Signed,
    Float,
}

impl Header {
    /// Refuses a size that is empty or over the limit.
    pub(crate) fn new(
        format: Format,
        [width, height]: [u64; 2],
        channels: usize,
        values: Values,
    ) -> Result<Self> {
        let [width, height] = limits::size(width, height)?;
        Ok(Self { format, width, height, channels, values, void: None, cell_size: None, raw: None })
    }

    /// The number of values in a row.
    pub fn row_len(&self) -> usize {
        self.width as usize * self.channels
    }

    pub(crate) fn pixels(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}
