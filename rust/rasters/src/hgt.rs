//! SRTM tiles: one degree square of big-endian metres, named after the south-west corner.

use crate::{
    ByteOrder, Error, Format, Header, Values, earth, error::Result, plain, reading::Opened, sample::Sample,
    source::Source,
};

pub fn open<'a>(source: Source<'a>, file_name: &str) -> Result<Opened<'a>> {
    let side = (source.len / 2).isqrt();
    let size = match source.len {
        // One arc second by two, as used beyond 50 degrees.
        len if len == 1801 * 3601 * 2 => [1801, 3601],
        len if len == side * side * 2 && side > 1 => [side, side],
        len => return Err(Error::damaged(format!("{len} bytes are not a square of 16-bit heights"))),
    };
    let mut header = Header::new(Format::Hgt, size, 1, Values::Signed)?;
    header.void = Some(i16::MIN.into());
    let degrees = size.map(|samples| 1.0 / (samples - 1) as f64);
    header.cell_size = southern_edge(file_name).and_then(|south| earth::metres(degrees, south + 0.5));
    plain::open(source, header, 0, Sample::I16, ByteOrder::Big)
}

/// The latitude in a name such as `N44W072.SRTMGL1.hgt`.
fn southern_edge(file_name: &str) -> Option<f64> {
    let name = file_name.rsplit(['/', '\\']).next()?.to_ascii_uppercase();
    name.as_bytes().windows(5).find_map(|part| match *part {
        [side @ (b'N' | b'S'), tens @ b'0'..=b'9', units @ b'0'..=b'9', b'E' | b'W', b'0'..=b'1'] => {
            let degrees = f64::from((tens - b'0') * 10 + units - b'0');
            Some(if side == b'N' { degrees } else { -degrees })
        }
        _ => None,
    })
}
