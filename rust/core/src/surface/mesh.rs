use glam::Vec3;

use super::tile::{Face, Tile};
use crate::grid::{Area, Cell, Cells, Local, Sample};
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
    /// The ground and plain walls over `cells`. The first vertices are the cells' corners, as rows of Z.
    pub fn build(map: &Map, cells: Area<Cells>) -> Self {
        let layout = map.layout();
        let samples = cells.corners();
        let heights = map.read::<Heights>(samples.grown(1));
        let levels = map.read::<Levels>(samples);
        let holes = map.read::<Holes>(cells);

        let mut mesh = Self {
            positions: Vec::with_capacity(samples.count()),
            normals: Vec::with_capacity(samples.count()),
            indices: Vec::with_capacity(cells.count() * 6),
        };
        samples.iter().for_each(|sample| {
            mesh.positions
                .push(layout.vertex(sample, layout.ground_height(heights.get(sample), levels.get(sample))));
            mesh.normals.push(sample_normal(layout, sample, |at| heights.get(at)));
        });
        cells.iter().filter(|&cell| holes.get(cell) == 0).for_each(|cell| {
            let corners = cell.corners();
            let vertices = corners.map(|corner| samples.position_of(corner) as u32);
            let corner_levels = vertices.map(|vertex| levels.values[vertex as usize]);
            if corner_levels == [corner_levels[0]; 4] {
                mesh.indices.extend([0, 1, 2, 1, 3, 2].map(|corner| vertices[corner]));
            } else {
                let tile = Tile { heights: corners.map(|corner| heights.get(corner)), levels: corner_levels };
                tile.cliff_faces(|face| mesh.add_cliff_face(layout, cell, &tile, vertices, &face));
            }
        });
        mesh
    }

    /// Three positions for each triangle.
    pub fn faces(&self) -> Vec<Vec3> {
        self.indices.iter().map(|&index| self.positions[index as usize]).collect()
    }

    fn add_cliff_face(
        &mut self,
        layout: &Layout,
        cell: Cell,
        tile: &Tile,
        corner_vertices: [u32; 4],
        face: &Face,
    ) {
        for point in face.points {
            let [a, b] = point.between;
            if a == b {
                self.indices.push(corner_vertices[a]);
                continue;
            }
            let place = Local((cell.as_dvec2() + point.offset().as_dvec2()) * f64::from(layout.cell_size()));
            let height = layout.ground_height((tile.heights[a] + tile.heights[b]) * 0.5, point.level);
            let [normal_a, normal_b] = [a, b].map(|corner| self.normals[corner_vertices[corner] as usize]);
            self.indices.push(self.positions.len() as u32);
            self.positions.push(place.at_height(height.into()).as_vec3());
            self.normals.push(match face.wall {
                Some(facing) => Vec3::new(facing.x, 0.0, facing.y),
                None => (normal_a + normal_b).normalize_or(Vec3::Y),
            });
        }
    }
}

/// The smooth normal at a sample. It ignores levels, so the ground is lit evenly up to a cliff's rim.
pub(crate) fn sample_normal(layout: &Layout, sample: Sample, height: impl Fn(Sample) -> f32) -> Vec3 {
    let climb = |x: i32, z: i32| {
        let [from, to] = [sample.offset(-x, -z), sample.offset(x, z)].map(|at| layout.samples().clamp(at));
        (height(to) - height(from)) / (to.x - from.x + to.z - from.z) as f32
    };
    Vec3::new(-climb(1, 0), layout.cell_size(), -climb(0, 1)).normalize()
}
