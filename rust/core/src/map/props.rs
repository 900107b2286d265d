//! The props of a map. One that has left the page it was born in is listed there too, so that its id
//! finds it with no global index.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Block, ChannelId, Map, PAGE_SIDE, Page, PageRef, Prop, PropId};
use crate::error::{Error, Result, within};
use crate::grid::{Area, Cells, PageIndex};

pub const MAX_PAGE_PROPS: usize = 65536;

/// The props that a page lists.
struct Listed<'a>(Option<PageRef<'a>>);

impl Deref for Listed<'_> {
    type Target = [Prop];

    fn deref(&self) -> &[Prop] {
        self.0.as_deref().map_or(&[], Page::props)
    }
}

impl Map {
    pub fn prop(&self, id: PropId) -> Option<Prop> {
        self.listed(id.birth_page()).iter().find(|prop| prop.id == id).copied()
    }

    /// The props that stand in `cells`, in a fixed order.
    pub fn props_in(&self, cells: Area<Cells>) -> impl Iterator<Item = Prop> {
        let cells = cells.intersection(self.layout.cells());
        cells.blocks(PAGE_SIDE).iter().flat_map(move |page: PageIndex| {
            let part = cells.intersection(Area::of_block(page, PAGE_SIDE));
            let listed = self.listed(page);
            let [from, to] = [part.start.z, part.end.z]
                .map(|row| listed.partition_point(|prop| prop.cell(&self.layout).z < row));
            (from..to).map(move |at| listed[at]).filter(move |prop| part.contains(prop.cell(&self.layout)))
        })
    }

    /// Adds a prop. Its id follows from the prop and its page alone, so it is the same on every peer, and an
    /// old id names no other prop.
    pub fn add_prop(&mut self, prop: Prop) -> Result<PropId> {
        let [page, _] = prop.pages(&self.layout);
        let mut attempt = 0;
        let id = loop {
            let id = PropId::new(page, xxh3_64_with_seed(bytemuck::bytes_of(&prop), attempt) as u32);
            if self.prop(id).is_none() {
                break id;
            }
            attempt += 1;
        };
        self.change_props(&[], &[prop.named(id)]).map(|()| id)
    }

    /// Puts `prop` in the place of the one called `id`, whose id it takes.
    pub fn replace_prop(&mut self, id: PropId, prop: Prop) -> Result<()> {
        let (old, new) = (self.prop(id).ok_or(Error::NoProp(id.into()))?, prop.named(id));
        if old == new { Ok(()) } else { self.change_props(&[old], &[new]) }
    }

    /// Removes props exactly as this map lists them.
    pub fn remove_props(&mut self, props: &[Prop]) -> Result<()> {
        self.change_props(props, &[])
    }

    /// Takes in the props of a map with cells `factor` times as wide. They keep their ids.
    pub(crate) fn adopt_props(&mut self, coarse: &Self, factor: u32) -> Result<()> {
        let props: Vec<Prop> =
            coarse.props_in(coarse.layout.cells()).map(|prop| prop.refined(factor)).collect();
        self.change_props(&[], &props)
    }

    /// Of the props born in `pages`, those that only `earlier` has and those that only this map has.
    pub fn prop_turnover(&self, earlier: &Self, pages: &[PageIndex]) -> [Vec<Prop>; 2] {
        let mut turnover: [Vec<Prop>; 2] = Default::default();
        for &page in pages {
            for (all, props) in turnover
                .iter_mut()
                .zip(differing([earlier.page(page).as_deref(), self.page(page).as_deref()]))
            {
                all.extend(props.into_iter().filter(|prop| prop.id.birth_page() == page));
            }
        }
        turnover
    }

    /// Removes the props called `gone` and adds `come` with the ids that they have, trusting neither list.
    pub fn exchange_props(&mut self, gone: &[PropId], come: &[Prop]) -> Result<()> {
        let refusal = |id: PropId, allowed| Err(Error::invalid("a prop", i64::from(id), allowed));
        if let Some(prop) = come.iter().find(|prop| !prop.is_sound(&self.layout)) {
            return refusal(prop.id, "one that a map can hold");
        }
        let ids = gone.iter().copied().chain(come.iter().map(Prop::id));
        let pages: BTreeSet<PageIndex> = ids.map(PropId::birth_page).collect();
        let mut present = BTreeMap::new();
        for page in pages {
            let listed = self.listed(page);
            present.extend(listed.iter().filter(|it| it.id.birth_page() == page).map(|it| (it.id, *it)));
        }
        let removed = gone.iter().map(|&id| present.remove(&id).ok_or(Error::NoProp(id.into())));
        let removed = removed.collect::<Result<Vec<_>>>()?;
        match come.iter().find(|prop| present.insert(prop.id, **prop).is_some()) {
            Some(prop) => refusal(prop.id, "the only one with its id"),
            None => self.change_props(&removed, come),
        }
    }

