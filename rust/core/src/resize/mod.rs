//! A map at another size, with all that it holds. The work goes page by page, so the maps may be of any size.

mod crop;
mod cursor;
mod props;
mod shores;
mod stretch;

pub use crop::cropped;
pub use stretch::resized;

use glam::IVec2;

use crate::error::{Error, Result};
use crate::map::Layout;

/// `old` with another size and cell size.
fn layout_like(old: &Layout, size: IVec2, cell_size: f32) -> Result<Layout> {
    if old.is_cliff_grid() {
        return Err(Error::invalid("the map", "a cliff grid", "a terrain's"));
    }
    Layout::new(size, cell_size)?
        .with_level_height(old.level_height())?
        .with_paint_resolution(old.paint_resolution().into())
}
