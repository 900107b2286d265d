//! A road, a foundation or a hole that a map takes once, and that an overlay can show until then.

use std::sync::Arc;

use glam::{DAffine3, Vec3Swizzles};

use super::conform::affordable_pages;
use super::record::Record;
use super::{Conform, Fit};
use crate::edit::smoothstep;
use crate::error::{Result, distance};
use crate::grid::{Area, EDGE_TOLERANCE, Index, Local, PageIndex, Samples, Texels};
use crate::map::{Holes, Lattice, Layer, Layout, Map, PAGE_SIDE, Paint, affordable};
use crate::overlay::Modifier;
use crate::solids::Triangle;
use crate::triangle_tree::TriangleTree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// As [`Conform::to_surface`].
    Surface(Fit, Option<Coat>),
    /// As [`Conform::to_model`].
    Model(Fit, Option<Coat>),
    Hole,
}

/// Paint under a stamp, which fades over `falloff` metres round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coat {
    pub layer: Layer,
    pub falloff: f64,
}

#[derive(Debug)]
pub struct Stamp {
    work: Work,
    record: Record,
    is_road: bool,
    pub(super) placement: DAffine3,
}

#[derive(Debug)]
enum Work {
    Ground(Conform, Option<Coat>),
    Hole(TriangleTree),
}

impl Stamp {
    /// `placement` takes `triangles` from the stamp's own space to the map's local metres.
    pub fn new(triangles: &[Triangle], placement: DAffine3, effect: Effect) -> Result<Self> {
        let placed = triangles.iter().map(|it| it.map(|corner| placement.transform_point3(corner))).collect();
        let work = match effect {
            Effect::Surface(fit, coat) => Work::Ground(Conform::to_surface(placed, fit)?, coat),
            Effect::Model(fit, coat) => Work::Ground(Conform::to_model(placed, fit)?, coat),
            Effect::Hole => Work::Hole(TriangleTree::new(placed)?),
        };
        if let Work::Ground(_, Some(coat)) = work {
            distance("paint_falloff", coat.falloff)?;
        }
        let corners = triangles.as_flattened().iter().flat_map(|corner| corner.to_array());
        let [low, high] = work.tree().bounds();
        Ok(Self {
            record: Record::new(effect.numbers().into_iter().chain(corners), placement, low.midpoint(high)),
            work,
            is_road: matches!(effect, Effect::Surface(..)),
            placement,
        })
    }

    pub fn touches(&self, layout: &Layout) -> bool {
        !self.area(layout).is_empty()
    }

    /// Refuses one that is too large to apply, and so to show.
    pub fn check_size(&self, layout: &Layout) -> Result<()> {
        affordable(self.area(layout))
            .map(drop)
            .or_else(|_| affordable_pages(self.work.tree(), layout, self.reach(layout)).map(drop))
    }

    pub fn is_applied(&self, map: &Map) -> bool {
        self.record.is_in(map)
    }

    pub fn is_road(&self) -> bool {
        self.is_road
    }

    /// Writes it into `map`, unless it is there already or lies beside it. `seen` is the map under its overlay. It
    /// spares the beds of those of `roads` that the map holds.
    pub fn apply(&self, map: &mut Map, seen: &Map, roads: &[Arc<Self>]) -> Result<()> {
        if self.is_applied(map) || !self.touches(map.layout()) {
            return Ok(());
        }
        let pages = affordable_pages(self.work.tree(), map.layout(), self.reach(map.layout()))?;
        let area = self.area(map.layout());
        let held = roads.iter().filter(|it| it.reaches(map.layout(), area) && it.is_applied(map));
        let roads: Vec<_> = held.map(Arc::as_ref).collect();
        self.record.write(map)?;
        pages.into_iter().try_for_each(|page| {
            self.mark(map, page);
            self.shape(map, seen, page, &roads)
        })
    }

    /// Takes its record out of `map`, and leaves the ground.
    pub fn forget(&self, map: &mut Map) {
        self.record.erase(map);
    }

    /// What it would do to the stored map's paint and holes.
    pub(crate) fn marks(self: &Arc<Self>) -> Box<dyn Modifier> {
        Box::new(Preview { stamp: self.clone(), roads: None })
    }

    /// What it would do to the heights that are seen.
    pub(crate) fn heights(self: &Arc<Self>, roads: Roads) -> Box<dyn Modifier> {
        Box::new(Preview { stamp: self.clone(), roads: Some(roads) })
    }

    pub(super) fn road(&self) -> Option<&Conform> {
        match &self.work {
            Work::Ground(conform, _) if self.is_road => Some(conform),
            _ => None,
        }
    }

    pub(super) fn reaches(&self, layout: &Layout, samples: Area<Samples>) -> bool {
        !self.area(layout).intersection(samples).is_empty()
    }

