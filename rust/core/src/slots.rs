//! Turning one list into another in few steps, when order does not matter. A physics body's shapes are such a
//! list, and Jolt puts the whole body together again at every step.

use std::hash::Hash;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Puts an item of the wanted list in a slot, which may be one past the last.
    Put { slot: usize, wanted: usize },
    /// Empties the last slot.
    Pop { slot: usize },
}

/// The steps after which `held` has the items of `wanted`.
pub fn steps<T: Eq + Hash>(held: &[T], wanted: &[T]) -> Vec<Step> {
    let is_in_place = |at: usize| held.get(at) == wanted.get(at);
    let mut unclaimed = FxHashMap::<&T, Vec<usize>>::default();
    // Slots past the wanted length will go, so what is in them has to move.
    for slot in (0..held.len().min(wanted.len())).filter(|&slot| !is_in_place(slot)) {
        unclaimed.entry(&held[slot]).or_default().push(slot);
    }
    let is_missing =
        |at: &usize| !is_in_place(*at) && unclaimed.get_mut(&wanted[*at]).and_then(Vec::pop).is_none();
    let missing = Vec::from_iter((0..wanted.len()).filter(is_missing));
    let mut free = Vec::from_iter(unclaimed.into_values().flatten().chain(held.len()..wanted.len()));
    free.sort_unstable();
    let puts = free.into_iter().zip(missing).map(|(slot, wanted)| Step::Put { slot, wanted });
    (wanted.len()..held.len()).rev().map(|slot| Step::Pop { slot }).chain(puts).collect()
}
