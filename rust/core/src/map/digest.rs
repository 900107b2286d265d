//! Coarse pictures of regions, cached in the page table and kept in files, so that far ground needs no pages.

use std::any::Any;
use std::sync::{Arc, Mutex, Weak};

use super::pager::{Lodging, Tenant, locked};
use super::tree::{Content, Node};
use super::{CHILDREN, Layout, Map, Page, Region};

/// It must follow from its region's pages alone, whatever the cell size.
pub trait Digest: Any + Send + Sync + Sized {
    /// Its name in files. Bytes of another form take another tag.
    const TAG: [u8; 4];

    /// For a region of height 1.
    fn of_pages(layout: &Layout, region: Region, pages: [Option<&Page>; CHILDREN]) -> Self;
    fn of_parts(layout: &Layout, region: Region, parts: [Option<&Self>; CHILDREN]) -> Self;
    fn to_bytes(&self) -> Vec<u8>;
    /// The bytes come from a file, and cannot be trusted.
    fn from_bytes(bytes: &[u8]) -> Option<Self>;
    /// Its bytes in memory.
    fn memory(&self) -> usize;
}

type Slot = Lodging<dyn Any + Send + Sync>;

#[derive(Default)]
pub(super) struct Digests(Mutex<Vec<([u8; 4], Arc<Slot>)>>);

impl Digests {
    fn slot(&self, tag: [u8; 4]) -> Arc<Slot> {
        let slots = &mut *locked(&self.0);
        let at = slots.iter().position(|(it, _)| *it == tag).unwrap_or_else(|| {
            slots.push((tag, Arc::default()));
            slots.len() - 1
        });
        slots[at].1.clone()
    }
}

impl Tenant for Slot {
    fn evict(&self) -> bool {
        Lodging::evict(self, |_| true)
    }
}

impl Map {
    /// `None` if `region`, of height 1 or more, holds nothing. The first call may go through all its pages.
    pub fn digest<D: Digest>(&self, region: Region) -> Option<Arc<D>> {
        let (root, layout) = (self.tree.region(), &self.layout.with_square_looks(0));
        if region.height == 0 || region.pages().intersection(self.layout.pages()).is_empty() {
            None
        } else if region.height <= root.height {
            self.digest_of(layout, self.tree.node(region)?, region)
        } else if region.height == 1 {
            let page = self.page(root.at)?;
            Some(Arc::new(D::of_pages(layout, region, first_alone(&*page))))
        } else {
            Some(Arc::new(D::of_parts(layout, region, first_alone(&*self.digest(region.child(0))?))))
        }
    }

    fn digest_of<D: Digest>(&self, layout: &Layout, node: &Node, region: Region) -> Option<Arc<D>> {
        let slot = node.facts.digests.slot(D::TAG);
        let digest = slot.get_or_load(|| {
            let stored = match &node.content {
                Content::Stored(branch) => branch.derived(D::TAG).and_then(|bytes| D::from_bytes(&bytes)),
                _ => None,
            };
            // Any other could take thousands of pages to make again.
            let pager = self.tree.pager.as_deref().filter(|_| stored.is_some() || region.height == 1);
            let digest = stored.unwrap_or_else(|| self.digested(layout, node, region));
            let lease =
                pager.map(|pager| (pager, digest.memory(), Arc::downgrade(&slot) as Weak<dyn Tenant>));
            (Arc::new(digest), lease)
        });
        digest.downcast().ok()
    }

    fn digested<D: Digest>(&self, layout: &Layout, node: &Node, region: Region) -> D {
        if region.height == 1 {
            let pages: [_; CHILDREN] = std::array::from_fn(|slot| node.child(slot)?.page());
            return D::of_pages(layout, region, pages.each_ref().map(Option::as_deref));
        }
        let parts: [Option<Arc<D>>; CHILDREN] =
            std::array::from_fn(|slot| self.digest_of(layout, node.child(slot)?, region.child(slot)));
        D::of_parts(layout, region, parts.each_ref().map(Option::as_deref))
    }
}

fn first_alone<T>(first: &T) -> [Option<&T>; CHILDREN] {
    std::array::from_fn(|slot| (slot == 0).then_some(first))
}
