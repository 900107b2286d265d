//! The ground and the plain walls of a cliff tile, in levels and with no sculpting.
//!
//! Each corner owns a quarter of the tile, and walls run from the edges' midpoints to the centre. A bevel
//! gives a quarter's inner half to its neighbours, which makes each level's wall the marching-squares
//! contour of the corners at or above it. Corners and edges are numbered clockwise from the north-west.

use glam::{DVec2, Vec2};

use crate::grid::EDGE_TOLERANCE;

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
pub(crate) const CENTRE: Vec2 = Vec2::splat(0.5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terraces {
    corners: [f32; 4],
    /// Each quarter's rise at the centre.
    inner: [f32; 4],
    /// For each edge, the rises of its two quarters' inner halves at its middle.
    middles: [[f32; 2]; 4],
    is_bevelled: [bool; 4],
    is_walled: [bool; 4],
}

/// A place in the tile, from 0 to 1 each way, and a rise.
pub(super) type Point = (Vec2, f32);

/// A straight, vertical piece of plain wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// Left and right, seen from the front.
    pub ends: [Post; 2],
    pub facing: Vec2,
}

/// Where a wall ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    pub place: Vec2,
    pub foot: f32,
    pub top: f32,
    /// The tile's edge that it stands on, if any.
    pub edge: Option<usize>,
}

fn next(corner: usize) -> usize {
    (corner + 1) % 4
}

fn previous(corner: usize) -> usize {
    (corner + 3) % 4
}

fn middle(edge: usize) -> Vec2 {
    CORNERS[edge].midpoint(CORNERS[next(edge)])
}

impl Terraces {
    pub(super) fn new(corners: [f32; 4], is_walled: [bool; 4], is_square: bool) -> Self {
        let is_ramp_side = (0..4).any(|edge| !is_walled[edge] && corners[edge] != corners[next(edge)]);
        let mut inner = [0, 1, 2, 3].map(|corner| {
            let [own, after, opposite, before] = [0, 1, 2, 3].map(|turn| corners[(corner + turn) % 4]);
            match (is_ramp_side, is_square) {
                (true, _) => joined_mean(corners, is_walled, corner),
                (_, true) => own,
                // A saddle's two high corners join.
                _ => own.min(after.max(opposite).max(before)).max(after.min(before)),
            }
        });
        // Beside stacked ramps the means can turn a wall inside out.
        let is_twisted =
            |edge: usize| (corners[edge] - corners[next(edge)]) * (inner[edge] - inner[next(edge)]) < 0.0;
        if (0..4).any(is_twisted) {
            inner = [corners.iter().sum::<f32>() / 4.0; 4];
        }
        let is_bevelled = [0, 1, 2, 3].map(|corner| !is_ramp_side && inner[corner] != corners[corner]);
        let middles = [0, 1, 2, 3].map(|edge| match is_walled[edge] {
            true => [edge, next(edge)].map(|it| if is_bevelled[it] { inner[it] } else { corners[it] }),
            false => [corners[edge].midpoint(corners[next(edge)]); 2],
        });
        Self { corners, inner, middles, is_bevelled, is_walled }
    }

    /// The square between the centres of four cells of a cliff grid, from the rises at each one's corners.
    pub(crate) fn round_vertex(cells: [[f32; 4]; 4]) -> Self {
        let inner = [0, 1, 2, 3].map(|corner| cells[corner][next(next(corner))]);
        let corners = [0, 1, 2, 3].map(|corner| cells[corner][corner].midpoint(inner[corner]));
        let middles = [0, 1, 2, 3].map(|edge| {
            let after = next(edge);
            [cells[edge][after].midpoint(inner[edge]), cells[after][edge].midpoint(inner[after])]
        });
        let is_walled =
            [0, 1, 2, 3].map(|edge| middles[edge][0] != middles[edge][1] || inner[edge] != inner[next(edge)]);
        Self { corners, inner, middles, is_bevelled: [false; 4], is_walled }
    }

