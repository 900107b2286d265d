//! Edits of the sculpted height. Cliff levels and their walls stay, and no shore sinks below its water.

use glam::DVec3;

use super::Selection;
use crate::error::{Result, within};
use crate::grid::{Area, Patch, Sample, Samples};
use crate::map::{self, Heights, Layout, Map, Water, Waters};
use crate::surface::Steps;

pub fn raise(map: &mut Map, selection: &Selection, amount: f64) -> Result<()> {
    let amount = map::height("amount", amount)?;
    sculpt(map, selection, 1.0, |_, height| height + amount)
}

/// Brings the ground to `height`. `seen` is the map under its overlay, whose levels count too.
pub fn flatten(map: &mut Map, seen: &Map, selection: &Selection, height: f64) -> Result<()> {
    let aim = Aim::new(map, seen, selection)?;
    let height = map::height("height", height)?;
    sculpt(map, selection, 1.0, |sample, _| aim.sculpted_for(sample, height))
}

pub fn smooth(map: &mut Map, selection: &Selection, strength: f64) -> Result<()> {
    within("strength", strength, 0.0..=1.0)?;
    let average = smoothed(map, selection.area(map.layout())?);
    sculpt(map, selection, strength, |sample, _| average(sample))
}

/// Where the ground stands at each selected sample, in the order that [`shape`] takes heights for them.
pub fn shape_inputs(seen: &Map, selection: &Selection) -> Result<Vec<(Sample, DVec3)>> {
    let layout = seen.layout();
    let area = selection.area(layout)?;
    let selected = area.iter().filter(|&sample| selection.holds(layout, sample));
    let steps = Steps::read(seen, area);
    let ground = |sample| layout.ground_height(seen.get::<Heights>(sample), steps.rise(sample));
    Ok(selected.map(|sample| (sample, layout.position(sample).at_height(ground(sample).into()))).collect())
}

/// Flattens each sample to a height of its own. `targets` is sorted by sample.
pub fn shape(map: &mut Map, seen: &Map, selection: &Selection, targets: &[(Sample, f64)]) -> Result<()> {
    targets.iter().try_for_each(|&(_, height)| map::height("a returned height", height).map(drop))?;
    let aim = Aim::new(map, seen, selection)?;
    sculpt(map, selection, 1.0, |sample, height| {
        let found = targets.binary_search_by_key(&sample, |&(sample, _)| sample);
        found.map_or(height, |at| aim.sculpted_for(sample, targets[at].1))
    })
}

/// Turns heights that the ground should end at into sculpted heights.
pub(crate) struct Aim {
    steps: Steps,
    level_height: f64,
    /// The stored heights and the seen ones, if an overlay has changed any.
    lifted: Option<[Patch<f32, Samples>; 2]>,
}

impl Aim {
    /// `seen` must be the view of `map` as it is.
    pub(crate) fn new(map: &Map, seen: &Map, selection: &Selection) -> Result<Self> {
        let area = selection.area(map.layout())?;
        let is_overlaid = !map.is_same(&seen.with_square_looks(map.layout().square_looks()));
        let lifted = is_overlaid.then(|| [map, seen].map(|it| it.read::<Heights>(area)));
        Ok(Self { steps: Steps::read(seen, area), level_height: seen.layout().level_height().into(), lifted })
    }

    pub(crate) fn sculpted_for(&self, sample: Sample, ground_height: f64) -> f64 {
        let lift = self.lifted.as_ref().map_or(0.0, |[stored, seen]| seen.get(sample) - stored.get(sample));
        ground_height - f64::from(self.steps.rise(sample)) * self.level_height - f64::from(lift)
    }
}

/// Moves each selected height towards `target`, all the way where `strength` and its weight are 1.
pub(crate) fn sculpt(
    map: &mut Map,
    selection: &Selection,
    strength: f64,
    target: impl Fn(Sample, f64) -> f64,
) -> Result<()> {
    let shores = Shores::read(map, selection.area(map.layout())?);
    selection.update::<Heights>(map, |sample, old, weight| {
        let (height, share) = (f64::from(old), weight * strength);
        shores.allow(sample, old, (height * (1.0 - share) + target(sample, height) * share) as f32)
    })
}

/// Keeps the dry samples beside a lake above its water.
pub(crate) struct Shores {
    layout: Layout,
    waters: Option<Patch<Water, Samples>>,
}

impl Shores {
    pub(crate) fn read(map: &Map, area: Area<Samples>) -> Self {
        let around = area.grown(1);
        Self {
            layout: *map.layout(),
            waters: map.may_hold::<Waters>(around).then(|| map.read::<Waters>(around)),
        }
    }

    /// The nearest to `new` that a sample may be sculpted from `old`.
    pub(crate) fn allow(&self, sample: Sample, old: f32, new: f32) -> f32 {
        match &self.waters {
            Some(waters) if new < old && !waters.get(sample).is_wet() => {
                let held =
                    sample.neighbours().map(|other| waters.get(other)).into_iter().filter(|it| it.is_wet());
                held.fold(new, |new, water| new.max(water.lowest_shore(&self.layout))).min(old)
            }
            _ => new,
        }
    }
}

/// The average of the nine heights round each sample of `area`, as they are now.
pub(crate) fn smoothed(map: &Map, area: Area<Samples>) -> impl Fn(Sample) -> f64 + use<> {
    let heights = map.read::<Heights>(area.grown(1));
    let last = map.layout().samples().last();
    move |sample| {
        // An edge averages only along itself, so that an even slope stays even.
        let reach = |at: i32, last: i32| i32::from(at > 0 && at < last);
        let (x, z) = (reach(sample.x, last.x), reach(sample.z, last.z));
        let around = Area::new(sample.offset(-x, -z), sample.offset(x + 1, z + 1));
        around.iter().map(|at| f64::from(heights.get(at))).sum::<f64>() / around.count() as f64
    }
}
