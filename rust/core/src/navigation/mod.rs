//! Where units can walk, as Godot's navigation meshes, as islands and as cells.
//!
//! A chunk's cells are surveyed, and every obstacle among them is a rectangle. These are grown by the agent's
//! radius, the ground between them is cut into large rectangles, and those are split until they lie near the ground.
//! Last, each takes its neighbours' corners as vertices, because Godot joins only edges with the same ends.

mod cells;
mod clearing;
mod draping;
mod islands;
mod mesh;
mod mesher;
mod obstructions;
mod outdated;
mod survey;
mod ticks;

pub(crate) use cells::{Stretch, stretches};
pub use cells::{can_step, nearest_walkable, step_grid, walkable_grid};
pub use draping::height_tolerance;
pub use islands::Islands;
pub use mesh::NavigationMesh;
pub use mesher::{Mesher, Scope, Settings};
pub use obstructions::{Obstruction, obstructions};
pub use survey::Rules;
pub use ticks::{MERGE_RASTER, agent_radius, coarsest_raster};

/// Cells along the side of a chunk.
pub const CHUNK_SIDE: i32 = 32;
