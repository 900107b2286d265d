//! The points of one node, and the small map that they make.

use glam::{DVec2, IVec2, Vec3};

use super::Landform;
use super::loss::Loss;
use super::points::{Points, Spacing};
use crate::grid::{Area, Cell, Cells, Local, Sample, Samples};
use crate::map::{HeightRange, Heights, Holes, Layout, Levels, Map, PAGE_SIDE, Region, STEP_RANGE, Waters};
use crate::stream::OffAreas;

/// However flat a node is, it counts as wrong by this part of a quad, so that what is near has full detail.
pub(super) const LEAST_ERROR: f64 = 1.0 / 12.0;
/// How far a shore typically moves, in quads.
const SHORE_ERROR: f64 = 1.0 / 4.0;

pub(super) struct Coarse {
    pub layout: Layout,
    /// With a margin, for normals and depths.
    pub points: Points,
    /// The node's own points.
    pub own: Area<Samples>,
    pub loss: Loss,
}

impl Coarse {
    /// Above level 1 it loads no page.
    pub fn read(map: &Map, level: u32, cells: Area<Cells>) -> Self {
        let spacing = Spacing::new(map.layout(), level);
        let own =
            Area::new(cells.start.block(spacing.step()), spacing.point_from(cells.end.cast()).offset(1, 1));
        let area = own.grown(1).intersection(spacing.points());
        let (points, loss) = if level.is_multiple_of(2) {
            stored(map, spacing, area, own)
        } else {
            let finer = spacing.at_level(level - 1);
            let (points, loss) = stored(map, finer, finer.under(area), finer.under(own));
            (points.halved(), loss.then(Loss::of_halving(&points, finer.under(own))))
        };
        Self { layout: *map.layout(), points, own, loss }
    }

    /// The metres along the side of a quad.
    pub fn step(&self) -> f64 {
        self.metres(self.points.spacing.step() as f32)
    }

    pub fn metres(&self, cells: f32) -> f64 {
        f64::from(cells) * f64::from(self.layout.cell_size())
    }

    pub fn quads(&self) -> Area<Cells> {
        Area::new(self.own.start, self.own.last()).cast()
    }

    /// A range that holds the true ground. The map's own would open its index all along the node's edges.
    pub fn heights(&self) -> HeightRange {
        let height = |at| self.layout.ground_height(self.points.height(at), self.points.level(at).into());
        let HeightRange { low, high } = HeightRange::of(self.own.iter().map(height));
        let margin = self.layout.ground_height(self.loss.height, self.loss.levels);
        HeightRange { low: low - margin, high: high + margin }
    }

    pub fn wet_points(&self) -> usize {
        let wet = || self.own.iter().filter(|&point| self.points.water(point).is_wet()).count();
        if self.points.waters.is_blank() { 0 } else { wet() }
    }

    /// The error that the ground and the water share: that of outlines seen from above.
    pub fn outline_error(&self, off: &OffAreas, cells: Area<Cells>) -> f64 {
        let step = self.points.spacing.step();
        let has_shore = (1..self.own.count()).contains(&self.wet_points());
        let misfit =
            |edge: i32, end: i32| if edge == end { 0 } else { (edge % step).min(step - edge % step) };
        let misfits = off.within(cells).flat_map(|Area { start, end }| {
            [start, end].map(|it| misfit(it.x, cells.end.x).max(misfit(it.z, cells.end.z)))
        });
        let moved = self.loss.holes.max(self.loss.water).max(misfits.max().unwrap_or(0) as f32);
        self.metres(moved).max(self.step() * if has_shore { SHORE_ERROR } else { LEAST_ERROR })
    }

