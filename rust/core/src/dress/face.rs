//! The shape of the rock on one straight wall. Rises are in levels, and places and offsets in cells.
//!
//! Where a wall ends, its shape depends only on what the next wall knows too, so the two meet exactly.

use arrayvec::ArrayVec;
use glam::{DVec2, FloatExt, Vec2, Vec3, Vec4};

use super::site::Site;
use super::{Rock, Vertex};
use crate::noise;
use crate::surface::{Post, Wall};

/// Nothing stands more than a quarter of a cell off the plain wall.
const MAX_OFFSET: f32 = 0.248;
const MIN_OFFSET: f32 = 0.02;
/// Taller walls stretch their rows.
const MAX_ROWS: f32 = 64.0;
/// The rows behind the top of the face: the rim's crest, and its tail in the ground.
pub const RIM_ROWS: usize = 2;
/// How far the face goes on below its foot, so that no dip of the ground uncovers it.
const SKIRT: f32 = 0.3;
/// How far the top of the face may lie below the ground above it.
const SHOULDER: f32 = 0.1;

/// A vertical line of a wall.
#[derive(Clone, Copy)]
struct Column {
    /// How far along the wall, from 0 to 1.
    along: f32,
    place: Vec2,
    foot: f32,
    top: f32,
    /// The foot and top of the whole cliff, of which this wall may be one storey.
    cliff: Vec2,
    /// 1 where no storey stands right above it, and so it has a rim.
    crest: f32,
}

/// A point of the rock, before it is bent to the ground.
#[derive(Clone, Copy)]
struct Knot {
    place: Vec2,
    outward: Vec2,
    offset: f32,
    rise: f32,
    /// What [`Vertex::uv2`] holds.
    shading: Vec2,
}

pub struct Face<'a> {
    rock: &'a Rock,
    site: &'a Site<'a>,
    wall: Wall,
    /// All the walls of the site, if this one ends at its centre.
    others: ArrayVec<Wall, 8>,
    /// Columns from left to right, each from the skirt to the rim's tail.
    knots: Vec<Knot>,
    rows: usize,
}

impl Column {
    fn tallness(&self) -> f32 {
        self.cliff.y - self.cliff.x
    }

    /// The side of a ramp runs out to nothing, and so does its rock.
    fn bulk(&self) -> f32 {
        (2.0 * self.tallness()).min(1.0)
    }

    fn is_post(&self) -> bool {
        self.along.fract() == 0.0
    }
}

