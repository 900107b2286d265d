//! The ground that a target asks for, whatever ground is there now.
//!
//! The bed is every corner of a ground triangle that the target overlaps. Both are flat, so the ground is below
//! the target all over their overlap if it is at that polygon's corners. Where it is not, the bed is sunk.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Conform;
use crate::edit::smoothstep;
use crate::grid::{Area, Cell, Cells, Local, Patch, Sample, Samples, Space};
use crate::map::{Layout, Map};
use crate::polygon::cut;
use crate::solids::Triangle;
use crate::surface::{Steps, Tile};
use crate::triangle_tree::box_round;

/// Of two parts that are about as near, the lower counts: the underside of a slab, not its top.
const HEIGHT_COST: f64 = 0.01;
/// A corner with less of a share in a point than this has it only by rounding.
const LEAST_SHARE: f64 = 1e-5;
/// The most samples each way that a shoulder's height is averaged over.
const MAX_BLUR: i32 = 12;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub height: f64,
    pub weight: f64,
    /// How far it is from the target, or `None` in the bed.
    pub away: Option<f64>,
}

/// The target's heights at a sample, less the offset.
#[derive(Clone, Copy)]
struct Heights {
    /// That of its nearest point.
    nearest: f64,
    /// Lower where the target slopes down as it ends, so that an even slope needs no sinking.
    continued: f64,
}

pub(super) struct Bed<'a> {
    target: &'a Conform,
    layout: Layout,
    /// Filled in as they are needed.
    heights: Patch<Option<Heights>, Samples>,
    /// How far each sample of the bed is sunk.
    sinking: Patch<Option<f64>, Samples>,
}

/// A flat part of a cell's ground: its corners from 0 to 1 across the cell, and as their heights, the metres that
/// a cliff puts them above the ground between the cell's own corners.
type Facet = [DVec3; 3];

impl<'a> Bed<'a> {
    pub fn goals(target: &'a Conform, seen: &Map, samples: Area<Samples>) -> Patch<Option<Goal>, Samples> {
        let mut bed = Self::under(target, seen, samples);
        Patch { area: samples, values: samples.iter().map(|sample| bed.goal(sample)).collect() }
    }

    pub fn under(target: &'a Conform, seen: &Map, samples: Area<Samples>) -> Self {
        // Cells off the map count too, so that a terrain that adjoins it gets the same edge.
        let (layout, cells) = (*seen.layout(), samples.touching_cells());
        let mut bed = Self {
            target,
            layout,
            heights: blank(samples.grown(MAX_BLUR)),
            sinking: blank(samples.grown(1)),
        };
        let steps = Steps::read(seen, cells.corners());
        let mut facets: Patch<Option<Vec<Facet>>, Cells> = blank(cells);
        let [low, high] = [cells.corners().start, cells.corners().last()].map(|it| layout.position(it).0);
        target.whole.visit(low, high, &mut |triangle| {
            let in_cells = triangle.map(|it| Local(layout.in_cells(Local::under(it))).at_height(it.y));
            split_by_cell(in_cells, cells, |cell, part| {
                let facets = facets.values[cells.position_of(cell)]
                    .get_or_insert_with(|| facets_of(seen, &steps, cell));
                facets.iter().for_each(|facet| bed.sink_under(cell, facet, part.clone()));
            });
        });
        bed
    }

    /// `None` for a sample that is not in the bed.
    pub fn height(&mut self, sample: Sample) -> Option<f64> {
        self.sinking.get(sample).map(|sinking| self.heights(sample).continued - sinking)
    }

    fn sink_under(&mut self, cell: Cell, &[a, b, c]: &Facet, part: Vec<DVec3>) {
        let inward = |[from, to]: [DVec3; 2], point: DVec3| (to - from).xz().perp_dot((point - from).xz());
        let area = inward([a, b], c);
        let overlap = [[a, b], [b, c], [c, a]]
            .into_iter()
            .fold(part, |part, edge| cut(part, |it| -inward(edge, it) * area));
        for point in overlap {
            let cliff =
                (inward([b, c], point) * a.y + inward([c, a], point) * b.y + inward([a, b], point) * c.y)
                    / area;
            let shares = cell.corners().into_iter().zip(Tile::corner_weights(point.xz()));
            let shares = shares.filter(|&(_, share)| share > LEAST_SHARE);
            let ceiling = point.y - self.target.fit.offset;
            let above =
                shares.clone().map(|(corner, share)| share * (self.heights(corner).continued - ceiling));
            let excess = (above.sum::<f64>() + cliff).max(0.0);
            // Least squares: the corners sink by as little as they can, the nearest by most.
            let effect: f64 = shares.clone().map(|(_, share)| share * share).sum();
            for (corner, share) in shares {
                let sinking = &mut self.sinking.values[self.sinking.area.position_of(corner)];
                *sinking = Some(sinking.unwrap_or(0.0).max(excess * share / effect));
            }
        }
    }

