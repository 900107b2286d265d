use super::Selection;
use crate::error::{Result, within};
use crate::map::{Layer, Map, Paint};

/// Lays a coat of `layer` over the selection, or with `None` wears the paint off.
pub fn paint(map: &mut Map, selection: &Selection, layer: Option<Layer>, strength: f64) -> Result<()> {
    within("strength", strength, 0.0..=1.0)?;
    selection.update::<Paint>(map, |_, splat, weight| splat.coated(layer, strength * weight))
}
