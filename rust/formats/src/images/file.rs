use std::io::{self, BufRead, Seek};
use std::rc::Rc;

use highground_core::import::{Rows, Shape};
use highground_core::progress::Progress;
use highground_rasters::{Header, Hints, Raster};

use super::{Error, Result};

/// Opens a file from its start, as often as it is asked to.
pub trait Reopen {
    fn raster(&self, path: &str, hints: &Hints) -> Result<Box<dyn Raster>>;
}

impl<F: Fn(&str) -> io::Result<S>, S: BufRead + Seek + 'static> Reopen for F {
    fn raster(&self, path: &str, hints: &Hints) -> Result<Box<dyn Raster>> {
        let source = self(path).map_err(|error| Error::in_file(path, error))?;
        highground_rasters::open(source, path, hints).map_err(|error| Error::in_file(path, error))
    }
}

/// An image that can be gone through more than once, so that it need never be held.
pub struct ImageFile<'a> {
    pub path: String,
    pub hints: Hints,
    pub source: Rc<dyn Reopen + 'a>,
}

impl ImageFile<'_> {
    pub(super) fn open<'a>(&self, progress: Progress<'a>) -> Result<Stored<'a>> {
        let raster = self.source.raster(&self.path, &self.hints)?;
        Ok(Stored { path: self.path.clone(), raster, progress, given: 0 })
    }

    /// Opens it again, and makes sure that it is still the image that was seen.
    pub(super) fn reopen<'a>(&self, seen: &Header, progress: Progress<'a>) -> Result<Stored<'a>> {
        let stored = self.open(progress)?;
        let essence = |it: &Header| (it.width, it.height, it.channels, it.values);
        if essence(stored.header()) != essence(seen) {
            return Err(self.problem("it changed while it was being read"));
        }
        Ok(stored)
    }

    pub(super) fn problem(&self, cause: impl ToString) -> Error {
        Error::in_file(&self.path, cause)
    }

    pub(super) fn name(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}

/// A file's values as they are stored.
pub(super) struct Stored<'a> {
    path: String,
    raster: Box<dyn Raster>,
    progress: Progress<'a>,
    given: usize,
}

impl<'a> Stored<'a> {
    pub fn header(&self) -> &Header {
        self.raster.header()
    }

    /// Turns each pixel into `channels` values.
    pub fn converted<F: FnMut(&[f32], &mut [f32])>(self, channels: usize, convert: F) -> Converted<'a, F> {
        Converted { pixels: vec![0.0; self.shape().row_len()], stored: self, channels, convert }
    }
}

impl Rows for Stored<'_> {
    type Error = Error;

    fn shape(&self) -> Shape {
        let header = self.header();
        Shape { width: header.width as usize, height: header.height as usize, channels: header.channels }
    }

    fn read(&mut self, row: &mut [f32]) -> Result<()> {
        self.raster.next_row(row).map_err(|error| Error::in_file(&self.path, error))?;
        self.given += 1;
        Ok(self.progress.reach(self.given, self.shape().height)?)
    }
}

pub(super) struct Converted<'a, F> {
    stored: Stored<'a>,
    pixels: Vec<f32>,
    channels: usize,
    convert: F,
}

impl<F: FnMut(&[f32], &mut [f32])> Rows for Converted<'_, F> {
    type Error = Error;

    fn shape(&self) -> Shape {
        Shape { channels: self.channels, ..self.stored.shape() }
    }

    fn read(&mut self, row: &mut [f32]) -> Result<()> {
        self.stored.read(&mut self.pixels)?;
        let pixels = self.pixels.chunks_exact(self.stored.shape().channels);
        pixels.zip(row.chunks_exact_mut(self.channels)).for_each(|(pixel, out)| (self.convert)(pixel, out));
        Ok(())
    }
}