    fn goal(&mut self, sample: Sample) -> Option<Goal> {
        if let Some(height) = self.height(sample) {
            return Some(Goal { height, weight: 1.0, away: None });
        }
        let (falloff, cell) = (self.target.fit.falloff, f64::from(self.layout.cell_size()));
        let away =
            self.target.whole.distance(self.layout.position(sample).0, falloff).filter(|&it| it < falloff)?;
        // The bed reaches about a cell past the target. A fade that began inside it would leave a row of teeth.
        let weight = if away <= cell { 1.0 } else { 1.0 - smoothstep((away - cell) / (falloff - cell)) };
        Some(Goal { height: self.blurred(sample, away / cell), weight, away: Some(away) })
    }

    /// The nearest height jumps midway between the legs of a hairpin. Its average over `radius` cells does not.
    fn blurred(&mut self, sample: Sample, radius: f64) -> f64 {
        let radius = radius.clamp(1.0, MAX_BLUR.into());
        let share = |offset: i32| radius - f64::from(offset.abs());
        let (mut sum, mut total) = (0.0, 0.0);
        for other in Area::single(sample).grown(radius.ceil() as i32 - 1).iter() {
            let share = share(other.x - sample.x) * share(other.z - sample.z);
            sum += share * self.heights(other).nearest;
            total += share;
        }
        sum / total
    }

    fn heights(&mut self, sample: Sample) -> Heights {
        *self.heights.values[self.heights.area.position_of(sample)].get_or_insert_with(|| {
            let (at, feet) =
                (self.layout.position(sample).0, self.target.feet.as_ref().unwrap_or(&self.target.whole));
            let found =
                feet.cheapest(at, HEIGHT_COST, f64::INFINITY, |_| true).expect("a tree has triangles");
            let beyond = (at - found.point.xz()).clamp_length_max(1.5 * f64::from(self.layout.cell_size()));
            let nearest = found.point.y - self.target.fit.offset;
            Heights { nearest, continued: nearest + slope(found.triangle).dot(beyond).min(0.0) }
        })
    }
}

/// The climb along X and Z, or none if it is steeper than 60 degrees.
fn slope(&[a, b, c]: &Triangle) -> DVec2 {
    let normal = (b - a).cross(c - a);
    if normal.y.abs() > 0.5 * normal.length() { -normal.xz() / normal.y } else { DVec2::ZERO }
}

/// Gives each of `cells` the part of `triangle`, which is in cells, that lies over it, from its own corner.
fn split_by_cell(triangle: Triangle, cells: Area<Cells>, mut take: impl FnMut(Cell, Vec<DVec3>)) {
    let strips = |polygon: Vec<DVec3>, axis: usize, start: i32, end: i32| {
        let [low, high] = box_round(polygon.iter().copied()).map(|it| it[axis].floor() as i32);
        (low.saturating_sub(1).max(start)..high.saturating_add(1).min(end)).filter_map(move |line| {
            let moved = polygon.iter().map(|&point| point - DVec3::AXES[axis] * f64::from(line)).collect();
            let strip = cut(cut(moved, |it| -it[axis]), |it| it[axis] - 1.0);
            (!strip.is_empty()).then_some((line, strip))
        })
    };
    for (z, row) in strips(triangle.into(), 2, cells.start.z, cells.end.z) {
        strips(row, 0, cells.start.x, cells.end.x).for_each(|(x, part)| take(Cell::new(x, z), part));
    }
}

/// A cliff's corners may be square or bevelled by a style that the map does not hold, so it gives both.
fn facets_of(map: &Map, steps: &Steps, cell: Cell) -> Vec<Facet> {
    let mut facets = Vec::new();
    for square_looks in [0, u32::MAX] {
        let tile = || Tile::among(&map.with_square_looks(square_looks), steps, cell, [0.0; 4]);
        let Some(tile @ Tile { terraces: Some(terraces), .. }) =
            map.layout().cells().contains(cell).then(tile)
        else {
            let corner = DVec3::X + DVec3::Z;
            return vec![[DVec3::ZERO, DVec3::X, DVec3::Z], [DVec3::X, corner, DVec3::Z]];
        };
        let even = Tile { heights: tile.rises, ..tile };
        terraces.ground(|corners| {
            facets.push(corners.map(|(place, rise)| {
                let above = f64::from(rise) - even.sculpted_height(place.as_dvec2());
                Local(place.as_dvec2()).at_height(above * f64::from(map.layout().level_height()))
            }));
        });
    }
    facets
}

fn blank<T: Clone, S: Space>(area: Area<S>) -> Patch<Option<T>, S> {
    Patch { area, values: vec![None; area.count()] }
}
