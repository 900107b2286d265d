//! Conifers: tiers of drooping boughs, dark at the trunk and light at the tips.

use glam::{FloatExt, Vec3, vec3};

use super::FOOTING;
use super::wood::{Joint, add_limb, trunk_collider};
use crate::canvas::ramp;
use crate::models::mesh::{Mesh, Model, Point, heading};
use crate::noise::Random;

struct Conifer {
    name: &'static str,
    height: f32,
    /// Of the lowest tier.
    radius: f32,
    trunk_radius: f32,
    /// How many boughs each tier has, from the ground up.
    tiers: &'static [usize],
    needles: [u32; 4],
    seed: u32,
}

pub fn pine() -> Model {
    grow(&Conifer {
        name: "pine",
        height: 5.5,
        radius: 1.65,
        trunk_radius: 0.25,
        tiers: &[11, 10, 9, 8, 7, 6],
        needles: [0x10261a, 0x204626, 0x3a6830, 0x80a248],
        seed: 3,
    })
}

pub fn slim_pine() -> Model {
    grow(&Conifer {
        name: "slim_pine",
        height: 6.0,
        radius: 1.22,
        trunk_radius: 0.19,
        tiers: &[9, 8, 8, 7, 7, 6, 5],
        needles: [0x0f241e, 0x1b402e, 0x305e3e, 0x729a5e],
        seed: 8,
    })
}

fn grow(tree: &Conifer) -> Model {
    let mut mesh = Mesh::default();
    let girth = tree.trunk_radius;
    let trunk = [
        Joint(Vec3::Y * -FOOTING, 1.3 * girth, 0x4a3524),
        Joint(Vec3::Y * 0.35, girth, 0x745436),
        Joint(Vec3::Y * 1.6, 0.8 * girth, 0x35261c),
    ];
    add_limb(&mut mesh, 6, &trunk);
    let mut random = Random::new(tree.seed);
    for tier in 0..tree.tiers.len() {
        add_tier(&mut mesh, tree, tier, &mut random);
    }
    Model { name: tree.name.into(), mesh, collider: Some(trunk_collider(1.2 * girth, 3.0)) }
}

fn add_tier(mesh: &mut Mesh, tree: &Conifer, tier: usize, random: &mut Random) {
    let boughs = tree.tiers[tier];
    let up = tier as f32 / (tree.tiers.len() - 1) as f32;
    let radius = tree.radius * (1.0 - 0.72 * up);
    let rise = 1.75.lerp(1.2, up);
    let hem = 0.8.lerp(tree.height - 1.2, up * (1.1 - 0.1 * up));
    let axis = vec3(0.1 * up * up + random.between(-0.04, 0.04), hem, random.between(-0.04, 0.04));
    let color = |light: f32| ramp(&tree.needles, light * (0.8 + 0.2 * up));
    let start = random.unit();
    let point = |bough: f32, reach: f32, height: f32, light: f32| {
        let out = heading(start + bough / boughs as f32);
        Point::new(axis + out * radius * reach + Vec3::Y * rise * height, color(light))
            .leaning(0.7 * out + 0.8 * Vec3::Y)
    };
    let apex = point(0.0, 0.0, 1.0, if up == 1.0 { 0.85 } else { 0.0 });
    let hollow = Point::new(axis + Vec3::Y * 0.3 * rise, color(0.0));
    let notches: Vec<_> =
        (0..boughs).map(|bough| point(bough as f32, random.between(0.64, 0.72), 0.14, 0.42)).collect();
    for bough in 0..boughs {
        let (left, right) = (notches[bough], notches[(bough + 1) % boughs]);
        let middle = bough as f32 + random.between(0.4, 0.6);
        let (length, light) = (random.between(0.9, 1.08), random.between(0.85, 1.05));
        let ridge = point(middle, 0.6 * length, 0.36, 0.6 * light);
        let tip = point(middle, length, random.between(-0.07, 0.05), light);
        mesh.face(&[ridge, apex, left, tip, right, apex]);
        let [left, tip, right] = [left, tip, right].map(|point| Point::new(point.position, color(0.3)));
        mesh.face(&[tip, left, hollow, right]);
    }
}
