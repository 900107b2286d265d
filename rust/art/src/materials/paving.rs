//! Worn flagstones with earth and moss between. They have no courses, so a road may run any way.

use glam::{Vec2, vec3};

use crate::canvas::{Canvas, Texel, ramp};
use crate::noise::{fractal, smoothstep, voronoi, warp};

pub fn paint(metres: f32) -> Canvas {
    let mut canvas = Canvas::new(metres, flagstones);
    canvas.shade_hollows(0.04, 0.022, vec3(0.72, 0.71, 0.7));
    canvas
}

fn flagstones(uv: Vec2) -> Texel {
    let uneven = warp(warp(uv, 5, 1, 0.022, 100), 30, 3, 0.0018, 101);
    let mut stone = voronoi(uneven, [11, 12], 0.8, 0.14, 102);
    let inside = stone.to_border - stone.random.between(0.015, 0.04);
    let grain = fractal(uv, [44, 44], 4, 103);
    let flakes = smoothstep(0.0, 0.15, fractal(uv + stone.random.point(), [16, 16], 4, 104));

    let joint =
        ramp(&[0x60523e, 0x58503a, 0x4e5e32], 0.45 + fractal(uv, [8, 8], 3, 105)) * (1.0 + 0.2 * grain);
    let face = ramp(&[0x78797a, 0x83807a, 0x8c867b, 0x968b79], stone.random.unit())
        * (stone.random.between(0.9, 1.07) + 0.05 * grain + 0.035 * flakes);
    let tilt = 0.03 * (stone.random.point() - 0.5).dot(stone.from_centre);
    let rim = 1.0 - (inside / 0.13).clamp(0.0, 1.0);
    let top = stone.random.between(0.022, 0.034) + tilt + 0.003 * flakes;
    let cover = smoothstep(-0.008, 0.016, inside);
    Texel {
        color: joint.lerp(face, cover),
        height: top * (1.0 - rim * rim) + 0.002 * grain,
        roughness: 1.0 - cover * (stone.random.between(0.18, 0.3) - 0.06 * grain),
    }
}
