mod entry;
mod palette;
mod scatter;

pub use entry::{Drawing, TerrainProp};
pub use palette::TerrainPropPalette;
pub use scatter::TerrainScatter;
