//! The dressing of a cliff grid. A wall belongs to the cell that it falls away from, and has that cell's look.

use std::sync::Arc;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::backing::Backing;
use super::site::{Ground, Plot, Site};
use super::{Dressing, Piece, Rock, Script, Slot, Style, WallPiece, kit, style_of};
use crate::cliff_grid::{self, Underlay};
use crate::grid::{Area, Cell, Cells, Direction, Patch, Sample, clockwise};
use crate::map::{Looks, Map};
use crate::surface::{Terraces, Wall};

/// A taller wall is left to the rock, which stretches.
const MAX_STACK: i16 = 64;

struct Walls<'a> {
    grid: &'a Map,
    ground: Ground<'a>,
    styles: &'a [Style],
    /// Of each cell's corners, as far as the grid goes.
    rises: Patch<[f32; 4], Cells>,
}

/// The side of a cell that a wall stands on.
#[derive(Clone, Copy)]
struct Side {
    cell: Cell,
    facing: Direction,
    style: usize,
}

pub fn dress(
    grid: &Map,
    underlay: Option<&Underlay>,
    cells: Area<Cells>,
    styles: &[Style],
    script: Script,
    dressing: &mut Dressing,
) {
    let area = cells.grown(1).intersection(grid.layout().cells());
    let rises = Patch { area, values: area.iter().map(|cell| cliff_grid::rises(grid, cell)).collect() };
    let walls = Walls { grid, ground: underlay.map_or(Ground::Level, Ground::Terrain), styles, rises };
    let backing = underlay.map(|underlay| Backing::new(grid, underlay, cells));
    for cell in cells.iter() {
        let index = walls.style(cell);
        let style = &styles[index];
        dressing.add(style.collides, |into| {
            if let Some(backing) = &backing {
                backing.add(&walls.plot(cell), cell, style.finishes(index), into);
            }
            for (facing, wall) in cliff_grid::walls(grid, cell) {
                let side = Side { cell, facing, style: index };
                match (walls.pieces(side, wall, script), &style.rock) {
                    (Some(pieces), _) => {
                        pieces.iter().for_each(|(level, piece)| walls.place(side, *level, piece, into));
                    }
                    (None, Some(rock)) => walls.add_rock(side, rock, into),
                    (None, None) => {}
                }
            }
        });
    }
}

impl Side {
    /// Left and right, seen from the front.
    fn ends(&self) -> [Sample; 2] {
        let [right, left] = self.facing.corners();
        [left, right].map(|corner| self.cell.corners()[corner])
    }
}

impl Walls<'_> {
    fn style(&self, cell: Cell) -> usize {
        style_of(self.grid.get::<Looks>(cell.cast()), self.styles)
    }

    fn plot(&self, cell: Cell) -> Plot<'_> {
        Plot {
            layout: self.grid.layout(),
            origin: cell.as_dvec2(),
            ground: self.ground,
            anchor: glam::Vec3::ZERO,
        }
    }

    /// The rise of `cell` at one of its corners. Past the grid's edge the ground goes on as it was.
    fn rise(&self, cell: Cell, vertex: Sample) -> f32 {
        let nearest = self.rises.area.clamp(cell);
        self.rises.get(nearest)[usize::from(vertex.x > nearest.x) + 2 * usize::from(vertex.z > nearest.z)]
    }

    /// The stack that covers a wall, each piece with its level, unless one is missing.
    fn pieces(&self, side: Side, wall: Wall, script: Script) -> Option<Vec<(i16, Arc<Piece>)>> {
        let (Side { cell, facing, .. }, style) = (side, &self.styles[side.style]);
        let [left, right] = side.ends().map(|end| self.rise(cell, end) as i16);
        // Beside a ramp that is lower, part of a piece is buried in it.
        let (foot, top) = (wall.ends[0].foot.min(wall.ends[1].foot) as i16, left.min(right));
        if !style.has_pieces() || top - foot > MAX_STACK {
            return None;
        }
        let slope = if left < right { WallPiece::RampRising } else { WallPiece::RampFalling };
        let stack = (foot..top).map(|level| (level, WallPiece::Wall));
        let choose = |(level, piece)| {
            let slot = Slot::Wall { piece, cell, facing, level };
            let scripted = style.is_scripted.then(|| script(side.style, slot)).flatten();
            Some((level, scripted.or_else(|| style.kit.choose_for_wall(piece, cell, facing, level))?))
        };
        stack.chain((left != right).then_some((top, slope))).map(choose).collect()
    }

    fn place(&self, side: Side, level: i16, piece: &Piece, dressing: &mut Dressing) {
        let (plot, turns) = (self.plot(side.cell), side.facing.opposite() as usize);
        let [left, right] = [0, 1].map(|end| self.mitre(side, end, level.into()));
        let fit = |point: Vec3| {
            let along = point.x + point.z * (-left).lerp(right, (point.x + 0.5).clamp(0.0, 1.0));
            let place = kit::turned(Vec3::new(along, 0.0, point.z + 0.5), turns).xz() + 0.5;
            plot.bend(place, f32::from(level) + point.y)
        };
        piece.place(plot.layout, side.style, turns, fit, dressing);
    }

    /// 1 where the storey over `level` turns an outer corner at the left end (0) or the right (1), and -1 an inner one.
    fn mitre(&self, side: Side, end: usize, level: f32) -> f32 {
        let onward = Direction::ALL[(side.facing as usize + [1, 3][end]) % 4];
        let (cell, front) = (side.cell, side.cell.beside(side.facing));
        let around = [cell, front, front.beside(onward), cell.beside(onward)];
        match around.map(|cell| self.rise(cell, side.ends()[end]) > level) {
            [true, false, true, _] => -1.0,
            [true, false, false, false] => 1.0,
            _ => 0.0,
        }
    }

    /// Each half of a wall is a wall of the square round the vertex at its end.
    fn add_rock(&self, side: Side, rock: &Rock, dressing: &mut Dressing) {
        let style = &self.styles[side.style];
        for vertex in side.ends() {
            let around = vertex.cells();
            let corners = |cell: Cell| cell.corners().map(|corner| self.rise(cell, corner));
            let terraces = Terraces::round_vertex(clockwise(around.map(corners).map(clockwise)));
            let plot = Plot { origin: vertex.as_dvec2() - 0.5, ..self.plot(side.cell) };
            let middle = (side.cell.as_dvec2() + 0.5 - plot.origin).as_vec2();
            let facing: Vec2 = side.facing.step().as_vec2();
            let is_own = |wall: &Wall| wall.ends.iter().any(|end| end.place == middle + facing / 2.0);

            let lowest = terraces.inner_rises().into_iter().fold(f32::MAX, f32::min);
            let differs = |&cell: &Cell| {
                !self.grid.layout().cells().contains(cell)
                    || self.rise(cell, vertex) > lowest && self.style(cell) != side.style
            };
            let ends =
                |edge: Option<usize>| edge.is_none() && (style.has_pieces() || around.iter().any(differs));
            let half = terraces.walls().filter(|wall| wall.facing == facing && is_own(wall));
            rock.dress(&Site { plot, terraces }, half, style.finishes(side.style), ends, dressing);
        }
    }
}
