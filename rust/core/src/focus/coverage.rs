//! The pages that are kept ready for some focuses and areas.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::cells_of;
use crate::grid::{Area, Cell, Cells, Local, PageIndex, Pages};
use crate::map::{ChannelId, Layout, Levels, Map, PAGE_SIDE};
use crate::stream::Solid;

/// A focus counts as filling a square of this many cells, so that most of its moves change nothing.
const STEP: i32 = 8;
/// The cells beyond that square that must be there at once.
const FOOTING: i32 = 8;
/// A page stays until it is this many cells out of reach, so that pacing to and fro builds nothing.
const SLACK: f64 = 24.0;
/// Pages are loaded this many cells before they are in reach.
const LEAD: f64 = 64.0;
/// One for the ground, one for the cliffs and four for the props.
pub const MOST_BODIES_IN_PAGE: usize = 6;

/// A place, and the metres round it that count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub at: Local,
    pub distance: f64,
}

/// All that a [`Coverage`] depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Interest {
    layout: Layout,
    /// The squares of [`STEP`] that hold a focus, each with its reach in cells.
    spots: Vec<(Cell, i32)>,
    areas: Vec<Area<Cells>>,
}

/// How many pages there may be.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub bodies: usize,
    /// At most [`MOST_BODIES_IN_PAGE`].
    pub bodies_in: &'a dyn Fn(PageIndex) -> usize,
}

#[derive(Debug, Default)]
pub struct Coverage {
    pages: Arc<BTreeSet<PageIndex>>,
    /// The same pages, the most urgent first.
    pub order: Vec<PageIndex>,
    /// Those of them that a focus could fall through.
    pub underfoot: Vec<PageIndex>,
    /// The pages that a focus may need next.
    pub ahead: Vec<PageIndex>,
    /// Whether the budget has left out any that were asked for.
    pub is_short: bool,
}

/// Why a page is wanted, in the order in which the budget is spent. The numbers are cells from a focus.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Underfoot,
    /// By the area of that number.
    Requested(usize),
    InReach(i32),
    Lingering(i32),
    Ahead(i32),
}

impl Claim {
    /// Less is sooner. A large area must not hold up the ground round a focus.
    fn urgency(self) -> i32 {
        match self {
            Self::Underfoot => -1,
            Self::InReach(gap) | Self::Lingering(gap) => gap,
            Self::Requested(_) | Self::Ahead(_) => i32::MAX,
        }
    }
}

impl Interest {
    /// A focus whose place is not finite is left out.
    pub fn new(
        layout: &Layout,
        focuses: impl IntoIterator<Item = Focus>,
        areas: impl IntoIterator<Item = Area<Cells>>,
    ) -> Self {
        const FAR: f64 = 1e8;
        let spot = |Focus { at, distance }| {
            let cell = layout.in_cells(at).clamp(DVec2::splat(-FAR), DVec2::splat(FAR)).floor().as_ivec2();
            let reach = (distance / f64::from(layout.cell_size())).ceil().min(FAR);
            (Cell::new(cell.x, cell.y).block(STEP), reach as i32)
        };
        let mut spots: Vec<_> = focuses.into_iter().filter(|it| it.at.0.is_finite()).map(spot).collect();
        spots.sort_unstable();
        spots.dedup();
        let areas = areas.into_iter().map(|area| area.intersection(layout.cells())).collect();
        Self { layout: *layout, spots, areas }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    fn pages_under(&self, cells: Area<Cells>) -> Area<Pages> {
        cells.intersection(self.layout.cells()).blocks(PAGE_SIDE)
    }

    /// Each with how soon it is needed.
    fn claims(&self, earlier: &Coverage, most: usize) -> Vec<(Claim, PageIndex, i32)> {
        let mut claims = FxHashMap::<PageIndex, (Claim, i32)>::default();
        let mut add = |page, claim: Claim| {
            let (best, urgency) = claims.entry(page).or_insert((claim, i32::MAX));
            (*best, *urgency) = (claim.min(*best), claim.urgency().min(*urgency));
        };
        for (number, &area) in self.areas.iter().enumerate() {
            self.pages_under(area).iter().take(most + 1).for_each(|page| add(page, Claim::Requested(number)));
        }
        for &(spot, reach) in &self.spots {
            let square = Area::of_block(spot, STEP);
            self.pages_under(square.grown(FOOTING)).iter().for_each(|page| add(page, Claim::Underfoot));
            // What is left of a reach that is far too long is still more than the budget allows.
            let mut looked = reach + LEAD as i32 + 1;
            while self.pages_under(square.grown(looked)).count() > 4 * most.max(64) {
                looked -= looked / 4;
            }
            for page in self.pages_under(square.grown(looked)).iter() {
                let gap = gap(square, cells_of(&self.layout, page));
                match gap - f64::from(reach) {
                    ..=0.0 => add(page, Claim::InReach(gap as i32)),
                    ..=SLACK if earlier.contains(page) => add(page, Claim::Lingering(gap as i32)),
                    ..=LEAD => add(page, Claim::Ahead(gap as i32)),
                    _ => {}
                }
            }
        }
        let mut claims: Vec<_> = claims.into_iter().map(|(page, it)| (it.0, page, it.1)).collect();
        claims.sort_unstable();
        claims
    }
}

impl Budget<'_> {
    /// How many of `pages`, from the first on, it pays for.
    fn affords(&self, pages: impl Iterator<Item = PageIndex>, count: usize) -> usize {
        if count.saturating_mul(MOST_BODIES_IN_PAGE) <= self.bodies {
            return count;
        }
        let mut spent = 0;
        let is_paid = |&page: &PageIndex| {
            spent += (self.bodies_in)(page);
            spent <= self.bodies
        };
        pages.take(count).take_while(is_paid).count()
    }

