//! ESRI ASCII grids: a few lines of names and values, then the heights from the north.

use crate::{
    Error, Format, Header, Values, earth,
    error::Result,
    reading::{Decoder, Opened},
    source::Source,
    text::Words,
};

/// What the format means when it does not say.
const DEFAULT_VOID: f64 = -9999.0;

pub fn looks_like(text: &[u8]) -> bool {
    text.get(..5)
        .is_some_and(|name| name.eq_ignore_ascii_case(b"ncols") || name.eq_ignore_ascii_case(b"nrows"))
}

pub fn open(source: Source) -> Result<Opened> {
    let mut words = Words::new(source)?;
    let [mut columns, mut rows, mut west, mut south, mut side, mut dx, mut dy, mut void] = [None; 8];
    let mut is_centred = false;
    loop {
        words.expect()?;
        let name = words.word().to_ascii_lowercase();
        is_centred |= name.starts_with("yllcent");
        let field = match name.as_str() {
            "ncols" => &mut columns,
            "nrows" => &mut rows,
            "xllcorner" | "xllcenter" | "xllcentre" => &mut west,
            "yllcorner" | "yllcenter" | "yllcentre" => &mut south,
            "cellsize" => &mut side,
            "dx" => &mut dx,
            "dy" => &mut dy,
            "nodata_value" | "nodata" => &mut void,
            _ if words.number().is_ok() => break,
            _ => return Err(words.unexpected("a name such as ncols, or a height,")),
        };
        words.expect()?;
        *field = Some(words.number()?);
    }
    let size = [whole(columns, "ncols")?, whole(rows, "nrows")?];
    let mut header = Header::new(Format::Asc, size, 1, Values::Float)?;
    words.source.require(header.pixels() * 2)?;
    header.void = Some(void.unwrap_or(DEFAULT_VOID));
    header.cell_size = dx.or(side).zip(dy.or(side)).and_then(|(dx, dy)| {
        let (west, south) = (west.unwrap_or(0.0), south.unwrap_or(0.0));
        // The file has no unit. Tiny cells at a place on the globe are degrees.
        let in_degrees =
            dx.max(dy) < 0.05 && west.abs() <= 360.0 && south.abs() <= 90.0 && (west, south) != (0.0, 0.0);
        let middle = south + dy * f64::from(header.height - u32::from(is_centred)) / 2.0;
        if in_degrees { earth::metres([dx, dy], middle) } else { earth::usable([dx, dy]) }
    });
    Ok((header, Box::new(Grid { words })))
}

fn whole(value: Option<f64>, name: &str) -> Result<u64> {
    let value = value.ok_or_else(|| Error::damaged(format!("its header has no {name}")))?;
    if value < 0.0 || value.fract() != 0.0 {
        return Err(Error::damaged(format!("its {name} is {value}")));
    }
    Ok(value as u64)
}

/// `words` stands on the next height.
struct Grid<'a> {
    words: Words<'a>,
}

impl Decoder for Grid<'_> {
    fn row(&mut self, header: &Header, y: u32, out: &mut [f32]) -> Result<()> {
        for (x, value) in (1..).zip(out) {
            *value = self.words.number()? as f32;
            let is_last = (x, y + 1) == (header.width, header.height);
            if is_last { self.words.expect_end()? } else { self.words.expect()? }
        }
        Ok(())
    }
}
