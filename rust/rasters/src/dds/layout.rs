//! The many ways in which a DDS header names its pixels.

use super::{HAS_ALPHA, HAS_CODE, IS_GREY, IS_RGB, blocks::Coding};
use crate::{Error, error::Result, sample::Sample};

const IS_ALPHA_ONLY: u32 = 0x2;

pub enum Layout {
    /// With the number of channels.
    Samples(Sample, usize),
    /// A mask for each channel; an empty one gives zeros.
    Masks {
        pixel_len: usize,
        masks: Vec<u32>,
    },
    Blocks(Coding),
}

impl Layout {
    pub fn from_pixel_format(words: &[u32]) -> Result<Self> {
        let (flags, code, bits) = (words[0], words[1], words[2]);
        if flags & HAS_CODE != 0 {
            return Self::from_code(code);
        }
        let (colours, alpha) = (&words[3..6], words[6]);
        let mut masks = match flags {
            _ if !matches!(bits, 8 | 16 | 24 | 32) => vec![],
            _ if flags & IS_RGB != 0 && colours[1..] != [0, 0] => colours.to_vec(),
            // Some writers give grey the masks of a 32-bit pixel.
            _ if flags & IS_GREY != 0 && u64::from(colours[0] | alpha) >> bits != 0 => {
                return Ok(Self::Samples(Sample::U8, bits as usize / 8));
            }
            _ if flags & (IS_RGB | IS_GREY) != 0 => vec![colours[0]],
            _ if flags & IS_ALPHA_ONLY != 0 => return Ok(Self::masks(bits as usize / 8, &[alpha])),
            _ => vec![],
        };
        if masks.is_empty() {
            return Err(Error::unsupported(format!("a DDS with {bits}-bit pixels of kind {flags:#x}")));
        }
        masks.extend((flags & HAS_ALPHA != 0 && alpha != 0).then_some(alpha));
        Ok(Self::masks(bits as usize / 8, &masks))
    }

    /// Four letters, or the number of a Direct3D 9 format.
    fn from_code(code: u32) -> Result<Self> {
        Self::from_dxgi(match &code.to_le_bytes() {
            b"DXT1" => 71,
            b"DXT2" | b"DXT3" => 74,
            b"DXT4" | b"DXT5" => 77,
            b"ATI1" | b"BC4U" => 80,
            b"BC4S" => 81,
            b"ATI2" | b"BC5U" => 83,
            b"BC5S" => 84,
            [36, 0, 0, 0] => 11,
            [111, 0, 0, 0] => 54,
            [113, 0, 0, 0] => 10,
            [114, 0, 0, 0] => 41,
            [116, 0, 0, 0] => 2,
            [number, 0, 0, 0] => {
                return Err(Error::unsupported(format!("a DDS in Direct3D format {number}")));
            }
            letters => return Err(Error::unsupported(format!("a DDS in format {}", letters.escape_ascii()))),
        })
    }

    /// The numbers of `DXGI_FORMAT`. Typeless and sRGB formats are read as their plain neighbours.
    pub fn from_dxgi(format: u32) -> Result<Self> {
        Ok(match format {
            2 => Self::Samples(Sample::F32, 4),
            6 => Self::Samples(Sample::F32, 3),
            10 => Self::Samples(Sample::F16, 4),
            11 | 12 => Self::Samples(Sample::U16, 4),
            24 => Self::masks(4, &[0x3ff, 0x3ff << 10, 0x3ff << 20, 3 << 30]),
            27..=30 => Self::Samples(Sample::U8, 4),
            35 | 36 => Self::masks(4, &[0xffff, 0xffff << 16, 0]),
            40 | 41 => Self::Samples(Sample::F32, 1),
            49 | 50 => Self::masks(2, &[0xff, 0xff00, 0]),
            54 => Self::Samples(Sample::F16, 1),
            55..=57 => Self::Samples(Sample::U16, 1),
            58 | 59 => Self::Samples(Sample::I16, 1),
            60..=62 | 65 => Self::Samples(Sample::U8, 1),
            70..=72 => Self::Blocks(Coding::Bc1),
            73..=75 => Self::Blocks(Coding::Bc2),
            76..=78 => Self::Blocks(Coding::Bc3),
            79..=81 => Self::Blocks(Coding::Bc4 { is_signed: format == 81 }),
            82..=84 => Self::Blocks(Coding::Bc5 { is_signed: format == 84 }),
            85 => Self::masks(2, &[0xf800, 0x7e0, 0x1f]),
            87 | 90 | 91 => Self::masks(4, &[0xff << 16, 0xff00, 0xff, 0xff << 24]),
            88 | 92 | 93 => Self::masks(4, &[0xff << 16, 0xff00, 0xff]),
            94..=96 => Self::Blocks(Coding::Bc6 { is_signed: format == 96 }),
            97..=99 => Self::Blocks(Coding::Bc7),
            _ => return Err(Error::unsupported(format!("a DDS in DXGI format {format}"))),
        })
    }

    fn masks(pixel_len: usize, masks: &[u32]) -> Self {
        Self::Masks { pixel_len, masks: masks.to_vec() }
    }
}
