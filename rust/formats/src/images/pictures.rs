//! Holes, masks, splat maps, colour and normals on their way into a map.

use highground_core::import::{self, Rows, Target};
use highground_core::map::{Layer, Map};
use highground_core::progress::Progress;
use highground_rasters::{Header, Values};

use super::file::Stored;
use super::survey::Survey;
use super::{Audience, ImageFile, Result};

const CHANNEL_NAMES: [&str; 4] = ["red", "green", "blue", "alpha"];
const MAX_SPLAT_MAPS: usize = 16;
/// What a normal map has where a tile is missing.
const LEVEL: [f32; 4] = [0.5, 0.5, 1.0, 1.0];

pub struct Laying<'a> {
    pub map: &'a mut Map,
    pub target: Target,
    pub audience: Audience<'a>,
}

impl<'a> Laying<'a> {
    pub fn holes(self, file: &ImageFile) -> Result<()> {
        let (image, reading) = self.open(file)?;
        // What is transparent is not black, whatever colour it hides.
        let grey = image.converted(1, |pixel, out| {
            let rgba = reading.rgba(pixel);
            out[0] = 1.0 - (1.0 - brightness(rgba)) * rgba[3];
        });
        let open = import::holes(self.map, &self.target, grey)?;
        (self.audience.note)(format!("{open} cells are holes."));
        Ok(())
    }

    pub fn mask(self, file: &ImageFile, layer: Layer) -> Result<()> {
        let ((image, reading), mut is_empty) = (self.open(file)?, true);
        self.remark_on_detail(file, image.header());
        let grey = image.converted(1, |pixel, out| {
            let rgba = reading.rgba(pixel);
            out[0] = brightness(rgba) * rgba[3];
            is_empty &= out[0] == 0.0;
        });
        import::mask(self.map, &self.target, grey, layer)?;
        if is_empty {
            (self.audience.note)("It is black or transparent all over, so the layer has no paint.".into());
        }
        Ok(())
    }

    pub fn colors(self, file: &ImageFile) -> Result<()> {
        let (image, reading) = self.open(file)?;
        self.remark_on_detail(file, image.header());
        let linear = image.header().values == Values::Float;
        let premultiplied = image.converted(4, |pixel, out| {
            let [red, green, blue, alpha] = reading.rgba(pixel);
            out.copy_from_slice(&[red * alpha, green * alpha, blue * alpha, alpha]);
        });
        import::colors(self.map, &self.target, premultiplied, linear)?;
        let covered = import::covered_share(self.map, &self.target);
        if covered > 0.5 {
            (self.audience.note)(format!(
                "Paint or tiles cover {:.0}% of the area, and hide the colour map there unless the terrain's \
                 `color_map_tint` is above 0.",
                covered * 100.0
            ));
        }
        Ok(())
    }

    pub fn normals(self, file: &ImageFile, directx: bool) -> Result<()> {
        let image = file.open(self.audience.progress.part(0.0, 0.5))?;
        let reading = Reading::new(image.header(), false);
        if image.header().channels < 3 {
            return Err(file.problem("it is grey, but a normal map must be in colour"));
        }
        self.remark_on_detail(file, image.header());
        let rgb = image.converted(3, |pixel, out| {
            let rgba = if pixel[0].is_nan() { LEVEL } else { reading.rgba(pixel) };
            out.copy_from_slice(&rgba[..3]);
        });
        if import::normals(self.map, &self.target, rgb, directx, self.audience.progress.part(0.5, 1.0))? {
            (self.audience.note)(
                "It holds the ground's own slopes, so only what it adds to them was kept.".into(),
            );
        }
        Ok(())
    }

