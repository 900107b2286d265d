//! Paints the look of a mesh into its atlas.

use glam::{IVec2, Vec2, Vec3};

use super::atlas::{Atlas, MARGIN};
use super::charts::bounds;
use super::shading::{Palette, Point, Shading};
use crate::dress::Geometry;
use crate::map::Map;
use crate::workers;

/// The triangle that a texel shows.
#[derive(Clone, Copy)]
struct Claim {
    surface: u32,
    triangle: u32,
    /// In texels. It is negative inside.
    distance: f32,
}

/// Rows of sRGB bytes, for the surfaces that `atlas` was made of.
pub fn paint(map: &Map, palette: &Palette, atlas: &Atlas, surfaces: &[(&Geometry, Shading)]) -> Vec<u8> {
    let color = |claim: Claim, texel: Vec2| {
        let (surface, triangle) = (claim.surface as usize, claim.triangle as usize);
        let (geometry, shading) = surfaces[surface];
        let corners = [0, 1, 2].map(|at| geometry.vertices[geometry.indices[3 * triangle + at] as usize]);
        // Past the edge the position runs on, so that the texels on both sides of a seam agree.
        let beyond = shares(atlas.surfaces[surface][triangle], texel);
        let within = beyond.max(Vec3::ZERO) / beyond.max(Vec3::ZERO).element_sum();
        let [a, b, c] = corners.map(|it| it.position);
        let point = Point {
            position: a + (b - a) * beyond.y + (c - a) * beyond.z,
            anchor: a + (b - a) * within.y + (c - a) * within.z,
            normal: (0..3).map(|at| corners[at].normal * within[at]).sum::<Vec3>().normalize_or(Vec3::Y),
            facet: (c - a).cross(b - a).normalize_or(Vec3::Y),
            uv2: (0..3).map(|at| corners[at].uv2 * within[at]).sum(),
        };
        palette.color(map, &point, shading).to_array().map(|part| (part * 255.0 + 0.5) as u8)
    };
    let claims = claims(atlas);
    let rows: Vec<_> = claims.chunks(atlas.size.x as usize).zip(0..).collect();
    let rows = workers::map(&rows, |&(claims, y)| {
        let texels = claims.iter().zip(0..);
        filled(texels.map(|(claim, x)| claim.map(|it| color(it, centre(x, y)))).collect())
    });
    let blank = vec![[128; 3]; atlas.size.x as usize];
    filled(rows).unwrap_or_else(|| vec![blank; atlas.size.y as usize]).concat().into_flattened()
}

/// Gaps take what came before them, so that mipmaps blend with the mesh's own colours.
fn filled<T: Clone>(items: Vec<Option<T>>) -> Option<Vec<T>> {
    let mut last = items.iter().flatten().next()?.clone();
    let fill = |item: Option<T>| {
        item.into_iter().for_each(|item| last = item);
        last.clone()
    };
    Some(items.into_iter().map(fill).collect())
}

fn claims(atlas: &Atlas) -> Vec<Option<Claim>> {
    let mut claims: Vec<Option<Claim>> = vec![None; atlas.size.element_product() as usize];
    for (surface, triangles) in (0..).zip(&atlas.surfaces) {
        for (triangle, &corners) in (0..).zip(triangles) {
            let (low, high) = bounds(corners);
            let first = (low - MARGIN).round().as_ivec2().max(IVec2::ZERO);
            let end = (high + MARGIN).round().as_ivec2().min(atlas.size);
            let ways = [0, 1, 2].map(|at| (corners[(at + 1) % 3] - corners[at]).normalize_or(Vec2::X));
            for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
                let outside = |at: usize| (centre(x, y) - corners[at]).perp_dot(ways[at]);
                let distance = outside(0).max(outside(1)).max(outside(2));
                let claim = &mut claims[(y * atlas.size.x + x) as usize];
                if distance < claim.map_or(2.0 * MARGIN, |it| it.distance) {
                    *claim = Some(Claim { surface, triangle, distance });
                }
            }
        }
    }
    claims
}

fn centre(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32) + 0.5
}

/// Barycentric coordinates.
fn shares([a, b, c]: [Vec2; 3], at: Vec2) -> Vec3 {
    let area = (b - a).perp_dot(c - a);
    if area.abs() < 1e-4 {
        return Vec3::splat(1.0 / 3.0);
    }
    let (second, third) = ((at - a).perp_dot(c - a) / area, (b - a).perp_dot(at - a) / area);
    Vec3::new(1.0 - second - third, second, third)
}
