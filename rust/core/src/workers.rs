//! The worker threads. They are ours, not rayon's global ones, so that they can be ended before the
//! library is unloaded.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

struct Workers {
    pool: Arc<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
}

/// For work that somebody waits for.
static FOREGROUND: Mutex<Option<Workers>> = Mutex::new(None);
/// Apart from those, so that an edit never queues behind streaming.
static BACKGROUND: Mutex<Option<Workers>> = Mutex::new(None);
const MOST_BACKGROUND_THREADS: usize = 4;
/// How long an errand is waited for awake, as waking from sleep may take a tenth of that.
const PATIENCE: Duration = Duration::from_millis(1);

/// Maps `items` in order on the workers, or on this thread where there can be no others.
pub fn map<T: Sync, U: Send>(items: &[T], each: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    map_during(items, each, || {})
}

/// As [`map`], while this thread does something else.
pub fn map_during<T: Sync, U: Send>(
    items: &[T],
    each: impl Fn(&T) -> U + Sync + Send,
    other: impl FnOnce(),
) -> Vec<U> {
    let Some(pool) = pool(&FOREGROUND, || 0) else {
        other();
        return items.iter().map(each).collect();
    };
    let mut mapped = Vec::new();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| mapped = items.par_iter().map(each).collect());
        other();
    });
    mapped
}

/// Gives `each` the same parts of `items` and `out`, of up to `share` each, on the workers if there are several.
pub fn fill<T: Sync, U: Send>(
    items: &[T],
    out: &mut [U],
    share: usize,
    each: impl Fn(&[T], &mut [U]) + Sync,
) {
    match (items.len() > share).then(|| pool(&FOREGROUND, || 0)).flatten() {
        Some(pool) => {
            pool.install(|| {
                items.par_chunks(share).zip(out.par_chunks_mut(share)).for_each(|(a, b)| each(a, b))
            });
        }
        None => each(items, out),
    }
}

/// Work in the background. Dropping this cancels it, unless it has begun.
pub struct Task<T> {
    /// In a mutex only so that what holds a task can be shared.
    outcome: Mutex<Receiver<thread::Result<T>>>,
    _wanted: Arc<()>,
}

impl<T> Task<T> {
    /// The result, once. A panic of the work goes on here.
    pub fn poll(&mut self) -> Option<T> {
        let outcome = self.outcome.get_mut().unwrap_or_else(PoisonError::into_inner).try_recv().ok()?;
        Some(outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }

    /// `None` if [`Self::poll`] has had the result.
    pub fn wait(self) -> Option<T> {
        let outcome = self.outcome.into_inner().unwrap_or_else(PoisonError::into_inner).recv().ok()?;
        Some(outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }
}

/// Runs `work` in the background, in the order of the calls, or at once where there can be no threads.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    // A core is left to the main thread.
    let threads =
        || thread::available_parallelism().map_or(1, |it| it.get() - 1).clamp(1, MOST_BACKGROUND_THREADS);
    spawn_on(pool(&BACKGROUND, threads), work)
}

/// Work that its owner will soon need.
pub struct Errand<T> {
    /// Whichever thread comes first takes it.
    work: Arc<Mutex<Option<Work<T>>>>,
    task: Task<Option<T>>,
}

type Work<T> = Box<dyn FnOnce() -> T + Send>;

impl<T: Send + 'static> Errand<T> {
    pub fn begin(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let work = Arc::new(Mutex::new(Some(Box::new(work) as Work<T>)));
        let shared = work.clone();
        Self {
            work,
            task: spawn_on(pool(&FOREGROUND, || 0), move || Self::claim(&shared).map(|work| work())),
        }
    }

    /// Does it here and now, unless a worker has begun on it. A sleeping one can take longer to wake than to do it.
    pub fn finish(mut self) -> T {
        if let Some(work) = Self::claim(&self.work) {
            return work();
        }
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(outcome) = self.task.poll().flatten() {
                return outcome;
            }
            thread::yield_now();
        }
        self.task.wait().flatten().expect("the worker that claimed it sends its result")
    }

    fn claim(work: &Mutex<Option<Work<T>>>) -> Option<Work<T>> {
        work.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

fn spawn_on<T: Send + 'static>(
    pool: Option<Arc<ThreadPool>>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    let ((sender, receiver), wanted) = (mpsc::sync_channel(1), Arc::new(()));
    let interest = Arc::downgrade(&wanted);
    let run = move || {
        if interest.strong_count() > 0 {
            drop(sender.send(panic::catch_unwind(AssertUnwindSafe(work))));
        }
    };
    match pool {
        Some(pool) => pool.spawn_fifo(run),
        None => run(),
    }
    Task { outcome: Mutex::new(receiver), _wanted: wanted }
}

/// Ends the workers and waits for them. They start again when next needed.
pub fn stop() {
    for workers in [&BACKGROUND, &FOREGROUND] {
        let workers = workers.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(Workers { pool, threads }) = workers {
            drop(pool);
            threads.into_iter().for_each(|thread| drop(thread.join()));
        }
    }
}

/// A `count` of 0 is one thread for each core.
fn pool(workers: &Mutex<Option<Workers>>, count: impl FnOnce() -> usize) -> Option<Arc<ThreadPool>> {
    let mut workers = workers.lock().unwrap_or_else(PoisonError::into_inner);
    if workers.is_none() {
        let mut threads = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(count()).spawn_handler(|worker| {
            threads.push(thread::Builder::new().name("highground".into()).spawn(|| worker.run())?);
            Ok(())
        });
        *workers = Some(Workers { pool: Arc::new(builder.build().ok()?), threads });
    }
    workers.as_ref().map(|workers| workers.pool.clone())
}
