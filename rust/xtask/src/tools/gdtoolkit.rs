//! gdformat and gdlint, in a private Python environment. The version is pinned because formatting changes.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::system;
use crate::{files, process, workspace};

const VERSION: &str = "4.5.0";
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A command for `gdformat` or `gdlint`, run from the checkout's root, where their settings are.
pub fn command(tool: &str) -> Result<Command> {
    let environment = workspace::user_cache()?.join("highground").join(format!("gdtoolkit-{VERSION}"));
    let programs = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
    // An environment cannot be moved into place, so a mark says that it is complete.
    let mark = environment.join("complete");
    let _lock = files::lock(&environment)?;
    // The interpreter is a link, which breaks when the system's Python is replaced.
    if !mark.exists() || !programs.join("python").with_extension(std::env::consts::EXE_EXTENSION).exists() {
        eprintln!("Installing gdtoolkit {VERSION} into {}", environment.display());
        create_environment(&environment)?;
        let mut pip = Command::new(programs.join("python"));
        process::capture(pip.args(["-m", "pip", "install", &format!("gdtoolkit=={VERSION}")]))?;
        files::write(&mark, "")?;
    }
    let mut command = Command::new(programs.join(tool));
    command.current_dir(workspace::root());
    Ok(command)
}

fn create_environment(folder: &Path) -> Result<()> {
    system::require_program(PYTHON, "python3")?;
    if process::capture(Command::new(PYTHON).args(["-c", "import ensurepip, venv"])).is_err() {
        system::install("Python's venv module", &["python3-venv"])?;
    }
    let created = process::capture(Command::new(PYTHON).args(["-m", "venv", "--clear"]).arg(folder));
    created.map(drop).context("cannot create a Python environment for gdtoolkit")
}
