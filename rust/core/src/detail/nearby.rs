//! Things that are built in the background as viewers come near, and that fade in and out.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use crate::stream::{Feed, Lens, Viewer};
use crate::workers::{self, Task};

const FADE_SECONDS: f32 = 0.4;
/// So that a slow frame does not turn a fade into a jump.
const LONGEST_STEP: f32 = 0.25;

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
    presence: BTreeMap<K, f32>,
    fading: BTreeSet<K>,
    faded_at: Option<Instant>,
    /// Nothing fades in until the first picture is whole.
    has_opened: bool,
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
            presence: BTreeMap::new(),
            fading: BTreeSet::new(),
            faded_at: None,
            has_opened: false,
        }
    }

    /// Has the keys listed again in the background, if `pixels` changed or a viewer moved over `slack` metres.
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
        if !stands && self.survey.is_none() {
            let (list, viewers) = (list(), viewers.to_vec());
            self.surveyed = Some((viewers.clone(), pixels));
            self.survey = Some(workers::spawn(move || list(&viewers)));
        }
    }

    /// Takes in a survey that has ended. A key that `is_blank` has nothing to build, and shows at once.
    pub fn choose(&mut self, is_blank: impl Fn(K) -> bool) {
        let is_reweighed = std::mem::take(&mut self.is_reweighed);
        if let Some(listed) = self.survey.as_mut().and_then(Task::poll) {
            // A key that did not fit is remembered as heavy for as long as it is listed.
            self.weights = listed.iter().filter_map(|key| Some((*key, *self.weights.get(key)?))).collect();
            (self.listed, self.survey) = (listed, None);
        } else if !is_reweighed || self.fitting() == self.wanted.len() {
            return;
        }
        let keys = &self.listed[..self.fitting()];
        let old = std::mem::replace(&mut self.wanted, keys.iter().copied().collect());
        let switched = old.symmetric_difference(&self.wanted);
        self.fading.extend(switched.filter(|key| self.presence.contains_key(key)));
        for &key in self.wanted.difference(&old).filter(|&&key| is_blank(key)) {
            self.feed.hold(key);
            self.presence.insert(key, 1.0);
        }
        self.feed.want(keys.iter().copied());
    }

    /// Starts on what is lacking. `job` gives the work for a key.
    pub fn start<F: FnOnce() -> T + Send + 'static>(&mut self, job: impl FnMut(K) -> F) {
        self.feed.start(job);
    }

    /// Something that has been built.
    pub fn take(&mut self) -> Option<(K, T)> {
        let (key, value) = self.feed.take()?;
        if *self.presence.entry(key).or_insert(f32::from(!self.has_opened)) < 1.0 {
            self.fading.insert(key);
        }
        Some((key, value))
    }

    /// Says how much of the budget a key takes.
    pub fn weigh(&mut self, key: K, weight: usize) {
        self.is_reweighed |= self.weights.insert(key, weight).unwrap_or(0) != weight;
    }

    /// Moves the fades on. Returns each key's new presence, which is `None` if it is gone.
    pub fn fade(&mut self, now: Instant) -> Vec<(K, Option<f32>)> {
        let seconds = self.faded_at.replace(now).map_or(0.0, |then| (now - then).as_secs_f32());
        let step = (seconds / FADE_SECONDS).min(LONGEST_STEP);
        let mut faded = Vec::new();
        self.fading.retain(|&key| {
            let (Some(presence), is_wanted) = (self.presence.get_mut(&key), self.wanted.contains(&key)) else {
                return false;
            };
            *presence = (*presence + if is_wanted { step } else { -step }).clamp(0.0, 1.0);
            let (presence, has_ended) = (*presence, *presence == f32::from(is_wanted));
            let is_gone = has_ended && !is_wanted;
            if is_gone {
                self.presence.remove(&key);
            }
            faded.push((key, (!is_gone).then_some(presence)));
            !has_ended
        });
        let has_viewers = self.surveyed.as_ref().is_some_and(|(viewers, _)| !viewers.is_empty());
        self.has_opened |= has_viewers && !self.wanted.is_empty() && self.feed.is_settled();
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
        Some(key)
    }

    /// Has the keys that `is_outdated` picks built again in the background.
    pub fn outdate(&mut self, is_outdated: impl Fn(K) -> bool) {
        self.feed.outdate(is_outdated);
    }

    /// As [`Self::outdate`], but returns those that show, for the caller to build at once.
    pub fn redo(&mut self, is_outdated: impl Fn(K) -> bool) -> Vec<K> {
        let keys: Vec<K> = self.presence.keys().copied().filter(|&key| is_outdated(key)).collect();
        if !self.feed.is_settled() {
            self.feed.outdate(is_outdated);
            keys.iter().filter(|key| self.wanted.contains(key)).for_each(|&key| self.feed.hold(key));
        }
        keys
    }

    /// For when the ground has moved, and with it how near things are.
    pub fn survey_again(&mut self) {
        self.surveyed = None;
    }

    pub fn is_settled(&self) -> bool {
        self.surveyed.is_some()
            && self.survey.is_none()
            && !self.is_reweighed
            && self.feed.is_settled()
            && self.fading.is_empty()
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
