//! Reading pages as a map asks for them. What is damaged reads as flat and bare, and is reported once.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use highground_core::grid::PageIndex;
use highground_core::map::{Branch, Entry, Layout, Map, Origin, Page, Pager, Record, Region, Store};

use super::reading::about_map;
use super::record::Source;
use super::{SUBJECT, TerrainFile, index, pages};
use crate::{Error, Problem};

pub struct Opened {
    pub map: Map,
    /// The file, if the map still needs it.
    pub store: Option<Arc<dyn Store>>,
}

type Complain = Box<dyn Fn(Error) + Send + Sync>;

struct OpenFile<F> {
    source: Mutex<Source<F>>,
    layout: Layout,
    height_step: f64,
    damage: Mutex<BTreeMap<Region, Problem>>,
    /// Set once the map has opened, so that one that does not gives one error.
    complain: OnceLock<Complain>,
}

impl<F: Read + Seek + Send + 'static> TerrainFile<F> {
    /// Reads a small map whole, and leaves the pages of a large one to be read when they are wanted. One that would
    /// take more than `limit` bytes of memory is refused at once.
    pub fn into_map(
        self,
        limit: usize,
        complain: impl Fn(Error) + Send + Sync + 'static,
    ) -> Result<Opened, Error> {
        let pager = self.layout().is_paged().then(Pager::shared);
        self.into_map_with(pager, limit, complain)
    }

    /// With no pager it is read whole.
    pub fn into_map_with(
        self,
        pager: Option<Arc<Pager>>,
        limit: usize,
        complain: impl Fn(Error) + Send + Sync + 'static,
    ) -> Result<Opened, Error> {
        about_map(|| {
            let layout = self.root.layout;
            let Some(entry) = self.root.tree else {
                return Ok(Opened { map: Map::with_pager(layout, pager), store: None });
            };
            if pager.as_ref().map_or(u64::MAX, |it| it.budget() as u64).min(entry.unpacked) > limit as u64 {
                return Err(Problem::TooLarge { limit });
            }
            let file = Arc::new(OpenFile {
                source: Mutex::new(self.source),
                layout,
                height_step: if self.root.extras.is_16_bit { entry.summary.step_of_16_bits() } else { 0.0 },
                damage: Mutex::default(),
                complain: OnceLock::new(),
            });
            let (origin, is_paged) = (Origin { store: file.clone(), entry }, pager.is_some());
            let stored = Map::stored(layout, origin, pager.unwrap_or_else(Pager::shared));
            let map = if is_paged { stored } else { stored.resident() };

            let damage = Vec::from_iter(locked(&file.damage).values().cloned());
            if let Some(problem) = damage.iter().find(|it| !matches!(it, Problem::Malformed(_))) {
                return Err(problem.clone());
            }
            if !is_paged && damage.is_empty() {
                return Ok(map.check_props().map(|()| Opened { map, store: None })?);
            }
            let complain = file.complain.get_or_init(|| Box::new(complain));
            damage.into_iter().for_each(|problem| complain(Error { subject: SUBJECT, problem }));
            Ok(Opened { map, store: Some(file) })
        })
    }
}

impl<F: Read + Seek> OpenFile<F> {
    fn read<T>(
        &self,
        region: Region,
        entry: &Entry,
        unpack: impl FnOnce(&[u8]) -> Result<T, Problem>,
    ) -> Option<T> {
        let bytes = locked(&self.source).fetch(&entry.record);
        let problem = match bytes.and_then(|bytes| unpack(&bytes)) {
            Ok(value) => return Some(value),
            Err(problem) => self.placed(region, problem),
        };
        let is_news = locked(&self.damage).insert(region, problem.clone()).is_none();
        if let Some(complain) = self.complain.get().filter(|_| is_news) {
            complain(Error { subject: SUBJECT, problem });
        }
        None
    }

    fn placed(&self, region: Region, problem: Problem) -> Problem {
        let (pages, samples) = (
            region.pages().intersection(self.layout.pages()),
            region.samples().intersection(self.layout.samples()),
        );
        let name = match region.height {
            0 => format!("page {:?}", region.at),
            _ => format!("the index of pages {:?} to {:?}", pages.start, pages.last()),
        };
        let loss = format!("so samples {:?} to {:?} are flat and bare", samples.start, samples.last());
        match problem {
            Problem::Checksum => Problem::Malformed(format!("the checksum of {name} does not match, {loss}")),
            Problem::Truncated => Problem::Malformed(format!("{name} is missing or cut short, {loss}")),
            Problem::Malformed(cause) => Problem::Malformed(format!("in {name}, {cause}, {loss}")),
            Problem::Io(cause) => Problem::Io(format!("{name} could not be read: {cause}")),
            other => other,
        }
    }
}

impl<F: Read + Seek + Send> Store for OpenFile<F> {
    fn page(&self, at: PageIndex, entry: &Entry) -> Option<Page> {
        self.read(Region::page(at), entry, |bytes| pages::unpack(self.layout, at, entry, bytes))
    }

    fn branch(&self, region: Region, entry: &Entry) -> Option<Branch> {
        self.read(region, entry, |bytes| index::read_branch(&self.layout, region, entry, bytes))
    }

    /// Damage here loses nothing, as it can be made again.
    fn derived(&self, record: &Record) -> Option<Vec<u8>> {
        let bytes = locked(&self.source).fetch(record);
        pages::unpack_derived(&bytes.ok()?)
    }

    fn raw(&self, record: &Record) -> io::Result<Vec<u8>> {
        locked(&self.source).raw(record)
    }

    fn damage(&self) -> Vec<Region> {
        locked(&self.damage).keys().copied().collect()
    }

    fn height_step(&self) -> f64 {
        self.height_step
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
