//! A mesh that lies on the ground: the ground's own triangles, cut along a grid's lines.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{BuildCell, Footprint, Plot};
use crate::grid::{Area, Cell, Local, Patch};
use crate::map::{Map, Waters};
use crate::polygon::cut;
use crate::surface::{Mesh, surface_over};

/// Smaller pieces are only rounding along a line, in square build cells.
const LEAST_AREA: f64 = 1e-6;

/// Clockwise triangles in the map's local metres. It leaves out walls and holes, and floats on water.
#[derive(Clone, Debug, PartialEq)]
pub struct Drape<T> {
    pub positions: Vec<Vec3>,
    /// Where each vertex is, in build cells from the plot's low corner.
    pub places: Vec<Vec2>,
    /// What each vertex's cell was marked with.
    pub marks: Vec<T>,
    pub indices: Vec<u32>,
}

impl<T: Copy> Drape<T> {
    /// Over those of [`Plot::own_cells`] that `mark` has a mark for. It is asked once for each.
    pub fn over(map: &Map, plot: &Plot, mark: impl FnMut(BuildCell) -> Option<T>) -> Self {
        let mut drape = Self { positions: vec![], places: vec![], marks: vec![], indices: vec![] };
        let marks = Patch { area: plot.own_cells(), values: plot.own_cells().iter().map(mark).collect() };
        let cells = plot.cells(map.layout());
        if cells.is_empty() || marks.values.iter().all(Option::is_none) {
            return drape;
        }
        let ground = Mesh::build(map, cells);
        let has_water = map.may_hold::<Waters>(cells.corners());
        let is_wall = |corners: &[u32]| ground.normals[corners[0] as usize].y == 0.0;
        for corners in ground.indices.chunks_exact(3).filter(|corners| !is_wall(corners)) {
            let triangle = [0, 1, 2].map(|it| ground.positions[corners[it] as usize].as_dvec3());
            let water = has_water.then(|| water_over(map, triangle)).flatten();
            let on_plot = triangle.map(|corner| {
                Local(plot.on_grid(Local::under(corner)) - plot.footprint.low).at_height(corner.y)
            });
            for cell in cells_round(on_plot).intersection(marks.area).iter() {
                let Some(mark) = marks.get(cell) else { continue };
                let piece = Footprint::of_build_cells(Area::single(cell)).clip(on_plot.into());
                match water.filter(|&surface| piece.iter().any(|corner| corner.y < surface)) {
                    None => drape.add(plot, &piece, f64::NEG_INFINITY, mark),
                    Some(surface) => [1.0, -1.0].into_iter().for_each(|side| {
                        drape.add(plot, &cut(piece.clone(), |it| side * (it.y - surface)), surface, mark);
                    }),
                }
            }
        }
        drape
    }

    fn add(&mut self, plot: &Plot, polygon: &[DVec3], lowest: f64, mark: T) {
        let fan = || (2..polygon.len()).map(|last| [0, last - 1, last]);
        let doubled =
            |[a, b, c]: [usize; 3]| (polygon[b] - polygon[a]).cross(polygon[c] - polygon[a]).y.abs();
        if fan().map(doubled).sum::<f64>() < 2.0 * LEAST_AREA {
            return;
        }
        let first = self.positions.len();
        self.indices.extend(fan().flatten().map(|corner| (first + corner) as u32));
        for corner in polygon {
            let at = plot.on_map(corner.xz() + plot.footprint.low);
            self.positions.push(at.at_height(corner.y.max(lowest)).as_vec3());
            self.places.push(corner.xz().as_vec2());
            self.marks.push(mark);
        }
    }
}

fn cells_round(triangle: [DVec3; 3]) -> Area<super::BuildCells> {
    let [a, b, c]: [DVec2; 3] = triangle.map(|corner| corner.xz());
    Footprint { low: a.min(b).min(c), high: a.max(b).max(c) }.squares(1.0)
}

fn water_over(map: &Map, triangle: [DVec3; 3]) -> Option<f64> {
    let middle = map.layout().in_cells(Local::under(triangle.into_iter().sum::<DVec3>() / 3.0));
    let cell = map.layout().cells().clamp(Cell::new(middle.x as i32, middle.y as i32));
    surface_over(map.layout(), cell.corners().map(|corner| map.get::<Waters>(corner))).map(f64::from)
}
