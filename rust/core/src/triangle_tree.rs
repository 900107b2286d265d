//! Triangles seen from above, in a tree of boxes, so that a search costs the logarithm of their number.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::error::{Error, Result, within};
use crate::grid::{Area, Local, PageIndex, Pages, Samples};
use crate::map::{Layout, PAGE_SIDE};
use crate::solids::Triangle;

pub const MAX_TRIANGLES: usize = 4_000_000;
/// Far beyond any map, and far from overflowing.
const MAX_COORDINATE: f64 = 1e9;
const LEAF_SIZE: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TriangleTree {
    /// Each with its place in the list that it came from. A branch holds a run of them, and halves it.
    triangles: Vec<(usize, Triangle)>,
    /// The root is 1, and the children of `n` are `2n` and `2n + 1`.
    boxes: Vec<[DVec3; 2]>,
}

/// The point of a triangle that a search ended at.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub point: DVec3,
    pub triangle: &'a Triangle,
    cost: f64,
    number: usize,
}

struct Search<'a, F> {
    from: DVec2,
    height_cost: f64,
    limit: f64,
    is_wanted: F,
    best: Option<Found<'a>>,
}

impl TriangleTree {
    pub fn new(triangles: Vec<Triangle>) -> Result<Self> {
        within("the number of triangles", triangles.len(), 1..=MAX_TRIANGLES)?;
        triangles.as_flattened().iter().try_for_each(|&corner| position("a corner", corner).map(drop))?;
        let mut triangles: Vec<_> = triangles.into_iter().enumerate().collect();
        divide(&mut triangles);
        Ok(Self::boxed(triangles))
    }

    /// The same tree with its corners moved, which is far cheaper than a new one.
    pub fn moved(&self, place: impl Fn(DVec3) -> DVec3) -> Self {
        Self::boxed(self.triangles.iter().map(|&(number, corners)| (number, corners.map(&place))).collect())
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        self.boxes[1]
    }

    /// How far `point` is from the triangles, seen from above, unless that is beyond `limit`.
    pub fn distance(&self, point: DVec2, limit: f64) -> Option<f64> {
        self.cheapest(point, 0.0, limit, |_| true).map(|found| found.cost)
    }

    /// The point whose distance from `from` plus `height_cost` times its height is least, and within `limit`.
    /// Of each edge, only the point nearest to `from` is tried.
    pub fn cheapest(
        &self,
        from: DVec2,
        height_cost: f64,
        limit: f64,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<Found<'_>> {
        let mut search = Search { from, height_cost, limit, is_wanted, best: None };
        self.search(1, &self.triangles, &mut search);
        search.best
    }

    /// Visits every triangle that touches a box, and some that are near it.
    pub fn visit(&self, low: DVec2, high: DVec2, visit: &mut impl FnMut(&Triangle)) {
        let mut open = vec![(1, &self.triangles[..])];
        while let Some((node, run)) = open.pop() {
            let [own_low, own_high] = self.boxes[node];
            if own_low.xz().cmpgt(high).any() || own_high.xz().cmplt(low).any() {
                continue;
            }
            match children(node, run) {
                Some(children) => open.extend(children),
                None => run.iter().for_each(|(_, triangle)| visit(triangle)),
            }
        }
    }

    /// Whether any of a square of pages may be within `reach` metres.
    pub fn is_near(&self, layout: &Layout, pages: Area<Pages>, reach: f64) -> bool {
        let side = f64::from(PAGE_SIDE) * f64::from(layout.cell_size());
        let [low, high] = [pages.start, pages.end].map(|page| page.as_dvec2() * side);
        self.distance(low.midpoint(high), low.distance(high) / 2.0 + reach).is_some()
    }

    /// The pages within about `reach` metres. A long diagonal costs its length, not its box.
    pub fn pages_near(&self, layout: &Layout, reach: f64) -> Vec<PageIndex> {
        let [low, high] = self.bounds();
        let samples: Area<Samples> = layout.between(Local(low.xz() - reach), Local(high.xz() + reach));
        let (mut open, mut pages) = (vec![samples.blocks::<Pages>(PAGE_SIDE)], Vec::new());
        while let Some(area) = open.pop() {
            if area.is_empty() || !self.is_near(layout, area, reach) {
                continue;
            }
            let Area { start, end } = area;
            let (x, z) = (start.x.midpoint(end.x), start.z.midpoint(end.z));
            match (area.count(), area.width() > area.depth()) {
                (1, _) => pages.push(start),
                (_, true) => open.extend([
                    Area::new(start, PageIndex::new(x, end.z)),
                    Area::new(PageIndex::new(x, start.z), end),
                ]),
                (_, false) => open.extend([
                    Area::new(start, PageIndex::new(end.x, z)),
                    Area::new(PageIndex::new(start.x, z), end),
                ]),
            }
        }
        pages
    }

