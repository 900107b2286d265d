//! From a chunk's uncompressed row to values.

use tiff::tags::Tag;

use super::{Tags, chunks::Compression};
use crate::{ByteOrder, Error, Values, error::Result, sample::Sample};

const WHITE_IS_ZERO: u64 = 0;
const BLACK_IS_ZERO: u64 = 1;
const RGB: u64 = 2;
const INDEXED: u64 = 3;
pub const Y_CB_CR: u64 = 6;
const MOST_BANDS: u64 = 64;

#[derive(PartialEq)]
enum Predictor {
    None,
    Horizontal,
    FloatingPoint,
}

pub struct Pixels {
    pub channels: usize,
    pub values: Values,
    /// How many sets of chunks are read: one, or one for each channel.
    pub planes: usize,
    /// The samples of one pixel in one chunk.
    interleaved: usize,
    bits: usize,
    /// `None` for unsigned samples that are not whole bytes.
    sample: Option<Sample>,
    order: ByteOrder,
    predictor: Predictor,
    is_negative: bool,
    /// All the reds, then the greens, then the blues.
    palette: Vec<u64>,
    decoded: Vec<f32>,
}

impl Pixels {
    pub(super) fn read(tags: &mut Tags, order: ByteOrder, compression: &Compression) -> Result<Self> {
        let (bands, bits) =
            (tags.number_or(Tag::SamplesPerPixel, 1)?, tags.number_or(Tag::BitsPerSample, 1)?);
        if bands > MOST_BANDS {
            return Err(Error::TooLarge(format!("{bands} bands, and the limit is {MOST_BANDS}")));
        }
        let sample = sample(tags.number_or(Tag::SampleFormat, 1)?, bits)?;
        let mut values = sample.map_or_else(|| Values::Unsigned { max: (1 << bits) - 1 }, Sample::values);
        let colours = tags.number_or(Tag::PhotometricInterpretation, BLACK_IS_ZERO)?;
        let (mut channels, mut palette) = (bands.min(4) as usize, Vec::new());
        match colours {
            WHITE_IS_ZERO | BLACK_IS_ZERO | RGB => {}
            Y_CB_CR if compression.is_jpeg() => {}
            INDEXED if bands == 1 && bits <= 16 && matches!(values, Values::Unsigned { .. }) => {
                (channels, values, palette) = (3, Sample::U16.values(), tags.numbers(Tag::ColorMap)?);
                if palette.len() != 3 << bits {
                    return Err(Error::bad_index());
                }
            }
            _ => return Err(Error::unsupported("a TIFF that is not greyscale, indexed or RGB")),
        }
        // Only these two are ever written with a predictor, whatever the tag says.
        let may_predict = matches!(compression, Compression::Lzw | Compression::Deflate);
        let predictor = match tags.number_or(Tag::Predictor, 1)? {
            2 if may_predict => Predictor::Horizontal,
            3 if may_predict => Predictor::FloatingPoint,
            _ => Predictor::None,
        };
        if sample.is_none() && predictor != Predictor::None {
            return Err(Error::unsupported(format!("a TIFF with a predictor over {bits}-bit samples")));
        }
        let is_planar = tags.number_or(Tag::PlanarConfiguration, 1)? == 2 && bands > 1;
        let (planes, interleaved) = if is_planar { (channels, 1) } else { (1, bands as usize) };
        let (bits, is_negative, decoded) = (bits as usize, colours == WHITE_IS_ZERO, Vec::new());
        Ok(Self {
            channels,
            values,
            planes,
            interleaved,
            bits,
            sample,
            order,
            predictor,
            is_negative,
            palette,
            decoded,
        })
    }

    pub fn stored_len(&self, width: usize) -> usize {
        (width * self.interleaved * self.bits).div_ceil(8)
    }

    /// Fills `plane`'s share of `out`, which ends early in a tile that overhangs the picture.
    pub fn decode(&mut self, bytes: &mut [u8], plane: usize, out: &mut [f32]) {
        self.decoded.resize(out.len() / self.channels * self.interleaved, 0.0);
        let order = self.undo_predictor(bytes);
        match self.sample {
            Some(sample) => sample.decode(order, bytes, &mut self.decoded),
            None => unpack_bits(bytes, self.bits, &mut self.decoded),
        }
        for (stored, pixel) in self.decoded.chunks(self.interleaved).zip(out.chunks_mut(self.channels)) {
            if self.palette.is_empty() {
                pixel[plane..].iter_mut().zip(stored).for_each(|(value, stored)| *value = *stored);
            } else {
                let colour = self.palette[stored[0] as usize..].iter().step_by(1 << self.bits);
                pixel.iter_mut().zip(colour).for_each(|(value, &level)| *value = level as f32);
            }
            if let (true, 0, Values::Unsigned { max }) = (self.is_negative, plane, self.values) {
                pixel[0] = max as f32 - pixel[0];
            }
        }
    }

    /// Returns the byte order that the samples are left in.
    fn undo_predictor(&self, bytes: &mut [u8]) -> ByteOrder {
        let sample_len = self.bits / 8;
        match self.predictor {
            Predictor::None => self.order,
            Predictor::Horizontal => {
                if self.order == ByteOrder::Big {
                    bytes.chunks_mut(sample_len).for_each(<[u8]>::reverse);
                }
                accumulate(bytes, sample_len, self.interleaved);
                ByteOrder::Little
            }
            // The row holds every sample's highest byte, then every sample's next.
            Predictor::FloatingPoint => {
                accumulate(bytes, 1, self.interleaved);
                for (place, sorted) in bytes.to_vec().chunks(bytes.len() / sample_len).enumerate() {
                    bytes[place..]
                        .iter_mut()
                        .step_by(sample_len)
                        .zip(sorted)
                        .for_each(|(to, from)| *to = *from);
                }
                ByteOrder::Big
            }
        }
    }
}

fn sample(kind: u64, bits: u64) -> Result<Option<Sample>> {
    const UNSIGNED: u64 = 1;
    const SIGNED: u64 = 2;
    const FLOAT: u64 = 3;
    Ok(Some(match (kind, bits) {
        (UNSIGNED, 8) => Sample::U8,
        (UNSIGNED, 16) => Sample::U16,
        (UNSIGNED, 32) => Sample::U32,
        (UNSIGNED, 1..16) => return Ok(None),
        (SIGNED, 8) => Sample::I8,
        (SIGNED, 16) => Sample::I16,
        (SIGNED, 32) => Sample::I32,
        (SIGNED, 64) => Sample::I64,
        (FLOAT, 16) => Sample::F16,
        (FLOAT, 32) => Sample::F32,
        (FLOAT, 64) => Sample::F64,
        _ => return Err(Error::unsupported(format!("a TIFF with {bits}-bit samples of format {kind}"))),
    }))
}

/// Adds to each little-endian number the one `stride` numbers before it.
fn accumulate(bytes: &mut [u8], number_len: usize, stride: usize) {
    let back = number_len * stride;
    for start in (back..bytes.len()).step_by(number_len) {
        let mut carry = 0;
        for at in start..start + number_len {
            let sum = u16::from(bytes[at]) + u16::from(bytes[at - back]) + carry;
            (bytes[at], carry) = (sum as u8, sum >> 8);
        }
    }
}

fn unpack_bits(bytes: &[u8], bits: usize, out: &mut [f32]) {
    for (index, value) in out.iter_mut().enumerate() {
        let places = index * bits..(index + 1) * bits;
        *value =
            places.fold(0, |number, at| number << 1 | u16::from(bytes[at / 8] >> (7 - at % 8) & 1)).into();
    }
}
