//! A map on its way into an image file.

use std::cell::OnceCell;
use std::io::{self, Seek, SeekFrom, Write};

use highground_core::export::{Picture, Subject};
use highground_core::import::Rows;
use highground_core::map::{ChannelId, HeightRange, MAX_HEIGHT, Map};
use highground_core::progress::Progress;
use highground_core::{Error as Rule, error::within};
use highground_rasters::{ByteOrder, Depth, Format, Hints, RawFormat};

use super::{Audience, Error, RangeFile, Result};

const WHITE: f64 = 65535.0;
/// How much coarser than the best an imported range may be, and still be kept for a map that has been edited.
const COARSEST: f64 = 4.0;

/// A height is `value * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub scale: f64,
    pub offset: f64,
}

impl Range {
    const METRES: Self = Self { scale: 1.0, offset: 0.0 };

    fn value(self, height: f32) -> f64 {
        (f64::from(height) - self.offset) / self.scale
    }

    fn holds(self, heights: HeightRange) -> bool {
        // A height is rounded to a float, which can carry it just outside.
        let slack = |height: f32| 0.5 / WHITE + f64::from(height.abs() * f32::EPSILON) / self.scale.abs();
        [heights.low, heights.high].into_iter().all(|it| (self.value(it) - 0.5).abs() <= 0.5 + slack(it))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct HeightOptions {
    pub with_cliffs: bool,
    pub holes_as_voids: bool,
    pub range: Option<Range>,
    /// The range that the map came in with.
    pub imported: Option<Range>,
}

/// All that is to be written, checked before any file is touched.
pub struct Export<'a> {
    map: &'a Map,
    subject: Subject,
    format: Format,
    depth: Depth,
    range: Range,
    progress: Progress<'a>,
}

impl<'a> Export<'a> {
    pub fn heights(map: &'a Map, path: &str, options: HeightOptions, audience: Audience<'a>) -> Result<Self> {
        let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
        let (format, depth) = match extension.as_str() {
            "png" => (Format::Png, Depth::U16),
            "psd" => (Format::Psd, Depth::U16),
            "dds" => (Format::Dds, Depth::U16),
            "tga" => (Format::Tga, Depth::U8),
            "jpg" | "jpeg" => (Format::Jpeg, Depth::U8),
            "raw" | "r16" => (Format::Raw, Depth::U16),
            "r32" => (Format::Raw, Depth::F32),
            "exr" => (Format::Exr, Depth::F32),
            _ => {
                return Err(Error::in_file(
                    path,
                    "heights must be written as .png, .raw, .r16, .r32, .exr, .psd, .dds, .tga or .jpg",
                ));
            }
        };
        if depth == Depth::U8 {
            (audience.note)(
                "This format has only 256 heights, which show as steps. A PNG has 65,536.".into(),
            );
        }
        if let Some(Range { scale, offset }) = options.range {
            let most = 2.0 * f64::from(MAX_HEIGHT);
            within("height_scale", scale, -most..=most)?;
            within("height_offset", offset, -most..=most)?;
        }
        let holes_as_voids = options.holes_as_voids && depth == Depth::F32;
        if options.holes_as_voids && !holes_as_voids {
            (audience.note)(
                "Whole numbers have no value for a void, so `holes_as_voids` did nothing.".into(),
            );
        }
        let subject = Subject::Heights { with_cliffs: options.with_cliffs, holes_as_voids };
        let (range, spent) = match depth {
            Depth::F32 => (options.range.unwrap_or(Range::METRES), 0.0),
            _ => (choose_range(Picture::new(map, subject.clone()), &options, audience.part(0.0, 0.2))?, 0.2),
        };
        Ok(Self { map, subject, format, depth, range, progress: audience.progress.part(spent, 1.0) })
    }

    /// Any subject but heights.
    pub fn image(map: &'a Map, path: &str, mut subject: Subject, audience: Audience<'a>) -> Result<Self> {
        use Format::{Dds, Jpeg, Png, Psd, Tga};
        let format = Format::from_file_name(path).filter(|it| matches!(it, Png | Tga | Jpeg | Dds | Psd));
        let format =
            format.ok_or_else(|| Error::in_file(path, "it must end in .png, .tga, .jpg, .dds or .psd"))?;
        if format == Jpeg {
            (audience.note)("JPEG is lossy, and has no alpha.".into());
            match &mut subject {
                Subject::Colors { with_alpha } => *with_alpha = false,
                Subject::Weights { layers, with_tiles } if layers.len() == 4 => {
                    let last = Subject::Weights { layers: layers.split_off(3), with_tiles: *with_tiles };
                    if extremes(Picture::new(map, last), Progress::UNHEARD, |_| ())?.high > 0.0 {
                        return Err(Error::in_file(
                            path,
                            "a JPEG has no alpha for the fourth layer; use .png",
                        ));
                    }
                }
                _ => {}
            }
        }
        let has = |channel| map.holds_anywhere(channel);
        match subject {
            Subject::Colors { .. } if !has(ChannelId::Colors) => {
                (audience.note)("The map has no colour map, so the image is empty.".into());
            }
            Subject::Weights { with_tiles: false, .. } if has(ChannelId::Tiles) => {
                (audience.note)("Ground tiles were left out. Turn on `include_tiles` to have them.".into());
            }
            _ => {}
        }
        Ok(Self { map, subject, format, depth: Depth::U8, range: Range::METRES, progress: audience.progress })
    }

