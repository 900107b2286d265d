use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use highground_core::grid::PageIndex;
use highground_core::map::Map;

use super::header::{self, Slot};
use super::index::{self, Entry, Index, Node};
use super::reading::{Root, pages_of};
use super::record::Sink;
use super::{SUBJECT, TerrainFile, pages};
use crate::extras::Extras;
use crate::{Error, Problem, atomic};

/// A smaller file is always written afresh, so that its bytes depend on the map alone.
const LEAST_APPENDED_TO: u64 = 16 << 20;

/// A file that can be made to last.
pub trait Disk: Read + Write + Seek {
    /// Returns once all that was written would survive a loss of power.
    fn sync(&mut self) -> io::Result<()>;
    fn truncate(&mut self, length: u64) -> io::Result<()>;
}

impl Disk for File {
    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }
}

/// Appends what changed to a large file that is mostly still right, and replaces any other.
pub fn save(path: &Path, map: &Map, extras: &Extras) -> io::Result<()> {
    let is_large = |file: &File| {
        file.metadata().is_ok_and(|it| it.len() >= LEAST_APPENDED_TO && !it.permissions().readonly())
    };
    let old =
        File::options().read(true).write(true).open(path).ok().filter(|it| is_large(it) && it.lock().is_ok());
    if let Some(mut old) = old.and_then(|file| TerrainFile::open(file).ok())
        && old.update(map, extras)?
    {
        return Ok(());
    }
    atomic::replace(path, |file| write(file, map, extras))
}

/// Writes a whole file.
pub fn write(mut file: impl Write + Seek, map: &Map, extras: &Extras) -> io::Result<()> {
    let map = &as_stored(map, extras);
    file.write_all(&[0; header::BYTES])?;
    let mut sink = Sink { file: &mut file, end: header::BYTES as u64 };
    let entries = pages::write(&mut sink, map, &Vec::from_iter(map.pages().into_iter().map(|(at, _)| at)))?;
    let tree = index::write(&mut sink, map.layout(), entries, &Index::new())?;
    let root = sink.append(&Root { layout: *map.layout(), tree, extras: extras.clone() }.bytes())?;
    file.rewind()?;
    file.write_all(&header::write(&Slot { generation: 1, root }))
}

impl<F: Disk> TerrainFile<F> {
    /// Appends the pages that differ, or are damaged in the file. Returns `false`, having written nothing, if less
    /// than half of the file would still be of use.
    pub fn update(&mut self, map: &Map, extras: &Extras) -> io::Result<bool> {
        let map = &as_stored(map, extras);
        let Some(old) = (self.layout() == map.layout()).then(|| self.index().ok()).flatten() else {
            return Ok(false);
        };
        let (mut kept, mut fresh) = (Vec::new(), Vec::new());
        for (at, _) in map.pages() {
            let is_same = |entry: &&Entry| map.summary(at).is_some_and(|it| it.hash == entry.summary.hash);
            match old.get(&Node::page(at)).filter(is_same).filter(|it| self.source.fetch(&it.record).is_ok())
            {
                Some(entry) => kept.push((at, *entry)),
                None => fresh.push(at),
            }
        }
        if kept.iter().map(|(_, entry)| entry.stored).sum::<u64>() < self.source.length / 2 {
            return Ok(false);
        }
        self.append(map, extras, kept, &fresh, &old).map(|()| true)
    }

    /// Saves one page of `map`, a map of the file's layout, and leaves the others as the file has them. A prop that
    /// has left the page it was born in needs both pages saved.
    pub fn save_page(&mut self, map: &Map, page: PageIndex) -> Result<(), Error> {
        let mut save = || {
            if self.layout() != map.layout() || !map.layout().pages().contains(page) {
                return Err(Problem::Io(format!("page {page:?} is not of this map")));
            }
            let (old, extras) = (self.index()?, self.extras().clone());
            let kept = pages_of(&old).filter(|&(at, _)| at != page).collect();
            Ok(self.append(map, &extras, kept, &[page], &old)?)
        };
        save().map_err(|problem| Error { subject: SUBJECT, problem })
    }

    fn append(
        &mut self,
        map: &Map,
        extras: &Extras,
        mut entries: Vec<(PageIndex, Entry)>,
        fresh: &[PageIndex],
        old: &Index,
    ) -> io::Result<()> {
        let ((current, last), length, file) = (self.slot, self.source.length, &mut self.source.file);
        file.seek(SeekFrom::Start(length))?;
        let appended = (|| {
            let mut sink = Sink { file: BufWriter::with_capacity(1 << 18, &mut *file), end: length };
            entries.extend(pages::write(&mut sink, map, fresh)?);
            let tree = index::write(&mut sink, map.layout(), entries, old)?;
            let root = Root { layout: *map.layout(), tree, extras: extras.clone() };
            let record = if last.root.holds(&root.bytes()) { last.root } else { sink.append(&root.bytes())? };
            sink.file.flush()?;
            sink.file.get_mut().sync().map(|()| (root, record, sink.end))
        })();
        // Give back the room of a save that failed.
        let (root, record, end) = appended.inspect_err(|_| drop(file.truncate(length)))?;
        if record == last.root {
            return Ok(());
        }
        let slot = Slot { generation: last.generation.saturating_add(1), root: record };
        self.source.length = end;
        // The slot that counts goes last, as the other may be unsound.
        for at in [1 - current, current] {
            file.seek(SeekFrom::Start(header::SLOT_OFFSETS[at]))?;
            file.write_all(&slot.bytes())?;
            file.sync()?;
            (self.slot, self.root) = ((at, slot), root.clone());
        }
        Ok(())
    }
}

fn as_stored(map: &Map, extras: &Extras) -> Map {
    if extras.is_16_bit { map.with_16_bit_heights() } else { map.clone() }
}
