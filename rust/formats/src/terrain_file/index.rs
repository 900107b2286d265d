//! The index: a tree of the same shape as the content hash's, whose leaves are pages.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, Write};

use highground_core::grid::PageIndex;
use highground_core::map::{HeightRange, Layout, Summary};
use xxhash_rust::xxh3::xxh3_64;

use super::record::{Record, Sink, Source};
use crate::Problem;
use crate::reader::Reader;

const FAN: i32 = 4;
const CHILDREN: usize = 16;

/// A page, or a branch with all that is below it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub record: Record,
    pub summary: Summary,
    /// The bytes of its pages, in the file and in memory.
    pub stored: u64,
    pub unpacked: u64,
}

/// A place in the tree. At height 0 it is a page, and each step up covers four times as many each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub height: u32,
    pub at: PageIndex,
}

pub type Index = BTreeMap<Node, Entry>;
type Children = [Option<Entry>; CHILDREN];

impl Node {
    pub fn page(at: PageIndex) -> Self {
        Self { height: 0, at }
    }

    pub fn root(layout: &Layout) -> Self {
        let side = layout.pages().width().max(layout.pages().depth());
        Self { height: side.next_power_of_two().ilog2().div_ceil(2), at: PageIndex::new(0, 0) }
    }

    pub fn child(self, slot: usize) -> Self {
        let first = PageIndex::new(self.at.x * FAN, self.at.z * FAN);
        Self { height: self.height - 1, at: first.offset(slot as i32 % FAN, slot as i32 / FAN) }
    }

    /// The slot of this branch that leads to `page`.
    pub fn slot_towards(self, page: PageIndex) -> usize {
        slot(page.block(FAN.pow(self.height - 1)))
    }

    pub fn first_page(self) -> PageIndex {
        PageIndex::new(self.at.x * FAN.pow(self.height), self.at.z * FAN.pow(self.height))
    }
}

fn slot(at: PageIndex) -> usize {
    (at.z % FAN * FAN + at.x % FAN) as usize
}

impl Entry {
    pub fn read(reader: &mut Reader) -> Result<Self, Problem> {
        let (record, hash, stored, unpacked) =
            (Record::read(reader)?, reader.u64()?, reader.u64()?, reader.u64()?);
        let mut range = || Ok::<_, Problem>(HeightRange { low: reader.f32()?, high: reader.f32()? });
        Ok(Self {
            record,
            summary: Summary { hash, ranges: [range()?, range()?, range()?] },
            stored,
            unpacked,
        })
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        self.record.write(bytes);
        bytes.extend([self.summary.hash, self.stored, self.unpacked].map(u64::to_le_bytes).as_flattened());
        bytes.extend(self.summary.ranges.iter().flat_map(|it| [it.low, it.high]).flat_map(f32::to_le_bytes));
    }

    /// `None` if there are no children.
    fn over(record: Record, children: &Children) -> Option<Self> {
        let hashes = children.map(|child| child.map_or(0, |it| it.summary.hash).to_le_bytes());
        let joined = children.iter().flatten().copied().reduce(|all, child| Self {
            summary: Summary {
                ranges: [0, 1, 2].map(|it| all.summary.ranges[it].union(child.summary.ranges[it])),
                hash: 0,
            },
            stored: all.stored.saturating_add(child.stored),
            unpacked: all.unpacked.saturating_add(child.unpacked),
            record,
        })?;
        Some(Self {
            record,
            summary: Summary { hash: xxh3_64(hashes.as_flattened()), ..joined.summary },
            ..joined
        })
    }
}

pub fn read_branch<F: Read + Seek>(source: &mut Source<F>, branch: &Entry) -> Result<Children, Problem> {
    let bytes = source.fetch(&branch.record)?;
    let (reader, mut children) = (&mut Reader(&bytes), [None; CHILDREN]);
    let present = reader.u16()?;
    for slot in (0..CHILDREN).filter(|slot| present >> slot & 1 == 1) {
        children[slot] = Some(Entry::read(reader)?);
    }
    // What follows is derived from the pages, such as coarse levels, so it is safe to pass over.
    match Entry::over(branch.record, &children) == Some(*branch) {
        true => Ok(children),
        false => Err(Problem::Malformed("its index does not add up".into())),
    }
}

/// Writes the branches over `pages`, but for those that `old` has as they are. Returns the root.
pub fn write<W: Write>(
    sink: &mut Sink<W>,
    layout: &Layout,
    pages: Vec<(PageIndex, Entry)>,
    old: &Index,
) -> io::Result<Option<Entry>> {
    let mut level = pages;
    for height in 1..=Node::root(layout).height {
        let mut branches: BTreeMap<PageIndex, Box<Children>> = BTreeMap::new();
        for (at, entry) in std::mem::take(&mut level) {
            branches.entry(at.block(FAN)).or_default()[slot(at)] = Some(entry);
        }
        for (at, children) in branches {
            let present =
                children.iter().rev().fold(0u16, |bits, child| bits << 1 | u16::from(child.is_some()));
            let mut bytes = present.to_le_bytes().to_vec();
            children.iter().flatten().for_each(|child| child.write(&mut bytes));
            // The number of derived records.
            bytes.push(0);
            let kept =
                old.get(&Node { height, at }).map(|it| it.record).filter(|record| record.holds(&bytes));
            let record = kept.map_or_else(|| sink.append(&bytes), Ok)?;
            level.extend(Entry::over(record, &children).map(|entry| (at, entry)));
        }
    }
    Ok(level.pop().map(|(_, root)| root))
}
