//! Which layers show at a point.

use glam::{Vec2, Vec4};

use super::ground::Spot;
use crate::grid::{Local, Texel};
use crate::map::{BaseNormals, Colors, LAYER_COUNT, Map, Paint, Tiles};
use crate::surface::Coats;

/// How much of each layer shows, summing to 1. The ground tiles show through wherever the paint is thin.
pub fn layer_weights(map: &Map, at: Local) -> Option<[f32; LAYER_COUNT]> {
    Some(weights_and_bare(map, at)?.0)
}

/// The [`layer_weights`], and the part of layer 0's that is neither paint nor a tile.
pub(crate) fn weights_and_bare(map: &Map, at: Local) -> Option<([f32; LAYER_COUNT], f32)> {
    let spot = Spot::under(map, at)?;
    let (mut weights, mut unpainted) = ([0.0; LAYER_COUNT], 0.0);
    for (texel, share) in texels_round(map, &spot) {
        let share = share / 255.0;
        let mut bare = u8::MAX;
        for (layer, weight) in map.get::<Paint>(texel).layers() {
            weights[layer.index()] += f64::from(weight) * share;
            bare -= weight;
        }
        unpainted += f64::from(bare) * share;
    }
    let coats = Coats::new(spot.cell, spot.cell.corners().map(|corner| map.get::<Tiles>(corner)));
    let (tiles, untiled) = coats.weights_and_bare(spot.cell, spot.within);
    let weights = std::array::from_fn(|layer| (weights[layer] + unpainted * tiles[layer]) as f32);
    Some((weights, (unpainted * untiled) as f32))
}

/// The colour map's sRGB colour and coverage, whatever lies over it.
pub fn color(map: &Map, at: Local) -> Option<Vec4> {
    let texels = texels_round(map, &Spot::under(map, at)?);
    let sum: Vec4 = texels
        .map(|(texel, share)| map.get::<Colors>(texel).premultiplied() * share as f32)
        .into_iter()
        .sum();
    Some(if sum.w > 0.0 { (sum.truncate() / sum.w).extend(sum.w).min(Vec4::ONE) } else { Vec4::ZERO })
}

/// What the normal map adds to the ground's lean.
pub(crate) fn added_lean(map: &Map, at: Local) -> Option<Vec2> {
    let texels = texels_round(map, &Spot::under(map, at)?);
    Some(
        texels.map(|(texel, share)| map.get::<BaseNormals>(texel).to_vec2() * share as f32).into_iter().sum(),
    )
}

/// The four nearest texels, each with its share.
fn texels_round(map: &Map, spot: &Spot) -> [(Texel, f64); 4] {
    let at = (spot.cell.as_dvec2() + spot.within) * f64::from(map.layout().paint_resolution());
    let (near, along) = (Texel::new(at.x as i32, at.y as i32), at.fract());
    let share = |far: i32, along: f64| if far == 1 { along } else { 1.0 - along };
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| {
        (map.layout().texels().clamp(near.offset(east, south)), share(east, along.x) * share(south, along.y))
    })
}

/// The layer that shows most; of equals, the lowest.
pub fn dominant_layer(map: &Map, at: Local) -> Option<usize> {
    let weights = layer_weights(map, at)?;
    (0..LAYER_COUNT).rev().max_by(|&a, &b| weights[a].total_cmp(&weights[b]))
}
