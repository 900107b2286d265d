//! Nodes that shape the terrain under them: shown while editing, and written into the map once by a game.

mod api;
mod foundation;
mod hole;
mod known;
mod life;
mod preview;
mod recipe;
mod road;

pub use road::TerrainRoad;
