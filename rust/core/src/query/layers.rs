//! Which layers show at a point.

use super::ground::Spot;
use crate::grid::{Local, Texel};
use crate::map::{LAYER_COUNT, Map, Paint, Tiles};
use crate::surface::Coats;

/// How much of each layer shows, summing to 1. The ground tiles show through wherever the paint is thin.
pub fn layer_weights(map: &Map, at: Local) -> Option<[f32; LAYER_COUNT]> {
    let (layout, spot) = (map.layout(), Spot::under(map, at)?);
    let at = (spot.cell.as_dvec2() + spot.within) * f64::from(layout.paint_resolution());
    let (near, along) = (Texel::new(at.x as i32, at.y as i32), at.fract());
    let (mut weights, mut unpainted) = ([0.0; LAYER_COUNT], 0.0);
    for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let share = |far: i32, along: f64| if far == 1 { along } else { 1.0 - along };
        let share = share(east, along.x) * share(south, along.y) / 255.0;
        let mut bare = u8::MAX;
        for (layer, weight) in map.get::<Paint>(layout.texels().clamp(near.offset(east, south))).layers() {
            weights[layer.index()] += f64::from(weight) * share;
            bare -= weight;
        }
        unpainted += f64::from(bare) * share;
    }
    let coats = Coats::new(spot.cell, spot.cell.corners().map(|corner| map.get::<Tiles>(corner)));
    let tiles = coats.weights(spot.cell, spot.within);
    Some(std::array::from_fn(|layer| (weights[layer] + unpainted * tiles[layer]) as f32))
}

/// The layer that shows most; of equals, the lowest.
pub fn dominant_layer(map: &Map, at: Local) -> Option<usize> {
    let weights = layer_weights(map, at)?;
    (0..LAYER_COUNT).rev().max_by(|&a, &b| weights[a].total_cmp(&weights[b]))
}
