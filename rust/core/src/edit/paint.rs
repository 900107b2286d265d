use glam::Vec3;

use super::Selection;
use crate::error::{Result, within};
use crate::map::{Colors, Layer, Map, Paint};

/// Lays a coat of `layer` over the selection, or with `None` wears the paint off.
pub fn paint(map: &mut Map, selection: &Selection, layer: Option<Layer>, strength: f64) -> Result<()> {
    within("strength", strength, 0.0..=1.0)?;
    selection.update::<Paint>(map, |_, splat, weight| splat.coated(layer, strength * weight))
}

/// Lays a coat of an sRGB `color` on the colour map, or with `None` wears that off.
pub fn paint_color(map: &mut Map, selection: &Selection, color: Option<Vec3>, strength: f64) -> Result<()> {
    within("strength", strength, 0.0..=1.0)?;
    let color = color.map(|color| color.clamp(Vec3::ZERO, Vec3::ONE));
    selection.update::<Colors>(map, |_, old, weight| old.coated(color, strength * weight))
}
