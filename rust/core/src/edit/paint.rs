use glam::Vec4;

use super::Selection;
use crate::error::{Result, within};
use crate::map::{Colors, Layer, Map, Paint};

/// Lays a coat of `layer` over the selection, or with `None` wears the paint off.
pub fn paint(map: &mut Map, selection: &Selection, layer: Option<Layer>, strength: f64) -> Result<()> {
    within("strength", strength, 0.0..=1.0)?;
    selection.update::<Paint>(map, |_, splat, weight| splat.coated(layer, strength * weight))
}

/// Lays a coat of an sRGB `color` on the colour map, thinned by its alpha, or with `None` wears that off.
pub fn paint_color(map: &mut Map, selection: &Selection, color: Option<Vec4>, strength: f64) -> Result<()> {
    within("strength", strength, 0.0..=1.0)?;
    let strength = strength * color.map_or(1.0, |color| color.w.into());
    let color = color.map(Vec4::truncate);
    selection.update::<Colors>(map, |_, old, weight| old.coated(color, strength * weight))
}
