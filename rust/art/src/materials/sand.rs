//! Wind ripples that fork and fade.

use glam::{Vec2, vec2};

use crate::canvas::{Canvas, Texel, ramp};
use crate::noise::{fractal, gradient, smoothstep, warp};

pub fn paint(metres: f32) -> Canvas {
    Canvas::new(metres, |uv| {
        let bent = warp(uv, 5, 3, 0.017, 60);
        let change = smoothstep(-0.25, 0.25, gradient(uv, [6, 6], 61));
        let ripples =
            ripple(bent, vec2(7.0, 19.0)) * change + ripple(bent, vec2(10.0, 21.0)) * (1.0 - change);
        let ripples = ripples * (0.25 + 0.75 * smoothstep(-0.5, 0.4, gradient(uv, [7, 7], 62)));
        let drifts = fractal(uv, [6, 6], 4, 63);
        let grain = fractal(uv, [170, 170], 2, 64);
        Texel {
            color: ramp(&[0x917e5c, 0xad9b74, 0xc2b48e], 0.55 + 0.3 * ripples + 0.16 * drifts + 0.2 * grain),
            height: 0.04 * ripples + 0.03 * drifts + 0.0012 * grain,
            roughness: 0.9 - 0.08 * ripples,
        }
    })
}

/// From -0.5 to 0.5, with a long windward side. Whole numbers of `waves` across and down keep it seamless.
fn ripple(uv: Vec2, waves: Vec2) -> f32 {
    let phase = uv.dot(waves).rem_euclid(1.0);
    smoothstep(0.0, 0.68, phase) * smoothstep(1.0, 0.68, phase) - 0.5
}
