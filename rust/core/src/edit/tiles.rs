use super::Selection;
use crate::error::Result;
use crate::grid::{Area, Samples, Texel, Texels};
use crate::map::{Layer, Map, Paint, Splat, Stack, Tiles, affordable};

/// Puts `layer` into the stack of each selected sample. Unless they are kept, the tiles and the soft paint
/// that would hide it go.
pub fn paint_tile(map: &mut Map, selection: &Selection, layer: Layer, keep_over: bool) -> Result<()> {
    if !keep_over {
        clear_soft_paint(map, selection)?;
    }
    selection.update::<Tiles>(map, |_, stack, _| stack.with(layer, keep_over))
}

/// Gives each selected sample this very stack, and clears the soft paint over it.
pub fn set_tiles(map: &mut Map, selection: &Selection, stack: Stack) -> Result<()> {
    clear_soft_paint(map, selection)?;
    selection.update::<Tiles>(map, |_, old, _| Stack::of(stack.layers(), old.variation()))
}

/// Takes `layer`, or every layer, out of the selected stacks.
pub fn erase_tile(map: &mut Map, selection: &Selection, layer: Option<Layer>) -> Result<()> {
    selection
        .update::<Tiles>(map, |_, stack, _| layer.map_or_else(Stack::default, |layer| stack.without(layer)))
}

/// Clears the texels within half a cell of a selected sample.
fn clear_soft_paint(map: &mut Map, selection: &Selection) -> Result<()> {
    let layout = *map.layout();
    let (samples, per_cell) = (selection.area::<Samples>(&layout)?, layout.paint_resolution());
    let [start, last] =
        [samples.start, samples.last()].map(|at| Texel::new(at.x * per_cell, at.z * per_cell));
    let texels = Area::<Texels>::new(start, last.offset(1, 1)).grown(per_cell / 2);
    if !map.may_hold::<Paint>(texels) {
        return Ok(());
    }
    map.update::<Paint>(affordable(texels)?, |texel, splat| {
        let reach = Area::new(
            texel.offset((per_cell - 1) / 2, (per_cell - 1) / 2),
            texel.offset(per_cell / 2 + 1, per_cell / 2 + 1),
        );
        let mut nearest = reach.blocks::<Samples>(per_cell).intersection(samples).iter();
        if nearest.any(|sample| selection.holds(&layout, sample)) { Splat::default() } else { splat }
    });
    Ok(())
}