    /// A map with a sample for each point, and the node's cells in it. Without walls, levels are slopes.
    pub fn miniature(&self, off: &OffAreas, has_walls: bool) -> Option<(Map, Area<Cells>)> {
        let Points { area, spacing, .. } = self.points;
        let size = IVec2::new(area.width() as i32, area.depth() as i32);
        let layout = Layout::new(size, self.miniature_cell_size()).ok()?;
        let layout = layout.with_level_height(self.layout.level_height()).ok()?;
        let mut map = Map::new(layout).with_square_looks(self.layout.square_looks() & 1);
        let (samples, point) = (layout.samples(), |at: Sample| at.offset(area.start.x, area.start.z));
        let rise = |at| if has_walls { 0.0 } else { self.points.level(point(at)).into() };
        map.update::<Heights>(samples, |at, _| layout.ground_height(self.points.height(point(at)), rise(at)));
        if has_walls {
            map.update::<Levels>(samples, |at, _| self.points.level(point(at)));
        }
        if !self.points.waters.is_blank() {
            map.update::<Waters>(samples, |at, _| self.points.water(point(at)));
        }
        let shifted = |at: Cell| at.offset(-area.start.x, -area.start.z);
        let cells = Area::new(shifted(self.quads().start), shifted(self.quads().end));
        if !self.points.holes.is_blank() {
            map.update::<Holes>(cells, |at, _| self.points.hole(point(at.cast())));
        }
        // An edge moves to the nearest point.
        let nearest = |cell: Cell| {
            let rounded = cell.offset(spacing.step() / 2, spacing.step() / 2).block::<Cells>(spacing.step());
            let (end, last) = (self.layout.cells().end, spacing.points().last());
            let x = if cell.x == end.x { last.x } else { rounded.x };
            shifted(Cell::new(x, if cell.z == end.z { last.z } else { rounded.z }))
        };
        for part in
            off.within(Area::new(spacing.sample(self.own.start), spacing.sample(self.own.last())).cast())
        {
            map.update::<Holes>(Area::new(nearest(part.start), nearest(part.end)), |_, _| 1);
        }
        Some((map, cells))
    }

    /// Moves a vertex of the miniature to where it is on the map, from `anchor`.
    pub fn place(&self, vertex: Vec3, anchor: Vec3) -> Vec3 {
        // A mesh's vertices are all on quarters of a cell.
        let in_quads = DVec2::new(vertex.x.into(), vertex.z.into()) / f64::from(self.miniature_cell_size());
        let in_quads = (in_quads * 4.0).round() / 4.0;
        let first = self.points.area.start.offset(in_quads.x as i32, in_quads.y as i32);
        let [from, to] = [first, first.offset(1, 1)].map(|it| self.points.spacing.sample(it).as_dvec2());
        let at = Local((from + (to - from) * in_quads.fract()) * f64::from(self.layout.cell_size()));
        (at.at_height(vertex.y.into()) - anchor.as_dvec3()).as_vec3()
    }

    fn miniature_cell_size(&self) -> f32 {
        (self.step() as f32).min(*STEP_RANGE.end())
    }
}

/// The points of `area` at a level that pages or digests hold, and the loss over `own`.
fn stored(map: &Map, spacing: Spacing, area: Area<Samples>, own: Area<Samples>) -> (Points, Loss) {
    if spacing.level == 0 {
        return (Points::read(map, area), Loss::default());
    }
    let owners = |points: Area<Samples>| {
        let samples = Area::new(spacing.sample(points.start), spacing.sample(points.last()).offset(1, 1));
        samples.blocks::<Samples>(PAGE_SIDE * spacing.step())
    };
    let read = |at: Sample| {
        let landform = map.digest::<Landform>(Region { height: spacing.level / 2, at: at.cast() });
        let loss = landform.as_ref().map_or_else(Loss::default, |it| it.loss_over(at, own));
        (Landform::points(landform.as_deref(), spacing, at), loss)
    };
    let parts: Vec<_> = owners(area).iter().map(read).collect();
    let mut points = Points::flat(spacing, area);
    parts.iter().for_each(|(part, _)| points.paste(part));
    let losses = owners(area).iter().zip(&parts).filter(|&(at, _)| owners(own).contains(at));
    let loss = losses.map(|(_, (part, loss))| loss.then(Loss::of_seam(part, &points, own)));
    let loss = loss.fold(Loss::default(), Loss::max);
    (points, loss)
}
