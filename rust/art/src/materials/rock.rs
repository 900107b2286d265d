//! Beds of stone, broken into slanting slabs. The beds run across the image, so that they lie level on
//! walls; the slabs keep it from looking striped from above.

use glam::{Vec2, vec2, vec3};

use crate::canvas::{Canvas, Texel, ramp, rgb};
use crate::noise::{fractal, gradient, smoothstep, voronoi, warp};

pub fn paint(metres: f32) -> Canvas {
    let mut canvas = Canvas::new(metres, stone);
    canvas.shade_hollows(0.035, 0.03, vec3(0.62, 0.61, 0.62));
    canvas.shade_hollows(0.22, 0.13, vec3(0.66, 0.67, 0.71));
    canvas
}

fn stone(uv: Vec2) -> Texel {
    let folded = uv + vec2(0.0, 0.014 * fractal(uv, [3, 4], 2, 40));
    let broken = warp(folded, 14, 4, 0.0045, 41);
    let open = smoothstep(-0.35, 0.45, fractal(uv, [7, 9], 2, 42));
    let (large, large_shade) = slabs(broken, [4, 10], 0.25 + 0.75 * open, 43);
    let (medium, medium_shade) = slabs(broken, [9, 26], 0.7 * (1.0 - open), 44);
    let (small, small_shade) = slabs(broken, [26, 48], 0.0, 45);
    // Each slab has slipped a little, so the beds step at its edges.
    let bed = broken + vec2(0.0, 0.012 * large_shade);
    let ledges = smoothstep(-0.12, 0.12, gradient(bed, [2, 30], 46));
    let laminae = fractal(bed, [5, 80], 2, 47);
    let grain = fractal(uv, [48, 56], 4, 48);

    let band = 0.5 + 0.45 * fractal(bed, [1, 13], 2, 49) + 0.14 * large_shade;
    let color = ramp(&[0x5a5d60, 0x6a6a69, 0x78756e, 0x877f70], band)
        * (1.0 + 0.05 * (large_shade + medium_shade) + 0.03 * small_shade + 0.05 * laminae + 0.05 * grain);
    let lichen = smoothstep(0.35, 0.9, fractal(uv, [12, 14], 5, 50));
    Texel {
        color: color.lerp(rgb(0x626c48), 0.45 * lichen),
        height: 0.15 * large + 0.055 * medium + 0.014 * small + 0.024 * ledges + 0.005 * (laminae + grain),
        roughness: 0.84 + 0.06 * grain + 0.1 * lichen,
    }
}

/// The height and shade, both within about -1 to 1, of tilted slabs with cracks of some depth between.
fn slabs(uv: Vec2, period: [i32; 2], crack_depth: f32, seed: u32) -> (f32, f32) {
    let mut slab = voronoi(uv, period, 0.95, 0.03, seed);
    let tilt = vec2(slab.random.between(-1.0, 1.0), slab.random.between(-0.3, 0.8));
    let face = slab.random.between(-0.5, 0.5) + tilt.dot(slab.from_centre);
    let chamfer = (slab.to_border / 0.16).clamp(0.0, 1.0);
    let height = face * (slab.to_border / 0.04).clamp(0.0, 1.0) - crack_depth * 0.6 * (1.0 - chamfer);
    (height, slab.random.between(-1.0, 1.0))
}
