//! The worker threads. They are ours, not rayon's global ones, so that they can be ended before the
//! library is unloaded.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

struct Workers {
    pool: Arc<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
}

static WORKERS: Mutex<Option<Workers>> = Mutex::new(None);

/// Maps `items` in order on the workers, or on this thread where there can be no others.
pub fn map<T: Sync, U: Send>(items: &[T], each: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    match pool() {
        Some(pool) => pool.install(|| items.par_iter().map(each).collect()),
        None => items.iter().map(each).collect(),
    }
}

/// Ends the workers and waits for them. They start again when next needed.
pub fn stop() {
    let workers = WORKERS.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(Workers { pool, threads }) = workers {
        drop(pool);
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

fn pool() -> Option<Arc<ThreadPool>> {
    let mut workers = WORKERS.lock().unwrap_or_else(PoisonError::into_inner);
    if workers.is_none() {
        let mut threads = Vec::new();
        let builder = ThreadPoolBuilder::new().spawn_handler(|worker| {
            threads.push(thread::Builder::new().name("highground".into()).spawn(|| worker.run())?);
            Ok(())
        });
        *workers = Some(Workers { pool: Arc::new(builder.build().ok()?), threads });
    }
    workers.as_ref().map(|workers| workers.pool.clone())
}