    /// Returns the layer that each channel became.
    pub fn splats(self, files: &[ImageFile], max_layers: i64) -> Result<Vec<Option<Layer>>> {
        highground_core::error::within("the number of paths", files.len(), 1..=MAX_SPLAT_MAPS)?;
        import::choose_layers(&[], max_layers)?;
        let (Audience { progress, note }, mut headers, mut shares) = (self.audience, Vec::new(), Vec::new());
        for (index, file) in files.iter().enumerate() {
            let image = file.open(progress.part(0.0, 0.3).nth(index, files.len()))?;
            self.remark_on_detail(file, image.header());
            headers.push(image.header().clone());
            let mut four = coverage(image)?;
            if four[3] == 1.0 && four[..3] != [0.0; 3] {
                note(format!("{} is opaque all over, so its alpha is not a layer.", file.name()));
                four[3] = 0.0;
            }
            shares.extend(four);
        }
        let layers = import::choose_layers(&shares, max_layers)?;
        for (channel, (layer, share)) in layers.iter().zip(&shares).enumerate().filter(|(_, it)| *it.1 > 0.0)
        {
            let name = format!("The {} of {}", CHANNEL_NAMES[channel % 4], files[channel / 4].name());
            match layer.map(Layer::index) {
                Some(layer) if layer == channel => {}
                Some(layer) => note(format!("{name} became layer {layer}.")),
                None => note(format!(
                    "{name}, which covers {:.2}%, was left out, as `max_layers` is {max_layers}.",
                    share * 100.0
                )),
            }
        }
        let open = |(index, (file, header)): (usize, (&ImageFile, &Header))| {
            let image = file.reopen(header, progress.part(0.3, 1.0))?;
            let used: [bool; 4] = std::array::from_fn(|channel| shares[4 * index + channel] > 0.0);
            let white = white(header);
            Ok(image.converted(4, move |pixel, out| {
                for (channel, out) in out.iter_mut().enumerate() {
                    *out =
                        pixel.get(channel).filter(|_| used[channel]).map_or(0.0, |&it| fraction(it, white));
                }
            }))
        };
        let images = files.iter().zip(&headers).enumerate().map(open).collect::<Result<Vec<_>>>()?;
        import::splats(self.map, &self.target, images, &layers)?;
        Ok(layers)
    }

    fn remark_on_detail(&self, file: &ImageFile, &Header { width, height, .. }: &Header) {
        let (layout, name) = (self.map.layout(), file.name());
        let texels = self.target.texels(layout);
        if width as usize <= texels.width() && height as usize <= texels.depth() {
            return;
        }
        let advice = match layout.paint_resolution() {
            4 => String::new(),
            now => format!(" To keep more, first raise the map's `paint_resolution` from {now}."),
        };
        (self.audience.note)(format!(
            "{name} is {width} x {height} pixels, and lost detail on {} x {} paint texels.{advice}",
            texels.width(),
            texels.depth()
        ));
    }

    fn open(&self, file: &ImageFile) -> Result<(Stored<'a>, Reading)> {
        let progress: Progress<'a> = self.audience.progress;
        let first = file.open(progress.part(0.0, 0.3))?;
        let header = first.header().clone();
        let is_surveyed = header.channels % 2 == 0;
        // All zeroes, as an empty colour map is exported, is meant to be transparent.
        let is_meant = |it: Survey| it.has_alpha || it.ranges.iter().all(|range| range.high <= 0.0);
        let has_alpha = is_surveyed && is_meant(Survey::of(first, false)?);
        let image = file.reopen(&header, progress.part(if is_surveyed { 0.3 } else { 0.0 }, 1.0))?;
        Ok((image, Reading::new(&header, has_alpha)))
    }
}

/// The mean of each channel, from 0 to 1.
fn coverage(mut image: Stored) -> Result<[f64; 4]> {
    let (shape, white, mut sums) = (image.shape(), white(image.header()), [0.0; 4]);
    let mut row = vec![0.0; shape.row_len()];
    for _ in 0..shape.height {
        image.read(&mut row)?;
        for pixel in row.chunks_exact(shape.channels) {
            sums.iter_mut().zip(pixel).for_each(|(sum, &value)| *sum += f64::from(fraction(value, white)));
        }
    }
    Ok(sums.map(|sum| sum / (shape.width * shape.height) as f64))
}

/// Any pixel as RGBA from 0 to 1.
#[derive(Clone, Copy)]
struct Reading {
    white: f32,
    has_alpha: bool,
}

impl Reading {
    fn new(header: &Header, has_alpha: bool) -> Self {
        Self { white: white(header), has_alpha }
    }

    fn rgba(self, pixel: &[f32]) -> [f32; 4] {
        let [red, green, blue] = if pixel.len() < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
        let alpha = if self.has_alpha { pixel[pixel.len() - 1] } else { self.white };
        [red, green, blue, alpha].map(|value| fraction(value, self.white))
    }
}

pub(super) fn white(header: &Header) -> f32 {
    match header.values {
        Values::Unsigned { max } => max as f32,
        Values::Signed => i16::MAX.into(),
        Values::Float => 1.0,
    }
}

pub(super) fn fraction(value: f32, white: f32) -> f32 {
    if value > 0.0 { (value / white).min(1.0) } else { 0.0 }
}

/// The brightest channel, so that a mask may be painted in any colour.
fn brightness([red, green, blue, _]: [f32; 4]) -> f32 {
    red.max(green).max(blue)
}