    pub fn range_file(&self) -> RangeFile {
        let layout = self.map.layout();
        let raw = Hints {
            raw_size: Some(layout.size().as_uvec2().to_array()),
            raw_format: Some(if self.depth == Depth::F32 { RawFormat::F32 } else { RawFormat::U16 }),
            byte_order: Some(ByteOrder::Little),
            ..Hints::default()
        };
        let hints = if self.format == Format::Raw { raw } else { Hints::default() };
        RangeFile { range: self.range, cell_size: Some(layout.cell_size()), hints }
    }

    /// If it is cancelled, the error holds the core's.
    pub fn write(&self, sink: impl Write + Seek) -> io::Result<()> {
        let (mut picture, stop) = (Picture::new(self.map, self.subject.clone()), OnceCell::new());
        let (shape, white) = (picture.shape(), f64::from(self.depth.white()));
        let mut sink = Stoppable { sink, stop: &stop };
        let mut row = |y: u32, row: &mut [f32]| {
            if stop.get().is_some() {
                return;
            }
            if let Err(rule) = picture.read(row).and_then(|()| self.progress.reach(y as usize, shape.height))
            {
                stop.get_or_init(|| rule);
            }
            for value in row {
                let exact = self.range.value(*value) * white;
                *value = if self.depth == Depth::F32 { exact } else { exact.round() } as f32;
            }
        };
        let (width, height) = (shape.width as u32, shape.height as u32);
        let written = highground_rasters::write(
            &mut sink,
            self.format,
            width,
            height,
            shape.channels,
            self.depth,
            &mut row,
        );
        stop.get().cloned().map_or_else(|| Ok(written?), |rule| Err(io::Error::other(rule)))
    }
}

fn choose_range(picture: Picture, options: &HeightOptions, audience: Audience) -> Result<Range> {
    let mut is_as_imported = options.imported.is_some();
    let heights = extremes(picture, audience.progress, |row| {
        let Some(range) = options.imported.filter(|_| is_as_imported) else { return };
        let exact =
            |height| ((range.value(height) * WHITE).round() / WHITE * range.scale + range.offset) as f32;
        is_as_imported = row.iter().all(|&it| (exact(it) - it).abs() <= it.abs().max(1e-3) * 1e-6);
    })?;
    let span = f64::from(heights.high) - f64::from(heights.low);
    let fitted = Range { scale: if span > 0.0 { span } else { 1.0 }, offset: heights.low.into() };
    let imported = options.imported.filter(|it| is_as_imported || it.scale.abs() <= span * COARSEST);
    let range = options.range.or(imported.filter(|it| it.holds(heights))).unwrap_or(fitted);
    if !range.holds(heights) {
        let value = format_args!("{} with a `height_offset` of {}", range.scale, range.offset);
        let allowed = format_args!("0, or enough for heights from {} to {} m", heights.low, heights.high);
        return Err(Rule::invalid("height_scale", value, allowed).into());
    }
    (audience.note)(format!(
        "Black is {} m, and white is {} m.",
        range.offset as f32,
        (range.offset + range.scale) as f32
    ));
    Ok(range)
}

fn extremes(mut picture: Picture, progress: Progress, mut see: impl FnMut(&[f32])) -> Result<HeightRange> {
    let (shape, mut range) = (picture.shape(), HeightRange::of([]));
    let mut row = vec![0.0; shape.row_len()];
    for y in 0..shape.height {
        picture.read(&mut row)?;
        see(&row);
        range = range.union(HeightRange::of(row.iter().copied()));
        progress.reach(y + 1, shape.height)?;
    }
    Ok(range)
}

/// An encoder's rows cannot fail, but its sink can.
struct Stoppable<'a, W> {
    sink: W,
    stop: &'a OnceCell<Rule>,
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stop.get().cloned().map_or_else(|| self.sink.write(bytes), |rule| Err(io::Error::other(rule)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

impl<W: Seek> Seek for Stoppable<'_, W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.sink.seek(to)
    }
}
