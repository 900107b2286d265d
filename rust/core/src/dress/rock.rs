//! Procedural rock: a faceted face in front of each plain wall, and a rim of ground over it.
//!
//! Where a wall ends, its shape depends only on what the next wall knows too, so the two meet exactly.

use glam::{FloatExt, Vec2, Vec3, Vec4};

use super::{Dressing, Finish, Site, Vertex};
use crate::noise;
use crate::surface::{Post, Wall, corner_normals, normal_between};

/// How far, in cells, anything may stand off the plain wall.
pub const MAX_OFFSET: f32 = 0.25;
const MIN_OFFSET: f32 = 0.015;
/// Even, so that the half levels of ramps fall on rows.
const ROWS_PER_LEVEL: f32 = 4.0;
/// Taller walls stretch their rows.
const MAX_ROWS: f32 = 64.0;
/// How far the face goes on below its foot, in levels, so that no dip of the ground uncovers it.
const SKIRT: f32 = 0.3;
/// How far the rim hangs down, in levels.
const DROOP: f32 = 0.11;

/// Each setting but the last runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rock {
    pub relief: f32,
    pub strata: f32,
    pub rim: f32,
    /// Repeats of the UVs to a metre.
    pub uv_scale: f32,
}

impl Default for Rock {
    fn default() -> Self {
        Self { relief: 0.7, strata: 0.5, rim: 0.6, uv_scale: 1.0 }
    }
}

/// A vertical line of a wall. Rises are in levels, and places in cells.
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

/// A point of a face, before it is bent.
#[derive(Clone, Copy)]
struct Knot {
    place: Vec2,
    outward: Vec2,
    offset: f32,
    rise: f32,
    /// How far up the cliff, from 0 to 1.
    height: f32,
}

struct Face<'a> {
    rock: &'a Rock,
    site: &'a Site<'a>,
    wall: Wall,
}

impl Rock {
    /// `is_open` says for each edge whether the rock ends there, and so must be closed.
    pub(super) fn dress(&self, site: &Site, is_open: [bool; 4], dressing: &mut Dressing) {
        let normals = corner_normals(site.map, site.cell);
        for wall in site.terraces.walls() {
            let face = Face { rock: self, site, wall };
            let (columns, rises) = (face.columns(), face.rises());
            let rows = rises.len() + 1;
            let knots: Vec<Knot> = columns.iter().flat_map(|column| face.knots(column, &rises)).collect();
            let rims: Vec<[Knot; 3]> = columns
                .iter()
                .zip(knots.chunks(rows))
                .map(|(column, knots)| face.rim(column, knots[rows - 1]))
                .collect();

            let geometry = dressing.surfaces.entry(Finish::Wall(site.style)).or_default();
            geometry.add_sheet(face.vertices(&knots, rows), rows);
            for (side, end) in wall.ends.iter().enumerate() {
                if end.edge.map_or_else(|| !face.goes_on_at_centre(*end), |edge| is_open[edge]) {
                    let at = side * (columns.len() - 1);
                    let outline = [&knots[at * rows..][..rows], &rims[at][1..]].concat();
                    geometry.add_sheet(face.end(&outline, side), outline.len());
                }
            }
            let rim = rims.iter().flat_map(|rim| rim.iter().zip([1.1, 0.45, 0.0])).map(|(knot, lean)| {
                let normal = normal_between(normals, knot.place) + flat(knot.outward) * lean * self.rim;
                let vertex = face.vertex(knot, normal);
                // As the ground has them.
                let tangent = vertex.normal.cross(Vec3::Z).normalize_or(Vec3::X).extend(1.0);
                Vertex { uv: Vec2::new(vertex.position.x, vertex.position.z), tangent, ..vertex }
            });
            dressing.surfaces.entry(Finish::Rim(site.style)).or_default().add_sheet(rim, 3);
        }
    }
}

