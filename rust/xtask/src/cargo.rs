//! Building with Cargo.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{process, workspace};

pub const LIBRARY_PACKAGE: &str = "highground-godot";
pub const FIXTURE_PACKAGE: &str = "panic-fixture";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

pub fn command(subcommand: &str) -> Command {
    let mut command = Command::new(workspace::variable("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(workspace::root()).arg(subcommand);
    command
}

/// Builds the extension for this machine, and returns its path.
pub fn build_library(profile: Profile) -> Result<PathBuf> {
    let mut build = command("build");
    build.args(["--package", LIBRARY_PACKAGE]).args((profile == Profile::Release).then_some("--release"));
    process::run(&mut build)?;
    built_library("highground", profile)
}

/// The path of the library last built under this name.
pub fn built_library(name: &str, profile: Profile) -> Result<PathBuf> {
    let folder = if profile == Profile::Release { "release" } else { "debug" };
    let path = workspace::target().join(folder).join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"));
    ensure!(path.is_file(), "{} has not been built", path.display());
    Ok(path)
}
