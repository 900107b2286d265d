use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use highground_core::map::Map;
use highground_core::progress::Progress;

use super::TerrainFile;
use super::header::{self, Slot};
use super::plan::Plan;
use super::reading::Root;
use super::record::{Sink, holds};
use crate::atomic;
use crate::extras::Extras;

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

/// Appends what changed to a large file that is mostly still right, and replaces any other. If `progress` cancels
/// it, the error holds [`highground_core::Error::Cancelled`].
pub fn save(path: &Path, map: &Map, extras: &Extras, progress: Progress) -> io::Result<()> {
    let map = &as_stored(map, extras);
    let is_writable = |file: &File| file.metadata().is_ok_and(|it| !it.permissions().readonly());
    let old = File::options().read(true).write(true).open(path).ok().filter(is_writable);
    let mut old = old.filter(wait_for_turn).and_then(|file| TerrainFile::open(file).ok());
    if let Some(old) = old.as_mut().filter(|it| it.source.length >= LEAST_APPENDED_TO)
        && old.update_with(map, extras, progress)?
    {
        return Ok(());
    }
    let afresh = Plan::new::<File>(map, None);
    // Writing afresh would drop the pages that a damaged index no longer leads to.
    if let Some(mut old) = old.filter(|_| afresh.has_lost_branch)
        && let Some(plan) = old.plan(map)
    {
        return old.append(plan, map, extras, progress);
    }
    atomic::replace(path, |file| write_with(afresh, file, map, extras, progress))
}

/// Windows' locks bar readers too, and a map goes on reading the file that it is saved to.
fn wait_for_turn(file: &File) -> bool {
    cfg!(windows) || file.lock().is_ok()
}

/// Writes a whole file.
pub fn write(file: impl Write + Seek, map: &Map, extras: &Extras) -> io::Result<()> {
    let map = &as_stored(map, extras);
    write_with(Plan::new::<File>(map, None), file, map, extras, Progress::UNHEARD)
}

fn write_with(
    plan: Plan,
    mut file: impl Write + Seek,
    map: &Map,
    extras: &Extras,
    progress: Progress,
) -> io::Result<()> {
    file.write_all(&[0; header::BYTES])?;
    let mut sink = Sink { file: &mut file, end: header::BYTES as u64 };
    let tree = plan.write(&mut sink, map, progress)?;
    let root = sink.append(&Root { layout: *map.layout(), tree, extras: extras.clone() }.bytes())?;
    file.rewind()?;
    file.write_all(&header::write(&Slot { generation: 1, root }))
}

impl<F: Disk> TerrainFile<F> {
    /// Appends the pages that differ. Returns `false`, having written nothing, if less than half of the file would
    /// still be of use.
    pub fn update(&mut self, map: &Map, extras: &Extras) -> io::Result<bool> {
        self.update_with(&as_stored(map, extras), extras, Progress::UNHEARD)
    }

    fn update_with(&mut self, map: &Map, extras: &Extras, progress: Progress) -> io::Result<bool> {
        let plan = self.plan(map).filter(|plan| plan.kept_bytes() >= self.source.length / 2);
        plan.map_or(Ok(false), |plan| self.append(plan, map, extras, progress).map(|()| true))
    }

    /// `None` if the file's records would mean something else in `map`.
    fn plan(&mut self, map: &Map) -> Option<Plan> {
        let (old, new) = (self.root.layout, map.layout());
        (old.has_grids_of(new) && old.level_height() == new.level_height())
            .then(|| Plan::new(map, self.root.tree.map(|top| (&mut self.source, top))))
    }

    fn append(&mut self, plan: Plan, map: &Map, extras: &Extras, progress: Progress) -> io::Result<()> {
        let ((current, last), length, file) = (self.slot, self.source.length, &mut self.source.file);
        file.seek(SeekFrom::Start(length))?;
        let appended = (|| {
            let mut sink = Sink { file: BufWriter::with_capacity(1 << 18, &mut *file), end: length };
            let tree = plan.write(&mut sink, map, progress)?;
            let root = Root { layout: *map.layout(), tree, extras: extras.clone() };
            let record =
                if holds(&last.root, &root.bytes()) { last.root } else { sink.append(&root.bytes())? };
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
