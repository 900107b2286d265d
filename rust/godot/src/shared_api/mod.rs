//! The methods that `TileTerrain` and `CliffMap` both have, each declared once by a macro.

mod building;
mod deltas;
mod ground;
mod navigation;
