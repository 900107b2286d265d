//! What kind of tile is under a point. A hole has one too.

use super::{HoleRule, Spot};
use crate::dress::Pattern;
use crate::grid::Local;
use crate::map::{Levels, Looks, Map};
use crate::surface;

/// The look that a cliff there has, or would have.
pub fn look(map: &Map, at: Local) -> Option<u8> {
    spot(map, at).map(|spot| match map.layout().is_cliff_grid() {
        true => map.get::<Looks>(spot.cell.cast()),
        false => surface::look(map, spot.cell, spot.tile.rises),
    })
}

pub fn pattern(map: &Map, at: Local) -> Option<Pattern> {
    let spot = spot(map, at).filter(|spot| spot.tile.is_cliff())?;
    Pattern::of(spot.cell.corners_clockwise().map(|corner| map.get::<Levels>(corner)))
}

/// Whether it is a ramp's slope or foot.
pub fn is_ramp(map: &Map, at: Local) -> bool {
    spot(map, at).is_some_and(|spot| spot.is_ramp(map))
}

fn spot(map: &Map, at: Local) -> Option<Spot> {
    Spot::find(map, map.layout().in_cells(at), HoleRule::Solid)
}
