use std::io::{Read, Seek, SeekFrom};

use highground_core::grid::PageIndex;
use highground_core::map::{Layout, Map, Summary};
use highground_core::workers;

use super::index::{self, Entry, Index, Node};
use super::record::Source;
use super::{SUBJECT, header, pages};
use crate::extras::Extras;
use crate::reader::Reader;
use crate::{Error, Problem, map_bytes};

/// An open file, of which only the header and the root have been read.
pub struct TerrainFile<F> {
    pub(super) source: Source<F>,
    /// The slot that counts, and which of the two it is.
    pub(super) slot: (usize, header::Slot),
    pub(super) root: Root,
}

#[derive(Clone)]
pub(super) struct Root {
    pub layout: Layout,
    pub tree: Option<Entry>,
    pub extras: Extras,
}

impl Root {
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        map_bytes::write_layout(&self.layout, &mut bytes);
        bytes.push(self.tree.is_some().into());
        self.tree.inspect(|tree| tree.write(&mut bytes));
        self.extras.write(&mut bytes);
        bytes
    }

    fn read(reader: &mut Reader) -> Result<Self, Problem> {
        let layout = map_bytes::read_layout(reader)?;
        let tree = reader.flag()?.then(|| Entry::read(reader)).transpose()?;
        let extras = Extras::read(reader)?;
        reader.finish().map(|()| Self { layout, tree, extras })
    }
}

impl<F: Read + Seek> TerrainFile<F> {
    pub fn open(mut file: F) -> Result<Self, Error> {
        about_map(|| {
            let (length, mut start) = (file.seek(SeekFrom::End(0))?, Vec::new());
            file.rewind()?;
            file.by_ref().take(header::BYTES as u64).read_to_end(&mut start)?;
            let (slot, mut source) = (header::read(&start)?, Source { file, length });
            let root = Root::read(&mut Reader(&source.fetch(&slot.1.root)?))?;
            match root.tree {
                Some(tree) if tree.stored > length => Err(Problem::Truncated),
                _ => Ok(Self { source, slot, root }),
            }
        })
    }

    pub fn layout(&self) -> &Layout {
        &self.root.layout
    }

    pub fn extras(&self) -> &Extras {
        &self.root.extras
    }

    /// The hash and the heights of a page, without reading it. `None` if it holds nothing.
    pub fn summary(&mut self, page: PageIndex) -> Result<Option<Summary>, Error> {
        about_map(|| Ok(self.find(page)?.map(|entry| entry.summary)))
    }

    /// A map that holds one page of this one.
    pub fn read_page(&mut self, page: PageIndex) -> Result<Map, Error> {
        about_map(|| {
            let Some(entry) = self.find(page)? else { return Ok(Map::new(self.root.layout)) };
            let bytes = self.source.fetch(&entry.record).map_err(in_page(page))?;
            pages::unpack(self.root.layout, page, &entry, &bytes).map_err(in_page(page))
        })
    }

    /// Refuses at once a map that would take more than `limit` bytes of memory.
    pub fn read_all(&mut self, limit: usize) -> Result<Map, Error> {
        about_map(|| {
            if self.root.tree.is_some_and(|tree| tree.unpacked > limit as u64) {
                return Err(Problem::TooLarge { limit });
            }
            let (layout, index) = (self.root.layout, self.index()?);
            let (mut map, entries) = (Map::new(layout), Vec::from_iter(pages_of(&index)));
            for batch in entries.chunks(pages::BATCH) {
                let fetch = |&(at, entry): &(_, Entry)| {
                    Ok((at, entry, self.source.fetch(&entry.record).map_err(in_page(at))?))
                };
                let stored = batch.iter().map(fetch).collect::<Result<Vec<_>, Problem>>()?;
                let unpacked =
                    workers::map(&stored, |(at, entry, bytes)| pages::unpack(layout, *at, entry, bytes));
                for (&(at, _), page) in batch.iter().zip(unpacked) {
                    map.adopt_page(&page.map_err(in_page(at))?, at);
                }
            }
            Ok(map.check_props().map(|()| map)?)
        })
    }

    pub(super) fn index(&mut self) -> Result<Index, Problem> {
        let mut index = Index::new();
        let mut open = Vec::from_iter(self.root.tree.map(|tree| (Node::root(self.layout()), tree)));
        while let Some((node, entry)) = open.pop() {
            if !self.layout().pages().contains(node.first_page()) {
                return Err(Problem::Malformed("its index has a page that is off the map".into()));
            }
            if node.height > 0 {
                let children = index::read_branch(&mut self.source, &entry)?.into_iter().enumerate();
                open.extend(children.filter_map(|(slot, child)| Some((node.child(slot), child?))));
            } else if entry.stored != u64::from(entry.record.length) {
                return Err(Problem::Malformed("its index does not add up".into()));
            }
            index.insert(node, entry);
        }
        Ok(index)
    }

    fn find(&mut self, page: PageIndex) -> Result<Option<Entry>, Problem> {
        let mut node = Node::root(self.layout());
        let mut entry = self.root.tree.filter(|_| self.layout().pages().contains(page));
        while let Some(branch) = entry.filter(|_| node.height > 0) {
            let slot = node.slot_towards(page);
            (node, entry) = (node.child(slot), index::read_branch(&mut self.source, &branch)?[slot]);
        }
        Ok(entry)
    }
}

pub(super) fn pages_of(index: &Index) -> impl Iterator<Item = (PageIndex, Entry)> {
    index.iter().take_while(|(node, _)| node.height == 0).map(|(node, entry)| (node.at, *entry))
}

fn about_map<T>(read: impl FnOnce() -> Result<T, Problem>) -> Result<T, Error> {
    read().map_err(|problem| Error { subject: SUBJECT, problem })
}

fn in_page(page: PageIndex) -> impl Fn(Problem) -> Problem {
    move |problem| match problem {
        Problem::Checksum => Problem::Malformed(format!("the checksum of page {page:?} does not match")),
        Problem::Truncated => Problem::Malformed(format!("page {page:?} is cut short")),
        Problem::Malformed(cause) => Problem::Malformed(format!("in page {page:?}, {cause}")),
        other => other,
    }
}
