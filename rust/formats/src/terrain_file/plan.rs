//! Which records a save has to write, and writing them.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, Write};

use highground_core::map::{Branch, CHILDREN, Entry, Map, Origin, Record, Region};
use highground_core::progress::Progress;
use highground_core::workers;

use super::record::{Sink, Source};
use super::{index, pages};

/// Records are packed this many at a time, so that a whole file is never held in memory.
const BATCH: usize = 256;
/// Up to this length, what a save keeps of a file is read back, and mended if it has been damaged meanwhile.
const MOST_VERIFIED: u64 = 64 << 20;

#[derive(Default)]
pub struct Plan {
    /// What the file has already, or has been given so far.
    written: BTreeMap<Region, Entry>,
    /// Each comes after its children.
    fresh: Vec<Region>,
    /// Whether the map has a branch that its own file could not give. The pages under it may yet be found there.
    pub has_lost_branch: bool,
}

enum Packed {
    Page(Vec<u8>, Entry),
    /// As the map's own file has it. It keeps its checksum, so that what was damaged still shows as such.
    Copy(Vec<u8>, Entry),
    Branch(Vec<([u8; 4], Vec<u8>)>),
}

impl Plan {
    /// `old` is the file that is appended to, with its top entry.
    pub fn new<F: Read + Seek>(map: &Map, old: Option<(&mut Source<F>, Entry)>) -> Self {
        let (mut plan, (mut source, top)) = (Self::default(), old.unzip());
        plan.add(map, Region::root(map.layout()), top, &mut source);
        plan
    }

    pub fn kept_bytes(&self) -> u64 {
        self.written.values().map(|entry| entry.stored).fold(0, u64::saturating_add)
    }

    /// Returns whether the old entry is kept.
    fn add<F: Read + Seek>(
        &mut self,
        map: &Map,
        region: Region,
        old: Option<Entry>,
        source: &mut Option<&mut Source<F>>,
    ) -> bool {
        let Some(summary) = map.summary(region) else { return true };
        let same = old.filter(|it| it.summary.hash == summary.hash);
        let is_trusted = source.as_ref().is_some_and(|it| it.length > MOST_VERIFIED);
        if let Some(same) = same.filter(|_| is_trusted) {
            return self.keep(region, same);
        }
        let bytes = source.as_mut().zip(old.filter(|_| region.height > 0 || same.is_some()));
        let bytes = bytes.and_then(|(source, old)| source.fetch(&old.record).ok());
        let is_leaf =
            region.height == 0 || (0..CHILDREN).all(|slot| map.summary(region.child(slot)).is_none());
        if is_leaf {
            self.has_lost_branch |= region.height > 0;
            // The map cannot mend a record that is its own only copy.
            let is_only_copy = |it: &Entry| map.origin(region).is_some_and(|own| own.entry == *it);
            if let Some(same) = same.filter(|it| bytes.is_some() || is_only_copy(it)) {
                return self.keep(region, same);
            }
        } else {
            let branch =
                old.zip(bytes).and_then(|(old, it)| index::read_branch(map.layout(), region, &old, &it).ok());
            let mut is_sound = branch.is_some();
            for (slot, child) in branch.unwrap_or_default().children.into_iter().enumerate() {
                is_sound &= self.add(map, region.child(slot), child, source);
            }
            if let Some(same) = same.filter(|_| is_sound) {
                self.take_children(region);
                return self.keep(region, same);
            }
        }
        self.fresh.push(region);
        false
    }

    fn keep(&mut self, region: Region, entry: Entry) -> bool {
        self.written.insert(region, entry);
        true
    }

    fn take_children(&mut self, region: Region) -> [Option<Entry>; CHILDREN] {
        std::array::from_fn(|slot| self.written.remove(&region.child(slot)))
    }

    /// Returns the top entry.
    pub fn write<W: Write>(
        mut self,
        sink: &mut Sink<W>,
        map: &Map,
        progress: Progress,
    ) -> io::Result<Option<Entry>> {
        let fresh = std::mem::take(&mut self.fresh);
        for (number, batch) in fresh.chunks(BATCH).enumerate() {
            progress.reach(number * BATCH, fresh.len()).map_err(io::Error::other)?;
            for (&region, packed) in batch.iter().zip(workers::map(batch, |&region| pack(map, region))) {
                let entry = match packed? {
                    Packed::Page(bytes, entry) => Entry { record: sink.append(&bytes)?, ..entry },
                    Packed::Copy(bytes, entry) => Entry {
                        record: Record { offset: sink.append(&bytes)?.offset, ..entry.record },
                        ..entry
                    },
                    Packed::Branch(derived) => {
                        let derived = derived.iter().map(|(tag, bytes)| Ok((*tag, sink.append(bytes)?)));
                        let derived = derived.collect::<io::Result<_>>()?;
                        let branch = Branch { children: self.take_children(region), derived };
                        index::entry_over(
                            map.layout(),
                            region,
                            &branch,
                            sink.append(&index::write_branch(&branch))?,
                        )
                    }
                };
                self.written.insert(region, entry);
            }
        }
        Ok(self.written.remove(&Region::root(map.layout())))
    }
}

fn pack(map: &Map, region: Region) -> io::Result<Packed> {
    if region.height > 0 && (0..CHILDREN).any(|slot| map.summary(region.child(slot)).is_some()) {
        return Ok(Packed::Branch(pages::derive(map, region)));
    }
    if let Some(Origin { store, entry }) = map.origin(region) {
        return Ok(Packed::Copy(store.raw(&entry.record)?, *entry));
    }
    let whole =
        map.summary(region).zip(map.page(region.at)).filter(|(summary, page)| summary.hash == page.hash());
    let (summary, page) = whole.ok_or_else(|| io::Error::other(format!("page {:?} was lost", region.at)))?;
    let (bytes, record) = (pages::pack(region.at, &page), Record::default());
    let (stored, unpacked) = (bytes.len() as u64, page.bytes() as u64);
    Ok(Packed::Page(bytes, Entry { record, summary, stored, unpacked }))
}
