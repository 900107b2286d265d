//! What turns one version of a map or cliff grid into another, as one run of bytes.

mod props;
mod section;
mod window;

use highground_core::cliff_grid;
use highground_core::map::{ChannelId, Map};

use crate::envelope::Envelope;
use crate::reader::Reader;
use crate::{Error, Problem, grid_bytes, map_bytes};
use section::{Contents, Section};

const ENVELOPE: Envelope = Envelope { magic: *b"HGDL", version: 1, subject: "delta" };

/// The most that a delta may be long, and the most memory that the blocks and props which it changes may take.
pub const MAX_BYTES: usize = 256 << 20;

/// Few enough pages to stay in memory meanwhile.
const WEIGHED_AT_ONCE: usize = 1024;

/// The delta that turns `base` into `result`.
pub fn encode(base: &Map, result: &Map) -> Result<Vec<u8>, Error> {
    let refusal = |problem| Error { subject: ENVELOPE.subject, problem };
    let (layout, is_grid) = (*result.layout(), result.layout().is_cliff_grid());
    check_kind(base.layout().is_cliff_grid(), result).map_err(refusal)?;
    let start = base.carried_to(layout);
    let pages = result.pages_unequal_to(&start);
    let between = |pages: &[_]| -> Vec<_> {
        let of_channel = |&channel| Contents::between(&start, result, channel, pages);
        ChannelId::ALL.iter().filter_map(of_channel).collect()
    };
    // All of a large map may differ, and it would take minutes to load that only to refuse it.
    let mut weight = 0;
    for batch in pages.chunks(WEIGHED_AT_ONCE).filter(|_| pages.len() > WEIGHED_AT_ONCE) {
        weight += between(batch).iter().map(|it| it.weight(&layout)).sum::<u64>();
        check_size(weight).map_err(refusal)?;
    }
    let changes = between(&pages);
    check_size(changes.iter().map(|it| it.weight(&layout)).sum()).map_err(refusal)?;

    let bytes = ENVELOPE.seal(|bytes| {
        bytes.push(is_grid.into());
        bytes.extend([base, result].map(|map| map.content_hash().to_le_bytes()).as_flattened());
        if is_grid {
            grid_bytes::write_layout(&layout, bytes)
        } else {
            map_bytes::write_layout(&layout, bytes)
        }
        bytes.extend((changes.len() as u32).to_le_bytes());
        changes.iter().for_each(|it| it.write(&start, result, bytes));
    });
    check_size(bytes.len() as u64).map(|()| bytes).map_err(refusal)
}

/// What the delta makes of `base`. The result shares with `base` all that did not change.
pub fn apply(base: &Map, bytes: &[u8]) -> Result<Map, Error> {
    check_size(bytes.len() as u64).map_err(|problem| Error { subject: ENVELOPE.subject, problem })?;
    ENVELOPE.open(bytes, |reader| read(reader, base))
}

fn read(reader: &mut Reader, base: &Map) -> Result<Map, Problem> {
    let is_grid = reader.flag()?;
    check_kind(is_grid, base)?;
    let (base_hash, result_hash, found) = (reader.u64()?, reader.u64()?, base.content_hash());
    if found != base_hash {
        return Err(Problem::OtherBase { needed: base_hash, found, is_applied: found == result_hash });
    }
    let layout = if is_grid { grid_bytes::read_layout(reader)? } else { map_bytes::read_layout(reader)? };

    // Nothing is unpacked until all of it is known to be within the limit.
    let (mut sections, mut weight) = (Vec::new(), 0);
    reader.in_order(|reader| {
        let section = Section::read(reader, &layout, &mut weight)?;
        let channel = section.channel;
        sections.push(section);
        Ok(channel)
    })?;
    let mut map = base.carried_to(layout);
    sections.iter().try_for_each(|section| section.apply(&mut map))?;

    if map.content_hash() != result_hash {
        return Err(Problem::Malformed("it does not lead to the map that it names".into()));
    }
    if is_grid && layout == *base.layout() {
        cliff_grid::check_pages(&map, &map.pages_unshared_with(base))?;
    } else if is_grid {
        cliff_grid::check(&map)?;
    }
    Ok(map)
}

fn check_kind(is_for_grid: bool, map: &Map) -> Result<(), Problem> {
    if is_for_grid == map.layout().is_cliff_grid() { Ok(()) } else { Err(Problem::OtherKind { is_for_grid }) }
}

fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > MAX_BYTES as u64 { Err(Problem::TooLarge { limit: MAX_BYTES }) } else { Ok(()) }
}