impl Face<'_> {
    fn columns(&self) -> Vec<Column> {
        let [left, right] = self.wall.ends.map(|post| {
            let cliff = Vec2::from(self.cliff_at(post));
            let crest = f32::from(post.top == cliff.y);
            Column { along: 0.0, place: post.place, foot: post.foot, top: post.top, cliff, crest }
        });
        // Even, so that a column stands where a bevel crosses the diagonal and the ground bends.
        let count = if left.place.distance(right.place) > 0.6 { 4 } else { 2 };
        let between = |along: f32| Column {
            along,
            place: left.place.lerp(right.place, along),
            foot: left.foot.lerp(right.foot, along),
            top: left.top.lerp(right.top, along),
            cliff: left.cliff.lerp(right.cliff, along),
            crest: left.crest.lerp(right.crest, along),
        };
        let inner = (1..count).map(|column| between(column as f32 / count as f32));
        [left].into_iter().chain(inner).chain([Column { along: 1.0, ..right }]).collect()
    }

    fn cliff_at(&self, post: Post) -> [f32; 2] {
        let inner = self.site.terraces.inner_rises();
        let at_centre =
            || [inner.into_iter().fold(f32::MAX, f32::min), inner.into_iter().fold(f32::MIN, f32::max)];
        post.edge.map_or_else(at_centre, |edge| self.site.terraces.edge_range(edge))
    }

    /// Whether the walls that meet at the centre are all of one height.
    fn goes_on_at_centre(&self, post: Post) -> bool {
        self.site.terraces.inner_rises().iter().all(|rise| [post.foot, post.top].contains(rise))
    }

    /// The rises of the rows, which are the same all over the map.
    fn rises(&self) -> Vec<f32> {
        let [left, right] = self.wall.ends;
        let low = (left.foot.min(right.foot) * ROWS_PER_LEVEL).floor();
        let high = (left.top.max(right.top) * ROWS_PER_LEVEL).ceil();
        let rows = (high - low).min(MAX_ROWS);
        (0..=rows as usize).map(|row| (low + (high - low) * row as f32 / rows) / ROWS_PER_LEVEL).collect()
    }

    /// The way that a post is pushed: along the tile's edge, or at the centre between the walls that meet there.
    fn outward(&self, post: Post, rise: f32) -> Vec2 {
        post.edge.map(|edge| self.site.terraces.downhill(edge)).unwrap_or_else(|| {
            let meets = |end: &Post| end.edge.is_none() && (end.foot..=end.top).contains(&rise);
            let walls = self.site.terraces.walls().filter(|wall| wall.ends.iter().any(meets));
            walls.map(|wall| wall.facing).sum::<Vec2>().normalize_or_zero()
        })
    }

    /// From the skirt to the top.
    fn knots(&self, column: &Column, rises: &[f32]) -> impl Iterator<Item = Knot> {
        let foot = self.knot(column, column.foot);
        let skirt = Knot { rise: foot.rise - SKIRT, offset: foot.offset * 0.9, ..foot };
        [skirt]
            .into_iter()
            .chain(rises.iter().map(|rise| self.knot(column, rise.clamp(column.foot, column.top))))
    }

    fn knot(&self, column: &Column, rise: f32) -> Knot {
        let Rock { relief, strata, rim, .. } = *self.rock;
        let [left, right] = self.wall.ends;
        let on_map = self.site.cell.as_dvec2() + column.place.as_dvec2();
        let row = (rise * ROWS_PER_LEVEL).round() as i64;
        let chance = |what: u64| {
            2.0 * noise::random(
                [(on_map.x * 12.0).round() as i64, (on_map.y * 12.0).round() as i64, row],
                what,
            ) as f32
                - 1.0
        };
        let tallness = column.cliff.y - column.cliff.x;
        let height = if tallness > 0.0 { (rise - column.cliff.x) / tallness } else { 1.0 };

        let buttress = noise::value(on_map * 1.9 + f64::from(rise) * 0.35, 7) as f32;
        let ledge = if row % 2 == 0 { -1.0 } else { 1.0 }
            * (0.6 + 0.4 * noise::value(on_map * 0.6, row as u64) as f32);
        let batter = 0.185 - 0.115 * height;
        let offset = batter + relief * (0.11 * buttress + 0.05 * chance(0)) + strata * 0.045 * ledge;
        // The side of a ramp runs out to nothing.
        let offset = offset.clamp(MIN_OFFSET, MAX_OFFSET - 0.002) * (2.0 * tallness).min(1.0);

        let is_free = rise.fract() != 0.0 && rise > column.foot && rise < column.top;
        let room = (rise - column.foot).min(column.top - rise).min(1.0 / ROWS_PER_LEVEL);
        let droop = rim * DROOP * (1.0 + 0.5 * chance(1)) * column.crest * tallness.min(1.0);
        let lowest_top = (column.top - droop).max(column.foot);
        let shifted = if is_free { rise + 0.35 * relief * room * chance(1) } else { rise };
        let ceiling = column.top - rim * DROOP * 1.5 * column.crest * tallness.min(1.0);

        let is_inner = column.along > 0.0 && column.along < 1.0;
        let slide =
            if is_inner { (right.place - left.place) * 0.13 * relief * chance(2) } else { Vec2::ZERO };
        let [from, to] = self.wall.ends.map(|post| self.outward(post, rise.clamp(post.foot, post.top)));
        let outward = if is_inner {
            from.lerp(to, column.along).normalize_or_zero()
        } else if column.along == 0.0 {
            from
        } else {
            to
        };
        let rise = if rise >= column.top {
            lowest_top
        } else if is_free {
            shifted.min(ceiling).max(column.foot)
        } else {
            shifted
        };
        Knot { place: column.place + slide, outward, offset, rise, height }
    }

    /// From the top of the face, over the lip, to the plain wall's top.
    fn rim(&self, column: &Column, top: Knot) -> [Knot; 3] {
        let overhang = 0.055 * self.rock.rim * column.crest * (column.cliff.y - column.cliff.x).min(1.0);
        let offset = (top.offset + overhang).min(MAX_OFFSET - 0.002);
        let lip = Knot { offset, rise: top.rise.lerp(column.top, 0.6), ..top };
        [top, lip, Knot { place: column.place, offset: 0.0, rise: column.top, ..top }]
    }

    fn vertices(&self, knots: &[Knot], rows: usize) -> Vec<Vertex> {
        let positions: Vec<Vec3> = knots.iter().map(|knot| self.position(knot)).collect();
        let normal = |at: usize| {
            let (row, level) = (at % rows, flat(knots[at].outward.normalize_or(self.wall.facing)));
            let up = positions[at + usize::from(row + 1 < rows)] - positions[at - usize::from(row > 1)];
            let is_inner = at >= rows && at + rows < knots.len();
            let right =
                if is_inner { positions[at + rows] - positions[at - rows] } else { Vec3::Y.cross(level) };
            right.cross(up).normalize_or(level)
        };
        knots.iter().enumerate().map(|(at, knot)| self.vertex(knot, normal(at))).collect()
    }

    /// The sheet between a column and the plain wall, on the left for side 0 and on the right for 1.
    fn end(&self, outline: &[Knot], side: usize) -> Vec<Vertex> {
        let normal = Vec3::Y.cross(flat(outline[0].outward)) * if side == 0 { -1.0 } else { 1.0 };
        let column =
            |share: f32| outline.iter().map(move |knot| Knot { offset: knot.offset * share, ..*knot });
        column(side as f32).chain(column(1.0 - side as f32)).map(|knot| self.vertex(&knot, normal)).collect()
    }

    fn position(&self, knot: &Knot) -> Vec3 {
        self.site.bend(knot.place + knot.outward * knot.offset, knot.rise)
    }

    fn vertex(&self, knot: &Knot, normal: Vec3) -> Vertex {
        let (position, normal) = (self.position(knot), normal.normalize_or(Vec3::Y));
        let right = Vec3::Y.cross(flat(self.wall.facing));
        Vertex {
            position,
            normal,
            tangent: right.reject_from_normalized(normal).normalize_or(right).extend(1.0),
            uv: Vec2::new(position.dot(right), -position.y) * self.rock.uv_scale,
            uv2: Vec2::new(knot.height, 0.5 + (knot.offset - (0.185 - 0.115 * knot.height)) / MAX_OFFSET),
            color: Vec4::ONE,
        }
    }
}

fn flat(direction: Vec2) -> Vec3 {
    Vec3::new(direction.x, 0.0, direction.y)
}
