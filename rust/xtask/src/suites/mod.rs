//! `cargo xtask test`: the suites, and what they share.

mod baking;
mod demo;
mod editor;
mod export;
mod headless;
mod lint;
mod rendered;
mod runner;
mod rust;

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use crate::cargo::{Build, Profile};
use crate::harness::report::{Outcome, Report};
use crate::harness::scratch::Scratch;
use crate::tools::godot::Godot;

pub struct Suite {
    pub name: &'static str,
    pub about: &'static str,
    run: fn(&mut Session) -> Result<()>,
}

pub const SUITES: &[Suite] = &[
    Suite { name: "lint", about: "rustfmt, clippy, gdformat, gdlint and typed GDScript", run: lint::run },
    Suite { name: "rust", about: "cargo test", run: rust::run },
    Suite { name: "runner", about: "Proof that the in-engine runner can fail", run: runner::run },
    Suite { name: "headless", about: "tests/headless, with both physics engines", run: headless::run },
    Suite { name: "rendered", about: "tests/rendered, in all three renderers", run: rendered::run },
    Suite { name: "editor", about: "tests/editor, with a real mouse in a real editor", run: editor::run },
    Suite { name: "baking", about: "Baked maps, in a project without the addon", run: baking::run },
    Suite { name: "export", about: "The packaged zip, in an exported game", run: export::run },
    Suite { name: "demo", about: "The demo, played through by a script and exported", run: demo::run },
];

#[derive(Default)]
pub struct Options {
    /// All of them if empty.
    pub suites: Vec<String>,
    pub filter: String,
    pub renderer: Option<String>,
    pub no_build: bool,
}

/// Runs the suites, prints the closing count, and returns whether all is well.
pub fn run(options: Options) -> Result<bool> {
    if let Some(unknown) = options.suites.iter().find(|name| SUITES.iter().all(|it| it.name != *name)) {
        let names: Vec<_> = SUITES.iter().map(|suite| suite.name).collect();
        bail!("there is no suite {unknown:?}: choose from {}", names.join(", "));
    }
    let is_chosen = |suite: &&Suite| options.suites.is_empty() || options.suites.contains(&suite.name.into());
    let chosen: Vec<_> = SUITES.iter().filter(is_chosen).collect();

    let mut session =
        Session { options, suite: "", report: Report::default(), godot: None, built: Vec::new() };
    for suite in chosen {
        session.suite = suite.name;
        let before = session.report.total();
        if let Err(error) = (suite.run)(&mut session) {
            session.record("(the suite)", Err(error));
        } else if session.report.total() == before && session.options.filter.is_empty() {
            session.record("(the suite)", Err(anyhow!("it has no cases")));
        }
    }

    let mut report = session.report;
    if report.total() == 0 {
        report.record("--filter", Outcome::Failed(format!("no case matches {:?}", session.options.filter)));
    }
    println!();
    for name in report.failures() {
        println!("failed: {name}");
    }
    println!("{report}");
    Ok(report.failures().is_empty())
}

/// What a suite is given. Godot and the libraries are got on first use.
pub struct Session {
    pub options: Options,
    suite: &'static str,
    report: Report,
    godot: Option<Godot>,
    built: Vec<Profile>,
}

impl Session {
    pub fn godot(&mut self) -> Result<Godot> {
        let godot = self.godot.take().map_or_else(Godot::find, Ok)?;
        Ok(self.godot.insert(godot).clone())
    }

    pub fn library(&mut self, profile: Profile) -> Result<PathBuf> {
        let is_current = self.options.no_build || self.built.contains(&profile);
        let path = Build::for_this_machine(profile).run_unless(is_current)?;
        self.built.push(profile);
        Ok(path)
    }

    /// A fresh, imported copy of the `tests` project, with the debug library.
    pub fn test_project(&mut self) -> Result<Scratch> {
        Scratch::for_tests(&self.godot()?, &self.library(Profile::Debug)?)
    }

    /// Whether `--filter` lets this case run.
    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.options.filter)
    }

    /// Runs and records a case, if it is wanted.
    pub fn case(&mut self, name: &str, body: impl FnOnce() -> Result<()>) {
        if self.wants(name) {
            self.record(name, body());
        }
    }

    pub fn record(&mut self, name: &str, outcome: impl Into<Outcome>) {
        self.report.record(&format!("{} {name}", self.suite), outcome.into());
    }
}
