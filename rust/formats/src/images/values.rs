//! From a heightmap's pixels to one value each, or NaN for a void.

use std::cell::Cell;

use highground_core::import::Rows;
use highground_core::map::HeightRange;
use highground_core::progress::Progress;
use highground_rasters::{Header, Values};

use super::file::Stored;
use super::survey::{HUGE, Survey};
use super::{Audience, Encoding, Error, ImageFile, Result, Settings};

pub struct Decoding {
    pub header: Header,
    pub encoding: Encoding,
    /// The channel in which zero is a void.
    alpha: Option<usize>,
    markers: Vec<f32>,
    largest: f32,
}

/// What has been read.
pub struct Tally {
    pub range: Cell<HeightRange>,
    pub voids: Cell<usize>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { range: HeightRange::of([]).into(), voids: 0.into() }
    }
}

impl Decoding {
    /// Also returns the share of the audience's progress that a first pass took, if one was needed.
    pub fn of(file: &ImageFile, settings: &Settings, audience: Audience) -> Result<(Self, f32)> {
        const FIRST_PASS: f32 = 0.3;
        let stored = file.open(audience.progress.part(0.0, FIRST_PASS))?;
        let header = stored.header().clone();
        let given =
            settings.encoding.map(|it| it.check(&header)).transpose().map_err(|it| file.problem(it))?;
        let signed = !matches!(header.values, Values::Unsigned { .. });
        let may_hide_voids = settings.detect_voids && (signed || header.channels % 2 == 0);
        let is_surveyed = may_hide_voids || (given.is_none() && header.channels >= 3);
        let survey = if is_surveyed { Survey::of(stored, signed)? } else { Survey::default() };
        let encoding =
            given.map_or_else(|| Encoding::detect(&header, &survey), Ok).map_err(|it| file.problem(it))?;
        if given.is_none() && encoding != Encoding::Grey {
            (audience.note)(format!(
                "Its colours were read as {}. Set `encoding` if that is wrong.",
                encoding.constant()
            ));
        } else if given.is_none() && survey.colourfulness > 0.0 {
            (audience.note)("It is not quite grey, and its red channel was used.".into());
        }

        let mut markers: Vec<f32> =
            header.void.into_iter().chain(settings.void_value).map(|it| it as f32).collect();
        let (mut alpha, mut largest) = (None, f32::MAX);
        if settings.detect_voids {
            alpha =
                (survey.has_alpha && header.channels > encoding.channels()).then_some(header.channels - 1);
            largest = HUGE;
            markers.extend(survey.markers());
            // Black is kilometres below the deepest sea.
            markers.extend(matches!(encoding, Encoding::Terrarium | Encoding::Mapbox).then_some(0.0));
        }
        Ok((Self { header, encoding, alpha, markers, largest }, if is_surveyed { FIRST_PASS } else { 0.0 }))
    }

    pub fn rows<'a>(
        &'a self,
        file: &ImageFile,
        tally: &'a Tally,
        progress: Progress<'a>,
    ) -> Result<impl Rows<Error = Error> + use<'a>> {
        let stored: Stored<'a> = file.reopen(&self.header, progress)?;
        Ok(stored.converted(1, move |pixel, out| {
            let value = self.encoding.value(pixel);
            let is_clear = self.alpha.is_some_and(|alpha| pixel[alpha] == 0.0);
            if value.abs() <= self.largest && !is_clear && !self.markers.contains(&value) {
                let range = tally.range.get();
                if value < range.low || value > range.high {
                    tally.range.set(range.union(HeightRange { low: value, high: value }));
                }
                out[0] = value;
            } else {
                tally.voids.set(tally.voids.get() + 1);
                out[0] = f32::NAN;
            }
        }))
    }

    /// The highest value of a file whose values run from 0 to 1.
    pub fn white(&self) -> Option<f64> {
        let is_fraction = match self.encoding {
            Encoding::Grey => matches!(self.header.values, Values::Unsigned { .. }),
            other => matches!(other, Encoding::Rg16 | Encoding::Rgb24),
        };
        is_fraction.then(|| self.encoding.unit_and_zero(self.header.values)[0])
    }
}
