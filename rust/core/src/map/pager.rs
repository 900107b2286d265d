//! Keeping the pages of large maps within a budget of memory.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use super::spill::Spill;

pub const DEFAULT_BUDGET: usize = 256 << 20;
/// So that no one load pays for a whole round of the queue.
const MOST_ASKED_AT_ONCE: usize = 64;

static SHARED: LazyLock<Arc<Pager>> = LazyLock::new(|| Pager::new(DEFAULT_BUDGET));

/// It evicts what has gone longest unused, roughly. Copies of a map share their pages, so it sees undo's too.
pub struct Pager {
    budget: AtomicUsize,
    held: Arc<AtomicUsize>,
    queue: Mutex<Queue>,
    pub(super) spill: Arc<Spill>,
}

#[derive(Default)]
struct Queue {
    tenants: VecDeque<Weak<dyn Tenant>>,
    /// The length at which those that are gone are next weeded out.
    crowded: usize,
}

pub(super) trait Tenant: Send + Sync {
    /// Returns `false` to be asked again later.
    fn evict(&self) -> bool;
}

impl Pager {
    pub fn new(budget: usize) -> Arc<Self> {
        let (held, queue, spill) = Default::default();
        Arc::new(Self { budget: budget.into(), held, queue, spill })
    }

    /// The one that all large maps use unless they are given another.
    pub fn shared() -> Arc<Self> {
        SHARED.clone()
    }

    pub fn budget(&self) -> usize {
        self.budget.load(Relaxed)
    }

    pub fn set_budget(&self, bytes: usize) {
        self.budget.store(bytes, Relaxed);
        let count = locked(&self.queue).tenants.len();
        self.trim(2 * count);
    }

    pub fn held_bytes(&self) -> usize {
        self.held.load(Relaxed)
    }

    /// Where edited pages go when they leave memory, and who is told when that fails.
    pub fn spill_to(&self, folder: PathBuf, complain: fn(&str)) {
        self.spill.configure(folder, complain);
    }

    pub(super) fn admit(&self, tenant: Weak<dyn Tenant>) {
        self.trim(MOST_ASKED_AT_ONCE);
        let queue = &mut *locked(&self.queue);
        if queue.tenants.len() >= queue.crowded {
            queue.tenants.retain(|it| it.strong_count() > 0);
            queue.crowded = 2 * queue.tenants.len() + 256;
        }
        queue.tenants.push_back(tenant);
    }

    fn trim(&self, most_asked: usize) {
        for _ in (0..most_asked).take_while(|_| self.held_bytes() > self.budget()) {
            let Some(oldest) = locked(&self.queue).tenants.pop_front() else { return };
            if oldest.upgrade().is_some_and(|tenant| !tenant.evict()) {
                locked(&self.queue).tenants.push_back(oldest);
            }
        }
    }

    fn charge(&self, bytes: usize) -> Charge {
        self.held.fetch_add(bytes, Relaxed);
        Charge { held: self.held.clone(), bytes }
    }
}

struct Charge {
    held: Arc<AtomicUsize>,
    bytes: usize,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.held.fetch_sub(self.bytes, Relaxed);
    }
}

/// A value that can be had again after it is evicted.
pub(super) struct Lodging<T: ?Sized> {
    value: Mutex<Option<(Arc<T>, Option<Charge>)>>,
    is_used: AtomicBool,
}

/// The pager that is to count a value and evict it, the value's bytes, and its owner.
pub(super) type Lease<'a> = (&'a Pager, usize, Weak<dyn Tenant>);

impl<T: ?Sized> Default for Lodging<T> {
    fn default() -> Self {
        Self { value: Mutex::new(None), is_used: false.into() }
    }
}

impl<T: ?Sized> Lodging<T> {
    /// Other threads that want the value wait for `load`. With no lease the value stays for good.
    pub fn get_or_load<'a>(&self, load: impl FnOnce() -> (Arc<T>, Option<Lease<'a>>)) -> Arc<T> {
        let mut slot = locked(&self.value);
        if let Some((value, _)) = &*slot {
            self.is_used.store(true, Relaxed);
            return value.clone();
        }
        let (value, lease) = load();
        *slot = Some((value.clone(), lease.as_ref().map(|(pager, bytes, _)| pager.charge(*bytes))));
        drop(slot);
        if let Some((pager, _, tenant)) = lease {
            pager.admit(tenant);
        }
        value
    }

    pub fn is_held(&self) -> bool {
        locked(&self.value).is_some()
    }

    /// As [`Tenant::evict`]. What was used since it was last asked stays, as does what `release` refuses.
    pub fn evict(&self, release: impl FnOnce(&T) -> bool) -> bool {
        if self.is_used.swap(false, Relaxed) {
            return false;
        }
        let Ok(mut slot) = self.value.try_lock() else { return false };
        slot.take_if(|(value, _)| release(value));
        slot.is_none()
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
