//! Tufts of blades over dark undergrowth, with a few small flowers.

use glam::{Vec2, vec2, vec3};

use crate::canvas::{Canvas, Texel, ramp, rgb};
use crate::noise::{Random, fractal, gradient};

const GREENS: [u32; 5] = [0x3a5632, 0x466435, 0x54703a, 0x647a40, 0x7c864e];

pub fn paint(metres: f32) -> Canvas {
    let mut canvas = Canvas::new(metres, |uv| Texel {
        color: ramp(&[0x32482a, 0x40552e, 0x505634], 0.5 + 0.6 * fractal(uv, [12, 12], 3, 1)),
        height: hummocks(uv),
        roughness: 1.0,
    });
    let mut random = Random::new(2);
    for _ in 0..7000 {
        add_tuft(&mut canvas, &mut random);
    }
    canvas.shade_hollows(0.05, 0.016, vec3(0.72, 0.78, 0.8));
    canvas.shade_hollows(0.3, 0.05, vec3(0.8, 0.86, 0.9));
    for _ in 0..46 {
        add_flowers(&mut canvas, &mut random);
    }
    canvas
}

fn hummocks(uv: Vec2) -> f32 {
    0.035 * fractal(uv, [11, 11], 2, 3)
}

fn add_tuft(canvas: &mut Canvas, random: &mut Random) {
    let root = random.point();
    let lean = vec2(gradient(root, [7, 7], 4), gradient(root, [7, 7], 5));
    let dryness = 0.45 + 0.3 * fractal(root, [8, 8], 3, 6) + random.between(-0.16, 0.16);
    let size = random.between(0.6, 1.25);
    let ground = hummocks(root);
    for _ in 0..9 {
        let along = (random.direction() + 1.4 * lean).normalize_or(Vec2::X);
        let radii = vec2(size * random.between(0.06, 0.11), random.between(0.011, 0.017));
        let shade = dryness + random.between(-0.1, 0.1);
        let tip = size * random.between(0.012, 0.026);
        canvas.stamp(root + along * radii.x / canvas.metres, along, radii, |point| {
            let grown = 0.5 + 0.5 * point.x;
            Texel {
                color: ramp(&GREENS, shade + 0.22 * (grown - 0.5)),
                height: ground + tip * (0.3 + 0.7 * grown) - 0.002 * point.y.abs(),
                roughness: 0.98 - 0.14 * grown,
            }
        });
    }
}

fn add_flowers(canvas: &mut Canvas, random: &mut Random) {
    let patch = random.point();
    let color = rgb(if random.unit() < 0.5 { 0xc8cca8 } else { 0xc4b850 });
    for _ in 0..3 {
        let uv = patch + 0.04 * random.point();
        let height = hummocks(uv) + 0.028;
        let radii = Vec2::splat(random.between(0.01, 0.018));
        canvas.stamp(uv, Vec2::X, radii, |_| Texel { color, height, roughness: 0.9 });
    }
}
