//! The rules that every edit of levels or water ends in: no step of more than two, and no breached dam.
//!
//! Raising ground can break neither rule for long, as it only raises more ground or dries water. So an edit
//! first does what it was asked, and whatever must then be higher is raised.

use std::collections::VecDeque;

use crate::error::{Error, Result};
use crate::grid::{Area, Sample, Samples};
use crate::map::{Heights, Levels, Looks, Map, Ramps, Water, Waters};

/// The most levels between neighbouring samples, diagonals included.
pub const MAX_STEP: i16 = 2;
/// The most samples outside its region that an edit may spread to.
const MAX_SPREAD: usize = 2048 * 2048;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Up,
    Down,
}

/// Repeats the step from `from` to `to`, as [`Map::replay`] does. If the map has had other edits since, that may
/// take the ground from round a newer lake, so its dams are raised again.
pub fn replay(map: &mut Map, from: &Map, to: &Map) -> Result<()> {
    let mut replayed = map.clone();
    replayed.replay(from, to)?;
    let mut works = Earthworks { map: replayed, target: map, touched: Area::EMPTY };
    if works.target.content_hash() != from.content_hash() {
        let changes = works.map.changes_since(works.target).unwrap_or_default();
        for cells in changes.cells.into_iter().chain(changes.water) {
            works.touched = cells.corners();
            while works.raise_dams() {}
        }
    }
    *works.target = works.map;
    Ok(())
}

/// An edit under way, on a copy of the map.
pub(crate) struct Earthworks<'a> {
    target: &'a mut Map,
    pub map: Map,
    /// A box round the samples whose level or water may have changed.
    touched: Area<Samples>,
}

impl<'a> Earthworks<'a> {
    /// The edit itself may change levels and water inside `area`.
    pub fn begin(target: &'a mut Map, area: Area<Samples>) -> Self {
        Self { map: target.clone(), target, touched: area }
    }

    /// Gives each sample the level that `wanted` has for it, if any, and terraces the ground round them.
    pub fn set_levels(&mut self, wanted: impl Fn(Sample) -> Option<i16>) -> Result<()> {
        let (area, on_map) = (self.touched, self.map.layout().samples());
        self.map.update::<Levels>(area, |sample, level| wanted(sample).unwrap_or(level));
        let levels = self.map.read::<Levels>(area.grown(1));
        let (mut front, mut tallest) = (VecDeque::new(), 0);
        for sample in area.iter() {
            let around = sample.neighbours().into_iter().filter(|&other| on_map.contains(other));
            let step = around.map(|other| levels.get(other).abs_diff(levels.get(sample))).max().unwrap_or(0);
            if step > MAX_STEP as u16 && wanted(sample).is_some() {
                front.extend([(sample, Way::Up), (sample, Way::Down)]);
                tallest = tallest.max(step);
            }
        }
        let count =
            area.grown((tallest / MAX_STEP as u16).into()).intersection(on_map).count() - area.count();
        if count > MAX_SPREAD {
            return Err(Error::TooLarge { count, unit: "samples with its terraces", limit: MAX_SPREAD });
        }
        self.spread(front);
        Ok(())
    }

    /// Restores the dams and hands the result over. With `look`, the cliffs that moved take it.
    pub fn finish(mut self, look: Option<u8>) {
        while self.raise_dams() {}
        let area = self.touched.grown(1);
        let [before, after] = [&*self.target, &self.map].map(|map| map.read::<Levels>(area.grown(1)));
        let has_moved = |sample| before.get(sample) != after.get(sample);
        if self.map.may_hold::<Ramps>(area) {
            self.map.update::<Ramps>(area, |sample, flag| if has_moved(sample) { 0 } else { flag });
        }
        if let Some(look) = look.filter(|&look| look != 0 || self.map.may_hold::<Looks>(area)) {
            self.map.update::<Looks>(area, |sample, old| {
                if has_moved(sample) || sample.neighbours().into_iter().any(has_moved) { look } else { old }
            });
        }
        *self.target = self.map;
    }

    /// Breadth first, pulls neighbours up or pushes them down to within a step of each sample of `front`.
    fn spread(&mut self, mut front: VecDeque<(Sample, Way)>) {
        let on_map = self.map.layout().samples();
        while let Some((sample, way)) = front.pop_front() {
            let level = self.map.get::<Levels>(sample);
            for other in sample.neighbours().into_iter().filter(|&other| on_map.contains(other)) {
                let old = self.map.get::<Levels>(other);
                let new = match way {
                    Way::Up => old.max(level.saturating_sub(MAX_STEP)),
                    Way::Down => old.min(level.saturating_add(MAX_STEP)),
                };
                if new != old {
                    self.map.set::<Levels>(other, new);
                    self.touched = self.touched.union(Area::single(other));
                    front.push_back((other, way));
                }
            }
        }
    }

    /// Dries what has come out of the water and raises the shores that are too low. Returns whether any
    /// level rose, which calls for another round. Shores that the edit did not touch are left as they are.
    fn raise_dams(&mut self) -> bool {
        let (layout, area) =
            (*self.map.layout(), self.touched.grown(1).intersection(self.map.layout().samples()));
        if !self.map.may_hold::<Waters>(area.grown(1)) {
            return false;
        }
        let [old_levels, levels] = [&*self.target, &self.map].map(|map| map.read::<Levels>(area));
        let has_moved = |sample| old_levels.get(sample) != levels.get(sample);
        let old_waters = self.target.read::<Waters>(area.grown(1));
        self.map.update::<Waters>(area, |sample, water| {
            let is_touched = has_moved(sample) || water != old_waters.get(sample);
            if is_touched && levels.get(sample) >= water.level() { Water::DRY } else { water }
        });

        let waters = self.map.read::<Waters>(area.grown(1));
        let is_new = |sample| waters.get(sample) != old_waters.get(sample);
        let mut front = VecDeque::new();
        for sample in area.iter().filter(|&sample| !waters.get(sample).is_wet()) {
            for beside in sample.neighbours().into_iter().filter(|&other| waters.get(other).is_wet()) {
                let has_sunk = self.map.get::<Heights>(sample) < self.target.get::<Heights>(sample);
                if !(has_sunk || has_moved(sample) || is_new(sample) || is_new(beside)) {
                    continue;
                }
                let (water, here) = (waters.get(beside), Area::single(sample));
                self.map.update::<Heights>(here, |_, height| height.max(water.lowest_shore(&layout)));
                if self.map.get::<Levels>(sample) < water.level() {
                    self.map.set::<Levels>(sample, water.level());
                    self.touched = self.touched.union(here);
                    front.push_back((sample, Way::Up));
                }
            }
        }
        let has_risen = !front.is_empty();
        self.spread(front);
        has_risen
    }
}
