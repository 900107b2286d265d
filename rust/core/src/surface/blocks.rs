//! The ground and the plain walls of a cliff grid.

use glam::{Vec2, Vec3};

use super::mesh::between_columns;
use super::{Mesh, Post};
use crate::cliff_grid;
use crate::grid::{Area, Cell, Cells, Local, Sample};
use crate::map::Map;

pub(super) fn mesh(grid: &Map, cells: Area<Cells>) -> Mesh {
    let (layout, mut mesh) = (grid.layout(), Mesh::default());
    for cell in cells.iter() {
        let point = |place: Vec2, rise: f32| {
            let at = Local((cell.as_dvec2() + place.as_dvec2()) * f64::from(layout.cell_size()));
            at.at_height(layout.ground_height(0.0, rise).into()).as_vec3()
        };
        let rises = cliff_grid::rises(grid, cell);
        let corners = [0, 1, 2, 3].map(|it| point(Vec2::new((it % 2) as f32, (it / 2) as f32), rises[it]));
        let climb = (Vec2::new(rises[1], rises[2]) - rises[0]) * layout.level_height();
        let first = add(&mut mesh, &corners, Vec3::new(-climb.x, layout.cell_size(), -climb.y).normalize());
        mesh.indices.extend([0, 1, 2, 1, 3, 2].map(|corner| first + corner));

        for (_, wall) in cliff_grid::walls(grid, cell) {
            let [left, right] = wall.ends.map(|post| {
                let points: Vec<Vec3> =
                    column(grid, cell, post).into_iter().map(|it| point(post.place, it)).collect();
                let first = add(&mut mesh, &points, Vec3::new(wall.facing.x, 0.0, wall.facing.y));
                (first..).take(points.len()).collect::<Vec<u32>>()
            });
            mesh.indices.extend(between_columns(&left, &right).flatten());
        }
    }
    mesh
}

/// Returns the index of the first.
fn add(mesh: &mut Mesh, positions: &[Vec3], normal: Vec3) -> u32 {
    mesh.positions.extend(positions);
    mesh.normals.resize(mesh.positions.len(), normal);
    (mesh.positions.len() - positions.len()) as u32
}

/// A wall's end has a vertex wherever other ground meets it, or there would be pinholes.
fn column(grid: &Map, cell: Cell, post: Post) -> Vec<f32> {
    let corner: Sample = cell.offset(post.place.x as i32, post.place.y as i32).cast();
    let met =
        corner.cells().into_iter().zip([3, 2, 1, 0]).map(|(other, at)| cliff_grid::rises(grid, other)[at]);
    let mut rises: Vec<f32> = met.filter(|rise| (post.foot..post.top).contains(rise)).collect();
    rises.extend([post.foot, post.top]);
    rises.sort_by(f32::total_cmp);
    rises.dedup();
    rises
}
