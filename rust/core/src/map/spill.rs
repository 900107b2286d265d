//! A temporary file for edited pages that have left memory. It has no name, so it goes with the process.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::pager::locked;
use super::{Block, ChannelId, Page};

/// Room is given in multiples of this, so that what one page frees fits another.
const GRAIN: usize = 1024;
/// A page starts with the length of each channel's block.
type Lengths = [u32; ChannelId::ALL.len()];

#[derive(Default)]
pub(super) struct Spill(Mutex<State>);

#[derive(Default)]
struct State {
    folder: Option<PathBuf>,
    complain: Option<fn(&str)>,
    has_complained: bool,
    file: Option<File>,
    end: u64,
    /// Offsets by their length.
    free: BTreeMap<usize, Vec<u64>>,
    pages: usize,
}

/// One page's place in the file.
pub(super) struct Spilled {
    spill: Arc<Spill>,
    offset: u64,
    length: usize,
}

impl Spill {
    pub fn configure(&self, folder: PathBuf, complain: fn(&str)) {
        let state = &mut *locked(&self.0);
        (state.folder, state.complain) = (Some(folder), Some(complain));
    }

    /// `None` if it cannot be written.
    pub fn write(self: &Arc<Self>, page: &Page) -> Option<Spilled> {
        let lengths: Lengths =
            page.blocks.each_ref().map(|it| it.as_ref().map_or(0, |it| it.bytes().len() as u32));
        let mut bytes = Vec::with_capacity(page.bytes() + 2 * GRAIN);
        bytes.extend_from_slice(bytemuck::bytes_of(&lengths));
        page.blocks().for_each(|(_, block)| bytes.extend_from_slice(block.bytes()));
        bytes.resize(bytes.len().next_multiple_of(GRAIN), 0);

        let state = &mut *locked(&self.0);
        let offset = state.write(&bytes).inspect_err(|error| {
            state.report(format!(
                "Edited pages stay in memory, as a temporary file cannot be written: {error}"
            ));
        });
        Some(Spilled { offset: offset.ok()?, length: bytes.len(), spill: self.clone() })
    }
}

impl State {
    fn write(&mut self, bytes: &[u8]) -> io::Result<u64> {
        let offset = self.free.get_mut(&bytes.len()).and_then(Vec::pop).unwrap_or(self.end);
        self.file_at(offset)?.write_all(bytes)?;
        self.end = self.end.max(offset + bytes.len() as u64);
        self.pages += 1;
        Ok(offset)
    }

    fn file_at(&mut self, offset: u64) -> io::Result<&mut File> {
        let create = || self.folder.as_ref().map_or_else(tempfile::tempfile, tempfile::tempfile_in);
        let file = self.file.take().map_or_else(create, Ok)?;
        let file = self.file.insert(file);
        file.seek(SeekFrom::Start(offset)).map(|_| file)
    }

    fn report(&mut self, problem: String) {
        if let (Some(complain), false) = (self.complain, std::mem::replace(&mut self.has_complained, true)) {
            complain(&problem);
        }
    }
}

impl Spilled {
    pub fn read(&self) -> Option<Page> {
        let mut words = vec![0u32; self.length / size_of::<u32>()];
        let mut state = locked(&self.spill.0);
        let read =
            state.file_at(self.offset).and_then(|it| it.read_exact(bytemuck::cast_slice_mut(&mut words)));
        read.inspect_err(|error| {
            state.report(format!("An edited page was lost from a temporary file: {error}"))
        })
        .ok()?;
        drop(state);

        let (mut page, (lengths, mut rest)) = (Page::default(), words.split_at(ChannelId::ALL.len()));
        for (block, &length) in page.blocks.iter_mut().zip(lengths).filter(|(_, length)| **length > 0) {
            *block = Some(Arc::new(Block::of(rest.split_off(..length as usize / size_of::<u32>())?)));
        }
        Some(page)
    }
}

impl Drop for Spilled {
    fn drop(&mut self) {
        let state = &mut *locked(&self.spill.0);
        state.free.entry(self.length).or_default().push(self.offset);
        state.pages -= 1;
        if state.pages == 0 {
            (state.file, state.end, state.free) = Default::default();
        }
    }
}
