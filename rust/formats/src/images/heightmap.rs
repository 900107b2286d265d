//! A heightmap on its way into a map.

use highground_core::error::{distance, within};
use highground_core::import::{
    self, Cliffs, Flips, Laid, Metres, Pass, Placed, Plane, Resampled, Shaping, Target,
};
use highground_core::map::{Layout, Levels, MAX_HEIGHT, MAX_SIDE, Map, STEP_RANGE};
use highground_core::{Error as Rule, edit::MAX_STEP};
use highground_rasters::{Format, Header, Values};

use super::values::{Decoding, Tally};
use super::{Audience, Encoding, Error, ImageFile, Range, RangeFile, Result};

const MAX_SCALE: f64 = 2.0 * MAX_HEIGHT as f64;

/// Named and meant as `TerrainImporter`'s. `None` is "work it out" or "none".
#[derive(Clone, Debug)]
pub struct Settings {
    pub encoding: Option<Encoding>,
    pub cell_size: f64,
    pub use_file_cell_size: bool,
    pub height_scale: f64,
    pub height_offset: f64,
    pub voids_as_holes: bool,
    pub detect_voids: bool,
    pub void_value: Option<f64>,
    pub size: [i32; 2],
    pub flips: Flips,
    pub smooth_terraces: bool,
    pub cliffs: Option<Cliffs>,
    pub level_height: Option<f64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            encoding: None,
            cell_size: 1.0,
            use_file_cell_size: false,
            height_scale: 1.0,
            height_offset: 0.0,
            voids_as_holes: false,
            detect_voids: true,
            void_value: None,
            size: [0; 2],
            flips: Flips::default(),
            smooth_terraces: false,
            cliffs: None,
            level_height: None,
        }
    }
}

impl Settings {
    fn check(&self) -> highground_core::Result<()> {
        within("height_scale", self.height_scale, -MAX_SCALE..=MAX_SCALE)?;
        within("height_offset", self.height_offset, -MAX_SCALE..=MAX_SCALE)?;
        within("cell_size", self.cell_size as f32, STEP_RANGE)?;
        self.level_height.map(|it| within("level_height", it as f32, STEP_RANGE)).transpose()?;
        if self.size.iter().any(|&side| side != 0 && !(2..=MAX_SIDE).contains(&side)) {
            let allowed = format_args!("0, or from 2 to {MAX_SIDE} samples, a side");
            return Err(Rule::invalid("size", format_args!("({}, {})", self.size[0], self.size[1]), allowed));
        }
        Ok(())
    }
}

pub struct Heightmap<'a> {
    file: ImageFile<'a>,
    settings: Settings,
    decoding: Decoding,
    /// Metres between the file's pixels, eastwards and southwards, if they are to be gone by.
    spacing: Option<[f64; 2]>,
    has_range_file: bool,
    audience: Audience<'a>,
}

pub struct Inspection {
    pub header: Header,
    pub encoding: Encoding,
    pub white: Option<f64>,
    pub heights: [f64; 2],
    pub voids: usize,
    pub layout: Layout,
    pub preview_size: [usize; 2],
    /// RGBA bytes.
    pub preview: Vec<u8>,
}

impl<'a> Heightmap<'a> {
    pub fn open(
        mut file: ImageFile<'a>,
        mut settings: Settings,
        range_file: Option<RangeFile>,
        audience: Audience<'a>,
    ) -> Result<Self> {
        settings.check()?;
        let has_range_file = range_file.is_some();
        let spacing = range_file.and_then(|it| it.supply(&mut settings, &mut file.hints, audience.note));
        let (decoding, spent) = Decoding::of(&file, &settings, audience)?;
        let Header { width, height, cell_size, raw, .. } = decoding.header;
        if width.min(height) < 2 {
            return Err(file.problem(format!("it is {width} x {height} pixels, and a heightmap needs 2 x 2")));
        }
        let hints = &file.hints;
        if let Some((format, order)) = raw
            && (hints.raw_size.is_none() || hints.byte_order.is_none())
        {
            let (format, order) =
                (super::range_file::format_name(format), super::range_file::order_name(order));
            (audience.note)(format!("It was read as {width} x {height} values of {format}, {order}-endian."));
        }
        let spacing = spacing.or(cell_size.filter(|_| settings.use_file_cell_size));
        match (spacing, cell_size) {
            (None, Some([x, y])) => (audience.note)(format!(
                "Its pixels are {x:.2} x {y:.2} m. Turn on `use_file_cell_size` to go by that."
            )),
            (None, None) if settings.use_file_cell_size => {
                (audience.note)("It states no cell size, so `cell_size` was used.".into());
            }
            _ => {}
        }
        Ok(Self { file, settings, decoding, spacing, has_range_file, audience: audience.part(spent, 1.0) })
    }

