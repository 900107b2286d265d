//! The methods that `TileTerrain` and `CliffMap` both have, each declared once by a macro.

mod building;
mod cliffs;
mod deltas;
mod direct;
pub mod frequent;
mod ground;
mod navigation;