    fn is_near(&self, layout: &Layout, page: PageIndex) -> bool {
        self.work.tree().is_near(layout, Area::single(page), self.reach(layout))
    }

    fn reach(&self, layout: &Layout) -> f64 {
        match &self.work {
            Work::Ground(conform, coat) => {
                conform.reach(layout).max(coat.map_or(0.0, |it| it.falloff + f64::from(layout.cell_size())))
            }
            Work::Hole(_) => layout.cell_size().into(),
        }
    }

    pub(crate) fn area(&self, layout: &Layout) -> Area<Samples> {
        let ([low, high], reach) = (self.work.tree().bounds(), self.reach(layout));
        layout.between(Local(low.xz() - reach), Local(high.xz() + reach))
    }

    /// The pages that it is near. A long diagonal has few of those in its area.
    pub(crate) fn parts(&self, layout: &Layout) -> Vec<Area<Samples>> {
        let pages = self.work.tree().pages_near(layout, self.reach(layout));
        pages.into_iter().map(|page| Area::of_block(page, PAGE_SIDE)).collect()
    }

    fn shape(&self, map: &mut Map, seen: &Map, page: PageIndex, roads: &[&Self]) -> Result<()> {
        let near = roads.iter().filter(|it| it.is_near(map.layout(), page));
        let roads: Vec<_> = near.filter_map(|it| it.road()).collect();
        match &self.work {
            Work::Ground(conform, _) => conform.press(map, seen, page, &roads),
            Work::Hole(_) => Ok(()),
        }
    }

    fn mark(&self, map: &mut Map, page: PageIndex) {
        let layout = *map.layout();
        match self.work {
            Work::Ground(_, None) => {}
            Work::Ground(_, Some(Coat { layer, falloff })) => {
                map.update::<Paint>(Area::of_block(page, Texels::page_side(&layout)), |texel, splat| {
                    self.weight(&layout, texel, falloff)
                        .map_or(splat, |weight| splat.coated(Some(layer), weight))
                });
            }
            Work::Hole(_) => map.update::<Holes>(Area::of_block(page, PAGE_SIDE), |cell, hole| {
                self.weight(&layout, cell, 0.0).map_or(hole, |_| 1)
            }),
        }
    }

    /// As a [`crate::edit::Selection`] of its footprint would give, but it stops looking at `falloff`.
    fn weight<S: Lattice>(&self, layout: &Layout, index: Index<S>, falloff: f64) -> Option<f64> {
        let edge = EDGE_TOLERANCE * f64::from(layout.cell_size());
        let away = self.work.tree().distance(layout.position(index).0, falloff.max(edge))?;
        Some(if away <= edge { 1.0 } else { 1.0 - smoothstep(away / falloff) })
    }
}

impl Work {
    fn tree(&self) -> &TriangleTree {
        match self {
            Self::Ground(conform, _) => &conform.whole,
            Self::Hole(tree) => tree,
        }
    }
}

impl Effect {
    /// Stored keys are made of these, so they must never change.
    fn numbers(self) -> Vec<f64> {
        let (kind, fit, coat) = match self {
            Self::Hole => return vec![0.0],
            Self::Surface(fit, coat) => (1.0, fit, coat),
            Self::Model(fit, coat) => (2.0, fit, coat),
        };
        let [layer, fade] = coat.map_or([-1.0, 0.0], |it| [it.layer.index() as f64, it.falloff]);
        vec![kind, fit.offset, fit.falloff, f64::from(fit.mode as u8), layer, fade]
    }
}

/// The roads whose beds a preview spares.
pub(crate) struct Roads {
    pub previewed: Vec<Arc<Stamp>>,
    /// These count while the map holds them.
    pub known: Vec<Arc<Stamp>>,
}

struct Preview {
    stamp: Arc<Stamp>,
    /// `None` for its paint and holes.
    roads: Option<Roads>,
}

impl Modifier for Preview {
    fn area(&self, layout: &Layout) -> Area<Samples> {
        self.stamp.area(layout)
    }

    fn parts(&self, layout: &Layout) -> Vec<Area<Samples>> {
        self.stamp.parts(layout)
    }

    fn apply(&self, map: &mut Map, part: Area<Samples>) {
        let page = part.start.block(PAGE_SIDE);
        if !self.stamp.is_near(map.layout(), page) {
            return;
        }
        let Some(Roads { previewed, known }) = &self.roads else { return self.stamp.mark(map, page) };
        let held = known.iter().filter(|it| it.is_near(map.layout(), page) && it.is_applied(map));
        let roads: Vec<_> = previewed.iter().chain(held).map(Arc::as_ref).collect();
        self.stamp.shape(map, &map.clone(), page, &roads).expect("one page is never too much");
    }
}