impl<'a> Face<'a> {
    pub fn new(rock: &'a Rock, site: &'a Site<'a>, wall: Wall) -> Self {
        let [left, right] = wall.ends;
        // The rows are at the same rises all over the map.
        let per_level = rows_per_level(site);
        let low = (left.foot.min(right.foot) * per_level).floor();
        let high = (left.top.max(right.top) * per_level).ceil();
        let bands = (high - low).min(MAX_ROWS) as usize;
        let rise = |row: usize| (low + (high - low) * row as f32 / bands as f32) / per_level;

        let rows = bands + 2 + RIM_ROWS;
        let mut face =
            Self { rock, site, wall, others: ArrayVec::new(), knots: Vec::with_capacity(4 * rows), rows };
        if wall.ends.iter().any(|end| end.edge.is_none()) {
            face.others.extend(site.terraces.walls());
        }
        for column in face.columns() {
            let start = face.knots.len();
            for row in 0..=bands {
                face.knots.push(face.knot(&column, rise(row).clamp(column.foot, column.top)));
            }
            let (foot, top) = (face.knots[start], face.knots[start + bands]);
            face.knots.insert(start, Knot { rise: foot.rise - SKIRT, offset: foot.offset * 0.9, ..foot });
            face.knots.extend(face.rim(&column, top));
        }
        face
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn vertices(&self) -> Vec<Vertex> {
        let (knots, rows) = (&self.knots, self.rows);
        let positions: Vec<Vec3> = knots.iter().map(|knot| self.position(knot)).collect();
        let mut vertices = Vec::with_capacity(knots.len());
        for first in (0..knots.len()).step_by(rows) {
            let is_inner = first > 0 && first + rows < knots.len();
            vertices.extend((0..rows).map(|row| {
                let (at, level) = (first + row, || self.level_normal(&knots[first + row]));
                let up = positions[at + usize::from(row + 1 < rows)] - positions[at - usize::from(row > 1)];
                let right = if is_inner {
                    positions[at + rows] - positions[at - rows]
                } else {
                    Vec3::Y.cross(level())
                };
                self.vertex(&knots[at], positions[at], right.cross(up).try_normalize().unwrap_or_else(level))
            }));
        }
        vertices
    }

    /// The two columns of the sheet that closes the left end for side 0, and the right for 1.
    pub fn end(&self, side: usize) -> impl Iterator<Item = Vertex> {
        let outline = &self.knots[side * (self.knots.len() - self.rows)..][..self.rows];
        let normal = Vec3::Y.cross(self.level_normal(&outline[0])) * if side == 0 { -1.0 } else { 1.0 };
        let top = self.wall.ends[side].top;
        [side == 0, side == 1].into_iter().flat_map(move |is_buried| {
            outline.iter().map(move |knot| {
                let buried = Knot { offset: knot.offset.min(0.0), rise: knot.rise.min(top), ..*knot };
                let knot = if is_buried { &buried } else { knot };
                self.vertex(knot, self.position(knot), normal)
            })
        })
    }

    fn columns(&self) -> ArrayVec<Column, 4> {
        let [left, right] = [0, 1].map(|side| {
            let post = self.wall.ends[side];
            let cliff = self.cliff_at(post);
            let crest = f32::from(post.top == cliff.y);
            Column { along: side as f32, place: post.place, foot: post.foot, top: post.top, cliff, crest }
        });
        let count = if left.place.distance(right.place) > 0.6 { 3 } else { 2 };
        let between = |along: f32| Column {
            along,
            place: left.place.lerp(right.place, along),
            foot: left.foot.lerp(right.foot, along),
            top: left.top.lerp(right.top, along),
            cliff: left.cliff.lerp(right.cliff, along),
            crest: left.crest.lerp(right.crest, along),
        };
        [left]
            .into_iter()
            .chain((1..count).map(|at| between(at as f32 / count as f32)))
            .chain([right])
            .collect()
    }

    fn cliff_at(&self, post: Post) -> Vec2 {
        let inner = Vec4::from(self.site.terraces.inner_rises());
        let at_centre = Vec2::new(inner.min_element(), inner.max_element());
        post.edge.map_or(at_centre, |edge| self.site.terraces.edge_range(edge).into())
    }

    /// The way that a post is pushed: along the tile's edge, or at the centre between the walls that meet there.
    fn pushed(&self, post: Post, rise: f32) -> Vec2 {
        post.edge.map(|edge| self.site.terraces.downhill(edge)).unwrap_or_else(|| {
            // A wall that has run out to nothing turns no corner.
            if post.foot == post.top {
                return self.wall.facing;
            }
            let rise = rise.clamp(post.foot, post.top);
            let meets =
                |end: &Post| end.edge.is_none() && end.foot < end.top && (end.foot..=end.top).contains(&rise);
            let walls = self.others.iter().filter(|wall| wall.ends.iter().any(meets));
            walls.map(|wall| wall.facing).sum::<Vec2>().normalize_or_zero()
        })
    }

    fn outward(&self, column: &Column, rise: f32) -> Vec2 {
        if column.is_post() {
            return self.pushed(self.wall.ends[column.along as usize], rise);
        }
        let [from, to] = self.wall.ends.map(|post| self.pushed(post, rise));
        from.lerp(to, column.along).normalize_or_zero()
    }

    fn on_map(&self, column: &Column) -> DVec2 {
        self.site.plot.origin + column.place.as_dvec2()
    }

    /// A number from -1 to 1 for each point of the map's rock.
    fn chance(&self, column: &Column, rise: f32, what: u64) -> f32 {
        let at = (self.on_map(column) * 12.0).round().as_i64vec2();
        2.0 * noise::random([at.x, at.y, (rise * rows_per_level(self.site)).round() as i64], what) as f32
            - 1.0
    }

    fn knot(&self, column: &Column, rise: f32) -> Knot {
        let Rock { relief, strata, .. } = *self.rock;
        let chance = |what| self.chance(column, rise, what);
        let height = if column.tallness() > 0.0 { (rise - column.cliff.x) / column.tallness() } else { 1.0 };

        let buttress = noise::value(self.on_map(column) * 2.3 + f64::from(rise) * 0.3, 7) as f32;
        let cleft = self.chance(column, (rise / 1.5).floor(), 5);
        let ledge = if (rise * rows_per_level(self.site)).round() % 2.0 == 0.0 { 0.04 } else { -0.04 };
        let crag = relief * (0.13 * buttress + 0.11 * cleft + 0.06 * chance(0)) + strata * ledge;
        let offset = (0.185 - 0.095 * height + crag).clamp(MIN_OFFSET, MAX_OFFSET) * column.bulk();

        let shoulder = SHOULDER * column.crest * column.tallness().min(1.0) * self.site.plot.squash();
        let room = (rise - column.foot).min(column.top - rise).min(1.0 / rows_per_level(self.site));
        let shifted = if rise >= column.top {
            rise - shoulder * (0.45 + 0.55 * relief * chance(1))
        } else if room == 0.0 || rise.fract() == 0.0 {
            // Storeys meet on whole levels.
            rise
        } else {
            (rise + 0.4 * relief * room * chance(1)).min(column.top - shoulder)
        };
        let along = self.wall.ends[1].place - self.wall.ends[0].place;
        let slide = if column.is_post() { 0.0 } else { 0.14 * relief * chance(2) };
        Knot {
            place: column.place + along * slide,
            outward: self.outward(column, rise),
            offset,
            rise: shifted.max(column.foot),
            shading: Vec2::new(height, 0.5 + crag / MAX_OFFSET * 0.7),
        }
    }

    fn rim(&self, column: &Column, top: Knot) -> [Knot; RIM_ROWS] {
        let (size, chance) = (column.crest * column.bulk(), |what| self.chance(column, column.top, what));
        let rim = self.rock.rim * size;
        let behind = |offset: f32, lift: f32, across: f32| {
            let place = (column.place - top.outward * offset).as_dvec2();
            // Beside a ramp, the ground behind the wall slopes.
            let ground = if rim > 0.0 { self.site.terraces.rise_at(place) } else { column.top };
            let rise =
                ground.clamp(column.top - offset, column.top + offset) + lift * self.site.plot.squash();
            Knot { place: column.place, offset: -offset, rise, shading: Vec2::new(across, 0.6), ..top }
        };
        // Inside the tile the ground has creases between the columns, under which the tail must stay.
        let crease = self.site.plot.crease() + if self.site.terraces.is_whole() { 0.0 } else { 0.13 };
        let is_on_an_edge = (column.place - 0.5).abs().max_element() == 0.5;
        let depth = 0.07 + if is_on_an_edge { 0.0 } else { crease / self.site.plot.squash() };
        // Right over the plain wall, whose top edge would show through a crest further back.
        let crest = behind(0.0, 0.01 * size + rim * (0.075 + 0.06 * chance(3)), 1.0 + 0.35 * size);
        [crest, behind(0.01 * size + rim * (0.215 + 0.02 * chance(4)), -depth * size, 1.0 + size)]
    }

    fn level_normal(&self, knot: &Knot) -> Vec3 {
        flat(knot.outward.normalize_or(self.wall.facing))
    }

    fn position(&self, knot: &Knot) -> Vec3 {
        self.site.plot.bend(knot.place + knot.outward * knot.offset, knot.rise)
    }

    fn vertex(&self, knot: &Knot, position: Vec3, normal: Vec3) -> Vertex {
        let right = Vec3::Y.cross(flat(self.wall.facing));
        Vertex {
            position,
            normal,
            tangent: right.reject_from_normalized(normal).normalize_or(right).extend(1.0),
            uv: Vec2::new(position.dot(right), -position.y) * self.rock.uv_scale,
            uv2: self.site.plot.shading(knot.shading),
            color: Vec4::ONE,
        }
    }
}

/// Even, so that the half levels of ramps fall on rows. Tall levels take more, or their facets would be splinters.
fn rows_per_level(site: &Site) -> f32 {
    if site.plot.squash() < 0.7 { 6.0 } else { 4.0 }
}

fn flat(direction: Vec2) -> Vec3 {
    Vec3::new(direction.x, 0.0, direction.y)
}
