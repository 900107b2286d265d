//! The ground and the water at several levels of detail.
//!
//! Level `n` keeps every `2^n`th sample, and is meshed by the same rules as the map itself, so cliffs stay
//! walls. A [`Tree`] picks nodes by how far their meshes may look from the truth, and skirts close the gaps
//! between levels. The method is Thatcher Ulrich's "Rendering Massive Terrains using Chunked Level of Detail
//! Control" (2002).

mod coarse;
mod glimpse;
mod ground;
mod landform;
mod loss;
mod node;
mod occluder;
mod plan;
mod points;
mod skirt;
mod tree;
mod water;

pub(crate) use glimpse::Glimpse;
pub use ground::{GROUND, ground};
pub use landform::Landform;
pub use node::{Measure, Node, Shape};
pub use occluder::Occluder;
pub use tree::{Maker, Switch, Tree};
pub use water::{WATER, water};
