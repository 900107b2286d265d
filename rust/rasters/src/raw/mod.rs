//! Files of bare samples. What the hints leave open is worked out from the fact that land is smooth.

mod excerpts;
mod size;

use excerpts::Excerpts;

use crate::{
    ByteOrder, Error, Format, Header, Hints, MAX_SIDE, RawFormat, error::Result, format::extension, plain,
    reading::Opened, sample::Sample, source::Source,
};

pub fn open<'a>(mut source: Source<'a>, file_name: &str, hints: &Hints) -> Result<Opened<'a>> {
    let len = source.len;
    if len > u64::from(MAX_SIDE).pow(2) * 4 {
        return Err(Error::TooLarge(format!("{len} bytes, and the limit is {MAX_SIDE} samples a side")));
    }
    let excerpts = Excerpts::read(&mut source)?;
    let stated = hints.raw_format.map(sample_of).or_else(|| sample_by_name(file_name));
    let sample = match (stated, hints.raw_size) {
        (_, Some(size)) => sample_filling(len, size, stated)?,
        (Some(sample), None) => sample,
        (None, None) => guess_sample(len, &excerpts)?,
    };
    let bytes = sample.bytes() as u64;
    if !len.is_multiple_of(bytes) {
        return Err(Error::needs(
            "raw_format",
            format!("{len} bytes do not divide into {}-bit samples", bytes * 8),
        ));
    }
    let count = len / bytes;
    let stated_size = hints.raw_size.map(|size| size.map(u64::from));
    let likely_width = stated_size.map(|[width, _]| width).or(size::square_side(count));
    let order = hints.byte_order.map_or_else(|| guess_order(&excerpts, sample, likely_width), Ok)?;
    let size = stated_size.map_or_else(|| size::guess(count, &excerpts.values(sample, order)), Ok)?;
    let formats = [RawFormat::U8, RawFormat::U16, RawFormat::I16, RawFormat::F32];
    let raw = formats.into_iter().find(|&format| sample_of(format) == sample).map(|format| (format, order));
    let header = Header { raw, ..Header::new(Format::Raw, size, 1, sample.values())? };
    plain::open(source, header, 0, sample, order)
}

fn sample_of(format: RawFormat) -> Sample {
    match format {
        RawFormat::U8 => Sample::U8,
        RawFormat::U16 => Sample::U16,
        RawFormat::I16 => Sample::I16,
        RawFormat::F32 => Sample::F32,
    }
}

fn sample_by_name(file_name: &str) -> Option<Sample> {
    match extension(file_name).as_str() {
        "r8" => Some(Sample::U8),
        "r16" => Some(Sample::U16),
        "r32" | "f32" => Some(Sample::F32),
        _ => None,
    }
}

const GUESSED: [Sample; 3] = [Sample::U8, Sample::U16, Sample::F32];

fn sample_filling(len: u64, [width, height]: [u32; 2], stated: Option<Sample>) -> Result<Sample> {
    let count = u64::from(width) * u64::from(height);
    let fills = |sample: &Sample| count.checked_mul(sample.bytes() as u64) == Some(len);
    stated.map_or_else(|| GUESSED.into_iter().find(fills), |sample| Some(sample).filter(fills)).ok_or_else(
        || {
            let bits = stated.map_or("8, 16 or 32".into(), |sample| (sample.bytes() * 8).to_string());
            Error::needs("raw_size", format!("{len} bytes are not {width} x {height} samples of {bits} bits"))
        },
    )
}

/// A byte is most like the one a whole sample further on.
fn guess_sample(len: u64, excerpts: &Excerpts) -> Result<Sample> {
    const ENOUGH_TO_JUDGE: u64 = 4096;
    let bytes = excerpts.values(Sample::U8, ByteOrder::Little);
    let step = |sample: Sample| bytes.step(sample.bytes() as u64);
    let least = GUESSED.map(step).into_iter().fold(f64::INFINITY, f64::min);
    // Eight bits stretched to sixteen repeat each byte.
    let stretched = least > 0.0 && excerpts.pairs().all(|[first, second]| first == second);
    // Land grows less alike with distance, so a longer step that does better at all is telling.
    let allowance = |sample| if sample == Sample::F32 { 1.25 } else { 1.08 };
    let mut likely = GUESSED.to_vec();
    likely.retain(|&sample| {
        let alike = match stretched && len >= ENOUGH_TO_JUDGE {
            true => sample == Sample::U16,
            false => len < ENOUGH_TO_JUDGE || step(sample) <= least * allowance(sample),
        };
        let sane = |order| excerpts.values(sample, order).share_of_heights() > 0.98;
        alike
            && len.is_multiple_of(sample.bytes() as u64)
            && (sane(ByteOrder::Little) || sane(ByteOrder::Big))
    });
    let is_square = |sample: &Sample| size::square_side(len / sample.bytes() as u64).is_some();
    let squares: Vec<Sample> = likely.iter().copied().filter(is_square).collect();
    match (squares.as_slice(), likely.as_slice()) {
        // Bytes that happen to spell sensible floats throughout are rare, unless they are all the same.
        ([Sample::U8, Sample::F32], _) if bytes.step(1) > bytes.step(4) => Ok(Sample::F32),
        ([sample], _) | ([], [sample, ..]) => Ok(*sample),
        _ => Err(Error::needs("raw_format", "its samples could be of 8, 16 or 32 bits")),
    }
}

fn guess_order(excerpts: &Excerpts, sample: Sample, width: Option<u64>) -> Result<ByteOrder> {
    let [little, big] = [ByteOrder::Little, ByteOrder::Big].map(|order| excerpts.values(sample, order));
    // Where one byte never varies, both orders give the same shape.
    let varies = |byte: usize| {
        let mut bytes = excerpts.pairs().map(|pair| pair[byte]);
        bytes.next().is_some_and(|first| bytes.any(|other| other != first))
    };
    if little == big || (sample.bytes() == 2 && !(varies(0) && varies(1))) {
        return Ok(ByteOrder::Little);
    }
    let [little_share, big_share] = [&little, &big].map(|values| values.share_of_heights());
    if little_share.max(big_share) < 0.9 {
        return Err(Error::needs("raw_format", "read as floats, its values are not heights"));
    }
    if (little_share - big_share).abs() > 0.05 {
        return Ok(if little_share > big_share { ByteOrder::Little } else { ByteOrder::Big });
    }
    let [little, big] =
        [little, big].map(|values| values.step(1) + width.map_or(0.0, |width| values.step(width)));
    match () {
        _ if little <= big * 0.7 => Ok(ByteOrder::Little),
        _ if big <= little * 0.7 => Ok(ByteOrder::Big),
        _ => Err(Error::needs("byte_order", "it is as rough in one byte order as in the other")),
    }
}
