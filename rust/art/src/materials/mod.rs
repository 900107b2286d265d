//! The default palette's layers, in order.

mod dirt;
mod grass;
mod paving;
mod rock;
mod sand;
mod snow;

use crate::canvas::Canvas;

pub struct Material {
    pub name: &'static str,
    /// The layer's tiling, and the side of its canvas.
    pub metres: f32,
    pub triplanar: bool,
    paint: fn(f32) -> Canvas,
}

impl Material {
    pub fn paint(&self) -> Canvas {
        let mut canvas = (self.paint)(self.metres);
        canvas.even_out();
        canvas
    }
}

pub const MATERIALS: [Material; 6] = [
    Material { name: "Grass", metres: 8.0, triplanar: false, paint: grass::paint },
    Material { name: "Dirt", metres: 7.0, triplanar: false, paint: dirt::paint },
    Material { name: "Rock", metres: 9.0, triplanar: true, paint: rock::paint },
    Material { name: "Sand", metres: 9.0, triplanar: false, paint: sand::paint },
    Material { name: "Snow", metres: 11.0, triplanar: false, paint: snow::paint },
    Material { name: "Paving", metres: 6.0, triplanar: false, paint: paving::paint },
];

/// Rock.
pub const CLIFF_LAYER: usize = 2;
