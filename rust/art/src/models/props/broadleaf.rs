//! Broadleaf trees and bushes.

use glam::{Vec3, vec3};

use super::FOOTING;
use super::foliage::{Clump, Crown};
use super::wood::{Joint, add_limb, trunk_collider};
use crate::canvas::{ramp, rgb};
use crate::models::mesh::{Mesh, Model, Point, heading};
use crate::noise::Random;

pub fn oak() -> Model {
    let clumps = [
        [0.1, 0.2, 3.8, 0.98],
        [0.0, 1.2, 2.3, 0.92],
        [0.2, 1.22, 2.45, 0.9],
        [0.4, 1.15, 2.2, 0.94],
        [0.6, 1.22, 2.45, 0.9],
        [0.8, 1.18, 2.3, 0.92],
        [0.08, 0.95, 3.1, 0.95],
        [0.34, 0.88, 3.2, 0.94],
        [0.58, 0.75, 3.35, 0.92],
        [0.83, 0.95, 3.1, 0.94],
    ];
    let leaves = &[0x122a1a, 0x224624, 0x3a6628, 0x5c842e, 0x8ca840];
    tree(
        "oak",
        &Crown { clumps: clumps.map(Clump::new).into(), leaves },
        0.3,
        [0x443424, 0x7a5c3c, 0x443224],
        5,
    )
}

pub fn autumn_tree() -> Model {
    let clumps = [
        [0.3, 0.12, 3.72, 0.88],
        [0.0, 0.95, 2.05, 0.86],
        [0.2, 0.98, 2.25, 0.82],
        [0.4, 0.92, 2.0, 0.84],
        [0.6, 0.98, 2.2, 0.84],
        [0.8, 0.95, 2.1, 0.84],
        [0.1, 0.72, 2.95, 0.86],
        [0.35, 0.75, 2.85, 0.86],
        [0.6, 0.6, 3.2, 0.84],
        [0.85, 0.7, 3.05, 0.84],
    ];
    let leaves = &[0x381a16, 0x682a1a, 0x94461e, 0xb46e26, 0xcca038];
    let crown = Crown { clumps: clumps.map(Clump::new).into(), leaves };
    tree("autumn_tree", &crown, 0.23, [0x42382c, 0x7c6a50, 0x443426], 12)
}

pub fn bush() -> Model {
    let (_, mesh) = shrub(&[0x122a1a, 0x284e26, 0x46742e, 0x6c9638, 0x98b44c], &mut Random::new(4));
    Model { name: "bush".into(), mesh, collider: None }
}

pub fn flowering_bush() -> Model {
    let mut random = Random::new(9);
    let (crown, mut mesh) = shrub(&[0x12281c, 0x224828, 0x386632, 0x52803a, 0x729a48], &mut random);
    for (position, out) in crown.open_places(22, &mut random) {
        add_flower(&mut mesh, position, (out + 0.5 * Vec3::Y).normalize(), &mut random);
    }
    Model { name: "flowering_bush".into(), mesh, collider: None }
}

fn tree(name: &str, crown: &Crown, girth: f32, [foot, bark, shaded]: [u32; 3], seed: u32) -> Model {
    let mut mesh = Mesh::default();
    let fork = vec3(0.08, 1.2, 0.04);
    let trunk = [
        Joint(Vec3::Y * -FOOTING, 1.35 * girth, foot),
        Joint(Vec3::Y * 0.4, girth, bark),
        Joint(fork, 0.85 * girth, bark),
        Joint(crown.clumps[0].centre, 0.3 * girth, shaded),
    ];
    add_limb(&mut mesh, 6, &trunk);
    for clump in [crown.clumps[1], crown.clumps[3]] {
        let start = Joint(fork - 0.3 * Vec3::Y, 0.7 * girth, bark);
        add_limb(&mut mesh, 3, &[start, Joint(clump.centre, 0.5 * girth, shaded)]);
    }
    crown.add_to(&mut mesh, 7, &mut Random::new(seed));
    Model { name: name.into(), mesh, collider: Some(trunk_collider(1.2 * girth, 2.4)) }
}

fn shrub(leaves: &'static [u32], random: &mut Random) -> (Crown, Mesh) {
    let clumps = [
        [0.1, 0.05, 0.6, 0.4],
        [0.0, 0.32, 0.3, 0.37],
        [0.2, 0.34, 0.2, 0.34],
        [0.4, 0.3, 0.32, 0.35],
        [0.6, 0.34, 0.2, 0.34],
        [0.8, 0.3, 0.26, 0.34],
    ];
    let crown = Crown { clumps: clumps.map(Clump::new).into(), leaves };
    let mut mesh = Mesh::default();
    add_limb(
        &mut mesh,
        5,
        &[Joint(Vec3::Y * -FOOTING, 0.15, leaves[0]), Joint(Vec3::Y * 0.3, 0.36, leaves[1])],
    );
    crown.add_to(&mut mesh, 7, random);
    (crown, mesh)
}

fn add_flower(mesh: &mut Mesh, centre: Vec3, facing: Vec3, random: &mut Random) {
    let color = ramp(&[0xa83c6c, 0xc05c8c, 0xd08cac], random.unit());
    let (radius, start) = (random.between(0.07, 0.105), random.unit());
    let across = Vec3::Y.cross(facing).normalize();
    let petal = |index: usize| {
        let out = heading(start + (index % 5) as f32 / 5.0) * radius;
        Point::new(centre + across * out.x + across.cross(facing) * out.z, color).leaning(Vec3::Y)
    };
    let heart = Point::new(centre + 0.04 * facing, rgb(0xdcc0a8)).leaning(Vec3::Y);
    mesh.face(&Vec::from_iter([heart].into_iter().chain((0..=5).map(petal))));
}
