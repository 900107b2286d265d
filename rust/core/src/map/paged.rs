//! A page that comes into memory when it is read.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::pager::{Lease, Lodging, Tenant};
use super::spill::Spilled;
use super::tree::{Content, Node};
use super::{Layout, Map, Origin, PAGE_SIDE, Page, Pager, Region, Summary};
use crate::grid::{Area, Cells, PageIndex, Pages};

/// A page, which stays in memory while this is held.
#[derive(Clone)]
pub enum PageRef<'a> {
    Borrowed(&'a Page),
    Held(Arc<Page>),
}

impl Deref for PageRef<'_> {
    type Target = Page;

    #[inline]
    fn deref(&self) -> &Page {
        match self {
            Self::Borrowed(page) => page,
            Self::Held(page) => page,
        }
    }
}

pub(super) struct PagedLeaf {
    at: PageIndex,
    pager: Arc<Pager>,
    page: Lodging<Page>,
    home: Home,
}

enum Home {
    File(Origin),
    /// Both cells are filled before the page first leaves memory.
    Edited {
        layout: Layout,
        summary: OnceLock<Summary>,
        spilled: OnceLock<Spilled>,
    },
}

impl PagedLeaf {
    pub fn stored(pager: &Arc<Pager>, at: PageIndex, origin: Origin) -> Arc<Self> {
        Arc::new(Self { at, pager: pager.clone(), page: Lodging::default(), home: Home::File(origin) })
    }

    pub fn edited(pager: &Arc<Pager>, layout: &Layout, at: PageIndex, page: Page) -> Arc<Self> {
        let home = Home::Edited { layout: *layout, summary: OnceLock::new(), spilled: OnceLock::new() };
        let leaf = Arc::new(Self { at, pager: pager.clone(), page: Lodging::default(), home });
        leaf.page.get_or_load(|| leaf.leased(page));
        leaf
    }

    /// One that cannot be read is empty.
    pub fn page(self: &Arc<Self>) -> Arc<Page> {
        self.page.get_or_load(|| {
            let page = match &self.home {
                Home::File(origin) => origin.store.page(self.at, &origin.entry),
                Home::Edited { spilled, .. } => spilled.get().and_then(Spilled::read),
            };
            self.leased(page.unwrap_or_default())
        })
    }

    pub fn into_page(self: Arc<Self>) -> Page {
        let page = self.page();
        // If this was the only leaf to have it, its blocks can then be changed in place.
        drop(self);
        Arc::unwrap_or_clone(page)
    }

    pub fn summary(self: &Arc<Self>) -> Summary {
        match &self.home {
            Home::File(origin) => origin.entry.summary,
            Home::Edited { layout, summary, .. } => summary.get().copied().unwrap_or_else(|| {
                let page = self.page();
                *summary.get_or_init(|| Summary::of_page(layout, self.at, &page))
            }),
        }
    }

    pub fn origin(&self) -> Option<&Origin> {
        match &self.home {
            Home::File(origin) => Some(origin),
            Home::Edited { .. } => None,
        }
    }

    fn leased(self: &Arc<Self>, page: Page) -> (Arc<Page>, Option<Lease<'_>>) {
        let bytes = page.bytes() + size_of::<Page>();
        (Arc::new(page), Some((&self.pager, bytes, Arc::<Self>::downgrade(self))))
    }
}

impl Tenant for PagedLeaf {
    fn evict(&self) -> bool {
        self.page.evict(|page| match &self.home {
            Home::Edited { layout, summary, spilled } if spilled.get().is_none() => {
                summary.get_or_init(|| Summary::of_page(layout, self.at, page));
                self.pager.spill.write(page).is_some_and(|place| spilled.set(place).is_ok())
            }
            _ => true,
        })
    }
}

impl Map {
    /// Brings the pages under `cells` into memory, where they stay until the budget needs their room.
    pub fn load(&self, cells: Area<Cells>) {
        self.pages_under(cells).iter().for_each(|page| drop(self.page(page)));
    }

    /// Whether `cells` can be read with no wait for a disk.
    pub fn is_loaded(&self, cells: Area<Cells>) -> bool {
        is_loaded(self.tree.root.as_deref(), self.tree.region(), self.pages_under(cells))
    }

    fn pages_under(&self, cells: Area<Cells>) -> Area<Pages> {
        let cells = cells.intersection(self.layout.cells());
        if cells.is_empty() { Area::EMPTY } else { cells.corners().blocks(PAGE_SIDE) }
    }
}

fn is_loaded(node: Option<&Node>, region: Region, pages: Area<Pages>) -> bool {
    let Some(node) = node.filter(|_| !pages.is_empty()) else { return true };
    match &node.content {
        Content::Leaf(_) => true,
        Content::Paged(leaf) => leaf.page.is_held(),
        Content::Stored(branch) if !branch.is_read() => false,
        _ => region.children_over(pages).all(|child| is_loaded(node.child(child.slot()), child, pages)),
    }
}
