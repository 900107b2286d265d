use std::{
    io::{BufRead, Seek},
    panic::{AssertUnwindSafe, catch_unwind},
};

use crate::{Error, Format, Header, Hints, error::Result, recognising, source::Source};

pub trait Raster {
    fn header(&self) -> &Header;

    /// Fills `out`, which is [`Header::row_len`] long, with the next row from the top: channels interleaved, and
    /// values as they are stored. After an error, or the last row, every call fails.
    fn next_row(&mut self, out: &mut [f32]) -> Result<(), Error>;
}

/// Reads a file's header. The file is known by its content, and by `file_name` only if that has no signature.
pub fn open<'a>(
    source: impl BufRead + Seek + 'a,
    file_name: &str,
    hints: &Hints,
) -> Result<Box<dyn Raster + 'a>, Error> {
    open_source(Source::new(source)?, file_name, hints)
}

/// One format's part of a [`Raster`]. It is asked for each row once, in order, and never after an error.
pub(crate) trait Decoder {
    fn row(&mut self, header: &Header, y: u32, out: &mut [f32]) -> Result<()>;
}

pub(crate) type Opened<'a> = (Header, Box<dyn Decoder + 'a>);

fn open_source<'a>(mut source: Source<'a>, file_name: &str, hints: &Hints) -> Result<Box<dyn Raster + 'a>> {
    if source.len == 0 {
        return Err(Error::damaged("it is empty"));
    }
    let (header, decoder) = without_panics(|| match recognising::format(&mut source, file_name, hints)? {
        Format::Asc => crate::asc::open(source),
        Format::Dds => crate::dds::open(source),
        Format::Exr => crate::exr::open(source, hints),
        Format::Hdr => crate::hdr::open(source),
        Format::Hgt => crate::hgt::open(source, file_name),
        Format::Jpeg => crate::jpeg::open(source),
        Format::Png => crate::png::open(source),
        Format::Pnm => crate::pnm::open(source),
        Format::Psd => crate::psd::open(source),
        Format::Raw => crate::raw::open(source, file_name, hints),
        Format::Sgi => crate::sgi::open(source),
        Format::Tga => crate::tga::open(source),
        Format::Tiff => crate::tiff::open(source),
    })?;
    Ok(Box::new(Rows { header, decoder: Some(decoder), next: 0 }))
}

struct Rows<'a> {
    header: Header,
    /// Dropped, with its buffers, at the first error or the last row.
    decoder: Option<Box<dyn Decoder + 'a>>,
    next: u32,
}

impl Raster for Rows<'_> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_row(&mut self, out: &mut [f32]) -> Result<()> {
        assert_eq!(out.len(), self.header.row_len(), "the buffer must hold one row");
        let mut decoder = self.decoder.take().ok_or_else(|| Error::unsupported("reading past the end"))?;
        without_panics(|| decoder.row(&self.header, self.next, out))?;
        self.next += 1;
        self.decoder = (self.next < self.header.height).then_some(decoder);
        Ok(())
    }
}

/// Not every decoding crate promises to survive every file.
fn without_panics<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(Error::damaged("its decoder gave up on it")))
}