    fn change_props(&mut self, removed: &[Prop], added: &[Prop]) -> Result<()> {
        let mut by_page: BTreeMap<PageIndex, [Vec<Prop>; 2]> = BTreeMap::new();
        for (side, props) in [removed, added].into_iter().enumerate() {
            for prop in props {
                let [here, born] = prop.pages(&self.layout);
                for page in [here].into_iter().chain((born != here).then_some(born)) {
                    by_page.entry(page).or_default()[side].push(*prop);
                }
            }
        }
        for (&page, [removed, added]) in &by_page {
            let count = (self.listed(page).len() + added.len()).saturating_sub(removed.len());
            within("the number of props in 64 x 64 cells", count, 0..=MAX_PAGE_PROPS)?;
        }
        for (page, [mut removed, added]) in by_page {
            let mut listed = self.listed(page).to_vec();
            if !removed.is_empty() {
                removed.sort_by_key(Prop::order);
                listed.retain(|prop| removed.binary_search_by_key(&prop.order(), Prop::order).is_err());
            }
            if let [prop] = added[..] {
                listed.insert(listed.partition_point(|other| other.order() < prop.order()), prop);
            } else if !added.is_empty() {
                listed.extend(added);
                listed.sort_by_key(Prop::order);
            }
            self.store_props(page, &listed);
        }
        Ok(())
    }

    pub(super) fn replay_props(&mut self, pages: [Option<&Page>; 2], index: PageIndex) -> Result<()> {
        let [gone, come] = differing(pages).map(|props| -> Vec<Prop> {
            props.into_iter().filter(|prop| prop.id.birth_page() == index).collect()
        });
        let mut ids: Vec<PropId> = gone.iter().chain(&come).map(Prop::id).collect();
        ids.sort_unstable();
        let present: Vec<Prop> =
            self.listed(index).iter().copied().filter(|prop| ids.binary_search(&prop.id).is_ok()).collect();
        self.change_props(&present, &come)
    }

    /// The box round the props that differ between two versions of a page.
    pub(super) fn prop_difference(&self, index: PageIndex, pages: [Option<&Page>; 2]) -> Option<Area<Cells>> {
        let cells = differing(pages).into_iter().flatten().map(|prop| prop.cell(&self.layout));
        cells.filter(|cell| cell.block(PAGE_SIDE) == index).map(Area::single).reduce(Area::union)
    }

    pub(super) fn load_props(&mut self, page: PageIndex, bytes: &[u8]) -> Result<()> {
        let props: Vec<Prop> =
            bytes.chunks_exact(size_of::<Prop>()).map(bytemuck::pod_read_unaligned).collect();
        let belongs = |prop: &Prop| prop.is_sound(&self.layout) && prop.pages(&self.layout).contains(&page);
        let mut ids: Vec<PropId> = props.iter().map(Prop::id).collect();
        ids.sort_unstable();
        let is_sound = (1..=MAX_PAGE_PROPS).contains(&props.len())
            && props.iter().all(belongs)
            && props.is_sorted_by_key(Prop::order)
            && ids.is_sorted_by(|a, b| a < b);
        if !is_sound {
            return Err(Error::invalid(
                "a list of props",
                format_args!("at {page:?}"),
                "one that a map can hold",
            ));
        }
        self.store_props(page, &props);
        Ok(())
    }

    /// Checks, once every page is loaded, that both pages of a prop list it alike.
    pub fn check_props(&self) -> Result<()> {
        let is_listed = |prop: &Prop, page| {
            let listed = self.listed(page);
            listed.binary_search_by_key(&prop.order(), Prop::order).is_ok_and(|at| listed[at] == *prop)
        };
        let mut props = self.each_page(&[ChannelId::Props]).flat_map(|(_, page)| page.props().to_vec());
        match props.find(|prop| !prop.pages(&self.layout).into_iter().all(|page| is_listed(prop, page))) {
            Some(prop) => Err(Error::invalid("a prop", i64::from(prop.id), "listed in both of its pages")),
            None => Ok(()),
        }
    }

    fn listed(&self, page: PageIndex) -> Listed<'_> {
        Listed(self.layout.pages().contains(page).then(|| self.page_with(ChannelId::Props, page)).flatten())
    }

    fn store_props(&mut self, page: PageIndex, props: &[Prop]) {
        let block = (!props.is_empty()).then(|| Arc::new(Block::of(props)));
        self.edit_page(page, |page| page.blocks[ChannelId::Props as usize] = block);
    }
}

/// The props that only the first version of a page has, and those that only the second has.
fn differing(pages: [Option<&Page>; 2]) -> [Vec<Prop>; 2] {
    let [a, b] = pages.map(|page| page.map_or(&[][..], Page::props));
    if std::ptr::eq(a, b) {
        return Default::default();
    }
    [(a, b), (b, a)].map(|(these, others)| {
        let mut others = others.iter().peekable();
        let is_own = |prop: &&Prop| {
            while others.next_if(|other| other.order() < prop.order()).is_some() {}
            others.peek() != Some(prop)
        };
        these.iter().filter(is_own).copied().collect()
    })
}
