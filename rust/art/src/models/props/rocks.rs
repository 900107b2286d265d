//! Weathered stones: balls with facets chipped off, pale on top and mossy in places.

use glam::{Vec3, Vec3Swizzles, vec3};

use super::FOOTING;
use crate::canvas::{ramp, rgb};
use crate::models::hull::{collider, hull};
use crate::models::mesh::{Mesh, Model, Point, normal, sphere};
use crate::noise::{Random, gradient, smoothstep};

const GREYS: [u32; 4] = [0x3a3c3c, 0x5c5b54, 0x7e796a, 0xa49b84];
const MOSS: u32 = 0x566a30;

pub fn boulder() -> Model {
    let mut mesh = Mesh::default();
    let mut random = Random::new(21);
    let mut corners = add_stone(&mut mesh, vec3(-0.2, 0.42, -0.12), vec3(0.8, 1.1, 0.74), 56, &mut random);
    corners.extend(add_stone(&mut mesh, vec3(0.36, 0.2, 0.12), vec3(0.6, 0.68, 0.66), 40, &mut random));
    add_stone(&mut mesh, vec3(-0.3, 0.05, 0.52), vec3(0.38, 0.36, 0.32), 20, &mut random);
    Model { name: "boulder".into(), mesh, collider: Some(collider(corners)) }
}

pub fn rocks() -> Model {
    let mut mesh = Mesh::default();
    let mut random = Random::new(6);
    let stones = [
        (-0.15, -0.12, 0.42),
        (0.36, 0.14, 0.3),
        (-0.2, 0.42, 0.22),
        (0.34, -0.45, 0.18),
        (-0.62, 0.1, 0.16),
    ];
    for (x, z, size) in stones {
        let radii = size * vec3(1.25, 1.05, 1.05);
        add_stone(&mut mesh, vec3(x, 0.25 * size, z), radii, 10 + (40.0 * size) as usize, &mut random);
    }
    Model { name: "rocks".into(), mesh, collider: None }
}

/// Returns the stone's corners.
fn add_stone(mesh: &mut Mesh, centre: Vec3, radii: Vec3, corners: usize, random: &mut Random) -> Vec<Vec3> {
    let mut chips = Vec::new();
    for facing in sphere(11, random.unit()) {
        let tilt = vec3(random.unit(), random.unit(), random.unit()) - 0.5;
        chips.push(((facing + 0.5 * tilt).normalize(), random.between(0.56, 0.8)));
    }
    let chip =
        |point: Vec3, &(facing, depth): &(Vec3, f32)| point - facing * (point.dot(facing) - depth).max(0.0);
    let corner = |direction: Vec3| {
        let corner = centre + radii * chips.iter().fold(direction, chip);
        if direction.y < -0.6 { corner.with_y(-FOOTING) } else { corner }
    };
    let corners: Vec<_> = sphere(corners, random.unit()).map(corner).collect();
    let tone = random.between(-0.05, 0.05);
    for triangle in hull(&corners) {
        let facing = normal(triangle);
        mesh.face(&triangle.map(|corner| {
            let height = corner.y / (centre.y + 0.8 * radii.y);
            let stone = ramp(&GREYS, tone + 0.22 + 0.4 * height + 0.36 * facing.y + 0.08 * facing.x);
            let patch = smoothstep(0.0, 0.35, gradient(0.5 + 0.25 * corner.xz(), [5, 5], 3));
            let moss = smoothstep(0.35, -0.1, height).max(patch * smoothstep(0.1, 0.6, facing.y));
            Point::new(corner, stone.lerp(rgb(MOSS), 0.65 * moss))
        }));
    }
    corners
}
