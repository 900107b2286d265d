//! Starts `tests/runner/main.gd` and reads its results. The script judges each case; this judges the rest
//! of the process's life.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::display::Display;
use super::log;
use super::report::Outcome;
use super::scratch::{Scratch, TIME_LIMIT};
use crate::files;
use crate::process::Running;

pub const RENDERERS: [&str; 3] = ["forward_plus", "mobile", "gl_compatibility"];

/// Godot's Mobile renderer deadlocks if every worker is waiting to compile a pipeline when a shader needs one.
const SPARE_THREADS: &str = "[threading]\nworker_pool/max_threads=128\n";

/// The name under which failures outside any case are reported.
pub const WHOLE_RUN: &str = "(the run)";

#[derive(Clone, Copy)]
pub struct Physics {
    /// The value of `physics/3d/physics_engine`.
    pub setting: &'static str,
    /// How its classes' names start, which tells whether it is the one running.
    pub name: &'static str,
}

impl Physics {
    /// The `override.cfg` that chooses it.
    pub fn override_file(self) -> String {
        format!("[physics]\n3d/physics_engine=\"{}\"\n", self.setting)
    }
}

pub const GODOT_PHYSICS: Physics = Physics { setting: "GodotPhysics3D", name: "GodotPhysics" };
pub const JOLT: Physics = Physics { setting: "Jolt Physics", name: "Jolt" };

/// One Godot process running test files.
pub struct Run<'a> {
    pub scratch: &'a Scratch,
    /// Relative to the project.
    pub files: Vec<String>,
    pub filter: &'a str,
    pub physics: Physics,
    /// The renderer and its screen; headless without.
    pub window: Option<(&'a str, &'a Display)>,
    /// How long one case may block the engine.
    pub patience: Duration,
}

impl<'a> Run<'a> {
    pub fn new(scratch: &'a Scratch, files: Vec<String>) -> Self {
        Self { scratch, files, filter: "", physics: GODOT_PHYSICS, window: None, patience: TIME_LIMIT }
    }

    pub fn screenshots(&self) -> PathBuf {
        self.scratch.path("screenshots").join(self.window.map_or("headless", |(renderer, _)| renderer))
    }

    pub fn execute(&self, record: impl FnMut(&str, Outcome)) -> Result<()> {
        self.judge(&mut self.command()?, record)
    }

    pub fn command(&self) -> Result<Command> {
        let threads = if matches!(self.window, Some(("mobile", _))) { SPARE_THREADS } else { "" };
        self.scratch.write("override.cfg", self.physics.override_file() + threads)?;
        files::create_dir(&self.screenshots())?;

        let mut godot = self.scratch.godot();
        match self.window {
            Some((renderer, display)) => display.show(godot.args(["--rendering-method", renderer])),
            None => _ = godot.arg("--headless"),
        }
        // A fixed step makes frames independent of the machine's speed, and does not wait for the clock.
        godot.args(["--fixed-fps", "60", "--script", "res://runner/main.gd", "--"]);
        godot.args(self.files.iter().map(|file| format!("res://{file}")));
        godot.args(self.window.map(|(renderer, _)| format!("renderer={renderer}")));
        godot.arg(format!("physics={}", self.physics.name)).arg(format!("filter={}", self.filter));
        godot.arg(format!("screenshots={}", self.screenshots().display()));
        godot.arg(format!("temp={}", self.scratch.path("temp").join(self.physics.name).display()));
        Ok(godot)
    }

    /// Runs `command`, and calls `record` as each case ends, and once more if the run itself went wrong.
    pub fn judge(&self, command: &mut Command, mut record: impl FnMut(&str, Outcome)) -> Result<()> {
        let mut godot = Running::start(command)?;
        let mut transcript = Transcript::default();
        let mut deadline = Instant::now() + TIME_LIMIT;
        while let Some(line) = godot.next_line(deadline) {
            if line.starts_with("@@") {
                deadline = Instant::now() + self.patience;
            }
            if let Some((name, outcome)) = transcript.read(line) {
                record(&name, outcome);
            }
        }
        let run = godot.finish(deadline.saturating_duration_since(Instant::now()))?;

        let told_of_failures = transcript.any_failed && run.status.and_then(|it| it.code()) == Some(1);
        let exit = log::bad_exit(&run).filter(|_| !told_of_failures);
        let problems: Vec<_> = exit.into_iter().chain(transcript.problems()).collect();
        if !problems.is_empty() {
            let reason = format!("{}\n{}", problems.join("\n"), log::tail(&run.lines));
            record(WHOLE_RUN, Outcome::Failed(reason));
        }
        Ok(())
    }
}

