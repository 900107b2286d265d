//! From water flags to lakes.
//!
//! The game flags a lake's banks too. A map's banks are dry, which is how later edits know them for dams.

use std::collections::BTreeMap;

use highground_core::grid::Sample;
use highground_core::map::{Heights, Levels, Map, Water, Waters};

use super::File;
use super::convert::in_tiles;

/// The levels in and round all the water of one stored height.
struct Basin {
    highest_bed: i16,
    lowest_bank: Option<i16>,
}

pub(super) fn fill(map: &mut Map, file: &File) {
    let (layout, samples) = (*map.layout(), map.layout().samples());
    let (heights, levels) = (map.read::<Heights>(samples), map.read::<Levels>(samples));
    // The game draws water as far below its stored height as a map does below its banks.
    let lake = |stored: u16, level: i16| {
        Water::new(level, (in_tiles(stored) - f32::from(level)) * layout.level_height())
    };
    let around = |at: Sample| at.neighbours().into_iter().filter(|&other| samples.contains(other));
    let is_wet = |at: Sample| {
        let corner = file.corner(at);
        let surface = lake(corner.water_height, 0).surface(&layout);
        let is_under = |it| layout.ground_height(heights.get(it), levels.get(it).into()) < surface;
        // A buried flag still counts if it is all that puts water over a tile.
        corner.is_water && (is_under(at) || around(at).any(|it| !file.corner(it).is_water && is_under(it)))
    };

    let mut basins = BTreeMap::new();
    for at in samples.iter().filter(|&at| is_wet(at)) {
        let fresh = Basin { highest_bed: i16::MIN, lowest_bank: None };
        let basin = basins.entry(file.corner(at).water_height).or_insert(fresh);
        let banks = around(at).filter(|&it| !is_wet(it)).map(|it| levels.get(it));
        basin.highest_bed = basin.highest_bed.max(levels.get(at));
        basin.lowest_bank = banks.chain(basin.lowest_bank).min();
    }
    map.update::<Waters>(samples, |at, _| {
        let stored = file.corner(at).water_height;
        let Some(basin) = basins.get(&stored).filter(|_| is_wet(at)) else { return Water::DRY };
        lake(stored, (basin.highest_bed + 1).max(basin.lowest_bank.unwrap_or(i16::MIN)))
    });
}
