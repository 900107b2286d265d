//! Maps whose pages stay in a file until they are wanted. The file's format is another crate's business.

use std::io;
use std::sync::{Arc, OnceLock};

use super::paged::PagedLeaf;
use super::tree::{Content, Link, Node, Tree};
use super::{CHILDREN, Layout, Map, Page, Pager, Region, Summary};
use crate::grid::PageIndex;
use crate::workers;

/// A run of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    pub offset: u64,
    pub length: u32,
    pub checksum: u64,
}

/// What a file's index has of a page, or of a branch with all that is below it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub record: Record,
    pub summary: Summary,
    /// The bytes of all its records, and of its pages in memory.
    pub stored: u64,
    pub unpacked: u64,
}

#[derive(Default)]
pub struct Branch {
    pub children: [Option<Entry>; CHILDREN],
    /// Its digests, by their tags.
    pub derived: Vec<([u8; 4], Record)>,
}

/// An open file. It answers `None` for what it cannot read, and tells the user of that itself.
pub trait Store: Send + Sync {
    fn page(&self, at: PageIndex, entry: &Entry) -> Option<Page>;
    fn branch(&self, region: Region, entry: &Entry) -> Option<Branch>;
    fn derived(&self, record: &Record) -> Option<Vec<u8>>;
    /// The bytes of a record as the file has them, sound or not.
    fn raw(&self, record: &Record) -> io::Result<Vec<u8>>;
    /// What has proved unreadable so far.
    fn damage(&self) -> Vec<Region>;
    /// A power of two that every sculpted height is a multiple of, or 0.
    fn height_step(&self) -> f64;
}

#[derive(Clone)]
pub struct Origin {
    pub store: Arc<dyn Store>,
    pub entry: Entry,
}

pub(super) struct StoredBranch {
    pub origin: Origin,
    region: Region,
    pager: Arc<Pager>,
    /// Once read it stays, so that copies of a map go on sharing its children.
    read: OnceLock<Box<ReadBranch>>,
}

struct ReadBranch {
    children: [Link; CHILDREN],
    derived: Vec<([u8; 4], Record)>,
}

impl StoredBranch {
    /// One that cannot be read has none.
    pub fn children(&self) -> &[Link; CHILDREN] {
        &self.read().children
    }

    pub fn derived(&self, tag: [u8; 4]) -> Option<Vec<u8>> {
        self.origin.store.derived(&self.read().derived.iter().find(|(it, _)| *it == tag)?.1)
    }

    pub fn is_read(&self) -> bool {
        self.read.get().is_some()
    }

    fn read(&self) -> &ReadBranch {
        self.read.get_or_init(|| {
            let Origin { store, entry } = &self.origin;
            let Branch { children, derived } = store.branch(self.region, entry).unwrap_or_default();
            let children = std::array::from_fn(|slot| {
                let origin = Origin { entry: children[slot]?, store: store.clone() };
                Some(Node::stored(&self.pager, self.region.child(slot), origin))
            });
            Box::new(ReadBranch { children, derived })
        })
    }
}

impl Node {
    fn stored(pager: &Arc<Pager>, region: Region, origin: Origin) -> Arc<Self> {
        Self::of(match region.height {
            0 => Content::Paged(PagedLeaf::stored(pager, region.at, origin)),
            _ => Content::Stored(Arc::new(StoredBranch {
                origin,
                region,
                pager: pager.clone(),
                read: OnceLock::new(),
            })),
        })
    }

    pub fn origin(&self) -> Option<&Origin> {
        match &self.content {
            Content::Stored(branch) => Some(&branch.origin),
            Content::Paged(leaf) => leaf.origin(),
            Content::Branch(_) | Content::Leaf(_) => None,
        }
    }

    /// Whether files have the same under both. So a map that is opened again is not compared page by page.
    pub fn is_stored_like(&self, other: &Self) -> bool {
        self.origin().zip(other.origin()).is_some_and(|(a, b)| {
            a.entry.summary.hash == b.entry.summary.hash
                && [a, b].iter().all(|it| it.store.damage().is_empty())
        })
    }
}

impl Map {
    /// The map whose root a file has at `origin`. Nothing is read yet.
    pub fn stored(layout: Layout, origin: Origin, pager: Arc<Pager>) -> Self {
        let mut tree = Tree::new(&layout, Some(pager.clone()));
        tree.store = Some(origin.store.clone());
        tree.root = Some(Node::stored(&pager, Region::root(&layout), origin));
        Self { layout, tree }
    }

    /// Where a file has `region`, if it has not been edited since it was opened.
    pub fn origin(&self, region: Region) -> Option<&Origin> {
        self.tree.node(region)?.origin()
    }

    /// This map with all its pages in memory for good. What is damaged stays tied to its file.
    pub fn resident(&self) -> Self {
        let mut map = self.clone();
        map.tree.pager = None;
        let loaded = workers::map(&self.pages(), |&at| {
            let node = self.tree.node(Region::page(at))?;
            let page = match node.origin() {
                Some(origin) => origin.store.page(at, &origin.entry),
                None => node.page().as_deref().cloned(),
            };
            Some((Region::page(at), Node::of(Content::Leaf(page?))))
        });
        loaded.into_iter().flatten().for_each(|(region, node)| map.tree.set(region, Some(node)));
        map.tree.store.take_if(|store| store.damage().is_empty());
        map
    }

    /// If so, some ground may be flat at 0 whatever the bounds from the file's index say.
    pub fn has_met_damage(&self) -> bool {
        self.tree.store.as_ref().is_some_and(|store| !store.damage().is_empty())
    }

    /// Those of `regions` that still stand for what a file could not give.
    pub fn still_damaged(&self, regions: &[Region]) -> Vec<Region> {
        let is_lost = |region: &Region| {
            region.height <= self.tree.region().height
                && self.tree.region().pages().encloses(region.pages())
                && self.origin(*region).is_some_and(|it| it.store.damage().contains(region))
        };
        regions.iter().copied().filter(is_lost).collect()
    }

    /// Makes a region flat and bare without reading it.
    pub fn clear(&mut self, region: Region) {
        self.tree.set(region, None);
    }
}