/// Follows the lines that `main.gd` prints.
#[derive(Default)]
struct Transcript {
    current: Option<String>,
    reasons: Vec<String>,
    output: Vec<String>,
    /// Complaints that no case answers for.
    strays: Vec<String>,
    cases: usize,
    any_failed: bool,
    closing_count: Option<usize>,
}

impl Transcript {
    /// Returns a case's result if the line ends one.
    fn read(&mut self, line: &str) -> Option<(String, Outcome)> {
        let Some((event, text)) = line.strip_prefix("@@").and_then(|rest| rest.split_once(' ')) else {
            self.read_output(line);
            return None;
        };
        match event {
            "begin" => self.current = Some(text.to_owned()),
            "reason" => self.reasons.push(text.to_owned()),
            "done" => {
                self.current = None;
                self.closing_count = Some(text.split(' ').filter_map(|it| it.parse::<usize>().ok()).sum());
            }
            _ => return Some((text.to_owned(), self.end_case(event))),
        }
        None
    }

    fn read_output(&mut self, line: &str) {
        if self.current.is_some() {
            self.output.push(line.to_owned());
        } else if log::is_complaint(line) {
            self.strays.push(line.to_owned());
        }
    }

    fn end_case(&mut self, event: &str) -> Outcome {
        let reasons = std::mem::take(&mut self.reasons).join("\n");
        let output = std::mem::take(&mut self.output);
        self.current = None;
        self.cases += 1;
        self.any_failed |= event == "failed";
        // A panic on a worker thread may reach only the terminal.
        let panicked = output.iter().any(|line| log::is_panic(line));
        match event {
            "passed" if !panicked => Outcome::Passed,
            "skipped" if !panicked => Outcome::Skipped(reasons),
            "passed" | "skipped" => Outcome::Failed(format!("Rust panic\n{}", log::tail(&output))),
            _ => Outcome::Failed(format!("{reasons}\n{}", log::tail(&output)).trim_end().to_owned()),
        }
    }

    fn problems(self) -> Vec<String> {
        let mut problems = Vec::from_iter(self.current.map(|name| format!("stopped in {name}")));
        problems.extend(match self.closing_count {
            None => Some("no closing count".to_owned()),
            Some(0) => Some("no cases ran".to_owned()),
            Some(count) if count != self.cases => Some(format!("{count} cases ran, {} reported", self.cases)),
            Some(_) => None,
        });
        problems.extend(self.strays.iter().take(20).map(|line| format!("outside any case: {line}")));
        problems
    }
}

/// The project's `FOLDER/test_*.gd` files that have a case whose full name contains `filter`.
pub fn test_files(scratch: &Scratch, folder: &str, filter: &str) -> Result<Vec<String>> {
    let mut chosen = Vec::new();
    for name in files::list(&scratch.project().join(folder))? {
        let file_name = name.rsplit('/').next().unwrap_or_default();
        let Some(title) = file_name.strip_suffix(".gd").filter(|it| it.starts_with("test_")) else {
            continue;
        };
        let path = format!("{folder}/{name}");
        let source = files::read_text(&scratch.project().join(&path))?;
        let methods = source.lines().filter_map(|line| line.strip_prefix("func ")?.split('(').next());
        let mut cases = methods.filter(|it| it.starts_with("test_")).map(|it| format!("{title}::{it}"));
        if title.contains(filter) || cases.any(|case| case.contains(filter)) {
            chosen.push(path);
        }
    }
    Ok(chosen)
}
