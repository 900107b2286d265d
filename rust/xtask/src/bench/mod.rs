//! `cargo xtask bench`.

mod peers;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cargo::{self, Profile};
use crate::harness::log;
use crate::harness::scratch::{Scratch, TIME_LIMIT};
use crate::process::{self, Running};
use crate::tools::godot::Godot;
use crate::{files, workspace};

#[derive(Default)]
pub struct Options {
    pub filter: String,
    /// Godot projects that have a peer installed.
    pub terrain3d: Option<PathBuf>,
    pub hterrain: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let peers = peers::find(options)?;
    let filter = Some(&*options.filter).filter(|it| !it.is_empty());
    process::run(cargo::command("bench").args(["--package", "highground-bench", "--"]).args(filter))?;

    let mut scripts = files::list(&workspace::root().join("tests/bench"))?;
    scripts.retain(|it| it.starts_with("bench_") && it.ends_with(".gd") && it.contains(&options.filter));
    let has_table = "peers".contains(&options.filter);
    if scripts.is_empty() && !has_table {
        return Ok(());
    }
    let godot = Godot::find()?;
    let scratch = Scratch::for_tests(&godot, &cargo::build_library(Profile::Release)?)?;
    for script in scripts {
        println!("\n{script}");
        let arguments = ["--headless", "--no-header", "--script", &format!("res://bench/{script}")];
        let run = Running::start(scratch.godot().args(arguments))?.finish(6 * TIME_LIMIT)?;
        log::require_clean(&run).context(script)?;
        println!("{}", run.lines.join("\n"));
    }
    if has_table {
        println!("\n{}", table::render(&peers::measure(&godot, &scratch, &peers)?));
    }
    Ok(())
}
