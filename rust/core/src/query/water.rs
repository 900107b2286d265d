//! Water at a point, and what it means for the nearest sample.

use super::Spot;
use crate::grid::{Local, Sample};
use crate::map::{Levels, Map, Water, Waters};
use crate::surface::surface_over;

/// The surface's height and the depth, where water stands above the ground.
pub fn height_and_depth(map: &Map, at: Local) -> Option<(f64, f64)> {
    over(map, &Spot::under(map, at)?)
}

pub(crate) fn over(map: &Map, spot: &Spot) -> Option<(f64, f64)> {
    let corners = spot.cell.corners().map(|corner| map.get::<Waters>(corner));
    let surface = f64::from(surface_over(map.layout(), corners)?);
    Some((surface, surface - spot.height(map.layout()))).filter(|&(_, depth)| depth > 0.0)
}

/// Whether the sample is dry and has water beside it, which makes it a dam.
pub fn touches_water(map: &Map, sample: Sample) -> bool {
    held_back(map, sample).next().is_some()
}

/// Whether a neighbour is on another level.
pub fn is_cliff_edge(map: &Map, sample: Sample) -> bool {
    neighbours(map, sample).any(|other| map.get::<Levels>(other) != map.get::<Levels>(sample))
}

/// Whether the sample could go down a level without letting water out.
pub fn is_safe_to_carve(map: &Map, sample: Sample) -> bool {
    held_back(map, sample).all(|water| map.get::<Levels>(sample) > water.level())
}

/// Whether land and water meet at the sample, on whichever side it is.
pub fn is_boundary(map: &Map, sample: Sample) -> bool {
    neighbours(map, sample)
        .any(|other| map.get::<Waters>(other).is_wet() != map.get::<Waters>(sample).is_wet())
}

/// The water that the sample is a dam to.
pub(crate) fn held_back(map: &Map, sample: Sample) -> impl Iterator<Item = Water> {
    let is_dry = !map.get::<Waters>(sample).is_wet();
    neighbours(map, sample)
        .map(|other| map.get::<Waters>(other))
        .filter(move |water| is_dry && water.is_wet())
}

fn neighbours(map: &Map, sample: Sample) -> impl Iterator<Item = Sample> {
    sample.neighbours().into_iter().filter(|&other| map.layout().samples().contains(other))
}
