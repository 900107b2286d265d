use glam::{Vec2, Vec3};

use super::terraces::{CENTRE, Point, split_at_diagonal};
use super::{Post, Steps, Terraces, Tile};
use crate::grid::{Area, Cell, Cells, Local, Patch, Sample, Samples};
use crate::map::{Heights, Holes, Layout, Levels, Map};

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
        let steps = map.may_hold::<Levels>(samples.grown(2)).then(|| Steps::read(map, samples.grown(1)));
        let rises = steps.as_ref().map(|steps| steps.rises(samples));
        let heights = map.read::<Heights>(samples.grown(1));
        let mut mesh = Self::of_corners(layout, &heights, steps.as_ref().zip(rises.as_deref()), anchor);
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

    /// The vertices of the samples of `heights`, less its outermost, with no triangles.
    fn of_corners(
        layout: &Layout,
        heights: &Patch<f32, Samples>,
        lift: Option<(&Steps, &[f32])>,
        anchor: Vec3,
    ) -> Self {
        let (samples, stride) = (heights.area.grown(-1), heights.area.width());
        let place = |x, z| vertex_from(layout, Sample::new(x, z), 0.0, anchor);
        let columns: Vec<f32> = (samples.start.x..samples.end.x).map(|x| place(x, 0).x).collect();
        let (mut positions, mut normals) =
            (Vec::with_capacity(samples.count()), Vec::with_capacity(samples.count()));
        for (row, z) in (samples.start.z..samples.end.z).enumerate() {
            let part = |x: usize, z: usize| &heights.values[(row + z) * stride + x..][..columns.len()];
            let z = place(0, z).z;
            positions.extend(columns.iter().zip(part(1, 1)).map(|(&x, &height)| Vec3::new(x, height, z)));
            let around = part(0, 1).iter().zip(part(2, 1)).zip(part(1, 0).iter().zip(part(1, 2)));
            normals.extend(around.map(|((west, east), (north, south))| {
                Vec3::new((west - east) / 2.0, layout.cell_size(), (north - south) / 2.0).normalize()
            }));
        }
        for (position, &rise) in positions.iter_mut().zip(lift.map_or(&[][..], |(_, rises)| rises)) {
            position.y = layout.ground_height(position.y, rise);
        }
        // Ramps, and the map's edge, have rules of their own.
        let (ramps, inland) =
            (lift.map(|(steps, _)| steps).filter(|it| it.has_flags()), layout.samples().grown(-1));
        if ramps.is_some() || !inland.encloses(samples) {
            for (sample, normal) in samples.iter().zip(&mut normals) {
                if !inland.contains(sample) || ramps.is_some_and(|steps| steps.has_flag_beside(sample)) {
                    *normal = normal_among(layout, ramps, sample, |at| heights.get(at));
                }
            }
        }
        Self { positions, normals, indices: Vec::new() }
    }

    /// Whether it is two triangles for each of `cells`, which it was built for, and nothing else.
    pub fn is_grid(&self, cells: Area<Cells>) -> bool {
        self.positions.len() == cells.corners().count() && self.indices.len() == 6 * cells.count()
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

/// The smooth normals at a cell's corners.
pub(crate) fn corner_normals(map: &Map, cell: Cell) -> [Vec3; 4] {
    let steps = Steps::read(map, Area::single(cell).corners().grown(1));
    cell.corners().map(|corner| sample_normal(map.layout(), &steps, corner, |at| map.get::<Heights>(at)))
}

pub(crate) fn normal_between(corners: [Vec3; 4], within: Vec2) -> Vec3 {
    let weighted = corners.into_iter().zip(Tile::corner_weights(within.as_dvec2()));
    weighted.map(|(normal, weight)| normal * weight as f32).sum::<Vec3>().normalize_or(Vec3::Y)
}

/// It ignores walls, so the ground is lit evenly up to a cliff's rim.
pub(crate) fn sample_normal(
    layout: &Layout,
    steps: &Steps,
    sample: Sample,
    height: impl Fn(Sample) -> f32,
) -> Vec3 {
    normal_among(layout, Some(steps).filter(|steps| steps.has_flags()), sample, height)
}

fn normal_among(
    layout: &Layout,
    ramps: Option<&Steps>,
    sample: Sample,
    height: impl Fn(Sample) -> f32,
) -> Vec3 {
    let ramp_to = |other: Sample| match ramps.filter(|steps| !steps.is_walled(sample, other)) {
        Some(steps) => (steps.rise(other) - steps.rise(sample)) * layout.level_height(),
        None => 0.0,
    };
    let climb = |x: i32, z: i32| {
        let [from, to] = [sample.offset(-x, -z), sample.offset(x, z)].map(|at| layout.samples().clamp(at));
        (height(to) - height(from) + ramp_to(to) - ramp_to(from)) / (to.x - from.x + to.z - from.z) as f32
    };
    Vec3::new(-climb(1, 0), layout.cell_size(), -climb(0, 1)).normalize()
}
