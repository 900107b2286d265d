use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::corners::{Corners, normal_between};
use super::terraces::{CENTRE, Point, split_at_diagonal};
use super::{Post, Steps, Terraces, Tile};
use crate::grid::{Area, Cell, Cells, Local, Sample};
use crate::map::{Holes, Layout, Map};

/// Clockwise triangles in the map's local metres. Every mesh of a map uses that one frame, so the
/// vertices that neighbours share are equal to the bit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u32>,
}

/// Where a mesh has its vertices: the corners as rows of Z, and then those of its cliff tiles, row by row.
#[derive(Clone, Debug)]
pub struct MeshRows {
    cells: Area<Cells>,
    /// Empty over plain ground.
    cliff_starts: Vec<usize>,
}

impl MeshRows {
    /// The runs of the [`Mesh::vertices`] of some whole `rows`, of which there are `count`, each with its place here.
    pub fn runs(&self, rows: Area<Cells>, count: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
        let corners = rows.corners();
        let cliffs = self.cliff_starts.get((rows.start.z - self.cells.start.z) as usize);
        let cliffs = cliffs.filter(|_| count > corners.count()).map(|&first| (corners.count()..count, first));
        [(0..corners.count(), self.cells.corners().position_of(corners.start))].into_iter().chain(cliffs)
    }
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
        Self::with_rows(map, cells, anchor).0
    }

    /// As [`Self::build_from`], and where its rows of cells have their vertices.
    pub fn with_rows(map: &Map, cells: Area<Cells>, anchor: Vec3) -> (Self, MeshRows) {
        let (mut mesh, rows) = Self::unless_plain(map, cells, anchor);
        if rows.is_none() {
            mesh.indices = grid_indices(cells);
        }
        (mesh, MeshRows { cells, cliff_starts: rows.unwrap_or_default() })
    }

    /// The vertices of [`Self::build`], for a map that is not a cliff grid.
    pub fn vertices(map: &Map, cells: Area<Cells>) -> Self {
        Self { indices: Vec::new(), ..Self::unless_plain(map, cells, Vec3::ZERO).0 }
    }

    /// Over plain ground, only the corners. Otherwise the mesh, and the first vertex of each row's cliff tiles.
    fn unless_plain(map: &Map, cells: Area<Cells>, anchor: Vec3) -> (Self, Option<Vec<usize>>) {
        let (layout, samples) = (map.layout(), cells.corners());
        let Corners { mut mesh, heights, steps, rises } = Corners::read(map, samples, anchor);
        let holes = map.may_hold::<Holes>(cells).then(|| map.read::<Holes>(cells));
        let holes = holes.filter(|holes| holes.values.contains(&1));
        let uneven = steps.zip(rises).filter(|(_, rises)| rises.iter().any(|&rise| rise != rises[0]));
        if holes.is_none() && uneven.is_none() {
            return (mesh, None);
        }
        mesh.indices.reserve(cells.count() * 12);
        mesh.positions.reserve(cells.count() * 2);
        mesh.normals.reserve(cells.count() * 2);
        let (stride, mut starts, mut added) = (samples.width() as u32, Vec::new(), Vec::new());
        for (row, z) in (0..).zip(cells.start.z..cells.end.z) {
            starts.push(mesh.positions.len());
            for (first, cell) in (row * stride..).zip((cells.start.x..cells.end.x).map(|x| Cell::new(x, z))) {
                if holes.as_ref().is_some_and(|it| it.get(cell) != 0) {
                    continue;
                }
                let vertices = [first, first + 1, first + stride, first + stride + 1];
                if let Some((steps, rises)) = &uneven
                    && vertices.iter().any(|&vertex| rises[vertex as usize] != rises[first as usize])
                    && let tile = &Tile::among(map, steps, cell, cell.corners().map(|it| heights.get(it)))
                    && let Some(terraces) = &tile.terraces
                {
                    added.clear();
                    let (mesh, added) = (&mut mesh, &mut added);
                    let mut cliff = Cliff { mesh, layout, anchor, cell, tile, vertices, added };
                    terraces.ground(|points| cliff.add(points, None));
                    cliff.add_walls(terraces, steps);
                } else {
                    mesh.indices.extend([0, 1, 2, 1, 3, 2].map(|corner| vertices[corner]));
                }
            }
        }
        (mesh, Some(starts))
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

/// A post's own two, and two for each corner of the tiles on either side of it.
const MOST_RISES: usize = 18;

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
    added: &'a mut Vec<u64>,
}

impl Cliff<'_> {
    /// No vertex lies part way along another triangle's edge, here or in a neighbour, because that would
    /// show as pinholes. So a wall's end has a vertex wherever other ground may meet it.
    fn add_walls(&mut self, terraces: &Terraces, steps: &Steps) {
        let corners = self.cell.corners_clockwise();
        let column = |post: Post| {
            let mut rises = ArrayVec::<f32, MOST_RISES>::from_iter([post.foot, post.top]);
            match post.edge {
                // Only a ramp stops between two levels.
                _ if post.top - post.foot <= 1.0 && !steps.has_flags() => {}
                Some(edge) => rises.extend(steps.rises_beside(corners[edge], corners[(edge + 1) % 4])),
                None if post.place == CENTRE => rises.extend(terraces.inner_rises()),
                None => {}
            }
            rises.retain(|rise| (post.foot..=post.top).contains(rise));
            rises.sort_unstable_by(f32::total_cmp);
            let points = rises.chunk_by(f32::eq).map(|equal| (post.place, equal[0]));
            ArrayVec::<Point, MOST_RISES>::from_iter(points)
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
            let key = vertex_key(place, rise, wall_facing.unwrap_or_default());
            if let Some(back) = self.added.iter().rev().position(|added| *added == key) {
                self.mesh.indices.push((self.mesh.positions.len() - 1 - back) as u32);
                continue;
            }
            self.added.push(key);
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

/// Tells a tile's vertices apart. Their places are whole quarters of it, and walls face in one of eight directions.
fn vertex_key(place: Vec2, rise: f32, facing: Vec2) -> u64 {
    let bytes = [place.x, place.y, facing.x + 1.0, facing.y + 1.0].map(|part| (part * 4.0) as u8);
    // Adding zero turns -0.0 into 0.0.
    u64::from((rise + 0.0).to_bits()) << 32 | u64::from(u32::from_le_bytes(bytes))
}

/// The clockwise triangles of a wall between two columns of points, each from the bottom up.
pub(super) fn between_columns<T: Copy>(left: &[T], right: &[T]) -> impl Iterator<Item = [T; 3]> {
    let lower = left.windows(2).map(|pair| [pair[0], pair[1], right[0]]);
    lower.chain(right.windows(2).map(|pair| [left[left.len() - 1], pair[1], pair[0]]))
}
