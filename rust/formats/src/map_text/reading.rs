use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use highground_core::grid::{Local, PageIndex};
use highground_core::map::{ChannelId, Layout, Map, Pose, Prop};
use serde::Deserialize;

use super::values::spelling;
use super::{MAX_CELLS, PropRecord, VERSION};
use crate::envelope::check_version;
use crate::extras::{Extras, LayerSettings};
use crate::{Error, Problem};

pub const MAX_BYTES: usize = 1 << 30;
const NAME: &str = "highground_map";

#[derive(Deserialize)]
#[serde(rename = "highground_map", deny_unknown_fields)]
struct Document {
    version: u32,
    size: (i32, i32),
    cell_size: f32,
    level_height: f32,
    paint_resolution: i64,
    #[serde(default)]
    name: String,
    #[serde(default)]
    metadata: String,
    #[serde(default)]
    file_16_bit: bool,
    #[serde(default)]
    layers: Vec<LayerSettings>,
    #[serde(default)]
    props: Vec<ListedProp>,
    #[serde(default)]
    channels: Vec<(String, Vec<Line>)>,
}

type Line = (u32, u32, String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListedProp {
    /// One that is written in by hand may leave it out.
    #[serde(default = "no_id")]
    id: i64,
    kind: i64,
    at: (f64, f64),
    #[serde(default)]
    turn: f32,
    #[serde(default = "one")]
    scale: f32,
    #[serde(default)]
    lift: f32,
}

fn no_id() -> i64 {
    -1
}

fn one() -> f32 {
    1.0
}

/// Whether a file that starts with these bytes is a map, and not some other RON.
pub fn is_map(start: &[u8]) -> bool {
    !start.starts_with(&crate::terrain_file::MAGIC) && plain(start).trim_start().starts_with(NAME)
}

/// Refuses a map that would take more than `limit` bytes of memory.
pub fn read(bytes: &[u8], limit: usize) -> Result<(Map, Extras), Error> {
    parse(bytes)
        .and_then(|document| build(document, limit))
        .map_err(|problem| Error { subject: "map", problem })
}

fn parse(bytes: &[u8]) -> Result<Document, Problem> {
    if bytes.len() > MAX_BYTES {
        return Err(Problem::TooLarge { limit: MAX_BYTES });
    }
    let text = plain(bytes);
    let body = text.trim_start().strip_prefix(NAME).ok_or(Problem::Foreign)?;
    // A newer version may not parse, and keeps its number first so that this is known.
    let mut words = body.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    if let (Some("version"), Some(Ok(version))) = (words.next(), words.next().map(str::parse)) {
        check_version(version, VERSION)?;
    }
    let document: Document = ron::from_str(&text).map_err(|error| {
        Problem::Malformed(match text.lines().position(|line| line.starts_with("<<<<<<<")) {
            Some(line) => format!("line {} begins a merge conflict that has not been resolved", line + 1),
            None => format!("on line {}: {}", error.span.start.line, error.code),
        })
    })?;
    check_version(document.version, VERSION).map(|()| document)
}

/// The text without its comments, and in lower case outside its strings. Lines keep their numbers.
fn plain(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let (mut rest, mut plain) = (&*text, String::with_capacity(text.len()));
    while let Some(at) = rest.find(['"', '/']) {
        plain.extend(rest[..at].chars().map(|it| it.to_ascii_lowercase()));
        rest = &rest[at..];
        let mut is_escaped = false;
        let mut closes = |it: char| {
            let is_end = it == '"' && !is_escaped;
            is_escaped = it == '\\' && !is_escaped;
            is_end
        };
        let length = match rest.as_bytes() {
            [b'"', ..] => rest[1..].find(&mut closes).map(|end| end + 2),
            [b'/', b'/', ..] => rest.find(['\n', '\r']),
            [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4),
            _ => Some(1),
        };
        let (piece, after) = rest.split_at(length.unwrap_or(rest.len()));
        if piece.starts_with('"') || piece == "/" {
            plain.push_str(piece);
        } else {
            plain.extend(piece.matches('\n').chain([" "]));
        }
        rest = after;
    }
    plain + &rest.to_ascii_lowercase()
}

fn build(document: Document, limit: usize) -> Result<(Map, Extras), Problem> {
    let Document { name, metadata, file_16_bit, layers, .. } = document;
    let extras = Extras { is_16_bit: file_16_bit, layers, name, metadata };
    extras.check()?;
    let layout =
        Layout::new(document.size.into(), document.cell_size)?.with_level_height(document.level_height)?;
    let layout = layout.with_paint_resolution(document.paint_resolution)?;
    highground_core::error::within("the number of cells", layout.cells().count(), 1..=MAX_CELLS)?;

    let mut blocks = Blocks { layout, filled: BTreeMap::new(), limit, held: 0, written: 0 };
    for (name, lines) in &document.channels {
        let is_it =
            |&&it: &&ChannelId| spelling(it).is_some_and(|(own, _)| own.eq_ignore_ascii_case(name.trim()));
        let unknown = || {
            let known: Vec<_> = ChannelId::ALL.iter().filter_map(|&it| Some(spelling(it)?.0)).collect();
            Problem::Malformed(format!(
                "the channel \"{name:.40}\" is misspelt or from a newer version of Highground; this one has {}",
                known.join(", ")
            ))
        };
        let channel = *ChannelId::ALL.iter().find(is_it).ok_or_else(unknown)?;
        lines.iter().try_for_each(|line| blocks.fill(channel, line))?;
    }
    let mut map = Map::new(layout);
    for ((page, channel), bytes) in
        blocks.filled.into_iter().filter(|(_, bytes)| bytes.iter().any(|&it| it != 0))
    {
        map.load_block(page, channel, &bytes)?;
    }
    add_props(&mut map, &document.props)?;
    Ok((map, extras))
}

fn add_props(map: &mut Map, listed: &[ListedProp]) -> Result<(), Problem> {
    let (layout, mut named, mut unnamed) = (*map.layout(), Vec::new(), Vec::new());
    for &ListedProp { id, kind, at, turn, scale, lift } in listed {
        let cell_size = f64::from(layout.cell_size());
        let pose = Pose { at: Local::new(at.0 * cell_size, at.1 * cell_size), turn, scale, lift };
        let prop = Prop::new(&layout, kind, pose).map_err(|error| {
            let cause = match error {
                highground_core::Error::Invalid { name: "at", .. } => {
                    format!(
                        "it must be on the map's {} x {} cells",
                        layout.cells().width(),
                        layout.cells().depth()
                    )
                }
                other => other.to_string(),
            };
            Problem::Malformed(format!("for the prop at {at:?}, {cause}"))
        })?;
        match id == no_id() {
            true => unnamed.push(prop),
            false => named.push(bytemuck::cast(PropRecord { id: id.to_le_bytes(), ..bytemuck::cast(prop) })),
        }
    }
    // Each of these goes through its page's list.
    highground_core::error::within("the number of props with no id", unnamed.len(), 0..=4096)?;
    map.exchange_props(&[], &named)?;
    Ok(unnamed.into_iter().try_for_each(|prop| map.add_prop(prop).map(drop))?)
}

struct Blocks {
    layout: Layout,
    filled: BTreeMap<(PageIndex, ChannelId), Vec<u8>>,
    /// For both of the counts of bytes below, as a few letters can stand for very many values.
    limit: usize,
    held: usize,
    written: usize,
}

impl Blocks {
    fn fill(&mut self, channel: ChannelId, (start, z, words): &Line) -> Result<(), Problem> {
        let Some(((name, notation), ([width, depth], side))) =
            spelling(channel).zip(channel.grid(&self.layout))
        else {
            return Ok(());
        };
        let (size, mut x, z) = (channel.value_bytes(), *start as usize, *z as usize);
        let mut value = vec![0; size];
        for word in words.split_whitespace() {
            let refusal = |x, cause: &str| {
                Problem::Malformed(format!("in {name} at ({x}, {z}), \"{word:.40}\" {cause}"))
            };
            let (written, count) = word.split_once('*').unwrap_or((word, "1"));
            let count = notation.read(written, &mut value).and(count.parse::<usize>().ok());
            let count = count.ok_or_else(|| refusal(x, &format!("must be {}", notation.allowed(size))))?;
            if z >= depth || x.saturating_add(count) > width {
                return Err(refusal(x, &format!("runs off the map's {width} x {depth}")));
            }
            self.written += count * size;
            let end = x + count;
            while x < end {
                let length = (end - x).min(side - x % side);
                let block = self.block(
                    PageIndex::new((x / side) as i32, (z / side) as i32),
                    channel,
                    side * side * size,
                )?;
                let run = &mut block[(z % side * side + x % side) * size..][..length * size];
                run.chunks_exact_mut(size).for_each(|slot| slot.copy_from_slice(&value));
                x += length;
            }
        }
        Ok(())
    }

    fn block(&mut self, page: PageIndex, channel: ChannelId, bytes: usize) -> Result<&mut Vec<u8>, Problem> {
        let entry = self.filled.entry((page, channel));
        self.held += if matches!(entry, Entry::Vacant(_)) { bytes } else { 0 };
        match self.held.max(self.written) <= self.limit {
            true => Ok(entry.or_insert_with(|| vec![0; bytes])),
            false => Err(Problem::TooLarge { limit: self.limit }),
        }
    }
}
