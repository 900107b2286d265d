//! The page table: a shared tree, so that a copy is one pointer and equal parts are found by identity.

use std::sync::{Arc, OnceLock};

use super::Page;
use super::range::Relief;
use crate::grid::{Area, PageIndex, Pages};

const FAN_BITS: u32 = 2;
const FAN: i32 = 1 << FAN_BITS;
const CHILDREN: usize = (FAN * FAN) as usize;

pub(super) type Link = Option<Arc<Node>>;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub content: Content,
    pub hash: OnceLock<u64>,
    pub relief: OnceLock<Relief>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Branch([Link; CHILDREN]),
    Leaf(Page),
}

/// The square of pages that a node covers.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: PageIndex,
    depth: u32,
}

impl Span {
    pub fn page(index: PageIndex) -> Self {
        Self { start: index, depth: 0 }
    }

    pub fn child(self, slot: usize) -> Self {
        let side = FAN.pow(self.depth - 1);
        Self {
            start: self.start.offset(slot as i32 % FAN * side, slot as i32 / FAN * side),
            depth: self.depth - 1,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub root: Link,
    depth: u32,
}

impl Tree {
    pub fn covering(pages: Area<Pages>) -> Self {
        let side = pages.width().max(pages.depth());
        Self { root: None, depth: side.next_power_of_two().ilog2().div_ceil(FAN_BITS) }
    }

    pub fn span(&self) -> Span {
        Span { start: PageIndex::new(0, 0), depth: self.depth }
    }

    pub fn leaf(&self, index: PageIndex) -> Option<&Node> {
        (0..self.depth).rev().try_fold(self.root.as_deref()?, |node, depth| node.child(slot(index, depth)))
    }

    pub fn page(&self, index: PageIndex) -> Option<&Page> {
        self.leaf(index)?.page()
    }

    /// Changes a page, first copying whatever on the way to it is shared.
    pub fn edit(&mut self, index: PageIndex, change: impl FnOnce(&mut Page)) {
        edit_below(&mut self.root, self.depth, index, change);
    }

    /// Visits the pages that two trees of one size do not share.
    pub fn unshared<'a>(&'a self, other: &'a Self, visit: &mut impl FnMut(PageIndex, [Option<&'a Page>; 2])) {
        visit_unshared([self.root.as_deref(), other.root.as_deref()], self.span(), visit);
    }

    pub fn pages(&self) -> Vec<(PageIndex, &Page)> {
        let mut pages = Vec::new();
        visit_unshared([self.root.as_deref(), None], self.span(), &mut |index, [page, _]| {
            pages.extend(page.map(|page| (index, page)));
        });
        pages
    }
}

impl Node {
    fn child(&self, slot: usize) -> Option<&Node> {
        match &self.content {
            Content::Branch(children) => children[slot].as_deref(),
            Content::Leaf(_) => None,
        }
    }

    fn page(&self) -> Option<&Page> {
        match &self.content {
            Content::Branch(_) => None,
            Content::Leaf(page) => Some(page),
        }
    }
}

fn slot(index: PageIndex, depth: u32) -> usize {
    let digit = |value: i32| (value >> (depth * FAN_BITS)) & (FAN - 1);
    (digit(index.z) * FAN + digit(index.x)) as usize
}

fn edit_below(link: &mut Link, depth: u32, index: PageIndex, change: impl FnOnce(&mut Page)) {
    let node = Arc::make_mut(link.get_or_insert_with(|| {
        let content =
            if depth == 0 { Content::Leaf(Page::default()) } else { Content::Branch(Default::default()) };
        Arc::new(Node { content, hash: OnceLock::new(), relief: OnceLock::new() })
    }));
    node.hash.take();
    node.relief.take();
    let is_empty = match &mut node.content {
        Content::Leaf(page) => {
            change(page);
            page.is_empty()
        }
        Content::Branch(children) => {
            edit_below(&mut children[slot(index, depth - 1)], depth - 1, index, change);
            children.iter().all(Option::is_none)
        }
    };
    if is_empty {
        *link = None;
    }
}

fn visit_unshared<'a>(
    nodes: [Option<&'a Node>; 2],
    span: Span,
    visit: &mut impl FnMut(PageIndex, [Option<&'a Page>; 2]),
) {
    if nodes[0].map(std::ptr::from_ref) == nodes[1].map(std::ptr::from_ref) {
        return;
    }
    if span.depth == 0 {
        return visit(span.start, nodes.map(|node| node?.page()));
    }
    for slot in 0..CHILDREN {
        visit_unshared(nodes.map(|node| node?.child(slot)), span.child(slot), visit);
    }
}
