//! What a cliff grid needs behind its dressing when a terrain draws the ground: the plain walls, and a cap over the
//! slope that the terrain climbs behind each.

use glam::{FloatExt, Vec2, Vec3, Vec4};

use super::site::Plot;
use super::{Dressing, Finishes, Vertex};
use crate::cliff_grid::{self, Underlay};
use crate::grid::{Area, Cell, Cells};
use crate::map::Map;
use crate::noise;
use crate::surface::Wall;

/// How far the plain wall goes on below its foot, in levels.
const SKIRT: f32 = 0.3;
/// About how far the cap stands over the ground, in levels. Its far edge is as far under it.
const LIFT: f32 = 0.022;
/// The cap dips into the ground by about the rim's depth, and ends at this many times that.
const OVERRUN: f64 = 1.25;
/// In cells.
const MAX_REACH: f64 = 8.0;

pub struct Backing<'a> {
    grid: &'a Map,
    /// How far from a wall the cap ends, in cells.
    reach: f32,
    /// Quads along a cell's side.
    divisions: usize,
    walls: Vec<(Cell, Wall)>,
}

/// How far from a wall its cap ends, in cells.
pub fn reach(grid: &Map, underlay: &Underlay) -> f64 {
    (OVERRUN * underlay.rim_depth / f64::from(grid.layout().cell_size())).clamp(0.01, MAX_REACH)
}

impl<'a> Backing<'a> {
    pub fn new(grid: &'a Map, underlay: &Underlay, cells: Area<Cells>) -> Self {
        let reach = reach(grid, underlay);
        let near = cells.grown(reach as i32 + 1).iter();
        let walls = near.flat_map(|cell| cliff_grid::walls(grid, cell).map(move |(_, wall)| (cell, wall)));
        Self { grid, reach: reach as f32, divisions: if reach < 1.0 { 8 } else { 4 }, walls: walls.collect() }
    }

    pub fn add(&self, plot: &Plot, cell: Cell, finishes: Finishes, dressing: &mut Dressing) {
        let near = Area::single(cell).grown(self.reach as i32 + 1);
        let seen_from_here = |&(owner, mut wall): &(Cell, Wall)| {
            wall.ends.iter_mut().for_each(|end| end.place += (owner.as_dvec2() - cell.as_dvec2()).as_vec2());
            near.contains(owner).then_some(wall)
        };
        let walls: Vec<Wall> = self.walls.iter().filter_map(seen_from_here).collect();
        if walls.is_empty() {
            return;
        }
        for (_, wall) in cliff_grid::walls(self.grid, cell) {
            dressing.surface(finishes.wall).add_sheet(self.plain_wall(plot, wall), 2);
        }
        self.add_cap(plot, cell, &walls, finishes, dressing);
    }

    fn plain_wall(&self, plot: &Plot, wall: Wall) -> impl Iterator<Item = Vertex> {
        let ([left, right], normal) = (wall.ends, Vec3::new(wall.facing.x, 0.0, wall.facing.y));
        let count = (left.place.distance(right.place) * self.divisions as f32) as usize;
        (0..=count).map(move |column| column as f32 / count as f32).flat_map(move |along| {
            [left.foot.lerp(right.foot, along) - SKIRT, left.top.lerp(right.top, along)].map(|rise| {
                let position = plot.bend(left.place.lerp(right.place, along), rise);
                let across = Vec3::Y.cross(normal);
                let uv = Vec2::new(position.dot(across), -position.y);
                let (tangent, uv2) = (across.extend(1.0), Vec2::splat(0.5));
                Vertex { position, normal, tangent, uv, uv2, color: Vec4::ONE }
            })
        })
    }

    /// A vertex depends only on where it is, so the caps of two cells meet, and turn corners squarely.
    fn add_cap(&self, plot: &Plot, cell: Cell, walls: &[Wall], finishes: Finishes, dressing: &mut Dressing) {
        let (rises, side) = (cliff_grid::rises(self.grid, cell), self.divisions + 1);
        let climb = Vec2::new(rises[1], rises[2]) - rises[0];
        let ground = |place: Vec2| plot.bend(place, rises[0] + place.dot(climb));
        let place = |at: usize| Vec2::new((at % side) as f32, (at / side) as f32) / self.divisions as f32;
        let share = |place: Vec2| distance_to_drop(walls, place, rises[0] + place.dot(climb)) / self.reach;
        let shares: Vec<f32> = (0..side * side).map(|at| share(place(at)).min(1.0)).collect();

        // A broad cap dips sooner. It still shows wherever the terrain falls away from under it.
        let shown = (0.25 / self.reach).clamp(0.48, 0.8);
        let vertex = |at: usize| {
            let (place, share) = (place(at), shares[at]);
            let on_map = plot.origin + place.as_dvec2();
            let bump = noise::value(on_map * 1.7 / f64::from(self.reach).max(0.5) + 0.3, 11) as f32;
            let lift = (4.0 * share).min(1.0) * (3.6 * (shown - share) + 0.6 * bump).min(1.0 + 0.6 * bump);
            let [x, z] =
                [Vec2::X, Vec2::Y].map(|way| ground(place + way * 0.25) - ground(place - way * 0.25));
            Vertex {
                position: ground(place) + Vec3::Y * lift * LIFT * plot.squash() * plot.layout.level_height(),
                normal: z.cross(x).normalize_or(Vec3::Y),
                uv2: plot.shading(Vec2::new(2.0, 0.55 + 0.15 * bump)),
                color: Vec4::ONE,
                ..Vertex::default()
            }
            .mapped_from_above()
        };
        let geometry = dressing.surface(finishes.rim);
        let mut indices = vec![None; shares.len()];
        for first in (0..side * self.divisions).filter(|first| first % side < self.divisions) {
            // Split as the terrain's cells are.
            let corners = [0, 1, side, 1, side + 1, side].map(|step| first + step);
            for at in corners.into_iter().filter(|_| corners.iter().any(|&at| shares[at] < 1.0)) {
                geometry.indices.push(*indices[at].get_or_insert_with(|| {
                    geometry.vertices.push(vertex(at));
                    geometry.vertices.len() as u32 - 1
                }));
            }
        }
    }
}

/// How far `place` is from the nearest wall that goes below `rise`, along the longer axis.
fn distance_to_drop(walls: &[Wall], place: Vec2, rise: f32) -> f32 {
    let distance = |wall: &Wall| {
        let [left, right] = wall.ends;
        let nearest = place.clamp(left.place.min(right.place), left.place.max(right.place));
        let along = nearest.distance(left.place) / right.place.distance(left.place);
        (left.foot.lerp(right.foot, along) < rise).then(|| (place - nearest).abs().max_element())
    };
    walls.iter().filter_map(distance).fold(f32::INFINITY, f32::min)
}
