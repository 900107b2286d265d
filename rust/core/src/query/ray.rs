//! Rays against the surface: a walk over pages and then cells (Amanatides and Woo's grid traversal).
//!
//! Rather than test triangles one by one, the walk follows the ray's height above the ground and stops
//! where that turns negative, so a ray cannot slip between two triangles.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ground::Spot;
use super::plain::{cell_under, plain_tile};
use crate::cliff_grid;
use crate::error::{Error, Result};
use crate::grid::{Area, EDGE_TOLERANCE, Frame, Local, PageIndex};
use crate::map::{HeightRange, Map, PAGE_SIDE};
use crate::surface::Terraces;

/// The lines in a cell between which the ground is one plane: a direction across each, and its offset that way.
/// Plain ground has only the first.
const CREASES: [(DVec2, f64); 8] = [
    (DVec2::ONE, 1.0),
    (DVec2::new(1.0, -1.0), 0.0),
    (DVec2::X, 0.5),
    (DVec2::Y, 0.5),
    (DVec2::ONE, 0.5),
    (DVec2::ONE, 1.5),
    (DVec2::new(1.0, -1.0), 0.5),
    (DVec2::new(1.0, -1.0), -0.5),
];

/// Whether a ray passes through holes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HoleRule {
    Open,
    /// Brushes pick this way, or they could not close a hole.
    Solid,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    origin: DVec3,
    direction: DVec3,
    length: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub position: DVec3,
    pub normal: DVec3,
    pub distance: f64,
}

impl Ray {
    /// `direction` may have any length but zero, and `length` may be infinite.
    pub fn new(origin: DVec3, direction: DVec3, length: f64) -> Result<Self> {
        let show = |vector: DVec3| format!("({}, {}, {})", vector.x, vector.y, vector.z);
        if !origin.is_finite() {
            return Err(Error::invalid("from", show(origin), "finite"));
        }
        let Some(direction) = direction.try_normalize() else {
            return Err(Error::invalid("direction", show(direction), "finite and not zero"));
        };
        if length.is_nan() || length < 0.0 {
            return Err(Error::invalid("max_distance", length, "0 or more"));
        }
        Ok(Self { origin, direction, length })
    }

    /// This global ray in the local metres of a map that stands at `frame`.
    pub fn to_local(self, frame: &Frame) -> Self {
        Self {
            origin: frame.to_local(self.origin),
            direction: frame.direction_to_local(self.direction),
            ..self
        }
    }

    fn height_at(&self, distance: f64) -> f64 {
        self.origin.y + self.direction.y * distance
    }
}

/// Where `ray` first meets the surface from above or in front. Like the drawn ground, it has no underside.
pub fn raycast(map: &Map, ray: Ray, holes: HoleRule) -> Option<Hit> {
    let is_damaged = map.has_met_damage();
    let hit = cast(map, ray, holes, is_damaged);
    // This ray may have been the first to read a damaged page.
    if !is_damaged && map.has_met_damage() { cast(map, ray, holes, true) } else { hit }
}

fn cast(map: &Map, ray: Ray, holes: HoleRule, is_damaged: bool) -> Option<Hit> {
    let layout = map.layout();
    let line = Line {
        start: layout.in_cells(Local::under(ray.origin)),
        step: layout.in_cells(Local(ray.direction.xz())),
    };
    let mut walk = Walk { map, ray, line, holes, is_damaged, was_above: false };

    let corner = layout.cells().end.as_dvec2();
    let over_map = clip(
        line.start,
        line.step,
        [DVec2::splat(-EDGE_TOLERANCE / 2.0), corner + EDGE_TOLERANCE / 2.0],
        0.0..ray.length,
    )?;
    let span = walk.within_heights(over_map, map.surface_bounds())?;
    line.pieces(span, PAGE_SIDE.into()).find_map(|piece| walk.cross_page(piece))
}

