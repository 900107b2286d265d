//! Coloured triangles, and the few shapes that every model needs.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

pub struct Model {
    pub name: String,
    pub mesh: Mesh,
    /// A convex shape.
    pub collider: Option<Mesh>,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB, 0 to 1.
    pub color: Vec3,
}

/// A corner of a face.
#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec3,
    color: Vec3,
    /// Added to the face's unit normal, so the longer it is, the smoother the shading.
    lean: Vec3,
}

impl Point {
    pub fn new(position: Vec3, color: Vec3) -> Self {
        Self { position, color, lean: Vec3::ZERO }
    }

    pub fn leaning(self, lean: Vec3) -> Self {
        Self { lean, ..self }
    }
}

#[derive(Default)]
pub struct Mesh {
    /// Anticlockwise from the front.
    pub triangles: Vec<[Vertex; 3]>,
}

impl Mesh {
    /// Adds a convex face, given anticlockwise from the front.
    pub fn face(&mut self, points: &[Point]) {
        for pair in points[1..].windows(2) {
            let corners = [points[0], pair[0], pair[1]];
            let normal = normal(corners.map(|corner| corner.position));
            self.triangles.push(corners.map(|Point { position, color, lean }| Vertex {
                position,
                normal: (normal + lean).normalize(),
                color,
            }));
        }
    }

    /// Cuts away all that is where `excess`, a plane's signed distance, is positive.
    pub fn cut(&mut self, excess: impl Fn(Vec3) -> f32) {
        for triangle in std::mem::take(&mut self.triangles) {
            let mut kept = Vec::new();
            for (from, to) in [0, 1, 2].map(|corner| (triangle[corner], triangle[(corner + 1) % 3])) {
                let [a, b] = [from, to].map(|end| excess(end.position));
                kept.extend((a <= 0.0).then_some(from));
                kept.extend((a * b < 0.0).then(|| Vertex {
                    position: from.position.lerp(to.position, a / (a - b)),
                    color: from.color.lerp(to.color, a / (a - b)),
                    ..from
                }));
            }
            self.triangles.extend((2..kept.len()).map(|last| [kept[0], kept[last - 1], kept[last]]));
        }
    }

    /// Joins two rings that run the way of [`heading`].
    pub fn band(&mut self, lower: &[Point], upper: &[Point]) {
        for index in 0..lower.len() {
            let next = (index + 1) % lower.len();
            self.face(&[lower[index], lower[next], upper[next], upper[index]]);
        }
    }
}

pub fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize()
}

/// The level unit vector `turns` anticlockwise from +x, seen from above.
pub fn heading(turns: f32) -> Vec3 {
    vec3(cosine(turns), 0.0, -cosine(turns - 0.25))
}

/// By its series, because the library's `cos` rounds differently from one platform to another.
fn cosine(turns: f32) -> f32 {
    let angle = TAU * (turns - turns.round());
    (1..10).rev().fold(1.0, |rest, term| 1.0 - rest * angle * angle / (2 * term * (2 * term - 1)) as f32)
}

/// `count` unit vectors spread evenly from the top of a sphere to its bottom.
pub fn sphere(count: usize, turns: f32) -> impl Iterator<Item = Vec3> {
    const GOLDEN_TURN: f32 = 0.381_966;
    (0..count).map(move |index| {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        heading(turns + GOLDEN_TURN * index as f32) * (1.0 - y * y).sqrt() + Vec3::Y * y
    })
}
