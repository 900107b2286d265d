//! A first pass over an image, for what only all of its pixels can say.

use highground_core::import::Rows;
use highground_core::map::HeightRange;

use super::Result;
use super::file::Stored;

/// What files put where they have no height. Anything beyond [`HUGE`] counts too.
const MARKERS: [f32; 6] = [-9999.0, -99999.0, -999_999.0, -32768.0, -32767.0, 32767.0];
pub const HUGE: f32 = 1e20;
/// A marker must be this share of its size away from all other values, or it may be a real depth.
const MARKER_GAP: f32 = 0.03;

/// Of the pixels that are not transparent, unless all are.
#[derive(Clone, Debug)]
pub struct Survey {
    /// Of red, green and blue, without markers.
    pub ranges: [HeightRange; 3],
    /// The most that a pixel's colour channels differ.
    pub colourfulness: f32,
    /// How much green differs between neighbours whose reds differ by one; then the same for blue and green.
    pub carries: [Mean; 2],
    /// How much red differs between neighbours; then green.
    pub roughness: [Mean; 2],
    /// An alpha channel that is zero all over was never meant.
    pub has_alpha: bool,
    seen_markers: [bool; MARKERS.len()],
    pixels: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.sum += f64::from(value);
        self.count += 1;
    }

    pub fn get(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }
}

impl Default for Survey {
    fn default() -> Self {
        Self {
            ranges: [HeightRange::of([]); 3],
            colourfulness: 0.0,
            carries: Default::default(),
            roughness: Default::default(),
            has_alpha: false,
            seen_markers: Default::default(),
            pixels: 0,
        }
    }
}

impl Survey {
    /// Markers are looked for only if the file's values are `signed`, as floats are.
    pub fn of(mut image: Stored, signed: bool) -> Result<Self> {
        let (shape, void) = (image.shape(), image.header().void.map(|void| void as f32));
        let (channels, colours) = (shape.channels, if shape.channels < 3 { 1 } else { 3 });
        let (mut solid, mut clear) = (Self::default(), Self::default());
        let [mut row, mut above] = [(); 2].map(|()| vec![0.0; shape.row_len()]);
        let is_clear = |pixel: &[f32]| pixel.get(colours) == Some(&0.0);
        for y in 0..shape.height {
            image.read(&mut row)?;
            for (x, pixel) in row.chunks_exact(channels).enumerate() {
                if Some(pixel[0]) == void || pixel[0].is_nan() || pixel[0].abs() >= HUGE {
                    continue;
                }
                let survey = if is_clear(pixel) { &mut clear } else { &mut solid };
                survey.count(&pixel[..colours], signed);
                if colours == 3 {
                    let west = x.checked_sub(1).map(|x| &row[x * channels..][..channels]);
                    let north = (y > 0).then(|| &above[x * channels..][..channels]);
                    let alike = west
                        .into_iter()
                        .chain(north)
                        .filter(|it| is_clear(it) == is_clear(pixel) && !it[0].is_nan());
                    alike.for_each(|neighbour| survey.compare(pixel, neighbour));
                }
            }
            std::mem::swap(&mut row, &mut above);
        }
        Ok(if solid.pixels > 0 { Self { has_alpha: channels > colours, ..solid } } else { clear })
    }

    /// The markers in the file that stand well apart from its heights.
    pub fn markers(&self) -> Vec<f32> {
        let mut range = self.ranges[0];
        let mut markers: Vec<f32> =
            MARKERS.into_iter().zip(self.seen_markers).filter(|it| it.1).map(|it| it.0).collect();
        markers.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        markers.retain(|&marker| {
            let gap = marker.abs() * MARKER_GAP;
            let is_apart = marker + gap < range.low || marker - gap > range.high;
            if !is_apart {
                range = range.union(HeightRange::of([marker]));
            }
            is_apart
        });
        markers
    }

    fn count(&mut self, colour: &[f32], signed: bool) {
        self.pixels += 1;
        let marker =
            (signed && colour[0].abs() > 9000.0).then(|| MARKERS.iter().position(|&it| it == colour[0]));
        if let Some(marker) = marker.flatten() {
            self.seen_markers[marker] = true;
            return;
        }
        for (range, &value) in self.ranges.iter_mut().zip(colour) {
            *range = range.union(HeightRange { low: value, high: value });
            self.colourfulness = self.colourfulness.max((value - colour[0]).abs());
        }
    }

    fn compare(&mut self, pixel: &[f32], neighbour: &[f32]) {
        for high in 0..2 {
            let step = (pixel[high] - neighbour[high]).abs();
            self.roughness[high].add(step);
            if step == 1.0 {
                self.carries[high].add((pixel[high + 1] - neighbour[high + 1]).abs());
            }
        }
    }
}
