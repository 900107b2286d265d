use std::io::{Read, Seek, SeekFrom};

use highground_core::map::{ChannelId, ChannelSet, Entry, Layout};

use super::record::Source;
use super::{SUBJECT, header, index};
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
        self.tree.inspect(|tree| index::write_entry(tree, &mut bytes));
        self.extras.write(&mut bytes);
        bytes
    }

    fn read(reader: &mut Reader) -> Result<Self, Problem> {
        let layout = map_bytes::read_layout(reader)?;
        let tree = reader.flag()?.then(|| index::read_entry(reader)).transpose()?;
        let known = ChannelSet::of(ChannelId::ALL.iter().copied());
        if tree.is_some_and(|it| it.summary.channels.union(known) != known) {
            return Err(Problem::Newer("it has a new kind of content".into()));
        }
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
            Ok(Self { source, slot, root })
        })
    }

    pub fn layout(&self) -> &Layout {
        &self.root.layout
    }

    pub fn extras(&self) -> &Extras {
        &self.root.extras
    }
}

pub(super) fn about_map<T>(read: impl FnOnce() -> Result<T, Problem>) -> Result<T, Error> {
    read().map_err(|problem| Error { subject: SUBJECT, problem })
}
