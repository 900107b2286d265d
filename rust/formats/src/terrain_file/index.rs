//! The index: a tree of the same shape as the content hash's, whose leaves are pages.

use highground_core::map::{
    Branch, CHILDREN, ChannelSet, Entry, HeightRange, Layout, Record, Region, Summary,
};

use super::record::{read_name, write_name};
use crate::Problem;
use crate::reader::Reader;

/// Above any sculpted height on any cliff level.
const MOST_METRES: f32 = 1e9;

pub fn read_entry(reader: &mut Reader) -> Result<Entry, Problem> {
    let (record, hash, stored, unpacked) = (read_name(reader)?, reader.u64()?, reader.u64()?, reader.u64()?);
    let mut range = || match (reader.f32()?, reader.f32()?) {
        (low, high) if -MOST_METRES <= low && low <= high && high <= MOST_METRES => {
            Ok(HeightRange { low, high })
        }
        _ => Err(Problem::Malformed("its index has heights that no map can have".into())),
    };
    let ranges = [range()?, range()?, range()?];
    Ok(Entry {
        record,
        summary: Summary { hash, ranges, channels: ChannelSet(reader.u32()?) },
        stored,
        unpacked,
    })
}

pub fn write_entry(entry: &Entry, bytes: &mut Vec<u8>) {
    write_name(&entry.record, bytes);
    bytes.extend([entry.summary.hash, entry.stored, entry.unpacked].map(u64::to_le_bytes).as_flattened());
    bytes.extend(entry.summary.ranges.iter().flat_map(|it| [it.low, it.high]).flat_map(f32::to_le_bytes));
    bytes.extend(entry.summary.channels.0.to_le_bytes());
}

/// The entry of `branch`, which `record` holds.
pub fn entry_over(layout: &Layout, region: Region, branch: &Branch, record: Record) -> Entry {
    let children = || branch.children.iter().flatten();
    let own = branch.derived.iter().map(|(_, it)| it).chain([&record]).map(|it| u64::from(it.length));
    Entry {
        record,
        summary: Summary::of_children(layout, region, branch.children.map(|child| Some(child?.summary))),
        stored: children().map(|it| it.stored).chain(own).fold(0, u64::saturating_add),
        unpacked: children().map(|it| it.unpacked).fold(0, u64::saturating_add),
    }
}

pub fn read_branch(layout: &Layout, region: Region, entry: &Entry, bytes: &[u8]) -> Result<Branch, Problem> {
    let (reader, mut branch) = (&mut Reader(bytes), Branch::default());
    let present = reader.u16()?;
    for slot in (0..CHILDREN).filter(|slot| present >> slot & 1 == 1) {
        if !layout.pages().contains(region.child(slot).pages().start) {
            return Err(Problem::Malformed("its index has a page that is off the map".into()));
        }
        branch.children[slot] = Some(read_entry(reader)?);
    }
    let [count] = reader.array()?;
    for _ in 0..count {
        branch.derived.push((reader.array()?, read_name(reader)?));
    }
    match present != 0 && entry_over(layout, region, &branch, entry.record) == *entry {
        true => Ok(branch),
        false => Err(Problem::Malformed("its index does not add up".into())),
    }
}

pub fn write_branch(branch: &Branch) -> Vec<u8> {
    let present =
        branch.children.iter().rev().fold(0u16, |bits, child| bits << 1 | u16::from(child.is_some()));
    let mut bytes = present.to_le_bytes().to_vec();
    branch.children.iter().flatten().for_each(|child| write_entry(child, &mut bytes));
    bytes.push(branch.derived.len() as u8);
    for (tag, record) in &branch.derived {
        bytes.extend(tag);
        write_name(record, &mut bytes);
    }
    bytes
}
