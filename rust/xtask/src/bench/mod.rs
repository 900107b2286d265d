//! `cargo xtask bench`.

mod peers;
mod table;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::cargo::{self, Profile};
use crate::harness::display::Display;
use crate::harness::log;
use crate::harness::runner::{GODOT_PHYSICS, JOLT};
use crate::harness::scratch::{Scratch, TIME_LIMIT};
use crate::process::{self, Finished, Running};
use crate::tools::godot::Godot;
use crate::{files, workspace};

/// Terrain3D crashes in Mesa's software Vulkan driver.
const RENDERER: &str = "gl_compatibility";
const PEERS: &str = "peers";
const SCRIPT_START: &str = "bench_";
/// It runs in a window, and with each physics engine.
const GAME: &str = "bench_game.gd";

#[derive(Default)]
pub struct Options {
    pub filter: String,
    /// Godot projects that have a peer installed.
    pub terrain3d: Option<PathBuf>,
    pub hterrain: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let peers = peers::find(options)?;
    let mut scripts = files::list(&workspace::root().join("tests/bench"))?;
    scripts.retain(|it| it.starts_with(SCRIPT_START) && it.ends_with(".gd") && it.contains(&options.filter));
    let has_table = PEERS.contains(&options.filter);
    let uses_engine = has_table || !scripts.is_empty();
    let is_for_engine = options.filter == PEERS || options.filter.starts_with(SCRIPT_START);
    ensure!(uses_engine || !is_for_engine, "no script in tests/bench has {:?} in its name", options.filter);
    if !is_for_engine {
        if !uses_engine {
            eprintln!("No benchmark in the engine has {:?} in its name. Trying the core's", options.filter);
        }
        let filter = Some(&*options.filter).filter(|it| !it.is_empty());
        process::run(cargo::command("bench").args(["--package", "highground-bench", "--"]).args(filter))?;
    }
    if !uses_engine {
        return Ok(());
    }
    let godot = Godot::find()?;
    let scratch = Scratch::for_tests(&godot, &cargo::Build::for_this_machine(Profile::Release).run()?)?;
    for script in scripts {
        let display = (script == GAME).then(|| Display::start(&godot, 1280, 720)).transpose()?;
        for physics in [GODOT_PHYSICS].into_iter().chain((script == GAME).then_some(JOLT)) {
            println!("\n{script}, {}", physics.name);
            scratch.write("override.cfg", physics.override_file())?;
            let mut command = scratch.godot();
            show_on(display.as_ref(), &mut command);
            command.args(["--no-header", "--script", &format!("res://bench/{script}")]);
            let run = finish(&mut command, 6 * TIME_LIMIT).with_context(|| script.clone())?;
            println!("{}", run.lines.join("\n"));
        }
    }
    if has_table {
        println!("\n{}", table::render(&peers::measure(&godot, &scratch, &peers)?));
    }
    Ok(())
}

/// With none, Godot is headless.
fn show_on(display: Option<&Display>, godot: &mut Command) {
    match display {
        Some(display) => display.show(godot.args(["--rendering-method", RENDERER, "--disable-vsync"])),
        None => _ = godot.arg("--headless"),
    }
}

fn finish(godot: &mut Command, limit: Duration) -> Result<Finished> {
    let mut run = Running::start(godot)?.finish(limit)?;
    // A warning spoils no measurement, and software drivers and peers have theirs.
    run.lines.retain(|line| !line.starts_with("WARNING") && !line.contains("at: set_use_vsync"));
    log::require_clean(&run).map(|()| run)
}
