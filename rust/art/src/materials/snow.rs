//! Soft drifts with wind-cut crests, blue in the hollows.

use glam::{vec2, vec3};

use crate::canvas::{Canvas, Texel, ramp};
use crate::noise::{fractal, smoothstep, warp};

pub fn paint(metres: f32) -> Canvas {
    let mut canvas = Canvas::new(metres, |uv| {
        // A whole-number shear slants the wind and stays seamless.
        let blown = warp(vec2(uv.x, uv.x + uv.y), 5, 2, 0.02, 80);
        let drifts = fractal(uv, [6, 6], 3, 81);
        let crests = smoothstep(-0.1, 0.3, fractal(blown, [5, 15], 4, 82));
        let exposed = smoothstep(-0.4, 0.5, fractal(uv, [5, 5], 2, 83));
        let crystals = fractal(uv, [110, 110], 2, 84);
        Texel {
            color: ramp(&[0xc4cedc, 0xd6dde6, 0xe4e7ea], 0.6 + 0.15 * drifts + 0.14 * crystals),
            height: 0.075 * drifts + 0.024 * crests * exposed + 0.0025 * crystals,
            roughness: 0.72 - 0.14 * crests * exposed - 0.2 * smoothstep(0.5, 0.9, crystals),
        }
    });
    canvas.shade_hollows(0.2, 0.03, vec3(0.9, 0.93, 0.97));
    canvas
}