    pub fn new_map(&self) -> Result<Map> {
        let mut map = Map::new(self.layout()?);
        let target = Target::new(map.layout(), None, self.settings.flips)?;
        self.lay(&mut map, &target, 0.0)?;
        Ok(map)
    }

    pub fn lay(&self, map: &mut Map, target: &Target, falloff: f64) -> Result<()> {
        let (area, settings, Audience { progress, note }) = (target.area, &self.settings, self.audience);
        let falloff = distance("falloff", falloff)?;
        let steps: &[f32] = match self.decoding.white() {
            _ if !settings.smooth_terraces => &[],
            // Eight bits are often saved as sixteen.
            Some(65535.0) => &[257.0, 256.0, 1.0],
            _ => &[1.0],
        };
        let shaping = Shaping { metres: self.metres(), flips: target.flips, steps };
        let placed =
            Placed { area, falloff, cliffs: settings.cliffs, voids_as_holes: settings.voids_as_holes };
        let (tally, unused, header) = (Tally::default(), Tally::default(), &self.decoding.header);
        let open = |pass, progress| {
            self.decoding.rows(&self.file, if pass == Pass::Main { &tally } else { &unused }, progress)
        };
        let size = [header.width as usize, header.height as usize];
        let laid = import::heights(map, size, open, &shaping, &placed, progress);
        let Laid { is_smoothed, raised } = laid.map_err(|error| self.blame(error))?;
        if settings.smooth_terraces && !is_smoothed {
            note("It has no whole steps, so `smooth_terraces` did nothing.".into());
        }
        if settings.cliffs.is_none() && map.may_hold::<Levels>(area) {
            note("The map's cliff levels were kept, and add to these heights.".into());
        }
        if raised > 0 {
            note(format!(
                "{raised} samples were raised, as a cliff may be at most {MAX_STEP} levels tall. \
                 A greater `level_height` needs fewer."
            ));
        }
        self.remark_on(&tally);
        Ok(())
    }

    /// It holds only the preview, however large the file.
    pub fn inspect(&self, preview_side: i64) -> Result<Inspection> {
        let most = within("preview_size", preview_side, 2..=4096)? as f64;
        let layout = self.layout()?;
        let size = layout.size().as_dvec2();
        let preview_size =
            (size * (most / size.max_element()).min(1.0)).to_array().map(|it| (it.round() as usize).max(2));
        let tally = Tally::default();
        let rows = self.decoding.rows(&self.file, &tally, self.audience.progress)?;
        let mut small = Plane::collect(Resampled::new(rows, preview_size))?;
        if tally.range.get().low > tally.range.get().high {
            return Err(self
                .file
                .problem("every pixel is a void, but must be a height in at least one place"));
        }
        small.flip(self.settings.flips);
        small.rows.iter_mut().flatten().for_each(|value| *value = self.metres().of(*value) as f32);
        self.remark_on(&tally);
        Ok(Inspection {
            header: self.decoding.header.clone(),
            encoding: self.decoding.encoding,
            white: self.decoding.white(),
            heights: self.extremes(&tally),
            voids: tally.voids.get(),
            layout,
            preview_size,
            preview: import::shaded(&small),
        })
    }

