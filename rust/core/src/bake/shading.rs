//! The colours of `terrain.gdshaderinc` and `cliff.gdshader`, for formats that cannot hold a shader. They are sRGB.

use glam::{DVec2, FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::grid::{Area, Cell, Local};
use crate::map::{Colors, LAYER_COUNT, Map, Tiles};
use crate::query;
use crate::surface::{Coats, chance_variation, shader_noise};

const FULL: u8 = 15;
/// A layer with less than this part of the strongest one's weight does not show.
const LEAST_WEIGHT: f32 = 0.08;
const LUMA: Vec3 = Vec3::new(0.3, 0.59, 0.11);

/// A square of RGBA that is already about as fine as the picture that it is painted into.
pub struct Texture {
    side: i32,
    pixels: Vec<Vec4>,
    mean: Vec4,
}

pub struct LayerLook {
    pub albedo: Texture,
    /// The premultiplied pieces of its tile sheet, if it has one.
    pub pieces: Vec<Texture>,
    pub repeats_per_metre: f32,
    pub color: Vec3,
    pub is_triplanar: bool,
}

pub struct Palette {
    pub layers: [LayerLook; LAYER_COUNT],
    pub cliff_layer: Option<usize>,
    /// The strength of the broad light and dark patches.
    pub variation: f32,
    pub color_map_tint: f32,
}

#[derive(Clone, Copy)]
pub struct RockLook {
    pub layer: Option<usize>,
    pub color: Vec3,
    pub strata: f32,
    pub uv_scale: f32,
}

#[derive(Clone, Copy)]
pub enum Shading {
    Ground,
    Rock(RockLook),
}

/// A point of a mesh.
pub(super) struct Point {
    pub position: Vec3,
    /// The nearest place that is on its triangle.
    pub anchor: Vec3,
    pub normal: Vec3,
    /// Its triangle's own normal.
    pub facet: Vec3,
    pub uv2: Vec2,
}

impl Texture {
    /// White if there are no pixels.
    pub fn new(rgba: &[u8]) -> Self {
        let pixels = rgba.as_chunks().0.iter().map(|it: &[u8; 4]| Vec4::from(it.map(f32::from)) / 255.0);
        let pixels: Vec<Vec4> = if rgba.len() < 4 { vec![Vec4::ONE] } else { pixels.collect() };
        let mean = pixels.iter().sum::<Vec4>() / pixels.len() as f32;
        Self { side: pixels.len().isqrt() as i32, pixels, mean }
    }

    fn sample(&self, uv: Vec2, repeats: bool) -> Vec4 {
        let at = (uv - uv.floor()) * self.side as f32 - 0.5;
        let (near, along) = (at.floor().as_ivec2(), at - at.floor());
        let fit = |it: i32| if repeats { it.rem_euclid(self.side) } else { it.clamp(0, self.side - 1) };
        let pixel = |x, y| self.pixels[(fit(near.y + y) * self.side + fit(near.x + x)) as usize];
        pixel(0, 0).lerp(pixel(1, 0), along.x).lerp(pixel(0, 1).lerp(pixel(1, 1), along.x), along.y)
    }
}

impl LayerLook {
    fn mean(&self) -> Vec3 {
        self.pieces
            .first()
            .map_or(self.albedo.mean.truncate(), |it| it.mean.truncate() / it.mean.w.max(0.004))
    }

    fn piece(&self, mask: u8, variation: u8) -> &Texture {
        let full = if self.pieces.len() > 16 { 16 + variation } else { FULL * (variation & 1) };
        &self.pieces[usize::from(if mask == FULL { full } else { mask })]
    }

    /// Before its colour is applied.
    fn sample(&self, cell_size: f32, position: Vec3, normal: Vec3) -> Vec3 {
        let facing = if self.is_triplanar || is_wall(normal) { normal.abs() } else { Vec3::Y };
        let shares = (facing - 0.75 * facing.max_element()).max(Vec3::ZERO);
        let places = [
            Vec2::new(-normal.x.signum() * position.z, -position.y),
            position.xz(),
            Vec2::new(normal.z.signum() * position.x, -position.y),
        ];
        let project = |place: Vec2| {
            if self.pieces.is_empty() {
                return self.albedo.sample(place * self.repeats_per_metre, true).truncate();
            }
            let cell = (place / cell_size).floor().as_ivec2();
            let piece = self.piece(FULL, chance_variation(Cell::new(cell.x, cell.y)));
            let color = piece.sample(place / cell_size, false);
            color.truncate() + (1.0 - color.w) * self.mean()
        };
        let shown = (0..3).filter(|&axis| shares[axis] > 0.0);
        shown.map(|axis| shares[axis] * project(places[axis])).sum::<Vec3>() / shares.element_sum()
    }

    /// A sample with the layer's colour, and `taken` of the colour map, which is a colour and how much of it.
    fn finish(&self, sample: Vec3, taken: Vec4) -> Vec3 {
        let grain = (sample.dot(LUMA) + 0.04) / (self.mean().dot(LUMA) + 0.04);
        (sample * self.color).lerp(taken.truncate() * grain, taken.w)
    }
}

impl Palette {
    pub fn color_from_above(&self, map: &Map, at: Local) -> Vec3 {
        let position = at.at_height(query::height_over_holes(map, at).unwrap_or_default()).as_vec3();
        let normal = query::smooth_normal(map, at).map_or(Vec3::Y, |it| it.as_vec3());
        self.ground(
            map,
            &Point { position, anchor: position, normal, facet: normal, uv2: Vec2::ZERO },
            normal,
        )
    }

    pub(super) fn color(&self, map: &Map, point: &Point, shading: Shading) -> Vec3 {
        match shading {
            Shading::Ground => self.ground(map, point, point.normal),
            Shading::Rock(rock) => self.rock(map, point, rock),
        }
    }

    fn ground(&self, map: &Map, point: &Point, normal: Vec3) -> Vec3 {
        let (position, cell_size) = (point.position, map.layout().cell_size());
        let read = |at: Vec3| {
            let at = Local(at.xz().as_dvec2());
            Some((at, query::weights_and_bare(map, at)?))
        };
        let found = read(position).or_else(|| read(point.anchor));
        let wall_layer = self.cliff_layer.filter(|_| is_wall(normal));
        let Some((at, (weights, bare))) = found.filter(|_| wall_layer.is_none()) else {
            return self.layer(wall_layer.unwrap_or(0), cell_size, position, normal);
        };
        let is_colored = map.may_hold::<Colors>(Area::single(map.layout().nearest(at)).grown(1));
        let base = is_colored.then(|| query::color(map, at)).flatten().unwrap_or_default();
        let shown = |index: usize, bare: f32| {
            let layer = &self.layers[index];
            let sample = layer.sample(cell_size, position, normal);
            let taken = base.w * self.color_map_tint.lerp(1.0, if index == 0 { bare } else { 0.0 });
            (sample, layer.finish(sample, base.with_w(taken)).extend(taken))
        };

        let strongest = weights.into_iter().fold(0.0, f32::max);
        let (mut blend, mut total) = (Vec4::ZERO, 0.0);
        for index in (0..LAYER_COUNT).filter(|&it| weights[it] > LEAST_WEIGHT * strongest) {
            let ((sample, color), mean) = (shown(index, bare / weights[index]), self.layers[index].mean());
            let excess = (sample - mean).element_sum() / (mean.element_sum() + 0.1);
            let share =
                (weights[index] / strongest - LEAST_WEIGHT).powi(3) * (excess * 32.0).clamp(-3.0, 3.0).exp2();
            (blend, total) = (blend + share * color, total + share);
        }
        blend /= total;
        if !is_wall(normal) {
            let tint = base.with_w(base.w * self.color_map_tint);
            let sheets = self.sheets(map, at, &weights, tint, |index| shown(index, 1.0).1);
            blend = sheets.map_or(blend, |(color, share)| blend.lerp(color, share));
        }
        (blend.truncate() * self.patches(position).lerp(Vec3::ONE, blend.w)).min(Vec3::ONE)
    }

    /// Where a ground tile has a sheet: the tiles' colour, and how much of it the soft paint leaves.
    fn sheets(
        &self,
        map: &Map,
        at: Local,
        weights: &[f32; LAYER_COUNT],
        tint: Vec4,
        plain: impl Fn(usize) -> Vec4,
    ) -> Option<(Vec4, f32)> {
        self.layers.iter().find(|layer| !layer.pieces.is_empty())?;
        let at = map.layout().in_cells(at);
        let IVec2 { x, y } = at.as_ivec2();
        let cell = map.layout().cells().clamp(Cell::new(x, y));
        let coats = Coats::new(cell, cell.corners().map(|corner| map.get::<Tiles>(corner)));
        coats.iter().find(|(layer, _)| !self.layers[layer.index()].pieces.is_empty())?;

        let within = (at - cell.as_dvec2()).clamp(DVec2::ZERO, DVec2::splat(0.9999));
        let tiles = coats.weights(cell, within).map(|it| it as f32);
        let (mut color, mut uncovered, mut unmasked) = (Vec4::ZERO, 1.0, 1.0f32);
        for (index, mask) in coats.iter().map(|(layer, mask)| (layer.index(), mask)) {
            let layer = &self.layers[index];
            let (own, cover) = if layer.pieces.is_empty() {
                (plain(index), (tiles[index] / unmasked.max(1e-6)).min(1.0))
            } else {
                let piece = layer.piece(mask, coats.variation).sample(within.as_vec2(), false);
                (layer.finish(piece.truncate() / piece.w.max(0.004), tint).extend(0.0), piece.w)
            };
            color += uncovered * cover * own;
            (uncovered, unmasked) = (uncovered * (1.0 - cover), unmasked - tiles[index]);
        }
        // Soft paint thins all tiles alike.
        let kept = (0..LAYER_COUNT).filter(|&it| tiles[it] > 0.01).map(|it| weights[it] / tiles[it]);
        Some((color + uncovered * plain(0), smoothstep(0.2, 0.8, kept.fold(1.0, f32::min))))
    }

    fn layer(&self, index: usize, cell_size: f32, position: Vec3, normal: Vec3) -> Vec3 {
        let layer = &self.layers[index];
        (layer.sample(cell_size, position, normal) * layer.color * self.patches(position)).min(Vec3::ONE)
    }

    fn patches(&self, position: Vec3) -> Vec3 {
        let at = position.xz() + position.y * 0.7;
        let broad = noise(Vec2::new(0.031, 0.017).rotate(at));
        let fine = noise(Vec2::new(0.08, -0.13).rotate(at) + broad);
        1.0 + self.variation * (broad * Vec3::new(0.075, 0.045, 0.025) + fine * Vec3::new(0.05, 0.04, 0.03))
    }

    fn rock(&self, map: &Map, point: &Point, look: RockLook) -> Vec3 {
        let Point { facet, uv2: Vec2 { x: height, y: jut }, .. } = *point;
        let plane = if facet.y > 0.7 { Vec3::Y } else { facet.with_y(0.0).normalize_or(Vec3::X) };
        let (grain, layer) = (point.position * look.uv_scale, look.layer.or(self.cliff_layer));
        let ground = || self.ground(map, point, if layer.is_none() { plane } else { Vec3::Y });
        let rock = layer.map_or_else(ground, |it| self.layer(it, map.layout().cell_size(), grain, plane));

        let band = noise(Vec2::new(grain.y * 2.6 + noise(grain.xz() * 0.25) * 0.9, 3.5));
        let strata = 1.0 + look.strata * band * Vec3::new(0.5, 0.44, 0.36) * f32::from(height <= 1.0);
        let sky = 0.45.lerp(1.55, jut.clamp(0.0, 1.0)) * 0.7.lerp(1.15, smoothstep(0.0, 0.6, height));
        let shade = strata * sky * Vec3::new(1.0, 0.92, 0.8) * (1.0 + 0.15 * facet.y);
        let rock = (rock * look.color * shade.powf(1.0 / 2.2)).min(Vec3::ONE);

        let spot = grain.xz() + grain.y * 0.6;
        let tufts = 0.65 * noise(spot * 1.7) + 0.35 * noise(spot * 6.0);
        let over_rim = smoothstep(1.55, 1.67, height + 0.7 * tufts * smoothstep(0.8, 1.2, height));
        let growth = over_rim.max(1.0 - smoothstep(0.02, 0.07, height + 0.12 * tufts));
        if growth > 0.0 { rock.lerp(ground(), growth) } else { rock }
    }
}

fn is_wall(normal: Vec3) -> bool {
    normal.y < 0.002
}

fn noise(at: Vec2) -> f32 {
    shader_noise(at.as_dvec2()) as f32
}

fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    crate::edit::smoothstep(((at - from) / (to - from)).clamp(0.0, 1.0).into()) as f32
}
