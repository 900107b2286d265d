//! The page table: a shared tree, so that a copy is one pointer and equal parts are found by identity.

use std::sync::{Arc, OnceLock};

use super::digest::Digests;
use super::paged::PagedLeaf;
use super::range::Relief;
use super::store::StoredBranch;
use super::{CHILDREN, ChannelSet, Layout, Page, PageRef, Pager, Region, Store};
use crate::grid::{Area, PageIndex, Pages};

pub(super) type Link = Option<Arc<Node>>;

pub(super) struct Node {
    pub content: Content,
    pub facts: Facts,
}

/// What has been worked out from a node's content.
#[derive(Default)]
pub(super) struct Facts {
    pub hash: OnceLock<u64>,
    pub relief: OnceLock<Relief>,
    pub channels: OnceLock<ChannelSet>,
    pub digests: Digests,
}

#[derive(Clone)]
pub(super) enum Content {
    Branch([Link; CHILDREN]),
    Leaf(Page),
    /// A branch as a file has it.
    Stored(Arc<StoredBranch>),
    /// A page that may be in memory or not.
    Paged(Arc<PagedLeaf>),
}

#[derive(Clone)]
pub(super) struct Tree {
    pub root: Link,
    height: u32,
    /// With one, the pages that are edited may leave memory.
    pub pager: Option<Arc<Pager>>,
    /// The file that any of its nodes may still be in.
    pub store: Option<Arc<dyn Store>>,
}

impl Tree {
    pub fn new(layout: &Layout, pager: Option<Arc<Pager>>) -> Self {
        Self { root: None, height: Region::root(layout).height, pager, store: None }
    }

    pub fn region(&self) -> Region {
        Region { height: self.height, at: PageIndex::new(0, 0) }
    }

    /// `region` must lie within the root's.
    #[inline]
    pub fn link(&self, region: Region) -> Option<&Arc<Node>> {
        (0..self.height - region.height).rev().try_fold(self.root.as_ref()?, |node, above| {
            node.children()?[Region::over(region.at, above).slot()].as_ref()
        })
    }

    #[inline]
    pub fn node(&self, region: Region) -> Option<&Node> {
        self.link(region).map(Arc::as_ref)
    }

    #[inline]
    pub fn page(&self, index: PageIndex) -> Option<PageRef<'_>> {
        self.node(Region::page(index))?.page()
    }

    /// Changes a page, first copying whatever on the way to it is shared.
    pub fn edit(&mut self, layout: &Layout, index: PageIndex, change: impl FnOnce(&mut Page)) {
        let pager = self.pager.as_ref();
        relink(&mut self.root, self.height, Region::page(index), |link| {
            let mut page = match link.take().map(|node| Arc::unwrap_or_clone(node).content) {
                Some(Content::Leaf(page)) => page,
                Some(Content::Paged(leaf)) => leaf.into_page(),
                _ => Page::default(),
            };
            change(&mut page);
            *link = (!page.is_empty()).then(|| match pager {
                Some(pager) => Node::of(Content::Paged(PagedLeaf::edited(pager, layout, index, page))),
                None => Node::of(Content::Leaf(page)),
            });
        });
    }

    pub fn set(&mut self, region: Region, node: Link) {
        relink(&mut self.root, self.height, region, |link| *link = node);
    }

    /// The pages that two trees of one size do not share.
    pub fn unshared(&self, other: &Self) -> Vec<PageIndex> {
        let mut pages = Vec::new();
        find_unshared([self.root.as_deref(), other.root.as_deref()], self.region(), &mut pages);
        pages
    }

    /// Visits few regions that make up `pages`.
    pub fn cover(&self, pages: Area<Pages>, visit: &mut impl FnMut(Option<&Node>, Region)) {
        if pages.count() <= 4 {
            pages.iter().map(Region::page).for_each(|page| visit(self.node(page), page));
        } else {
            cover_below(self.root.as_deref(), self.region(), pages, visit);
        }
    }

    /// The pages, in the order of the table, of which `enters` accepts every node on the way.
    pub fn find(&self, enters: &impl Fn(&Node) -> bool) -> Vec<PageIndex> {
        let mut pages = Vec::new();
        let mut open = vec![(&self.root, self.region())];
        while let Some((link, region)) = open.pop() {
            match link.as_deref().filter(|node| enters(node)).map(Node::children) {
                Some(Some(children)) => {
                    open.extend(children.iter().enumerate().rev().map(|(slot, it)| (it, region.child(slot))));
                }
                Some(None) => pages.push(region.at),
                None => {}
            }
        }
        pages
    }
}

impl Node {
    pub fn of(content: Content) -> Arc<Self> {
        Arc::new(Self { content, facts: Facts::default() })
    }

    #[inline]
    pub fn children(&self) -> Option<&[Link; CHILDREN]> {
        match &self.content {
            Content::Branch(children) => Some(children),
            Content::Stored(branch) => Some(branch.children()),
            Content::Leaf(_) | Content::Paged(_) => None,
        }
    }

    pub fn child(&self, slot: usize) -> Option<&Node> {
        self.children()?[slot].as_deref()
    }

    #[inline]
    pub fn page(&self) -> Option<PageRef<'_>> {
        match &self.content {
            Content::Leaf(page) => Some(PageRef::Borrowed(page)),
            Content::Paged(leaf) => Some(PageRef::Held(leaf.page())),
            Content::Branch(_) | Content::Stored(_) => None,
        }
    }
}

/// A node is copied only to be changed, so its facts are left behind.
impl Clone for Node {
    fn clone(&self) -> Self {
        Self { content: self.content.clone(), facts: Facts::default() }
    }
}

/// Changes the link to `target`, which lies below `link`, a node of `height`.
fn relink(link: &mut Link, height: u32, target: Region, change: impl FnOnce(&mut Link)) {
    if height == target.height {
        return change(link);
    }
    let node = Arc::make_mut(link.get_or_insert_with(|| Node::of(Content::Branch(Default::default()))));
    node.facts = Facts::default();
    if let Content::Stored(branch) = &node.content {
        node.content = Content::Branch(branch.children().clone());
    }
    let Content::Branch(children) = &mut node.content else { unreachable!("a page above height 0") };
    let slot = Region::over(target.at, height - 1 - target.height).slot();
    relink(&mut children[slot], height - 1, target, change);
    if children.iter().all(Option::is_none) {
        *link = None;
    }
}

fn find_unshared(nodes: [Option<&Node>; 2], region: Region, pages: &mut Vec<PageIndex>) {
    match nodes {
        [None, None] => {}
        [Some(a), Some(b)] if std::ptr::eq(a, b) || a.is_stored_like(b) => {}
        _ if region.height == 0 => pages.push(region.at),
        _ => (0..CHILDREN)
            .for_each(|slot| find_unshared(nodes.map(|node| node?.child(slot)), region.child(slot), pages)),
    }
}

fn cover_below(
    node: Option<&Node>,
    region: Region,
    pages: Area<Pages>,
    visit: &mut impl FnMut(Option<&Node>, Region),
) {
    match node {
        Some(node) if !pages.encloses(region.pages()) => {
            for child in region.children_over(pages) {
                cover_below(node.child(child.slot()), child, pages, visit);
            }
        }
        _ => visit(node, region),
    }
}
