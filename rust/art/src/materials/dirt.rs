//! Trodden earth with clods, faint cracks and pebbles.

use glam::{Vec2, vec2, vec3};

use crate::canvas::{Canvas, Texel, ramp};
use crate::noise::{Random, fractal, smoothstep, voronoi, warp};

pub fn paint(metres: f32) -> Canvas {
    let mut canvas = Canvas::new(metres, earth);
    let mut random = Random::new(20);
    for (count, radius) in [(5000, 0.018), (700, 0.035), (70, 0.07)] {
        for _ in 0..count {
            add_pebble(&mut canvas, &mut random, radius);
        }
    }
    canvas.shade_hollows(0.04, 0.014, vec3(0.7, 0.67, 0.66));
    canvas
}

fn earth(uv: Vec2) -> Texel {
    let lumps = fractal(warp(uv, 8, 2, 0.015, 21), [9, 9], 5, 22);
    let loose = smoothstep(-0.3, 0.5, fractal(uv, [7, 7], 3, 23));
    let clods = fractal(uv, [56, 56], 3, 24);
    let plate = voronoi(warp(uv, 24, 3, 0.007, 25), [20, 20], 0.9, 0.05, 26);
    let crack = smoothstep(0.06, 0.0, plate.to_border) * smoothstep(0.4, 0.0, loose);
    let dryness = 0.55 + 0.22 * lumps - 0.14 * loose + 0.12 * clods - 0.12 * crack;
    Texel {
        color: ramp(&[0x504232, 0x675640, 0x7b694e, 0x8f7e60], dryness),
        height: 0.03 * lumps + (0.003 + 0.009 * loose) * clods - 0.004 * crack,
        roughness: 0.9 + 0.1 * loose,
    }
}

fn add_pebble(canvas: &mut Canvas, random: &mut Random, radius: f32) {
    let uv = random.point();
    // They gather where the earth is loose.
    if fractal(uv, [7, 7], 3, 23) < random.between(-0.7, 0.4) {
        return;
    }
    let radii = radius * vec2(random.between(0.8, 1.4), random.between(0.6, 1.0));
    let ground = canvas.at(uv);
    let color = ramp(&[0x60584c, 0x80786a, 0x9a9280], random.unit()).lerp(ground.color, 0.25);
    let facets = [(); 4].map(|()| random.direction());
    canvas.stamp(uv, random.direction(), radii, |point| {
        let cut = facets.iter().map(|facet| 1.0 - facet.dot(point)).fold(1.0, f32::min);
        let dome = (1.0 - point.length_squared()).sqrt().min(cut);
        Texel { color, height: ground.height + 0.7 * radii.y * (dome - 0.25), roughness: 0.78 }
    });
}
