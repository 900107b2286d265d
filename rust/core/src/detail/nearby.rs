//! Things that are built in the background as viewers come near, and that fade in and out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Instant;

use crate::stream::{Feed, Lens, Viewer};
use crate::workers::{self, Task};

const FADE_SECONDS: f32 = 0.4;
/// So that a slow frame does not turn a fade into a jump.
const LONGEST_STEP: f32 = 0.25;
/// Nothing fades in until the first picture is whole, or for as long as this many fades take.
const OPENING_FADES: f32 = 5.0;
/// A camera's jump leaves hundreds behind, which take too long to free in one frame.
const MOST_GONE_AT_ONCE: usize = 24;
const MOST_REFRESHING: usize = 16;

/// It knows how much each key shows. The caller holds what was built, until [`Self::fade`] says that it is gone.
pub struct Nearby<K, T> {
    /// The most that the wanted keys may weigh together.
    budget: usize,
    survey: Option<Task<Vec<K>>>,
    /// The viewers and the pixels that the last survey was for.
    surveyed: Option<(Vec<Viewer>, f64)>,
    /// What it found, most urgent first. Those that fit the budget are wanted.
    listed: Vec<K>,
    wanted: BTreeSet<K>,
    weights: BTreeMap<K, usize>,
    is_reweighed: bool,
    feed: Feed<K, T>,
    /// Waiting for their turn to be built again, and those whose turn it is.
    stale: VecDeque<K>,
    refreshing: Vec<K>,
    presence: BTreeMap<K, f32>,
    /// Those with nothing to show, and so nothing to fade.
    blank: BTreeSet<K>,
    fading: BTreeSet<K>,
    faded_at: Option<Instant>,
    opening: f32,
}

impl<K: Copy + Ord + Send + 'static, T: Send + 'static> Nearby<K, T> {
    pub fn new(budget: usize) -> Self {
        Self {
            budget,
            survey: None,
            surveyed: None,
            listed: Vec::new(),
            wanted: BTreeSet::new(),
            weights: BTreeMap::new(),
            is_reweighed: false,
            feed: Feed::default(),
            stale: VecDeque::new(),
            refreshing: Vec::new(),
            presence: BTreeMap::new(),
            blank: BTreeSet::new(),
            fading: BTreeSet::new(),
            faded_at: None,
            opening: OPENING_FADES,
        }
    }

    /// Takes in a survey that has ended. A key that `is_blank` has nothing to build, and is there at once.
    pub fn choose(&mut self, is_blank: impl Fn(K) -> bool) {
        let is_reweighed = std::mem::take(&mut self.is_reweighed);
        if let Some(listed) = self.survey.as_mut().and_then(Task::poll) {
            self.survey = None;
            if listed == self.listed && !is_reweighed {
                return;
            }
            // A key that did not fit is remembered as heavy for as long as it is listed.
            self.weights = listed.iter().filter_map(|key| Some((*key, *self.weights.get(key)?))).collect();
            self.listed = listed;
        } else if !is_reweighed || self.fitting() == self.wanted.len() {
            return;
        }
        let keys = &self.listed[..self.fitting()];
        let old = std::mem::replace(&mut self.wanted, keys.iter().copied().collect());
        let switched = old.symmetric_difference(&self.wanted);
        self.fading.extend(switched.filter(|key| self.presence.contains_key(key)));
        for &key in self.wanted.difference(&old) {
            if !self.presence.contains_key(&key) && is_blank(key) {
                self.feed.hold(key);
                self.presence.insert(key, 1.0);
                self.blank.insert(key);
            }
        }
        self.feed.want(keys.iter().copied());
    }

