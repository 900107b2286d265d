//! Solids made of triangles, which are rasterised.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3Swizzles};

use super::imprint::MAX_IMPRINT;
use super::spans::{Bounds, Span, Spans};
use crate::error::{Error, Result, within};
use crate::grid::{Area, EDGE_TOLERANCE, Index, Local, Space, Texels};
use crate::hull::hull;
use crate::polygon::cut;

const MAX_TRIANGLES: usize = 1 << 20;
const MAX_HULL_POINTS: usize = 4096;
/// A raster is finer than the grid, so that it serves between samples too: by as much as keeps it this wide.
const RASTER_SIDE: f64 = 192.0;
/// Heights and paint on a few terrains, each seen from two sides.
const KEPT_VIEWS: usize = 8;

#[derive(Debug)]
pub struct Faceted {
    triangles: Vec<[DVec3; 3]>,
    size: DVec3,
    views: Mutex<VecDeque<Arc<View>>>,
    rasterisations: AtomicU64,
}

/// The triangles at one turn and scale, round the origin.
#[derive(Debug)]
struct View {
    basis: DMat3,
    bounds: Bounds,
    /// Raster points to an index of the grid.
    fineness: f64,
    /// Along the line through each raster point, and in the whole square round it.
    rasters: [OnceLock<Spans<Texels>>; 2],
}

impl Faceted {
    pub fn new(triangles: Vec<[DVec3; 3]>) -> Result<Self> {
        within("the number of the shape's triangles", triangles.len(), 1..=MAX_TRIANGLES)?;
        finite(triangles.as_flattened())?;
        let size = Bounds::of(triangles.as_flattened().iter().copied()).size();
        Ok(Self { triangles, size, views: Mutex::default(), rasterisations: AtomicU64::new(0) })
    }

    pub fn hull_of(points: &[DVec3]) -> Result<Self> {
        within("the number of the shape's points", points.len(), 3..=MAX_HULL_POINTS)?;
        finite(points)?;
        match hull(points) {
            none if none.is_empty() => Err(Error::invalid("the convex shape", "a line", "wider than that")),
            triangles => Self::new(triangles),
        }
    }

    pub fn triangles(&self) -> &[[DVec3; 3]] {
        &self.triangles
    }

    /// How often it has gone through its triangles.
    pub fn rasterisations(&self) -> u64 {
        self.rasterisations.load(Ordering::Relaxed)
    }

    pub(super) fn size(&self) -> DVec3 {
        self.size
    }

    pub(super) fn bounds(&self, pose: &DAffine3) -> Bounds {
        self.view(pose.matrix3).bounds.moved(pose.translation)
    }

    /// Adds it to the columns that reach `half` from each index. A raster would not pay while it `is_turning`.
    pub(super) fn press<S: Space>(&self, spans: &mut Spans<S>, pose: &DAffine3, half: f64, is_turning: bool) {
        let view = self.view(pose.matrix3);
        let fine = DAffine3::from_scale(DVec3::splat(view.fineness).with_y(1.0));
        let area =
            Bounds::of([view.bounds.low, view.bounds.high].map(|it| fine.transform_point3(it))).indices(1.0);
        if is_turning || area.count() > MAX_IMPRINT {
            return self.rasterise(spans, pose, half);
        }
        let raster = view.rasters[usize::from(half > 0.0)].get_or_init(|| {
            let mut raster = Spans::empty(area);
            self.rasterise(
                &mut raster,
                &(fine * DAffine3::from_mat3(view.basis)),
                if half > 0.0 { 0.5 } else { 0.0 },
            );
            raster
        });
        for index in view.bounds.moved(pose.translation).indices(half + 0.5).intersection(spans.area).iter() {
            let at = (index.as_dvec2() - pose.translation.xz()) * view.fineness;
            let span =
                if half > 0.0 { around(raster, at, half * view.fineness) } else { between(raster, at) };
            spans.include(index, span.lifted(pose.translation.y));
        }
    }

    fn view(&self, basis: DMat3) -> Arc<View> {
        let mut views = self.views.lock().unwrap_or_else(PoisonError::into_inner);
        let known = views.iter().position(|view| view.basis == basis).and_then(|at| views.remove(at));
        let view = known.unwrap_or_else(|| {
            let bounds = Bounds::of(self.triangles.as_flattened().iter().map(|&point| basis * point));
            let side = bounds.size().xz().max_element();
            let fineness = [8.0, 4.0].into_iter().find(|times| side * times <= RASTER_SIDE).unwrap_or(2.0);
            Arc::new(View { basis, bounds, fineness, rasters: Default::default() })
        });
        views.push_front(view.clone());
        views.truncate(KEPT_VIEWS);
        view
    }

    /// Cuts each triangle into rows. The ends of a row's part in a column are on that part's edges.
    fn rasterise<S: Space>(&self, spans: &mut Spans<S>, pose: &DAffine3, half: f64) {
        self.rasterisations.fetch_add(1, Ordering::Relaxed);
        let half = half.max(EDGE_TOLERANCE);
        for triangle in &self.triangles {
            let corners = triangle.map(|point| pose.transform_point3(point));
            let under = Bounds::of(corners).indices(half).intersection(spans.area);
            for z in (under.start.z..under.end.z).filter(|_| !under.is_empty()) {
                let south = cut(corners.to_vec(), |point| f64::from(z) - half - point.z);
                let row = cut(south, |point| point.z - f64::from(z) - half);
                for (&a, &b) in row.iter().zip(row.iter().cycle().skip(1)) {
                    let (west, east) = if a.x <= b.x { (a, b) } else { (b, a) };
                    let height = |x: f64| west.y + (east.y - west.y) * (x - west.x) / (east.x - west.x);
                    for x in spans.lines(0, west.x - half, east.x + half) {
                        let (from, to) = (f64::from(x) - half, f64::from(x) + half);
                        let first = if from <= west.x { west.y } else { height(from) };
                        let last = if to >= east.x { east.y } else { height(to) };
                        spans.include(Index::new(x, z), Span::between(first, last));
                    }
                }
            }
        }
    }
}

fn finite(points: &[DVec3]) -> Result<()> {
    let bad = points.iter().find(|point| !point.is_finite());
    bad.map_or(Ok(()), |point| Err(Error::invalid("a point of the shape", point, "finite")))
}

/// Interpolated, or at the solid's edge the nearest.
fn between(raster: &Spans<Texels>, at: DVec2) -> Span {
    let index = |at: DVec2| Index::new(at.x as i32, at.y as i32);
    let (corner, along) = (index(at.floor()), at - at.floor());
    let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| raster.get(corner.offset(x, z)));
    if ![a, b, c, d].into_iter().all(Span::is_some) {
        return raster.get(index(at.round()));
    }
    let [a, b, c, d] = [a, b, c, d].map(|span| DVec2::new(span.bottom, span.top));
    let mixed = a.lerp(b, along.x).lerp(c.lerp(d, along.x), along.y);
    Span::between(mixed.x, mixed.y)
}

/// All of the raster's squares that reach within `half` of `at`.
fn around(raster: &Spans<Texels>, at: DVec2, half: f64) -> Span {
    let squares: Area<Texels> = Bounds::of([Local(at).at_height(0.0)]).indices(half + 0.5 - EDGE_TOLERANCE);
    squares.iter().map(|index| raster.get(index)).fold(Span::NONE, Span::union)
}