    /// The foot and the top of the whole cliff that crosses an edge.
    pub fn edge_range(&self, edge: usize) -> [f32; 2] {
        let [a, b] = self.beside(edge);
        [a.min(b), a.max(b)]
    }

    /// The way along an edge from its higher side to its lower.
    pub fn downhill(&self, edge: usize) -> Vec2 {
        let [a, b] = self.beside(edge);
        // Where two ramps cross on the edge, the wall starts from nothing.
        let drop = if a == b { self.inner[edge] - self.inner[next(edge)] } else { a - b };
        (CORNERS[next(edge)] - CORNERS[edge]) * drop.signum()
    }

    /// The ground on either side of an edge's middle.
    fn beside(&self, edge: usize) -> [f32; 2] {
        let side = |corner: usize| {
            if self.is_bevelled[corner] { self.corners[corner] } else { self.at_middle(corner, edge) }
        };
        [edge, next(edge)].map(side)
    }

    /// Whether no ramp touches the tile, so that all of its ground is on whole levels.
    pub fn is_whole(&self) -> bool {
        self.corners.iter().chain(&self.inner).all(|rise| rise.fract() == 0.0)
            && (0..4).all(|edge| self.is_walled[edge] || self.corners[edge] == self.corners[next(edge)])
    }

    pub(crate) fn rise_at(&self, within: DVec2) -> f32 {
        self.plane(within.clamp(DVec2::ZERO, DVec2::ONE)).0 as f32
    }

    pub(super) fn level(&self, within: DVec2) -> i16 {
        let mut highest = f32::MIN;
        Self::parts_at(within, |corner, is_inner, _| highest = highest.max(self.flat_rise(corner, is_inner)));
        highest.floor() as i16
    }

    /// The rise at `within`, and the levels that it climbs across the cell. On a wall it is the upper side's.
    pub(super) fn plane(&self, within: DVec2) -> (f64, DVec2) {
        let plane = |corner: usize, is_inner: bool, reach: DVec2| {
            if self.is_bevelled[corner] {
                return (self.flat_rise(corner, is_inner).into(), DVec2::ZERO);
            }
            let is_along_x = reach.x >= reach.y;
            let edge = if is_along_x == corner.is_multiple_of(2) { corner } else { previous(corner) };
            let [own, side, centre] =
                [self.corners[corner], self.at_middle(corner, edge), self.inner[corner]].map(f64::from);
            let climb = 2.0 * DVec2::new(side - own, centre - side);
            let climb = if is_along_x { climb } else { DVec2::new(climb.y, climb.x) };
            (own + climb.dot(reach), climb * (1.0 - 2.0 * CORNERS[corner].as_dvec2()))
        };
        let mut upper: Option<(f64, DVec2)> = None;
        Self::parts_at(within, |corner, is_inner, reach| {
            let own = plane(corner, is_inner, reach);
            upper = upper.filter(|other| other.0.total_cmp(&own.0).is_gt()).or(Some(own));
        });
        upper.unwrap_or_default()
    }

    /// Visits the half quarters that touch `within`: their corner, whether they are its inner half, and the way there.
    #[inline]
    fn parts_at(within: DVec2, mut visit: impl FnMut(usize, bool, DVec2)) {
        for (corner, place) in CORNERS.into_iter().enumerate() {
            let reach = (place.as_dvec2() - within).abs();
            if reach.max_element() > 0.5 + EDGE_TOLERANCE {
                continue;
            }
            let past_bevel = reach.element_sum() - 0.5;
            if past_bevel <= EDGE_TOLERANCE {
                visit(corner, false, reach);
            }
            if past_bevel >= -EDGE_TOLERANCE {
                visit(corner, true, reach);
            }
        }
    }

    fn flat_rise(&self, corner: usize, is_inner: bool) -> f32 {
        if is_inner && self.is_bevelled[corner] { self.inner[corner] } else { self.corners[corner] }
    }