/// The part of `span` over which `start + step * t` lies in a box.
pub(crate) fn clip(
    start: DVec2,
    step: DVec2,
    [low, high]: [DVec2; 2],
    span: Range<f64>,
) -> Option<Range<f64>> {
    let span = clip_axis(start.x, step.x, low.x..high.x, span)?;
    clip_axis(start.y, step.y, low.y..high.y, span)
}

fn clip_axis(start: f64, step: f64, allowed: Range<f64>, span: Range<f64>) -> Option<Range<f64>> {
    if step == 0.0 {
        return (allowed.start..=allowed.end).contains(&start).then_some(span);
    }
    let (a, b) = ((allowed.start - start) / step, (allowed.end - start) / step);
    let span = span.start.max(a.min(b))..span.end.min(a.max(b));
    (span.start <= span.end).then_some(span)
}

/// The ray seen from above, in cells.
#[derive(Clone, Copy)]
struct Line {
    start: DVec2,
    /// Cells for each metre along the ray.
    step: DVec2,
}

impl Line {
    fn at(&self, distance: f64) -> DVec2 {
        self.start + self.step * distance
    }

    fn middle(&self, span: &Range<f64>) -> DVec2 {
        self.at(span.start.midpoint(span.end))
    }

    /// Cuts `span` wherever the line crosses a grid of squares `side` cells wide.
    fn pieces(self, span: Range<f64>, side: f64) -> impl Iterator<Item = Range<f64>> {
        let (start, step) = (self.start.to_array(), self.step.to_array());
        let first = (self.at(span.start) / side).floor().to_array();
        let mut grid_line = [0, 1].map(|axis| first[axis] + f64::from(step[axis] > 0.0));
        let mut from = Some(span.start);
        std::iter::from_fn(move || {
            let piece_start = from?;
            let crossing = [0, 1].map(|axis| match step[axis] {
                0.0 => f64::INFINITY,
                step => (grid_line[axis] * side - start[axis]) / step,
            });
            let axis = usize::from(crossing[1] < crossing[0]);
            let next = grid_line[axis] + step[axis].signum();
            // From far enough away the numbers are too coarse to tell grid lines apart.
            let end = if next * side - start[axis] == grid_line[axis] * side - start[axis] {
                span.end
            } else {
                crossing[axis].clamp(piece_start, span.end)
            };
            grid_line[axis] = next;
            from = (end < span.end).then_some(end);
            Some(piece_start..end)
        })
    }
}

struct Walk<'a> {
    map: &'a Map,
    ray: Ray,
    line: Line,
    holes: HoleRule,
    is_damaged: bool,
    /// Whether the ray left the last piece above ground.
    was_above: bool,
}

