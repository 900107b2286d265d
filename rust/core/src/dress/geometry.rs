use glam::{Vec2, Vec3, Vec4};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The direction of U, and the handedness.
    pub tangent: Vec4,
    pub uv: Vec2,
    /// Used by the built-in rock: how far up its face the vertex is, from 0 to 1 and on to 2 across the rim, and how
    /// far it juts out, from 0 to 1.
    pub uv2: Vec2,
    pub color: Vec4,
}

impl Vertex {
    /// With the UVs and tangent that the ground has there.
    pub(super) fn mapped_from_above(self) -> Self {
        let tangent = self.normal.cross(Vec3::Z).normalize_or(Vec3::X).extend(1.0);
        Self { uv: Vec2::new(self.position.x, self.position.z), tangent, ..self }
    }
}

/// Clockwise triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Geometry {
    pub fn faces(&self) -> impl Iterator<Item = Vec3> {
        self.indices.iter().map(|&index| self.vertices[index as usize].position)
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.append_with(other, |vertex| vertex);
    }

    pub(super) fn append_with(&mut self, other: &Self, change: impl Fn(Vertex) -> Vertex) {
        self.indices.extend(other.indices.iter().map(|index| index + self.vertices.len() as u32));
        self.vertices.extend(other.vertices.iter().copied().map(change));
    }

    /// Adds a sheet of columns, from left to right, that each have `rows` vertices from the bottom up.
    pub(super) fn add_sheet(&mut self, vertices: impl IntoIterator<Item = Vertex>, rows: usize) {
        let first = self.vertices.len();
        self.vertices.extend(vertices);
        let columns = (self.vertices.len() - first) / rows;
        self.indices.reserve(6 * columns * rows);
        for column in 0..columns - 1 {
            for row in 0..rows - 1 {
                let left = first + column * rows + row;
                let (above, right, across) = (left + 1, left + rows, left + rows + 1);
                // Alternating the diagonal keeps the facets from lining up.
                let halves = match (column + row) % 2 {
                    0 => [[left, above, across], [left, across, right]],
                    _ => [[left, above, right], [above, across, right]],
                };
                for half in halves {
                    let [a, b, c] = half.map(|index| self.vertices[index].position);
                    if a != b && b != c && c != a {
                        self.indices.extend(half.map(|index| index as u32));
                    }
                }
            }
        }
    }
}
