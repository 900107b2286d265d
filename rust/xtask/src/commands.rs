//! Every command but `test` and `bench`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::addon::{self, Library};
use crate::cargo::{self, Build, Profile};
use crate::harness::log;
use crate::harness::scratch::TIME_LIMIT;
use crate::process::{self, Running};
use crate::tools::godot::Godot;
use crate::{files, install, package, workspace};

pub fn editor(profile: Profile, extra: &[OsString]) -> Result<()> {
    let mut godot = prepare_demo(profile)?;
    let settings = files::read_text(&demo_project().join("project.godot"))?;
    let main_scene = settings.lines().find_map(|line| line.strip_prefix("run/main_scene="));
    process::run(godot.arg("--editor").args(main_scene.map(|scene| scene.trim_matches('"'))).args(extra))
}

pub fn demo(profile: Profile, extra: &[OsString]) -> Result<()> {
    process::run(prepare_demo(profile)?.args(extra))
}

fn demo_project() -> PathBuf {
    workspace::root().join("godot-project")
}

/// Lays the addon into the demo project, imports it, and returns a command that opens it.
fn prepare_demo(profile: Profile) -> Result<Command> {
    let godot = Godot::find()?;
    if cfg!(target_os = "linux") {
        let has_screen = ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().find_map(workspace::variable).is_some();
        ensure!(has_screen, "there is no screen to open a window on: DISPLAY is not set");
        // Godot can do without some of these, so it is left to try.
        godot.require_graphics().unwrap_or_else(|error| eprintln!("warning: {error}"));
    }
    install(&demo_project(), profile, false)?;

    let in_project = || {
        let mut command = godot.command();
        command.arg("--path").arg(demo_project()).env("GODOT_SILENCE_ROOT_WARNING", "1");
        command
    };
    eprintln!("Importing the demo project");
    let import = Running::start(in_project().args(["--headless", "--import"]))?.finish(TIME_LIMIT)?;
    // The editor is the place to mend a broken project, so it still opens.
    log::require_clean(&import).unwrap_or_else(|error| eprintln!("warning: the import complained: {error}"));
    Ok(in_project())
}

pub fn install(project: &Path, profile: Profile, no_build: bool) -> Result<()> {
    install::require_project(project)?;
    let library = Library::for_this_machine(&Build::for_this_machine(profile).run_unless(no_build)?);
    for backup in install::install(project, &addon::assemble_for_users(&[library], &[])?)? {
        eprintln!("A file that had been changed is kept as {}", backup.display());
    }
    eprintln!("Installed Highground {} in {}", workspace::VERSION, project.join(addon::FOLDER).display());
    Ok(())
}

pub fn package(options: &package::Options) -> Result<()> {
    let addon = addon::assemble_for_users(&package::libraries(options)?, &options.targets)?;
    println!("{}", package::write(&workspace::root().join("dist"), &addon)?.display());
    Ok(())
}

pub fn art(extra: &[OsString]) -> Result<()> {
    process::run(cargo::command("run").args(["--package", "highground-art", "--"]).args(extra))
}
