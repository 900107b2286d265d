//! What a terrain needs to be drawn without us: its triangles laid flat, and its look as ordinary textures.

mod atlas;
mod charts;
mod picture;
mod shading;

pub use atlas::Atlas;
pub use picture::paint;
pub use shading::{LayerLook, Palette, RockLook, Shading, Texture};

use crate::error::{Error, Result};
use crate::grid::{Area, Cells};
use crate::map::{Holes, Layout, Map};

/// Every cell is baked at full detail, which past this many takes gigabytes.
const MAX_CELLS: usize = 2048 * 2048;

pub fn check_size(layout: &Layout) -> Result<()> {
    let cells = layout.cells();
    if cells.count() > MAX_CELLS {
        let size = format_args!("{} x {} cells", cells.width(), cells.depth());
        return Err(Error::invalid("the map", size, "no larger than 2048 x 2048 cells to be baked"));
    }
    Ok(())
}

/// Takes the ground and the props out of some cells.
pub fn leave_out(map: &mut Map, cells: Area<Cells>) -> Result<()> {
    let cells = cells.intersection(map.layout().cells());
    map.update::<Holes>(cells, |_, _| 1);
    map.remove_props(&Vec::from_iter(map.props_in(cells)))
}
