//! Building with Cargo.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platform::Platform;
use crate::{process, workspace};

pub const LIBRARY_PACKAGE: &str = "highground-godot";
const LIBRARY_NAME: &str = "highground";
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

/// One build of the extension.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub profile: Profile,
    /// One of Rust's targets, or this machine.
    pub target: Option<&'a str>,
}

impl Build<'_> {
    pub fn for_this_machine(profile: Profile) -> Self {
        Self { profile, target: None }
    }

    /// Returns the library's path.
    pub fn run(self) -> Result<PathBuf> {
        let mut build = command("build");
        build
            .args(["--package", LIBRARY_PACKAGE])
            .args((self.profile == Profile::Release).then_some("--release"));
        match self.target {
            None => process::run(&mut build)?,
            Some(target) => process::run(build.args(["--target", target])).with_context(|| {
                format!(
                    "cannot build for {target}, which needs `rustup target add {target}` and a linker for it"
                )
            })?,
        }
        self.last(LIBRARY_NAME)
    }

    /// The library's path, after building it unless `is_current`.
    pub fn run_unless(self, is_current: bool) -> Result<PathBuf> {
        if is_current { self.last(LIBRARY_NAME) } else { self.run() }
    }

    /// The path of the library last built under this name.
    pub fn last(self, name: &str) -> Result<PathBuf> {
        let platform = self.target.map_or_else(|| Ok(Platform::of_this_machine()), Platform::of)?;
        let mut path = workspace::target();
        path.extend(self.target);
        path.push(if self.profile == Profile::Release { "release" } else { "debug" });
        path.push(platform.library_file(name));
        ensure!(path.is_file(), "{} has not been built", path.display());
        Ok(path)
    }
}

/// Rust's name for this machine's target.
pub fn host() -> Result<String> {
    let version = output(&mut command("-vV"))?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("cargo -vV names no host")?.into())
}

/// Without what Cargo says of its downloads.
pub fn output(cargo: &mut Command) -> Result<String> {
    let output = cargo.output().context("cannot start cargo")?;
    ensure!(output.status.success(), "cargo failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
