//! What navigation is checked against: a grid read from `is_walkable`, and a search that errs as Godot's does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use highground_core::cliff_grid::has_wall;
use highground_core::grid::{Area, Cell, Cells, Direction, Local};
use highground_core::map::Map;
use highground_core::navigation::{NavigationMesh, Rules};
use highground_core::query::is_walkable;

pub struct Grid<'a> {
    map: &'a Map,
    cells: Area<Cells>,
    open: Vec<bool>,
}

impl<'a> Grid<'a> {
    pub fn new(map: &'a Map, rules: &Rules) -> Self {
        let (cells, size) = (map.layout().cells(), f64::from(map.layout().cell_size()));
        let is_open = |cell: Cell| {
            let near = |corner: DVec2| Local(corner.lerp(cell.as_dvec2() + 0.5, 1e-3) * size);
            cell.corners().iter().all(|it| is_walkable(map, &rules.kinds, rules.slopes, near(it.as_dvec2())))
        };
        Self { map, cells, open: cells.iter().map(is_open).collect() }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.cells.contains(cell) && self.open[self.cells.position_of(cell)]
    }

    pub fn can_go(&self, cell: Cell, side: Direction) -> bool {
        let is_walled = || self.map.layout().is_cliff_grid() && has_wall(self.map, cell, side);
        self.is_open(cell) && self.is_open(cell.beside(side)) && !is_walled()
    }

    /// The neighbours that can be stepped to, and how far each is in thousandths of a cell.
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> {
        let by = move |a: Direction, b: Direction| self.can_go(cell, a) && self.can_go(cell.beside(a), b);
        (0..4).flat_map(move |side| {
            let [a, b] = [Direction::ALL[side], Direction::ALL[(side + 1) % 4]];
            let diagonal = (by(a, b) && by(b, a)).then_some((cell.beside(a).beside(b), 1414));
            self.can_go(cell, a).then_some((cell.beside(a), 1000)).into_iter().chain(diagonal)
        })
    }

    /// The metres from `start` to each cell that it can reach.
    pub fn distances(&self, start: Cell) -> impl Fn(Cell) -> Option<f32> {
        let (mut best, mut open) = (vec![None; self.open.len()], BinaryHeap::from([(Reverse(0), start)]));
        while let Some((Reverse(far), cell)) = open.pop() {
            if let slot @ None = &mut best[self.cells.position_of(cell)] {
                *slot = Some(far as f32 / 1000.0 * self.map.layout().cell_size());
                open.extend(self.steps(cell).map(|(next, step)| (Reverse(far + step), next)));
            }
        }
        move |cell| best[self.cells.position_of(cell)]
    }
}

/// Polygons, joined where two have an edge with the very same ends.
pub struct Graph {
    pub polygons: Vec<Vec<Vec3>>,
    portals: Vec<Vec<(usize, [Vec3; 2])>>,
}

pub struct Route {
    /// Seen from above.
    pub length: f32,
    pub searched: usize,
}

impl Graph {
    pub fn new<'a>(meshes: impl Iterator<Item = &'a NavigationMesh>) -> Self {
        let corners =
            |mesh: &NavigationMesh, it: &[i32]| it.iter().map(|&at| mesh.vertices[at as usize]).collect();
        let polygons: Vec<Vec<Vec3>> =
            meshes.flat_map(|mesh| mesh.polygons().map(move |it| corners(mesh, it))).collect();
        let bits = |edge: [Vec3; 2]| edge.map(|end| end.to_array().map(f32::to_bits));
        let mut owners = BTreeMap::new();
        for (index, polygon) in polygons.iter().enumerate() {
            assert!(
                edges(polygon).all(|edge| owners.insert(bits(edge), index).is_none()),
                "polygons overlap"
            );
        }
        let portal = |[a, b]: [Vec3; 2]| Some((*owners.get(&bits([b, a]))?, [a, b]));
        Self { portals: polygons.iter().map(|it| edges(it).filter_map(portal).collect()).collect(), polygons }
    }

    pub fn polygon_at(&self, at: Vec2) -> Option<usize> {
        let holds = |it: &Vec<Vec3>| edges(it).all(|[a, b]| (b - a).xz().perp_dot(at - a.xz()) >= 0.0);
        self.polygons.iter().position(holds)
    }

    /// Godot enters each polygon at the point nearest to where it entered the last, and pulls the path tight afterwards.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Route> {
        let (first, last) = (self.polygon_at(from.xz())?, self.polygon_at(to.xz())?);
        let mut visits = vec![(f32::INFINITY, from, first, [from; 2]); self.polygons.len()];
        visits[first].0 = 0.0;
        let (mut open, mut searched) = (BinaryHeap::from([(Reverse(0), 0, first)]), 0);
        while let Some((_, far, polygon)) = open.pop() {
            let (gone, entry, ..) = visits[polygon];
            if far != gone.to_bits() {
                continue;
            }
            searched += 1;
            if polygon == last {
                let back = std::iter::successors(Some(last), |&it| Some(visits[it].2));
                let mut gates: Vec<_> =
                    back.take_while(|&it| it != first).map(|it| visits[it].3.map(Vec3::xz)).collect();
                gates.reverse();
                gates.push([to.xz(); 2]);
                return Some(Route { length: taut_length(from.xz(), &gates), searched });
            }
            for &(next, [a, b]) in &self.portals[polygon] {
                let at = a.lerp(b, ((entry - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0));
                let far = gone + entry.distance(at);
                if far < visits[next].0 {
                    visits[next] = (far, at, polygon, [a, b]);
                    open.push((Reverse((far + at.distance(to)).to_bits()), far.to_bits(), next));
                }
            }
        }
        None
    }
}

fn edges(polygon: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    (0..polygon.len()).map(|at| [polygon[at], polygon[(at + 1) % polygon.len()]])
}

/// The shortest line through `gates`, each given as its left and its right post.
fn taut_length(mut apex: Vec2, gates: &[[Vec2; 2]]) -> f32 {
    let (mut length, mut next, mut posts) = (0.0, 0, [(apex, 0); 2]);
    'gates: while let Some(gate) = gates.get(next) {
        for (side, inwards) in [(0, 1.0), (1, -1.0)] {
            let past = |post: Vec2| inwards * (post - apex).perp_dot(gate[side] - apex);
            let (own, (other, at)) = (posts[side].0, posts[1 - side]);
            if past(own) >= 0.0 && past(other) > 0.0 {
                length += apex.distance(other);
                (apex, next, posts) = (other, at + 1, [(other, at); 2]);
                continue 'gates;
            } else if past(own) >= 0.0 {
                posts[side] = (gate[side], next);
            }
        }
        next += 1;
    }
    length + apex.distance(gates[gates.len() - 1][0])
}
