//! Bringing the ground up and down to some triangles.

use super::bed::Bed;
use super::feet::feet;
use crate::edit::{Aim, Region, Selection, sculpt, smoothstep};
use crate::error::{Error, Result, distance};
use crate::grid::{Area, PageIndex, Sample, Samples};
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
        pages.into_iter().try_for_each(|page| self.press(map, seen, page, &[]))
    }

    /// How far from the triangles the ground may move.
    pub(super) fn reach(&self, layout: &Layout) -> f64 {
        self.fit.falloff.max(1.5 * f64::from(layout.cell_size()))
    }

    /// It reads levels, ramps and water just outside the page, but no heights.
    ///
    /// It lifts no ground through `roads`, and its falloff leaves their beds alone.
    pub(super) fn press(&self, map: &mut Map, seen: &Map, page: PageIndex, roads: &[&Self]) -> Result<()> {
        let layout = *map.layout();
        let samples = Area::<Samples>::of_block(page, PAGE_SIDE);
        let [low, high] = [samples.start, samples.last()].map(|it| layout.position(it).0);
        let selection = Selection::new(Region::rect(low, high - low)?, 0.0)?;
        let aim = Aim::new(map, seen, &selection)?;
        let samples = samples.intersection(layout.samples());
        let (mut goals, mut ceilings) = (Bed::goals(self, seen, samples), vec![None; samples.count()]);
        let mut beds: Vec<_> = roads.iter().map(|&road| (road, Bed::under(road, seen, samples))).collect();
        for ((sample, goal), ceiling) in samples.iter().zip(&mut goals.values).zip(&mut ceilings) {
            let Some(goal) = goal else { continue };
            let mut share: f64 = 1.0;
            for (road, bed) in &mut beds {
                let height = bed.height(sample);
                *ceiling = ceiling.iter().copied().chain(height).reduce(f64::min);
                // Under a bridge there is no bed to keep.
                if let Some(away) = goal.away.filter(|_| road.fit.mode != Mode::Cut) {
                    share = share.min(height.map_or_else(|| road.leeway(&layout, sample, away), |_| 0.0));
                }
            }
            goal.weight *= share;
        }
        sculpt(map, &selection, 1.0, |sample, height| {
            let Some(goal) = goals.get(sample) else { return height };
            let moved = height * (1.0 - goal.weight) + aim.sculpted_for(sample, goal.height) * goal.weight;
            let ceiling = ceilings[samples.position_of(sample)];
            let moved = ceiling.map_or(moved, |it| moved.min(aim.sculpted_for(sample, it).max(height)));
            match self.fit.mode {
                Mode::Both => moved,
                Mode::Cut => moved.min(height),
                Mode::Fill => moved.max(height),
            }
        })
    }

    /// How much of its effect a falloff has beside this road's bed, `away` metres from its own target.
    fn leeway(&self, layout: &Layout, sample: Sample, away: f64) -> f64 {
        let cell = f64::from(layout.cell_size());
        let limit = self.reach(layout).min(away + cell);
        let distance = self.whole.distance(layout.position(sample).0, limit).filter(|&it| it < limit);
        distance.map_or(1.0, |it| if it <= cell { 0.0 } else { smoothstep((it - cell) / (limit - cell)) })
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