    /// The rise of a quarter's inner half at the middle of one of its edges.
    fn at_middle(&self, corner: usize, edge: usize) -> f32 {
        self.middles[edge][usize::from(corner != edge)]
    }

    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        let spokes = (0..4).filter_map(|edge| {
            let sides = [edge, next(edge)];
            let outer = Post::new(middle(edge), sides.map(|corner| self.at_middle(corner, edge)), Some(edge));
            let centre = Post::new(CENTRE, sides.map(|corner| self.inner[corner]), None);
            let stands = outer.top > outer.foot || centre.top > centre.foot;
            stands.then(|| Wall::new([outer, centre], self.downhill(edge)))
        });
        let bevels = (0..4).filter(|&corner| self.is_bevelled[corner]).map(|corner| {
            let rises = [self.corners[corner], self.inner[corner]];
            let ends = [previous(corner), corner].map(|edge| Post::new(middle(edge), rises, Some(edge)));
            Wall::new(ends, (CENTRE - CORNERS[corner]).normalize() * (rises[0] - rises[1]).signum())
        });
        spokes.chain(bevels)
    }

    /// The ground's clockwise triangles.
    pub(crate) fn ground(&self, mut emit: impl FnMut([Point; 3])) {
        for corner in 0..4 {
            let (rise, inner) = (self.corners[corner], self.inner[corner]);
            let (own, centre) = ((CORNERS[corner], rise), (CENTRE, inner));
            let (after, before) = (middle(corner), middle(previous(corner)));
            if self.is_bevelled[corner] {
                for [a, b] in split_at_diagonal(after, before) {
                    emit([own, (a, rise), (b, rise)]);
                    emit([(b, inner), (a, inner), centre]);
                }
                continue;
            }
            let onward = (CORNERS[next(corner)], self.corners[next(corner)]);
            emit([own, if self.is_walled[corner] { (after, rise) } else { onward }, centre]);
            if self.is_walled[previous(corner)] {
                emit([(before, rise), own, centre]);
            }
        }
    }

    /// The rises at which walls meet at the centre.
    pub(crate) fn inner_rises(&self) -> [f32; 4] {
        self.inner
    }
}

/// A line in one part, or in two if it crosses the diagonal, where sculpted ground bends.
pub(super) fn split_at_diagonal(from: Vec2, to: Vec2) -> impl Iterator<Item = [Vec2; 2]> {
    let crosses = (from.element_sum() - 1.0) * (to.element_sum() - 1.0) < 0.0;
    let turn = if crosses { from.midpoint(to) } else { to };
    [[from, turn], [turn, to]].into_iter().take(1 + usize::from(crosses))
}

/// The mean rise of the corners that no wall parts from `corner`.
fn joined_mean(corners: [f32; 4], is_walled: [bool; 4], corner: usize) -> f32 {
    let is_open = |from: usize, to: usize| (0..(to + 4 - from) % 4).all(|step| !is_walled[(from + step) % 4]);
    let joined = || (0..4).filter(|&other| is_open(corner, other) || is_open(other, corner));
    joined().map(|other| corners[other]).sum::<f32>() / joined().count() as f32
}

impl Post {
    fn new(place: Vec2, [a, b]: [f32; 2], edge: Option<usize>) -> Self {
        Self { place, foot: a.min(b), top: a.max(b), edge }
    }
}

impl Wall {
    /// From a place in the tile, seen from above.
    pub fn distance(&self, place: Vec2) -> f32 {
        let [from, to] = self.ends.map(|end| end.place);
        let along = (place - from).dot(to - from) / from.distance_squared(to);
        place.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    }

    pub(crate) fn new([a, b]: [Post; 2], facing: Vec2) -> Self {
        let is_in_order = (b.place - a.place).perp_dot(facing) > 0.0;
        Self { ends: if is_in_order { [a, b] } else { [b, a] }, facing }
    }
}
