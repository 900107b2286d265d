//! Long work that one thread does while another watches: its progress, its notes and its error.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::classes::Os;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::Error;
use highground_core::progress::Progress;
use highground_formats::images::Audience;

use crate::report::{Outcome, Refusal, attempt_with_code};

/// The least progress that is worth a signal.
const STEP: f32 = 0.01;

#[derive(Clone, Default)]
pub struct Job(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_running: bool,
    is_cancelled: bool,
    progress: f32,
    notes: Vec<String>,
    error: String,
}

/// What the work itself sees of its job.
pub struct Task {
    job: Job,
    /// Has the signal `progressed`.
    owner: Gd<Object>,
}

impl Job {
    /// Runs a method's body, and logs and keeps the reason if it is refused. `owner` must not be bound.
    pub fn run<T>(
        &self,
        owner: Gd<Object>,
        method: &str,
        body: impl FnOnce(&Task) -> Outcome<T>,
    ) -> Result<T, Code> {
        self.run_unlogged(owner, body).map_err(|refusal| match refusal {
            Refusal::Rule(Error::Cancelled) => Code::ERR_SKIP,
            refusal => attempt_with_code(method, || Err(refusal)),
        })
    }

    pub fn run_unlogged<T>(&self, owner: Gd<Object>, body: impl FnOnce(&Task) -> Outcome<T>) -> Outcome<T> {
        {
            let mut state = self.state();
            if state.is_running {
                return Err(Refusal::State(
                    "it is busy with an earlier call; use one object for each thread",
                ));
            }
            *state = State { is_running: true, ..State::default() };
        }
        let task = Task { job: self.clone(), owner };
        let outcome = body(&task);
        match &outcome {
            Ok(_) => task.announce(1.0),
            Err(refusal) => self.state().error = refusal.to_string(),
        }
        outcome
    }

    pub fn cancel(&self) {
        self.state().is_cancelled = true;
    }

    pub fn progress(&self) -> f32 {
        self.state().progress
    }

    /// Adds a sentence to the report.
    pub fn note(&self, note: String) {
        self.state().notes.push(note);
    }

    pub fn notes(&self) -> PackedStringArray {
        self.state().notes.iter().map(GString::from).collect()
    }

    pub fn error(&self) -> GString {
        GString::from(&self.state().error)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Task {
    /// Adds a sentence to the report.
    pub fn note(&self, note: impl Into<String>) {
        self.job.note(note.into());
    }

    /// Says how much is done, and answers whether to go on. It suits `Progress::new`.
    pub fn reach(&self, ratio: f32) -> bool {
        if ratio < 1.0 && ratio >= self.job.progress() + STEP {
            self.announce(ratio);
        }
        !self.job.state().is_cancelled
    }

    /// Runs work that reports through an [`Audience`].
    pub fn heard<T>(&self, work: impl FnOnce(Audience) -> T) -> T {
        work(Audience { progress: Progress::new(&|ratio| self.reach(ratio)), note: &|note| self.note(note) })
    }

    /// Handlers run on the main thread, so that they may touch nodes.
    fn announce(&self, ratio: f32) {
        self.job.state().progress = ratio;
        if is_main_thread() {
            self.owner.clone().emit_signal("progressed", vslice![ratio]);
        } else {
            self.owner.clone().call_deferred("emit_signal", vslice![StringName::from("progressed"), ratio]);
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.job.state().is_running = false;
    }
}

pub fn is_main_thread() -> bool {
    Os::singleton().get_thread_caller_id() == Os::singleton().get_main_thread_id()
}

pub fn code(result: Result<(), Code>) -> Code {
    result.err().unwrap_or(Code::OK)
}
