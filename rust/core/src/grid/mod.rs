//! Coordinate spaces. Each has its own type, so that a cell cannot be passed for a sample.

mod area;
mod build_grid;
mod direction;
mod frame;
mod index;
mod patch;

pub use area::Area;
pub use build_grid::{BuildGrid, MAX_SUBDIVISIONS};
pub use direction::Direction;
pub use frame::{Frame, Local};
pub use index::{
    Cell, Cells, Chunk, Chunks, FogCell, FogCells, FogTile, FogTiles, Index, PageIndex, Pages, Sample,
    Samples, Space, Texel, Texels, clockwise,
};
pub use patch::Patch;

/// How near, in cells, counts as exactly on an edge. Godot's single-precision positions cannot name
/// an edge exactly once the cell size is 0.3 or the node is turned.
pub const EDGE_TOLERANCE: f64 = 2e-4;