    /// The range at which sixteen bits hold each of this file's values exactly, if there is one.
    pub fn exact_range(&self) -> Option<Range> {
        let Metres { scale, offset, .. } = self.metres();
        match self.decoding.white() {
            Some(white) if 65535.0 % white == 0.0 => Some(Range { scale, offset }),
            Some(white) => (white < 65535.0).then(|| Range { scale: scale * 65535.0 / white, offset }),
            None => (self.decoding.header.values == Values::Signed)
                .then_some(Range { scale: scale * 65535.0, offset: offset - scale * 32768.0 }),
        }
        .filter(|_| scale != 0.0)
    }

    fn metres(&self) -> Metres {
        let [unit, zero] = self.decoding.encoding.unit_and_zero(self.decoding.header.values);
        Metres { unit, zero, scale: self.settings.height_scale, offset: self.settings.height_offset }
    }

    /// A map's cells are square, so oblong pixels are resampled to their finer side.
    fn layout(&self) -> Result<Layout> {
        let (header, [east, south]) = (&self.decoding.header, self.spacing.unwrap_or([1.0; 2]));
        let south = if (south / east - 1.0).abs() < 0.002 { east } else { south };
        let extent = [f64::from(header.width - 1) * east, f64::from(header.height - 1) * south];
        let given = (0..2).find(|&axis| self.settings.size[axis] != 0);
        let step =
            given.map_or(east.min(south), |axis| extent[axis] / f64::from(self.settings.size[axis] - 1));
        let size = [0, 1].map(|axis| match self.settings.size[axis] {
            0 => ((extent[axis] / step + 1.0).round() as i32).max(2),
            side => side,
        });
        let cell_size = self.spacing.map_or(self.settings.cell_size, |_| step);
        let layout = Layout::new(size.into(), cell_size as f32).map_err(|error| self.blame(error.into()))?;
        Ok(self.settings.level_height.map_or(Ok(layout), |it| layout.with_level_height(it as f32))?)
    }

    fn extremes(&self, tally: &Tally) -> [f64; 2] {
        let [a, b] = [tally.range.get().low, tally.range.get().high].map(|value| self.metres().of(value));
        [a.min(b), a.max(b)]
    }

    fn remark_on(&self, tally: &Tally) {
        let (note, [low, high]) = (self.audience.note, self.extremes(tally));
        if tally.voids.get() > 0 {
            let fate = if self.settings.voids_as_holes {
                "became holes"
            } else {
                "were filled from their neighbours"
            };
            note(format!("{} pixels had no height, and {fate}.", tally.voids.get()));
        }
        self.scale_hint(tally).into_iter().for_each(note);
        let Some(white) = self.decoding.white() else { return };
        let farthest = low.abs().max(high.abs()) as f32;
        if white <= 65535.0
            && self.settings.height_scale.abs() / white < (farthest.next_up() - farthest).into()
        {
            note(format!(
                "At {farthest} m a map cannot tell all of its values apart. Bring `height_offset` nearer to 0."
            ));
        }
    }

    fn scale_hint(&self, tally: &Tally) -> Option<String> {
        let (header, scale) = (&self.decoding.header, self.settings.height_scale);
        let is_survey = header.format == Format::Tiff
            && header.cell_size.is_some()
            && self.decoding.encoding == Encoding::Grey;
        let is_fraction =
            header.values == Values::Float && tally.range.get().low >= 0.0 && tally.range.get().high <= 1.0;
        match self.decoding.white() {
            _ if self.has_range_file => None,
            Some(white) if is_survey && white <= MAX_SCALE => (scale != white).then(|| {
                format!(
                    "It is a GeoTIFF, so its values are probably metres. A `height_scale` of {white} gives them."
                )
            }),
            _ if scale != 1.0 => None,
            Some(_) => Some("White is 1 m above black. Set `height_scale` for taller ground.".into()),
            None => is_fraction
                .then(|| "Its values all lie between 0 and 1 m. Set `height_scale` for taller ground.".into()),
        }
    }

    /// Names the file in an error that its content led to.
    fn blame(&self, error: Error) -> Error {
        match error {
            Error::Rule(rule) if rule != Rule::Cancelled => self.file.problem(rule),
            other => other,
        }
    }
}