impl Walk<'_> {
    fn within_heights(&self, span: Range<f64>, range: HeightRange) -> Option<Range<f64>> {
        let range = if self.is_damaged { range.union(HeightRange::FLAT) } else { range };
        let (low, high) = (f64::from(range.low), f64::from(range.high));
        // The margin outweighs rounding, so the span starts and ends clear of the ground.
        let margin = 1e-3 + 1e-6 * (low.abs() + high.abs());
        clip_axis(self.ray.origin.y, self.ray.direction.y, low - margin..high + margin, span)
    }

    fn cross_page(&mut self, span: Range<f64>) -> Option<Hit> {
        let cells = self.map.layout().cells();
        let middle = (self.line.middle(&span) / f64::from(PAGE_SIDE)).as_ivec2();
        let page = cells.blocks(PAGE_SIDE).clamp(PageIndex::new(middle.x, middle.y));
        let bounds = self.map.surface_bounds_over(Area::of_block(page, PAGE_SIDE).intersection(cells));
        let Some(span) = self.within_heights(span, bounds) else {
            self.was_above = false;
            return None;
        };
        let (map, line) = (self.map, self.line);
        let held = map.page(page);
        line.pieces(span, 1.0).find_map(|piece| {
            let cell = cell_under(map.layout(), line.middle(&piece)).filter(|it| it.block(PAGE_SIDE) == page);
            let plain =
                cell.filter(|_| !map.layout().is_cliff_grid()).and_then(|it| plain_tile(held.as_deref(), it));
            if plain.is_some_and(|(heights, level)| self.clears(&piece, heights, level.into())) {
                self.was_above = true;
                return None;
            }
            self.cross_cell(piece)
        })
    }

    /// Whether the ray stays above all of a cell.
    #[inline]
    fn clears(&self, span: &Range<f64>, heights: [f32; 4], rise: f32) -> bool {
        let lowest = self.ray.height_at(if self.ray.direction.y < 0.0 { span.end } else { span.start });
        let lift = rise * self.map.layout().level_height();
        heights.into_iter().all(|height| lowest > f64::from(height + lift) + 1e-3)
    }

    fn cross_cell(&mut self, span: Range<f64>) -> Option<Hit> {
        let Some(mut spot) = Spot::find(self.map, self.line.middle(&span), self.holes) else {
            self.was_above = false;
            return None;
        };
        if self.clears(&span, spot.tile.heights, HeightRange::of(spot.tile.rises).high) {
            self.was_above = true;
            return None;
        }

        let (start, step) = (self.line.start - spot.cell.as_dvec2(), self.line.step);
        let creases = &CREASES[..if spot.tile.is_cliff() { CREASES.len() } else { 1 }];
        let mut cuts = [0.0; CREASES.len()];
        let cuts = &mut cuts[..creases.len()];
        for (cut, &(across, offset)) in cuts.iter_mut().zip(creases) {
            *cut = (offset - start.dot(across)) / step.dot(across);
        }
        cuts.sort_by(f64::total_cmp);
        let cuts = cuts.iter().copied().filter(|&at| at > span.start && at < span.end);

        let mut from = span.start;
        for to in cuts.chain([span.end]) {
            if to > from || span.is_empty() {
                spot.within = (start + step * from.midpoint(to)).clamp(DVec2::ZERO, DVec2::ONE);
                if let Some(hit) = self.cross_plane(&spot, from..to) {
                    return Some(hit);
                }
            }
            from = to;
        }
        None
    }

    /// Which way the wall faces that the ray meets at `distance`, in the cell of `spot`.
    fn wall_at(&self, spot: &Spot, distance: f64) -> Option<DVec3> {
        let within = (self.line.at(distance) - spot.cell.as_dvec2()).as_vec2();
        let on_edges = self.map.layout().is_cliff_grid().then(|| cliff_grid::walls(self.map, spot.cell));
        let within_tile = spot.tile.terraces.iter().flat_map(Terraces::walls);
        let facing_us = within_tile
            .chain(on_edges.into_iter().flatten().map(|(_, wall)| wall))
            .filter(|wall| wall.facing.as_dvec2().dot(self.line.step) < 0.0);
        let nearest = facing_us.min_by(|a, b| a.distance(within).total_cmp(&b.distance(within)))?;
        Some(Local(nearest.facing.as_dvec2()).at_height(0.0))
    }

    /// Crosses the plane that `spot`, under the middle of `span`, lies in.
    fn cross_plane(&mut self, spot: &Spot, span: Range<f64>) -> Option<Hit> {
        let layout = self.map.layout();
        let middle = span.start.midpoint(span.end);
        let climb = self.ray.direction.y - spot.tile.slope(layout, spot.within).dot(self.line.step);
        let clearance = |at: f64| self.ray.height_at(middle) - spot.height(layout) + climb * (at - middle);
        let (before, after) = (clearance(span.start), clearance(span.end));
        let was_above = std::mem::replace(&mut self.was_above, after > 0.0);

        // A ray that starts on the ground, or ends on it, touches it.
        let touch = EDGE_TOLERANCE * 1e-3 * f64::from(layout.cell_size());
        let (distance, normal) = if was_above && before < 0.0 {
            (span.start, self.wall_at(spot, span.start).unwrap_or_else(|| spot.face_normal(layout)))
        } else if before >= -touch && after <= touch && climb < 0.0 {
            ((span.start - before / climb).clamp(span.start, span.end), spot.face_normal(layout))
        } else {
            return None;
        };
        Some(Hit { position: self.ray.origin + self.ray.direction * distance, normal, distance })
    }
}
