//! Keeping a changing set of things built, in the background.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::workers::{self, Task};

/// Enough to keep the workers busy from one frame to the next, and few enough that a new order soon counts.
const MOST_RUNNING: usize = 16;

/// It knows which keys are wanted, being built and held. The caller holds what was built.
pub struct Feed<K, T> {
    wanted: BTreeSet<K>,
    /// Wanted, and neither running nor fresh. The most urgent is first.
    waiting: VecDeque<K>,
    running: Vec<(K, Task<T>)>,
    /// Whether each is up to date.
    held: BTreeMap<K, bool>,
}

impl<K, T> Default for Feed<K, T> {
    fn default() -> Self {
        Self { wanted: BTreeSet::new(), waiting: VecDeque::new(), running: Vec::new(), held: BTreeMap::new() }
    }
}

impl<K: Copy + Ord, T: Send + 'static> Feed<K, T> {
    /// Replaces what is wanted, most urgent first. Returns the held keys that no longer are.
    pub fn want(&mut self, keys: impl IntoIterator<Item = K>) -> Vec<K> {
        self.wanted.clear();
        self.waiting = keys.into_iter().filter(|&key| self.wanted.insert(key)).collect();
        self.running.retain(|(key, _)| self.wanted.contains(key));
        let is_running = |key: &K| self.running.iter().any(|(running, _)| running == key);
        self.waiting.retain(|key| self.held.get(key) != Some(&true) && !is_running(key));
        self.held.extract_if(.., |key, _| !self.wanted.contains(key)).map(|(key, _)| key).collect()
    }

    /// Starts on what is waiting. `job` gives the work for a key.
    pub fn start<F: FnOnce() -> T + Send + 'static>(&mut self, mut job: impl FnMut(K) -> F) {
        while self.running.len() < MOST_RUNNING
            && let Some(key) = self.waiting.pop_front()
        {
            self.running.push((key, workers::spawn(job(key))));
        }
    }

    /// Something that has been built, which counts as held from now on.
    pub fn take(&mut self) -> Option<(K, T)> {
        let (at, value) =
            self.running.iter_mut().enumerate().find_map(|(at, (_, task))| Some((at, task.poll()?)))?;
        let (key, _) = self.running.remove(at);
        self.held.insert(key, true);
        Some((key, value))
    }

    /// Has the keys that `is_outdated` picks built again, before any others. Returns the held ones among them.
    pub fn outdate(&mut self, is_outdated: impl Fn(K) -> bool) -> Vec<K> {
        for (key, _) in self.running.extract_if(.., |(key, _)| is_outdated(*key)) {
            self.waiting.push_front(key);
        }
        let mut outdated = Vec::new();
        for (&key, is_fresh) in self.held.iter_mut().filter(|(key, _)| is_outdated(**key)) {
            if std::mem::take(is_fresh) {
                self.waiting.push_front(key);
            }
            outdated.push(key);
        }
        outdated
    }

    /// The caller has built this itself.
    pub fn hold(&mut self, key: K) {
        self.waiting.retain(|&it| it != key);
        self.running.retain(|(it, _)| *it != key);
        self.wanted.insert(key);
        self.held.insert(key, true);
    }

    /// Whether it has been built, even if it is outdated.
    pub fn holds(&self, key: K) -> bool {
        self.held.contains_key(&key)
    }

    /// What is wanted and not yet held up to date.
    pub fn lacking(&self) -> impl Iterator<Item = K> {
        self.running.iter().map(|(key, _)| *key).chain(self.waiting.iter().copied())
    }

    pub fn is_settled(&self) -> bool {
        self.running.is_empty() && self.waiting.is_empty()
    }
}
