//! Bringing the ground up and down to some triangles.

use super::bed::Bed;
use super::feet::feet;
use crate::edit::{Aim, Region, Selection, sculpt};
use crate::error::{Error, Result, distance};
use crate::grid::{Area, PageIndex, Samples};
use crate::map::{self, Layout, MAX_CALL_AREA, Map, PAGE_SIDE};
use crate::solids::Triangle;
use crate::triangle_tree::TriangleTree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Both,
    Cut,
    Fill,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Both, Self::Cut, Self::Fill];
}

/// How the ground meets its target. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// How far below the target the ground stays.
    pub offset: f64,
    pub falloff: f64,
    pub mode: Mode,
}

/// Triangles in a map's local metres, and how its ground should meet them.
#[derive(Debug)]
pub struct Conform {
    pub(super) whole: TriangleTree,
    /// The triangles that rest on the ground, unless all do.
    pub(super) feet: Option<TriangleTree>,
    pub(super) fit: Fit,
}

impl Conform {
    /// The ground meets every triangle, or the lowest where they overlap.
    pub fn to_surface(triangles: Vec<Triangle>, fit: Fit) -> Result<Self> {
        map::height("offset", fit.offset)?;
        distance("falloff", fit.falloff)?;
        let whole = TriangleTree::new(triangles)?;
        whole.bounds().iter().try_for_each(|corner| map::height("a height", corner.y).map(drop))?;
        Ok(Self { whole, feet: None, fit })
    }

    /// The ground meets what the triangles stand on, and is not heaped up to eaves and balconies.
    pub fn to_model(triangles: Vec<Triangle>, fit: Fit) -> Result<Self> {
        let surface = Self::to_surface(triangles.clone(), fit)?;
        let feet = feet(&triangles, &surface.whole);
        Ok(Self { feet: (feet != triangles).then(|| TriangleTree::new(feet)).transpose()?, ..surface })
    }

    /// `seen` is the map under its overlay, whose levels count too.
    pub fn apply(&self, map: &mut Map, seen: &Map) -> Result<()> {
        let pages = affordable_pages(&self.whole, map.layout(), self.reach(map.layout()))?;
        pages.into_iter().try_for_each(|page| self.press(map, seen, page))
    }

    /// How far from the triangles the ground may move.
    pub(super) fn reach(&self, layout: &Layout) -> f64 {
        self.fit.falloff.max(1.5 * f64::from(layout.cell_size()))
    }

    /// It reads levels, ramps and water just outside the page, but no heights.
    pub(super) fn press(&self, map: &mut Map, seen: &Map, page: PageIndex) -> Result<()> {
        let layout = *map.layout();
        let samples = Area::<Samples>::of_block(page, PAGE_SIDE);
        let [low, high] = [samples.start, samples.last()].map(|it| layout.position(it).0);
        let selection = Selection::new(Region::square(low.midpoint(high), (high.x - low.x) / 2.0)?, 0.0)?;
        let aim = Aim::new(map, seen, &selection)?;
        let goals = Bed::goals(self, seen, samples.intersection(layout.samples()));
        sculpt(map, &selection, 1.0, |sample, height| {
            let Some(goal) = goals.get(sample) else { return height };
            let moved = height * (1.0 - goal.weight) + aim.sculpted_for(sample, goal.height) * goal.weight;
            match self.fit.mode {
                Mode::Both => moved,
                Mode::Cut => moved.min(height),
                Mode::Fill => moved.max(height),
            }
        })
    }
}

pub(super) fn affordable_pages(tree: &TriangleTree, layout: &Layout, reach: f64) -> Result<Vec<PageIndex>> {
    let pages = tree.pages_near(layout, reach);
    let on_map = |&page| Area::of_block(page, PAGE_SIDE).intersection(layout.samples()).count();
    match pages.iter().map(on_map).sum() {
        count if count > MAX_CALL_AREA => {
            Err(Error::TooLarge { count, unit: "samples", limit: MAX_CALL_AREA })
        }
        _ => Ok(pages),
    }
}
