//! The areas of a map that are neither drawn nor collided.

use std::borrow::Cow;
use std::sync::Arc;

use crate::error::{Result, within};
use crate::grid::{Area, Cell, Cells, Index};
use crate::map::{Holes, Map};

/// Every chunk that is built looks at all of them.
const MOST_AREAS: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OffAreas(Arc<[Area<Cells>]>);

impl OffAreas {
    pub fn new(areas: Vec<Area<Cells>>) -> Result<Self> {
        within("the number of disabled areas", areas.len(), 0..=MOST_AREAS)?;
        Ok(Self(areas.into()))
    }

    pub fn areas(&self) -> &[Area<Cells>] {
        &self.0
    }

    /// These areas with all of `cells` switched on or off.
    pub fn switched(&self, cells: Area<Cells>, is_on: bool) -> Result<Self> {
        let rest = self.0.iter().flat_map(|&area| without(area, cells));
        Self::new(rest.chain((!is_on && !cells.is_empty()).then_some(cells)).collect())
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0.iter().any(|area| area.contains(cell))
    }

    /// The parts of `cells` that are off. They may overlap.
    pub fn within(&self, cells: Area<Cells>) -> impl Iterator<Item = Area<Cells>> {
        self.0.iter().map(move |area| area.intersection(cells)).filter(|part| !part.is_empty())
    }

    pub fn touches(&self, cells: Area<Cells>) -> bool {
        self.within(cells).next().is_some()
    }

    /// Whether all of `cells` is off.
    pub fn covers(&self, cells: Area<Cells>) -> bool {
        let cut = |left: Vec<_>, part| left.into_iter().flat_map(|area| without(area, part)).collect();
        self.touches(cells) && self.within(cells).fold(vec![cells], cut).is_empty()
    }

    /// `map` with holes wherever `cells`, a small area, is off. `None` if all of it is.
    pub fn punched<'a>(&self, map: &'a Map, cells: Area<Cells>) -> Option<Cow<'a, Map>> {
        (!self.covers(cells)).then(|| {
            let mut map = Cow::Borrowed(map);
            self.within(cells).for_each(|part| map.to_mut().update::<Holes>(part, |_, _| 1));
            map
        })
    }

    /// Areas that hold every cell that is off in only one of the two.
    pub fn differing(&self, other: &Self) -> Vec<Area<Cells>> {
        let own = |these: &Self, others: &Self| -> Vec<_> {
            these.0.iter().copied().filter(|area| !others.0.contains(area)).collect()
        };
        if Arc::ptr_eq(&self.0, &other.0) {
            Vec::new()
        } else {
            [own(self, other), own(other, self)].concat()
        }
    }
}

/// What is left of `area`, in up to four parts.
fn without(area: Area<Cells>, cut: Area<Cells>) -> impl Iterator<Item = Area<Cells>> {
    let (Area { start, end }, cut) = (area, area.intersection(cut));
    let parts = match cut.is_empty() {
        true => [area, Area::EMPTY, Area::EMPTY, Area::EMPTY],
        false => [
            Area::new(start, Index::new(end.x, cut.start.z)),
            Area::new(Index::new(start.x, cut.start.z), Index::new(cut.start.x, cut.end.z)),
            Area::new(Index::new(cut.end.x, cut.start.z), Index::new(end.x, cut.end.z)),
            Area::new(Index::new(start.x, cut.end.z), end),
        ],
    };
    parts.into_iter().filter(|part| !part.is_empty())
}
