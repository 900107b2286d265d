//! Soft paint from images that hold four layers each.

use super::images::lay;
use super::rows::size_of_area;
use super::{Resampled, Rows, Target};
use crate::error::{Result, within};
use crate::map::{LAYER_COUNT, Layer, Map, Paint, Splat};

/// The layer for each channel, given how much of the ground it covers. If they do not all fit under their own
/// numbers, those that cover most are numbered afresh in the same order.
pub fn choose_layers(coverage: &[f64], max_layers: i64) -> Result<Vec<Option<Layer>>> {
    let most = within("max_layers", max_layers, 1..=LAYER_COUNT as i64)? as usize;
    let mut kept: Vec<usize> = (0..coverage.len()).collect();
    if coverage.iter().skip(most).any(|&share| share > 0.0) {
        kept.retain(|&channel| coverage[channel] > 0.0);
        kept.sort_by(|&a, &b| coverage[b].total_cmp(&coverage[a]));
    }
    kept.truncate(most);
    kept.sort_unstable();
    let layer = |channel| Layer::new(kept.binary_search(&channel).ok()? as i64).ok();
    Ok((0..coverage.len()).map(layer).collect())
}

/// `images` are RGBA, and `layers` has four entries for each. The weight of a channel that has no layer goes to
/// the others at that texel.
pub fn splats<R: Rows>(
    map: &mut Map,
    target: &Target,
    images: Vec<R>,
    layers: &[Option<Layer>],
) -> std::result::Result<(), R::Error> {
    let texels = target.texels(map.layout());
    let mut images: Vec<_> = images.into_iter().map(|it| Resampled::new(it, size_of_area(texels))).collect();
    let mut rgba = vec![0.0; 4 * texels.width()];
    let next_row = |row: &mut [f32]| {
        for (index, image) in images.iter_mut().enumerate() {
            image.read(&mut rgba)?;
            for (texel, pixel) in row.chunks_exact_mut(layers.len()).zip(rgba.chunks_exact(4)) {
                texel[4 * index..][..4].copy_from_slice(pixel);
            }
        }
        Ok(())
    };
    lay::<Paint, R::Error>(map, texels, target.flips, layers.len(), next_row, |channels, _| {
        let mut weights = [0.0; LAYER_COUNT];
        for (&weight, layer) in channels.iter().zip(layers) {
            layer.iter().for_each(|layer| weights[layer.index()] = weight);
        }
        let gain = channels.iter().sum::<f32>() / weights.iter().sum::<f32>().max(1e-6);
        Splat::of_weights(weights.map(|weight| weight * gain))
    })
}
