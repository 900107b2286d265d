//! The viewers, and the footprints that equal ones share. Only those that moved are looked at again, and a
//! list whose viewers merely changed places in it costs no footprints.

use rustc_hash::FxHashMap;

use super::obstacles::Obstacles;
use super::viewer::{Lookout, Stance};
use super::vision::Vision;
use super::{Footprint, Grid};
use crate::grid::{Area, FogCells};

#[derive(Default)]
pub(super) struct Lookouts {
    lists: Vec<Vec<Slot>>,
    /// The list and the position of each slot whose stance has no entry yet.
    moved: Vec<(usize, usize)>,
    by_lookout: FxHashMap<Lookout, u32>,
    entries: Vec<Entry>,
    spare: Vec<u32>,
    /// Entries that may have to be counted, recounted or dropped.
    unsettled: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    stance: Option<Stance>,
    entry: Option<u32>,
    is_moved: bool,
}

struct Entry {
    /// `None` while it is spare.
    lookout: Option<Lookout>,
    users: u32,
    /// What is counted in the vision.
    footprint: Footprint,
    is_stale: bool,
}

impl Lookouts {
    pub fn set(&mut self, list: usize, stances: impl ExactSizeIterator<Item = Option<Stance>>) {
        if self.lists.len() <= list {
            self.lists.resize(list + 1, Vec::new());
        }
        let mut slots = std::mem::take(&mut self.lists[list]);
        slots.iter().skip(stances.len()).for_each(|slot| self.release(slot.entry));
        slots.resize(stances.len(), Slot::default());
        for (position, (slot, stance)) in slots.iter_mut().zip(stances).enumerate() {
            if slot.stance != stance {
                slot.stance = stance;
                if !std::mem::replace(&mut slot.is_moved, true) {
                    self.moved.push((list, position));
                }
            }
        }
        self.lists[list] = slots;
    }

    /// The cells that each lookout on the ground can be stopped by.
    pub fn areas(&self, grid: &Grid) -> impl Iterator<Item = Area<FogCells>> {
        let eyes = self.entries.iter().filter_map(|entry| Some(entry.lookout?.eye));
        eyes.filter(|eye| eye.level.is_some()).map(|eye| eye.area(grid))
    }

    /// Marks what must be looked at again because the ground changed in `areas`.
    pub fn outdate(&mut self, grid: &Grid, areas: &[Area<FogCells>]) {
        let Some(all) = areas.iter().copied().reduce(Area::union) else { return };
        let is_touched = |area: Area<FogCells>| {
            let meets = |other: &Area<FogCells>| !other.intersection(area).is_empty();
            meets(&all) && areas.iter().any(meets)
        };
        for (index, entry) in (0..).zip(&mut self.entries) {
            if entry.lookout.is_some_and(|it| it.eye.level.is_some()) && is_touched(entry.footprint.area()) {
                entry.is_stale = true;
                self.unsettled.push(index);
            }
        }
        for (list, slots) in self.lists.iter_mut().enumerate() {
            for (position, slot) in slots.iter_mut().enumerate() {
                let has_new_ground =
                    slot.stance.is_some_and(|it| is_touched(Area::single(grid.cell_of(it.sample))));
                if has_new_ground && !std::mem::replace(&mut slot.is_moved, true) {
                    self.moved.push((list, position));
                }
            }
        }
    }

    /// Brings `vision` up to date. `look` fills in the footprint of a lookout that is new or outdated.
    pub fn settle(
        &mut self,
        obstacles: &mut Obstacles,
        vision: &mut Vision,
        mut look: impl FnMut(&mut Obstacles, &Lookout, &mut Footprint),
    ) {
        self.seat_moved(obstacles);
        // Read in a loop of their own, the old footprints come from memory together instead of one by one.
        let bands = self.unsettled.iter().flat_map(|&index| self.entries[index as usize].footprint.bands());
        std::hint::black_box(bands.fold(0, |sum, band| sum ^ band.words[0] ^ band.start.z as u64));
        // A move drops one footprint and makes another. Handing its memory on saves fetching some that is cold.
        let mut dropped = Footprint::default();
        for index in self.unsettled.drain(..) {
            let entry = &mut self.entries[index as usize];
            let Some(lookout) = entry.lookout.filter(|_| entry.users == 0 || entry.is_stale) else {
                continue;
            };
            vision.remove(lookout.team, lookout.explores, &entry.footprint);
            entry.is_stale = false;
            if entry.users == 0 || entry.footprint.bands().is_empty() {
                entry.footprint.clear();
                std::mem::swap(&mut entry.footprint, &mut dropped);
            }
            if entry.users > 0 {
                look(obstacles, &lookout, &mut entry.footprint);
                vision.add(lookout.team, lookout.explores, &entry.footprint);
            } else {
                entry.lookout = None;
                self.by_lookout.remove(&lookout);
                self.spare.push(index);
            }
        }
    }

    fn seat_moved(&mut self, obstacles: &Obstacles) {
        let mut moved = std::mem::take(&mut self.moved);
        // In a loop of their own, the processor waits for many of these at once.
        let ground = |&(list, position): &(usize, usize)| {
            self.lists[list]
                .get(position)
                .and_then(|slot| slot.stance)
                .map_or(0, |it| obstacles.level(it.sample))
        };
        let levels: Vec<i32> = moved.iter().map(ground).collect();
        for ((list, position), level) in moved.drain(..).zip(levels) {
            let Some(&slot) = self.lists[list].get(position).filter(|slot| slot.is_moved) else { continue };
            self.release(slot.entry);
            let entry = slot.stance.map(|Stance { mut lookout, .. }| {
                lookout.eye.level = lookout.eye.level.map(|extra| level + extra);
                self.acquire(lookout)
            });
            self.lists[list][position] = Slot { entry, is_moved: false, ..slot };
        }
        self.moved = moved;
    }

    fn acquire(&mut self, lookout: Lookout) -> u32 {
        let index = *self.by_lookout.entry(lookout).or_insert_with(|| {
            let index = self.spare.pop().unwrap_or_else(|| {
                self.entries.push(Entry {
                    lookout: None,
                    users: 0,
                    footprint: Footprint::default(),
                    is_stale: true,
                });
                self.entries.len() as u32 - 1
            });
            let entry = &mut self.entries[index as usize];
            (entry.lookout, entry.is_stale) = (Some(lookout), true);
            self.unsettled.push(index);
            index
        });
        self.entries[index as usize].users += 1;
        index
    }

    fn release(&mut self, entry: Option<u32>) {
        let Some(index) = entry else { return };
        self.entries[index as usize].users -= 1;
        if self.entries[index as usize].users == 0 {
            self.unsettled.push(index);
        }
    }
}
