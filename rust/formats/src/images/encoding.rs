//! How a pixel holds a height, and how to tell.

use highground_core::map::HeightRange;
use highground_rasters::{Format, Header, Values};

use super::survey::Survey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Grey,
    Rg16,
    Rgb24,
    Terrarium,
    Mapbox,
}

/// Terrarium's red from the deepest sea, and from the lowest land, to the highest peak.
const TERRARIUM_SEA: f32 = 85.0;
const TERRARIUM_LAND: f32 = 126.0;
const TERRARIUM_PEAK: f32 = 163.0;

impl Encoding {
    pub const ALL: [Self; 5] = [Self::Grey, Self::Rg16, Self::Rgb24, Self::Terrarium, Self::Mapbox];

    pub fn constant(self) -> &'static str {
        match self {
            Self::Grey => "ENCODING_GREY",
            Self::Rg16 => "ENCODING_RG16",
            Self::Rgb24 => "ENCODING_RGB24",
            Self::Terrarium => "ENCODING_TERRARIUM",
            Self::Mapbox => "ENCODING_MAPBOX",
        }
    }

    /// The channels that hold the height.
    pub(super) fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rg16 => 2,
            _ => 3,
        }
    }

    /// Twenty-four bits fit a float exactly.
    pub(super) fn value(self, pixel: &[f32]) -> f32 {
        pixel[1..self.channels()].iter().fold(pixel[0], |value, byte| value * 256.0 + byte)
    }

    /// What a value is divided by, and what is then added.
    pub(super) fn unit_and_zero(self, values: Values) -> [f64; 2] {
        match (self, values) {
            (Self::Grey, Values::Unsigned { max }) => [max.into(), 0.0],
            (Self::Grey, _) => [1.0, 0.0],
            (Self::Rg16, _) => [65535.0, 0.0],
            (Self::Rgb24, _) => [16_777_215.0, 0.0],
            (Self::Terrarium, _) => [256.0, -32768.0],
            (Self::Mapbox, _) => [10.0, -10000.0],
        }
    }

    pub(super) fn check(self, header: &Header) -> Result<Self, String> {
        if self == Self::Grey || (header.channels >= self.channels() && has_bytes(header)) {
            return Ok(self);
        }
        Err(format!(
            "`encoding` is {}, which needs {} channels of 8 bits, and it is not such an image",
            self.constant(),
            self.channels()
        ))
    }

    /// The one encoding that the pixels bear out, or else why there is none.
    pub(super) fn detect(header: &Header, survey: &Survey) -> Result<Self, String> {
        let [red, green, blue] = survey.ranges;
        if header.channels < 3 || is_grey(header, survey) || (is_all(green, 0.0) && is_all(blue, 0.0)) {
            return Ok(Self::Grey);
        }
        // In a packed number a byte leaps as the one above it counts, and the highest changes slowly.
        let high = usize::from(is_all(red, red.low));
        let leaps = survey.carries[high].get() > 64.0 && (high == 1 || survey.roughness[0].get() < 24.0);
        if !has_bytes(header) || is_lossy(header) || !leaps {
            return Err("it is in colour, and does not look like packed heights; set `encoding`, \
                        for example to ENCODING_GREY to use its red channel"
                .into());
        }
        let within = |low: f32, high: f32| red.low >= low && red.high <= high;
        let either = |[a, b]: [Self; 2]| {
            Err(format!("its colours could be {} or {}; set `encoding`", a.constant(), b.constant()))
        };
        let (plain, has_blue) =
            if is_all(blue, blue.low) { (Self::Rg16, false) } else { (Self::Rgb24, true) };
        match () {
            _ if has_blue && within(1.0, 2.0) => Ok(Self::Mapbox),
            _ if has_blue && within(TERRARIUM_LAND, TERRARIUM_PEAK) => Ok(Self::Terrarium),
            _ if has_blue && within(0.0, 2.0) => either([plain, Self::Mapbox]),
            _ if within(TERRARIUM_SEA, TERRARIUM_PEAK) => either([plain, Self::Terrarium]),
            _ => Ok(plain),
        }
    }
}

/// Allows for dither, and for what a lossy format does to grey.
fn is_grey(header: &Header, survey: &Survey) -> bool {
    let white = match header.values {
        Values::Unsigned { max } => max as f32,
        _ => survey.ranges[0].high - survey.ranges[0].low,
    };
    survey.colourfulness <= white.max(0.0) * if is_lossy(header) { 0.05 } else { 0.008 }
}

/// A DDS may be either, and an uncompressed one that is packed is rare enough to be asked about.
fn is_lossy(header: &Header) -> bool {
    matches!(header.format, Format::Jpeg | Format::Dds)
}

fn has_bytes(header: &Header) -> bool {
    header.values == Values::Unsigned { max: 255 }
}

fn is_all(range: HeightRange, value: f32) -> bool {
    range.low == value && range.high == value
}