    /// Whether it pays for all of some areas together.
    pub fn covers(&self, areas: impl IntoIterator<Item = Area<Cells>>) -> bool {
        let mut pages = BTreeSet::new();
        for area in areas {
            pages.extend(area.blocks::<Pages>(PAGE_SIDE).iter().take(self.bodies + 1));
        }
        self.affords(pages.iter().copied(), pages.len()) == pages.len()
    }
}

impl Coverage {
    /// What follows this one.
    pub fn next(&self, interest: &Interest, budget: Budget) -> Self {
        let mut claims = interest.claims(self, budget.bodies);
        let wanted = claims.partition_point(|it| it.0 < Claim::Ahead(0));
        let paid = budget.affords(claims.iter().map(|it| it.1), wanted);
        let rest = claims.split_off(paid);
        let is_short = rest.first().is_some_and(|it| it.0 < Claim::Lingering(0));

        claims.sort_by_key(|&(.., urgency)| urgency);
        let order: Vec<_> = claims.iter().map(|it| it.1).collect();
        let pages = Arc::new(order.iter().copied().collect());
        Self {
            pages: if pages == self.pages { self.pages.clone() } else { pages },
            underfoot: claims.iter().take_while(|it| it.0 == Claim::Underfoot).map(|it| it.1).collect(),
            ahead: rest.iter().filter(|_| paid == wanted).map(|it| it.1).collect(),
            order,
            is_short,
        }
    }

    pub fn contains(&self, page: PageIndex) -> bool {
        self.pages.contains(&page)
    }

    pub fn solid(&self) -> Solid {
        Solid::Pages(self.pages.clone())
    }

    /// Its pages under `cells`, at a cost that does not grow with the pages that it lacks.
    pub(super) fn under(&self, cells: Area<Cells>) -> impl Iterator<Item = PageIndex> {
        let Area { start, end } = cells.blocks::<Pages>(PAGE_SIDE);
        let row = move |z| self.pages.range(PageIndex::new(start.x, z)..PageIndex::new(end.x, z)).copied();
        (start.z..end.z).flat_map(row)
    }
}

/// The most physics bodies that a page can take. It loads nothing.
pub fn bodies_in(map: &Map, page: PageIndex) -> usize {
    let cells = cells_of(map.layout(), page);
    1 + usize::from(map.may_hold::<Levels>(cells.corners()))
        + 4 * usize::from(map.holds(ChannelId::Props, cells))
}

/// The cells between two rectangles.
fn gap(a: Area<Cells>, b: Area<Cells>) -> f64 {
    let apart = (a.start.as_dvec2() - b.end.as_dvec2()).max(b.start.as_dvec2() - a.end.as_dvec2());
    apart.max(DVec2::ZERO).length()
}
