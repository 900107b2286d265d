//! Building with Cargo.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platform::Platform;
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

/// Builds the optimised extension for one of Rust's targets.
pub fn build_library_for(target: &str) -> Result<()> {
    let mut build = command("build");
    process::run(build.args(["--package", LIBRARY_PACKAGE, "--release", "--target", target])).with_context(
        || format!("cannot build for {target}, which needs `rustup target add {target}` and a linker for it"),
    )
}

pub fn built_library_for(target: &str) -> Result<PathBuf> {
    let file = Platform::of(target)?.library_file("highground");
    existing(workspace::target().join(target).join("release").join(file))
}

/// The path of the library last built under this name.
pub fn built_library(name: &str, profile: Profile) -> Result<PathBuf> {
    let folder = if profile == Profile::Release { "release" } else { "debug" };
    existing(workspace::target().join(folder).join(Platform::of_this_machine().library_file(name)))
}

fn existing(path: PathBuf) -> Result<PathBuf> {
    ensure!(path.is_file(), "{} has not been built", path.display());
    Ok(path)
}
