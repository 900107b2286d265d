use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use highground_core::workers::Errand;

#[test]
fn an_errand_is_done_once_whichever_thread_does_it() {
    let runs = Arc::new(AtomicUsize::new(0));
    let errands = Vec::from_iter((0..500).map(|number| {
        let runs = runs.clone();
        Errand::begin(move || {
            runs.fetch_add(1, Ordering::Relaxed);
            number
        })
    }));
    assert!(errands.into_iter().rev().map(Errand::finish).eq((0..500).rev()));
    assert_eq!(runs.load(Ordering::Relaxed), 500);
}
