use godot::prelude::*;

use highground_core::grid::BuildGrid;

use crate::report::Outcome;
use crate::terrain::TileTerrain;
use crate::world_grid;

/// A class with ground to ask and edit. What such classes have in common is declared once, by a macro that is
/// given each of them, and is done by the `TileTerrain` that carries their ground.
pub trait GroundNode: GodotClass {
    /// Nothing may be bound when it is called.
    fn carrier(this: &Gd<Self>) -> Outcome<Gd<TileTerrain>>;

    /// The terrain that holds the node's own map. It differs from the carrier for a `CliffMap` over a terrain.
    fn keeper(this: &Gd<Self>) -> Outcome<Gd<TileTerrain>> {
        Self::carrier(this)
    }

    fn build_grid(this: &Gd<Self>) -> BuildGrid;
}

impl GroundNode for TileTerrain {
    fn carrier(this: &Gd<Self>) -> Outcome<Gd<TileTerrain>> {
        Ok(this.clone())
    }

    fn build_grid(this: &Gd<Self>) -> BuildGrid {
        world_grid::for_node(&this.clone().upcast(), &this.bind().world_grid_link)
    }
}
