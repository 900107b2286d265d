use glam::{Vec2, Vec3};

use super::corners::{Corners, normal_between};
use super::terraces::{CENTRE, Point, split_at_diagonal};
use super::{Post, Steps, Terraces, Tile};
use crate::grid::{Area, Cell, Cells, Local, Sample, Samples};
use crate::map::{Holes, Layout, Map};

/// Clockwise triangles in the map's local metres. Every mesh of a map uses that one frame, so the
/// vertices that neighbours share are equal to the bit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The ground and plain walls over `cells`. The first vertices are the cells' corners, as rows of Z,
    /// but not in a cliff grid.
    pub fn build(map: &Map, cells: Area<Cells>) -> Self {
        if map.layout().is_cliff_grid() {
            return super::blocks::mesh(map, cells);
        }
        Self::build_from(map, cells, Vec3::ZERO)
    }

    /// The same, relative to `anchor`, for a map that is not a cliff grid.
    pub fn build_from(map: &Map, cells: Area<Cells>, anchor: Vec3) -> Self {
        let layout = map.layout();
        let samples = cells.corners();
        let Corners { mut mesh, heights, steps, rises } = Corners::read(map, samples, anchor);
        let holes = map.may_hold::<Holes>(cells).then(|| map.read::<Holes>(cells));
        let holes = holes.filter(|holes| holes.values.contains(&1));
        let uneven = steps.zip(rises).filter(|(_, rises)| rises.iter().any(|&rise| rise != rises[0]));
        if holes.is_none() && uneven.is_none() {
            mesh.indices = grid_indices(cells);
            return mesh;
        }
        mesh.indices.reserve(cells.count() * 6);
        cells.iter().filter(|&cell| holes.as_ref().is_none_or(|it| it.get(cell) == 0)).for_each(|cell| {
            let vertices = cell.corners().map(|corner| samples.position_of(corner) as u32);
            if let Some((steps, rises)) = &uneven
                && vertices.iter().any(|&vertex| rises[vertex as usize] != rises[vertices[0] as usize])
            {
                let tile = Tile::among(map, steps, cell, cell.corners().map(|corner| heights.get(corner)));
                if let Some(terraces) = &tile.terraces {
                    let mut cliff = Cliff {
                        mesh: &mut mesh,
                        layout,
                        anchor,
                        cell,
                        tile: &tile,
                        vertices,
                        added: Vec::with_capacity(24),
                    };
                    terraces.ground(|points| cliff.add(points, None));
                    return cliff.add_walls(terraces, steps);
                }
            }
            mesh.indices.extend([0, 1, 2, 1, 3, 2].map(|corner| vertices[corner]));
        });
        mesh
    }

    /// The first vertices of the mesh of any cells that have `samples` for corners, with no triangles.
    pub fn corners(map: &Map, samples: Area<Samples>) -> Self {
        Corners::read(map, samples, Vec3::ZERO).mesh
    }

    /// Leaves only the walls.
    pub fn without_ground(mut self) -> Self {
        let walls = self.indices.chunks_exact(3).filter(|it| self.normals[it[0] as usize].y == 0.0);
        self.indices = walls.flatten().copied().collect();
        self
    }

    /// Three positions for each triangle.
    pub fn faces(&self) -> Vec<Vec3> {
        self.indices.iter().map(|&index| self.positions[index as usize]).collect()
    }
}

fn grid_indices(cells: Area<Cells>) -> Vec<u32> {
    let stride = cells.width() as u32 + 1;
    let row = (0..stride - 1).flat_map(|x| [0, 1, stride, 1, stride + 1, stride].map(|corner| x + corner));
    let (row, mut indices) = (Vec::from_iter(row), Vec::with_capacity(cells.count() * 6));
    (0..cells.depth() as u32).for_each(|z| indices.extend(row.iter().map(|index| index + z * stride)));
    indices
}

/// A sample's position relative to `anchor`, rounded only once.
pub(crate) fn vertex_from(layout: &Layout, sample: Sample, height: f32, anchor: Vec3) -> Vec3 {
    (layout.position(sample).at_height(height.into()) - anchor.as_dvec3()).as_vec3()
}

/// A cliff tile on its way into a mesh.
struct Cliff<'a> {
    mesh: &'a mut Mesh,
    layout: &'a Layout,
    anchor: Vec3,
    cell: Cell,
    tile: &'a Tile,
    /// Those of its corners.
    vertices: [u32; 4],
    /// What its own vertices, which are the mesh's last, were made for.
    added: Vec<(Point, Option<Vec2>)>,
}

impl Cliff<'_> {
    /// No vertex lies part way along another triangle's edge, here or in a neighbour, because that would
    /// show as pinholes. So a wall's end has a vertex wherever other ground may meet it.
    fn add_walls(&mut self, terraces: &Terraces, steps: &Steps) {
        let corners = self.cell.corners_clockwise();
        let column = |post: Post| {
            let mut rises = vec![post.foot, post.top];
            match post.edge {
                // Only a ramp stops between two levels.
                _ if post.top - post.foot <= 1.0 && !steps.has_flags() => {}
                Some(edge) => rises.extend(steps.rises_beside(corners[edge], corners[(edge + 1) % 4])),
                None if post.place == CENTRE => rises.extend(terraces.inner_rises()),
                None => {}
            }
            rises.retain(|rise| (post.foot..=post.top).contains(rise));
            rises.sort_by(f32::total_cmp);
            rises.dedup();
            rises.into_iter().map(|rise| (post.place, rise)).collect::<Vec<Point>>()
        };
        for wall in terraces.walls() {
            let post_at = |place| {
                let end = wall.ends.into_iter().find(|end| end.place == place);
                end.unwrap_or(Post { place, edge: None, ..wall.ends[0] })
            };
            for places in split_at_diagonal(wall.ends[0].place, wall.ends[1].place) {
                let [left, right] = places.map(post_at).map(column);
                between_columns(&left, &right).for_each(|points| self.add(points, Some(wall.facing)));
            }
        }
    }

    fn add(&mut self, points: [Point; 3], wall_facing: Option<Vec2>) {
        for (place, rise) in points {
            if (place - CENTRE).abs() == CENTRE {
                self.mesh.indices.push(self.vertices[(place.x + 2.0 * place.y) as usize]);
                continue;
            }
            if let Some(back) =
                self.added.iter().rev().position(|&added| added == ((place, rise), wall_facing))
            {
                self.mesh.indices.push((self.mesh.positions.len() - 1 - back) as u32);
                continue;
            }
            self.added.push(((place, rise), wall_facing));
            let within = place.as_dvec2();
            let at = Local((self.cell.as_dvec2() + within) * f64::from(self.layout.cell_size()));
            let height = self.layout.ground_height(self.tile.sculpted_height(within) as f32, rise);
            let normal = match wall_facing {
                Some(facing) => Vec3::new(facing.x, 0.0, facing.y),
                None => normal_between(self.vertices.map(|vertex| self.mesh.normals[vertex as usize]), place),
            };
            self.mesh.indices.push(self.mesh.positions.len() as u32);
            self.mesh.positions.push((at.at_height(height.into()) - self.anchor.as_dvec3()).as_vec3());
            self.mesh.normals.push(normal);
        }
    }
}

/// The clockwise triangles of a wall between two columns of points, each from the bottom up.
pub(super) fn between_columns<T: Copy>(left: &[T], right: &[T]) -> impl Iterator<Item = [T; 3]> {
    let lower = left.windows(2).map(|pair| [pair[0], pair[1], right[0]]);
    lower.chain(right.windows(2).map(|pair| [left[left.len() - 1], pair[1], pair[0]]))
}
