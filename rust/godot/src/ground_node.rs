use godot::prelude::*;

use crate::report::Outcome;
use crate::terrain::TileTerrain;

/// A class with ground to ask and edit. What such classes have in common is declared once, by a macro that is
/// given each of them, and is done by the `TileTerrain` that carries their ground.
pub trait GroundNode: GodotClass {
    /// Nothing may be bound when it is called.
    fn carrier(this: &Gd<Self>) -> Outcome<Gd<TileTerrain>>;
}

impl GroundNode for TileTerrain {
    fn carrier(this: &Gd<Self>) -> Outcome<Gd<TileTerrain>> {
        Ok(this.clone())
    }
}
