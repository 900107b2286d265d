//! The text beside an exported heightmap that says what its values mean. `docs/exporting.md` describes it.

use std::fmt;
use std::io::Read;

use highground_core::map::{MAX_HEIGHT, STEP_RANGE};
use highground_rasters::{ByteOrder, Hints, RawFormat};

use super::{Error, Range, Result, Settings};

const MAX_BYTES: u64 = 1 << 16;
const VERSION: &str = "1";
const FORMATS: [RawFormat; 4] = [RawFormat::U8, RawFormat::U16, RawFormat::I16, RawFormat::F32];
const ORDERS: [ByteOrder; 2] = [ByteOrder::Little, ByteOrder::Big];

#[derive(Clone, Debug, PartialEq)]
pub struct RangeFile {
    pub range: Range,
    pub cell_size: Option<f32>,
    pub hints: Hints,
}

impl RangeFile {
    pub fn path_beside(heightmap: &str) -> String {
        format!("{heightmap}.range")
    }

    pub fn read(source: impl Read, path: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| Error::in_file(path, error))?;
        let parsed = match () {
            _ if bytes.len() as u64 > MAX_BYTES => Err(format!("it is over the limit of {MAX_BYTES} bytes")),
            _ if bytes.contains(&0) => Err("it is not UTF-8 text".into()),
            _ => Self::parse(&String::from_utf8_lossy(&bytes)),
        };
        parsed
            .map_err(|cause| Error::in_file(path, format!("{cause}; mend it, or turn off `use_range_file`")))
    }

    fn parse(text: &str) -> std::result::Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").to_lowercase();
        let (mut scale, mut offset, mut cell_size, mut hints) = (None, None, None, Hints::default());
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if line.is_empty() {
                continue;
            }
            let (key, value) =
                line.split_once('=').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
            let metres = value.parse().ok().filter(|it: &f64| it.abs() <= 2.0 * f64::from(MAX_HEIGHT));
            let outcome = match key {
                "version" if value == VERSION => Ok(()),
                "version" => Err(format!("must be {VERSION}; a later one needs a newer Highground")),
                "height_scale" => set(&mut scale, metres, "a number of metres, such as 12.5"),
                "height_offset" => set(&mut offset, metres, "a number of metres, such as -12.5"),
                "cell_size" => {
                    let size = value.parse().ok().filter(|it| STEP_RANGE.contains(it));
                    set(&mut cell_size, size, "a number of metres, from 0.001 to 10000")
                }
                "raw_size" => set(&mut hints.raw_size, size(value), "a size such as 257 x 129"),
                "raw_format" => {
                    let format = FORMATS.into_iter().find(|&it| format_name(it) == value);
                    set(&mut hints.raw_format, format, "uint8, uint16, int16 or float32")
                }
                "byte_order" => {
                    let order = ORDERS.into_iter().find(|&it| order_name(it) == value);
                    set(&mut hints.byte_order, order, "little or big")
                }
                _ => Err("is not a known setting with `=` and a value".into()),
            };
            outcome.map_err(|cause| format!("line {number}, \"{line:.60}\", {cause}"))?;
        }
        let range = Range {
            scale: scale.ok_or("it has no height_scale")?,
            offset: offset.ok_or("it has no height_offset")?,
        };
        Ok(Self { range, cell_size, hints })
    }

    /// Fills in what the caller left at its default. Returns the spacing of the pixels, if that is to be used.
    pub(super) fn supply(
        self,
        settings: &mut Settings,
        hints: &mut Hints,
        note: &dyn Fn(String),
    ) -> Option<[f64; 2]> {
        let (defaults, Range { scale, offset }) = (Settings::default(), self.range);
        let mut given = Vec::new();
        for (name, setting, default, stated) in [
            ("height_scale", &mut settings.height_scale, defaults.height_scale, scale),
            ("height_offset", &mut settings.height_offset, defaults.height_offset, offset),
        ] {
            if *setting == default {
                *setting = stated;
                given.push(format!("a `{name}` of {stated}"));
            } else if *setting != stated {
                note(format!("Its range file's `{name}` of {stated} gave way to yours."));
            }
        }
        if !given.is_empty() {
            note(format!("Its range file gave {}.", given.join(" and ")));
        }
        hints.raw_size = hints.raw_size.or(self.hints.raw_size);
        hints.raw_format = hints.raw_format.or(self.hints.raw_format);
        hints.byte_order = hints.byte_order.or(self.hints.byte_order);
        // A map may well have a height of -9999.
        settings.detect_voids = false;
        let is_wanted = settings.use_file_cell_size || settings.cell_size == defaults.cell_size;
        self.cell_size.filter(|_| is_wanted).map(|size| [size.into(); 2])
    }
}

impl fmt::Display for RangeFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# metres = value * height_scale + height_offset, where 16-bit values run from 0 to 1")?;
        writeln!(f, "version = {VERSION}")?;
        writeln!(f, "height_scale = {}\nheight_offset = {}", self.range.scale, self.range.offset)?;
        self.cell_size.iter().try_for_each(|size| writeln!(f, "cell_size = {size}"))?;
        self.hints
            .raw_size
            .iter()
            .try_for_each(|[width, height]| writeln!(f, "raw_size = {width} x {height}"))?;
        self.hints.raw_format.iter().try_for_each(|&it| writeln!(f, "raw_format = {}", format_name(it)))?;
        self.hints.byte_order.iter().try_for_each(|&it| writeln!(f, "byte_order = {}", order_name(it)))
    }
}

fn set<T>(slot: &mut Option<T>, value: Option<T>, allowed: &str) -> std::result::Result<(), String> {
    let value = value.ok_or_else(|| format!("must give {allowed}"))?;
    slot.replace(value).map_or(Ok(()), |_| Err("repeats a setting".into()))
}

fn size(text: &str) -> Option<[u32; 2]> {
    let (width, height) = text.split_once('x')?;
    Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
}

pub(super) fn format_name(format: RawFormat) -> &'static str {
    match format {
        RawFormat::U8 => "uint8",
        RawFormat::U16 => "uint16",
        RawFormat::I16 => "int16",
        RawFormat::F32 => "float32",
    }
}

pub(super) fn order_name(order: ByteOrder) -> &'static str {
    match order {
        ByteOrder::Little => "little",
        ByteOrder::Big => "big",
    }
}
