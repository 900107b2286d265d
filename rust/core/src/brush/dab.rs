//! One touch of the sculpting brush, measured in metres instead of by time and strength.

use super::touch::Touch;
use super::{Brush, smoothing_passes};
use crate::edit::{self, Aim};
use crate::error::{Error, Result, distance, within};
use crate::grid::{Local, Sample};
use crate::map::{self, Map};
use crate::query::height_over_holes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DabMode {
    Raise,
    Lower,
    Smooth,
    /// Towards a local height, or else that of the ground at the dab's centre.
    Flatten(Option<f64>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dab {
    pub at: Local,
    pub radius: f64,
    pub mode: DabMode,
    /// The metres that the centre moves. Smoothing and flattening stop short of that where they are done, so
    /// for them it may be infinite.
    pub amount: f64,
    pub hardness: f64,
}

impl Dab {
    /// `seen` is the map under its overlay.
    pub fn apply(&self, map: &mut Map, seen: &Map) -> Result<()> {
        let (layout, amount) = (*map.layout(), self.checked_amount()?);
        let brush = Brush {
            radius: distance("radius", self.radius)?,
            hardness: within("hardness", self.hardness, 0.0..=1.0)?,
            ..Brush::default()
        };
        let selection = Touch::dab(&brush, seen, self.at)?.selection()?;
        let approach = |map: &mut Map, most: f64, goal: &dyn Fn(Sample) -> f64| {
            edit::sculpt(map, &selection, 1.0, |sample, height| {
                goal(sample).clamp(height - most, height + most)
            })
        };
        match self.mode {
            DabMode::Raise => edit::raise(map, &selection, amount),
            DabMode::Lower => edit::raise(map, &selection, -amount),
            DabMode::Smooth => {
                let passes = smoothing_passes(&layout, self.radius);
                (0..passes).try_for_each(|_| {
                    let average = edit::smoothed(map, selection.area(&layout)?);
                    approach(map, amount / passes as f64, &average)
                })
            }
            DabMode::Flatten(height) => {
                let on_map = Local(self.at.0.clamp(glam::DVec2::ZERO, layout.extent()));
                let height = match height {
                    Some(height) => map::height("target_height", height)?,
                    None => height_over_holes(seen, on_map).unwrap_or_default(),
                };
                let aim = Aim::new(map, seen, &selection)?;
                approach(map, amount, &|sample| aim.sculpted_for(sample, height))
            }
        }
    }

    fn checked_amount(&self) -> Result<f64> {
        match self.mode {
            DabMode::Raise | DabMode::Lower => map::height("amount", self.amount),
            _ if self.amount >= 0.0 => Ok(self.amount),
            _ => Err(Error::invalid("amount", self.amount, "0 or more to smooth or flatten")),
        }
    }
}
