//! `tests/headless`, and the manual. Files named `test_physics_*.gd` run under Jolt as well.

pub mod manual;

use anyhow::Result;

use super::Session;
use crate::harness::runner::{self, GODOT_PHYSICS, JOLT, Run};

pub fn run(session: &mut Session) -> Result<()> {
    let scratch = session.test_project()?;
    let filter = session.options.filter.clone();
    let all = runner::test_files(&scratch, "headless", &filter)?;
    let physical = all.iter().filter(|file| file.contains("/test_physics_")).cloned().collect();

    for (physics, label, files) in [(GODOT_PHYSICS, "", all), (JOLT, " [Jolt]", physical)] {
        if !files.is_empty() {
            let run = Run { physics, filter: &filter, ..Run::new(&scratch, files) };
            run.execute(|name, outcome| session.record(&format!("{name}{label}"), outcome))?;
        }
    }
    manual::run(session, &scratch)
}
