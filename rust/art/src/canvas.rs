//! A square of ground that wraps at its edges, and the ways to draw on it.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use rayon::prelude::*;

/// Texels a side in the files.
pub const TEXTURE_SIZE: usize = 512;
/// Texels a side while drawing: twice the files', to smooth edges.
pub const SIZE: i32 = 2 * TEXTURE_SIZE as i32;

#[derive(Clone, Copy)]
pub struct Texel {
    /// sRGB, 0 to 1.
    pub color: Vec3,
    /// Metres.
    pub height: f32,
    pub roughness: f32,
}

/// A colour from `0xRRGGBB`.
pub fn rgb(hex: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| (hex >> shift & 255) as f32 / 255.0))
}

/// The colour at `t`, from 0 to 1, among evenly spaced stops.
pub fn ramp(stops: &[u32], t: f32) -> Vec3 {
    let at = t.clamp(0.0, 0.9999) * (stops.len() - 1) as f32;
    rgb(stops[at as usize]).lerp(rgb(stops[at as usize + 1]), at.fract())
}

pub struct Canvas {
    /// The length of a side on the ground.
    pub metres: f32,
    texels: Vec<Texel>,
}

impl Canvas {
    pub fn new(metres: f32, texel: impl Fn(Vec2) -> Texel + Sync) -> Self {
        let uv = |index| (ivec2(index % SIZE, index / SIZE).as_vec2() + 0.5) / SIZE as f32;
        let texels = (0..SIZE * SIZE).into_par_iter().map(|index| texel(uv(index))).collect();
        Self { metres, texels }
    }

    pub fn get(&self, place: IVec2) -> Texel {
        self.texels[index(place)]
    }

    /// The texel at a point of the unit square.
    pub fn at(&self, uv: Vec2) -> Texel {
        self.get((uv * SIZE as f32).floor().as_ivec2())
    }

    /// Lays down an ellipse with `radii` in metres, the first of them `along` a unit vector. `shape` is
    /// given points of the unit disc, and shows where it is higher than what is there.
    pub fn stamp(&mut self, uv: Vec2, along: Vec2, radii: Vec2, shape: impl Fn(Vec2) -> Texel) {
        let centre = uv * SIZE as f32;
        let radii = radii / self.metres * SIZE as f32;
        let reach = radii.max_element() as i32 + 1;
        for y in -reach..=reach {
            for x in -reach..=reach {
                let place = centre.floor().as_ivec2() + ivec2(x, y);
                let offset = place.as_vec2() + 0.5 - centre;
                let point = vec2(offset.dot(along), offset.dot(along.perp())) / radii;
                if point.length_squared() < 1.0 {
                    let (old, new) = (&mut self.texels[index(place)], shape(point));
                    if new.height > old.height {
                        *old = new;
                    }
                }
            }
        }
    }

    /// Multiplies by `shadow` what lies `depth` below its surroundings within `radius` (both metres),
    /// and brightens a little what stands above them.
    pub fn shade_hollows(&mut self, radius: f32, depth: f32, shadow: Vec3) {
        let surroundings = self.blurred(radius, |texel| Vec3::splat(texel.height));
        for (texel, around) in self.texels.iter_mut().zip(surroundings) {
            let sunk = ((around.x - texel.height) / depth).clamp(-0.4, 1.0);
            texel.color *= Vec3::ONE.lerp(shadow, sunk);
        }
    }

    /// Removes the broadest blotches of colour, which are what shows a texture's repeats from afar.
    pub fn even_out(&mut self) {
        let broad = self.blurred(self.metres / 14.0, |texel| texel.color);
        let mean =
            (broad.iter().map(|color| color.as_dvec3()).sum::<glam::DVec3>() / broad.len() as f64).as_vec3();
        for (texel, broad) in self.texels.iter_mut().zip(broad) {
            texel.color *= mean / broad;
        }
    }

    /// Two box blurs each way.
    fn blurred(&self, radius: f32, value: impl Fn(&Texel) -> Vec3) -> Vec<Vec3> {
        let reach = ((radius / self.metres * SIZE as f32) as i32).max(1);
        (0..4).fold(self.texels.iter().map(value).collect(), |values, _| {
            blur_rows_and_transpose(&values, reach)
        })
    }
}

fn blur_rows_and_transpose(values: &[Vec3], reach: i32) -> Vec<Vec3> {
    let mut result = vec![Vec3::ZERO; values.len()];
    for y in 0..SIZE {
        let value = |x| values[index(ivec2(x, y))];
        let mut sum: Vec3 = (-reach..=reach).map(value).sum();
        for x in 0..SIZE {
            result[index(ivec2(y, x))] = sum / (2 * reach + 1) as f32;
            sum += value(x + reach + 1) - value(x - reach);
        }
    }
    result
}

fn index(place: IVec2) -> usize {
    (place.y.rem_euclid(SIZE) * SIZE + place.x.rem_euclid(SIZE)) as usize
}
