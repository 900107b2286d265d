//! The shapes of a brush.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

use crate::generate::HeightImage;
use crate::grid::Local;
use crate::noise::random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip {
    Circle,
    /// Along the map's axes.
    Square,
    /// With its corners on the map's axes.
    Diamond,
    /// The brush's [`Stencil`].
    Image,
}

/// A picture that spans the brush. The brighter and the more opaque a pixel is, the more effect it has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stencil {
    pub image: Option<Arc<HeightImage>>,
    /// Radians about Y.
    pub turn: f64,
    /// Whether each dab is turned further by chance, so that a drag leaves no streaks.
    pub spins: bool,
}

impl Tip {
    /// In the order of their numbers in scripts.
    pub const ALL: [Self; 4] = [Self::Circle, Self::Square, Self::Diamond, Self::Image];

    /// The radius of the tip that has `offset` on its rim.
    pub(super) fn radius_through(self, offset: DVec2) -> f64 {
        match self {
            Self::Circle => offset.length(),
            Self::Square | Self::Image => offset.abs().max_element(),
            Self::Diamond => offset.abs().element_sum(),
        }
    }
}

impl Stencil {
    /// The way that the picture's rows run.
    pub(super) fn x_axis(&self) -> DVec2 {
        DVec2::new(libm::cos(self.turn), -libm::sin(self.turn))
    }

    /// As it lies for a dab at `at`.
    pub(super) fn laid_at(&self, Local(at): Local, seed: u64) -> Self {
        let chance = random([at.x.to_bits() as i64, at.y.to_bits() as i64], seed);
        Self { turn: self.turn + if self.spins { chance * TAU } else { 0.0 }, ..self.clone() }
    }

    /// `at` runs from -1 to 1 across the picture.
    pub(super) fn weight(&self, at: DVec2) -> f64 {
        let image = self.image.as_ref().filter(|_| at.abs().max_element() <= 1.0);
        image
            .map(|it| it.at(at / 2.0 + 0.5))
            .map_or(0.0, |(value, opacity)| (value * opacity).clamp(0.0, 1.0))
    }
}