    /// Has the keys listed again in the background, if `pixels` changed or a viewer moved over `slack` metres.
    /// With no viewers, the list stays as it is.
    pub fn survey<F: FnOnce(&[Viewer]) -> Vec<K> + Send + 'static>(
        &mut self,
        viewers: &[Viewer],
        pixels: f64,
        slack: f64,
        list: impl FnOnce() -> F,
    ) {
        let stands = self.surveyed.as_ref().is_some_and(|(old, old_pixels)| {
            *old_pixels == pixels
                && old.len() == viewers.len()
                && old.iter().zip(viewers).all(|(old, new)| sees_alike(old, new, slack))
        });
        if stands || self.survey.is_some() {
            return;
        }
        self.surveyed = Some((viewers.to_vec(), pixels));
        if !viewers.is_empty() {
            let (list, viewers) = (list(), viewers.to_vec());
            self.survey = Some(workers::spawn(move || list(&viewers)));
        }
    }

    /// For when the ground has moved, and with it how near things are.
    pub fn survey_again(&mut self) {
        self.surveyed = None;
    }

    /// Starts on what is lacking. `job` gives the work for a key.
    pub fn start<F: FnOnce() -> T + Send + 'static>(&mut self, job: impl FnMut(K) -> F) {
        if !self.stale.is_empty() {
            self.refresh();
        }
        self.feed.start(job);
    }

    /// Something that has been built.
    pub fn take(&mut self) -> Option<(K, T)> {
        let (key, value) = self.feed.take()?;
        if *self.presence.entry(key).or_insert(f32::from(self.opening > 0.0)) < 1.0 {
            self.fading.insert(key);
        }
        Some((key, value))
    }

    /// Says how much of the budget a key takes. One that takes none is blank.
    pub fn weigh(&mut self, key: K, weight: usize) {
        self.is_reweighed |= self.weights.insert(key, weight).unwrap_or(0) != weight;
        let _ = if weight == 0 { self.blank.insert(key) } else { self.blank.remove(&key) };
    }

    /// Moves the fades on. Returns each key's new presence, which is `None` if it is gone.
    pub fn fade(&mut self, now: Instant) -> Vec<(K, Option<f32>)> {
        let seconds = self.faded_at.replace(now).map_or(0.0, |then| (now - then).as_secs_f32());
        let step = (seconds / FADE_SECONDS).min(LONGEST_STEP);
        let (mut faded, mut gone) = (Vec::new(), 0);
        self.fading.retain(|&key| {
            let Some(presence) = self.presence.get_mut(&key) else { return false };
            let (is_wanted, is_blank) = (self.wanted.contains(&key), self.blank.contains(&key));
            let step = if is_blank { 1.0 } else { step };
            let old = std::mem::replace(
                presence,
                (*presence + if is_wanted { step } else { -step }).clamp(0.0, 1.0),
            );
            if is_wanted || *presence > 0.0 || (gone == MOST_GONE_AT_ONCE && !is_blank) {
                faded.extend((*presence != old).then_some((key, Some(*presence))));
                return !is_wanted || *presence < 1.0;
            }
            gone += usize::from(!self.blank.remove(&key));
            self.presence.remove(&key);
            faded.push((key, None));
            false
        });
        if !self.wanted.is_empty() {
            self.opening = if self.feed.is_settled() { 0.0 } else { (self.opening - step).max(0.0) };
        }
        faded
    }

    /// From 0 to 1, or `None` if it is not built.
    pub fn presence(&self, key: K) -> Option<f32> {
        self.presence.get(&key).copied()
    }

    /// Ends the fade of a key that is on its way out, to make room.
    pub fn evict(&mut self, may_go: impl Fn(K) -> bool) -> Option<K> {
        let key = self.fading.iter().copied().find(|&key| !self.wanted.contains(&key) && may_go(key))?;
        self.fading.remove(&key);
        self.presence.remove(&key);
        self.blank.remove(&key);
        Some(key)
    }

    /// Has the keys that `is_outdated` picks built again, each in its turn. What is being built is left to finish,
    /// or a change in every frame would never show.
    pub fn outdate(&mut self, is_outdated: impl Fn(K) -> bool) {
        let queued: BTreeSet<K> = self.stale.iter().copied().collect();
        let wanted = &self.listed[..self.wanted.len()];
        self.stale.extend(wanted.iter().filter(|&&key| is_outdated(key) && !queued.contains(&key)));
    }

    /// Drops what is being built of the keys that `is_outdated` picks. Returns up to `most` of those that show, the
    /// most urgent, for the caller to build at once. The others are built again in the background.
    pub fn redo(&mut self, most: usize, is_outdated: impl Fn(K) -> bool) -> Vec<K> {
        let wanted = &self.listed[..self.wanted.len()];
        let shown =
            wanted.iter().copied().filter(|&key| is_outdated(key) && self.presence.contains_key(&key));
        let keys: Vec<K> = shown.take(most).collect();
        self.feed.outdate(is_outdated);
        keys.iter().for_each(|&key| self.feed.hold(key));
        if keys.len() == most {
            // This puts them back in their order.
            self.feed.want(wanted.iter().copied());
        }
        keys
    }

    /// Has everything listed and built again. What shows stays until then.
    pub fn restart(&mut self) {
        (self.survey, self.surveyed) = (None, None);
        self.redo(0, |_| true);
    }

    pub fn is_settled(&self) -> bool {
        self.surveyed.is_some()
            && self.survey.is_none()
            && !self.is_reweighed
            && self.feed.is_settled()
            && self.stale.is_empty()
            && self.fading.is_empty()
    }

    fn refresh(&mut self) {
        let lacking: BTreeSet<K> = self.feed.lacking().collect();
        self.refreshing.retain(|key| lacking.contains(key));
        let known = self.refreshing.len();
        self.stale.retain(|key| {
            let has_turn = self.refreshing.len() < MOST_REFRESHING && !lacking.contains(key);
            self.refreshing.extend(has_turn.then_some(key));
            !has_turn
        });
        self.feed.outdate(|key| self.refreshing[known..].contains(&key));
    }

    /// How many of the listed keys fit the budget. The first always does.
    fn fitting(&self) -> usize {
        let mut load = 0;
        let overflows = |key: &K| {
            load += self.weights.get(key).unwrap_or(&0);
            load > self.budget
        };
        self.listed.iter().position(overflows).map_or(self.listed.len(), |count| count.max(1))
    }
}

fn sees_alike(old: &Viewer, new: &Viewer, slack: f64) -> bool {
    let faces_alike = matches!(new.lens, Lens::Perspective { .. }) || old.axes.abs_diff_eq(new.axes, 0.01);
    old.lens == new.lens && faces_alike && old.position.distance(new.position) <= slack
}
