//! Which changes of the ground matter to cliffs or to water, so that an edit in the open rebuilds neither.

use bytemuck::Zeroable;

use crate::grid::{Area, Cells};
use crate::map::{Changes, Channel, Holes, Lattice, Levels, Map, Waters};

/// How many cells away a step between levels may shape the ground: a ramp's slope, its foot, and their normals.
const REACH: i32 = 3;
/// A larger area is taken to be near everything, as reading it would cost more than it could save.
const MOST_READ: usize = 80 * 80;

impl Changes {
    /// Those of its cells that are near a cliff, a ramp or a hole on either map. The others have only moved up or down.
    pub fn near_cliffs_or_holes(&self, maps: [&Map; 2]) -> Self {
        self.keeping(maps, |map, cells| {
            map.layout().is_cliff_grid()
                || varies::<Levels>(map, cells.grown(REACH).corners())
                || has_any::<Holes>(map, cells.grown(1))
        })
    }

    /// Its water, and those of its cells that are near water on either map.
    pub fn near_water(&self, maps: [&Map; 2]) -> Self {
        let near = self.keeping(maps, |map, cells| has_any::<Waters>(map, cells.grown(REACH).corners()));
        Self { water: self.water.clone(), ..near }
    }

    fn keeping(&self, maps: [&Map; 2], is_near: impl Fn(&Map, Area<Cells>) -> bool) -> Self {
        let is_kept =
            |cells: &Area<Cells>| cells.count() > MOST_READ || maps.iter().any(|map| is_near(map, *cells));
        Self { cells: self.cells.iter().copied().filter(is_kept).collect(), ..Self::default() }
    }
}

fn varies<C: Channel>(map: &Map, area: Area<C::Space>) -> bool {
    values::<C>(map, area).windows(2).any(|pair| pair[0] != pair[1])
}

fn has_any<C: Channel>(map: &Map, area: Area<C::Space>) -> bool {
    values::<C>(map, area).iter().any(|&value| value != Zeroable::zeroed())
}

/// None where the channel holds nothing.
fn values<C: Channel>(map: &Map, area: Area<C::Space>) -> Vec<C::Value> {
    let area = area.intersection(C::Space::bounds(map.layout()));
    if map.may_hold::<C>(area) { map.read::<C>(area).values } else { Vec::new() }
}
