//! Ramps that join a map's separate stretches of ground.

use std::collections::{BTreeMap, BTreeSet};

use crate::edit::Placement;
use crate::error::Result;
use crate::grid::{Area, Cell, Cells, Patch, Sample, Samples};
use crate::map::{Levels, Map, Ramps};
use crate::navigation::{self, Rules, Stretch};
use crate::noise;
use crate::query::Slopes;
use crate::surface::span;

/// Cells from a ramp's middle to its sides.
const RAMP_RADIUS: f64 = 2.0;
const LEAST_RAMP_TILES: usize = 3;

/// The stretches of ground within which a unit can walk anywhere.
pub struct Stretches {
    /// From 1, and 0 for a cell that is not walkable.
    numbers: Patch<u32, Cells>,
    members: Vec<Stretch>,
}

impl Stretches {
    pub fn of(map: &Map) -> Result<Self> {
        let (area, rules) =
            (map.layout().cells(), Rules { kinds: Default::default(), slopes: Slopes::new(0.0, 45.0)? });
        let (mut values, members) = (vec![0; area.count()], navigation::stretches(map, &rules, area)?);
        for (number, stretch) in (1..).zip(&members) {
            stretch.cells.iter().for_each(|&cell| values[area.position_of(cell)] = number);
        }
        Ok(Self { numbers: Patch { area, values }, members })
    }

    /// The samples of each stretch but the largest.
    pub fn strays(mut self) -> Vec<Vec<Sample>> {
        self.members.sort_by_key(|it| it.cells.len());
        self.members.pop();
        let samples = |cells: Vec<Cell>| BTreeSet::from_iter(cells.into_iter().flat_map(Cell::corners));
        self.members.into_iter().map(|it| samples(it.cells).into_iter().collect()).collect()
    }

    /// The two stretches that lie on either side of a cliff's tile, if it has just two round it.
    fn beside(&self, cell: Cell) -> Option<[usize; 2]> {
        let around = Area::single(cell).grown(1).intersection(self.numbers.area);
        let mut numbers = BTreeSet::from_iter(around.iter().map(|it| self.numbers.get(it) as usize));
        numbers.remove(&0);
        Vec::from_iter(numbers).try_into().ok()
    }
}

/// Where a half turn of the map takes a sample.
pub fn turned(samples: Area<Samples>, at: Sample) -> Sample {
    Sample::new(samples.last().x - at.x, samples.last().z - at.z)
}

/// Adds a ramp between each two stretches that touch, and more where a cliff runs on for `spacing` cells without one.
pub fn add_ramps(map: &mut Map, spacing: f64, seed: u64, is_symmetric: bool) -> Result<()> {
    let (layout, stretches) = (*map.layout(), Stretches::of(map)?);
    let levels = map.read::<Levels>(layout.samples());
    let corners = |cell: Cell| cell.corners().map(|corner| levels.get(corner));
    let mut cliffs = Vec::from_iter(layout.cells().iter().filter(|&cell| span(corners(cell)) == 1));
    // Straight cliffs first, which make the best ramps, and otherwise by chance.
    cliffs.sort_by_cached_key(|&cell| {
        let bends =
            (-2..=2).map(|it| [cell.offset(it, 0), cell.offset(0, it)]).fold([0; 2], |bends, cells| {
                let differs =
                    |other: Cell| !layout.cells().contains(other) || corners(other) != corners(cell);
                [0, 1].map(|axis| bends[axis] + i32::from(differs(cells[axis])))
            });
        (bends[0].min(bends[1]), noise::random([cell.x.into(), cell.z.into()], seed).to_bits())
    });

    let mut made = BTreeMap::<[usize; 2], Vec<Cell>>::new();
    for cell in cliffs {
        let Some(pair) = stretches.beside(cell) else { continue };
        let is_near = |other: &Cell| other.as_dvec2().distance(cell.as_dvec2()) < spacing;
        if made.get(&pair).is_some_and(|others| others.iter().any(is_near)) {
            continue;
        }
        let found = Placement::find(map, layout.position(cell), RAMP_RADIUS * f64::from(layout.cell_size()));
        let is_free = |it: Cell| {
            map.read::<Ramps>(Area::single(it).grown(1).corners()).values.iter().all(|&it| it == 0)
        };
        let Some(ramp) =
            found.ok().filter(|it| it.slopes.len() >= LEAST_RAMP_TILES && it.cells().all(is_free))
        else {
            continue;
        };
        let turn = |cell: Cell| turned(layout.samples(), cell.cast()).offset(-1, -1).cast();
        let twin = is_symmetric.then(|| {
            let [slopes, feet] =
                [&ramp.slopes, &ramp.feet].map(|cells| cells.iter().copied().map(turn).collect());
            (turn(cell), Placement { slopes, feet })
        });
        for (cell, ramp) in twin.into_iter().chain([(cell, ramp)]) {
            ramp.apply(map);
            stretches.beside(cell).into_iter().for_each(|pair| made.entry(pair).or_default().push(cell));
        }
    }
    Ok(())
}