    fn boxed(triangles: Vec<(usize, Triangle)>) -> Self {
        let mut boxes = vec![[DVec3::ZERO; 2]; 2 * triangles.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        fit(&mut boxes, 1, &triangles);
        Self { triangles, boxes }
    }

    fn search<'a>(&self, node: usize, run: Run<'a>, search: &mut Search<'a, impl Fn(usize) -> bool>) {
        let Some(children) = children(node, run) else {
            return run.iter().for_each(|(number, triangle)| search.consider(*number, triangle));
        };
        let mut children = children.map(|(child, run)| (search.least_cost(self.boxes[child]), child, run));
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (cost, child, run) in children {
            if cost <= search.limit {
                self.search(child, run, search);
            }
        }
    }
}

impl<'a, F: Fn(usize) -> bool> Search<'a, F> {
    fn least_cost(&self, [low, high]: [DVec3; 2]) -> f64 {
        self.from.distance(self.from.max(low.xz()).min(high.xz())) + self.height_cost * low.y
    }

    fn consider(&mut self, number: usize, triangle: &'a Triangle) {
        if !(self.is_wanted)(number) {
            return;
        }
        let [a, b, c] = *triangle;
        let points = match point_over(triangle, self.from) {
            Some(point) => [Some(point), None, None],
            None => [[a, b], [b, c], [c, a]].map(|edge| Some(nearest_on(edge, self.from))),
        };
        for point in points.into_iter().flatten() {
            let cost = point.xz().distance(self.from) + self.height_cost * point.y;
            // The number settles ties, so that the order inside a leaf does not.
            if cost <= self.limit && self.best.is_none_or(|best| (cost, number) < (best.cost, best.number)) {
                (self.limit, self.best) = (cost, Some(Found { point, triangle, cost, number }));
            }
        }
    }
}

/// Passes on a point that is finite and not absurdly far.
pub(crate) fn position(name: &'static str, point: DVec3) -> Result<DVec3> {
    match point.abs().cmple(DVec3::splat(MAX_COORDINATE)).all() {
        true => Ok(point),
        false => Err(Error::invalid(
            name,
            format_args!("({}, {}, {})", point.x, point.y, point.z),
            "finite, and within a million kilometres",
        )),
    }
}

type Run<'a> = &'a [(usize, Triangle)];

fn children(node: usize, run: Run<'_>) -> Option<[(usize, Run<'_>); 2]> {
    let (first, second) = run.split_at(run.len() / 2);
    (run.len() > LEAF_SIZE).then_some([(2 * node, first), (2 * node + 1, second)])
}

fn divide(run: &mut [(usize, Triangle)]) {
    if run.len() <= LEAF_SIZE {
        return;
    }
    let middle = |[a, b, c]: &Triangle| *a + *b + *c;
    let [low, high] = box_round(run.iter().map(|(_, triangle)| middle(triangle)));
    let (axis, half) = (if high.x - low.x > high.z - low.z { 0 } else { 2 }, run.len() / 2);
    run.select_nth_unstable_by(half, |a, b| {
        middle(&a.1)[axis].total_cmp(&middle(&b.1)[axis]).then(a.0.cmp(&b.0))
    });
    let (first, second) = run.split_at_mut(half);
    divide(first);
    divide(second);
}

fn fit(boxes: &mut [[DVec3; 2]], node: usize, run: Run<'_>) -> [DVec3; 2] {
    boxes[node] = match children(node, run) {
        Some(children) => {
            box_round(children.map(|(child, run)| fit(boxes, child, run)).into_iter().flatten())
        }
        None => box_round(run.iter().flat_map(|(_, corners)| *corners)),
    };
    boxes[node]
}

pub(crate) fn box_round(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
}

fn point_over(&[a, b, c]: &Triangle, at: DVec2) -> Option<DVec3> {
    let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner.xz() - at);
    let shares = DVec3::new(to_b.perp_dot(to_c), to_c.perp_dot(to_a), to_a.perp_dot(to_b));
    let area = shares.element_sum();
    // An upright triangle has only rounding for an area.
    let is_over = area.abs()
        > 1e-12 * (to_a.length_squared() + to_b.length_squared() + to_c.length_squared())
        && (shares * area).min_element() >= 0.0;
    is_over.then(|| Local(at).at_height(shares.dot(DVec3::new(a.y, b.y, c.y)) / area))
}

fn nearest_on([a, b]: [DVec3; 2], at: DVec2) -> DVec3 {
    let run = (b - a).xz();
    match run.length_squared() {
        0.0 => a.with_y(a.y.min(b.y)),
        length => a.lerp(b, ((at - a.xz()).dot(run) / length).clamp(0.0, 1.0)),
    }
}
