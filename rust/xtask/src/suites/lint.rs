//! Formatting, lints, and the rule that shipped GDScript is fully typed.

use std::process::Command;

use anyhow::{Result, ensure};

use super::Session;
use super::rust::package_groups;
use crate::cargo::{self, Profile};
use crate::harness::scratch::Scratch;
use crate::tools::gdtoolkit;
use crate::{files, process, workspace};

/// Godot leaves addons out of its warnings: by `exclude_addons` in 4.5, and `directory_rules` since.
const STRICT_TYPES: &str = "\
[debug]
gdscript/warnings/untyped_declaration=2
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={}
";

const NAMES: &str = "a game's class names do not break the addon";
/// What the addon's scripts start a name with if they use it as a type. A `class_name` would win over it there.
const OWN_PREFIX: &str = "Hg";

pub fn run(session: &mut Session) -> Result<()> {
    session.case("rustfmt", || quietly(cargo::command("fmt").args(["--all", "--check"])));
    session.case("clippy", || {
        package_groups().iter().try_for_each(|packages| {
            quietly(cargo::command("clippy").args(packages).args([
                "-q",
                "--all-targets",
                "--",
                "-D",
                "warnings",
            ]))
        })
    });
    session.case("gdformat", || quietly(gdtoolkit::command("gdformat")?.arg("--check").args(all_scripts()?)));
    session.case("gdlint", || quietly(gdtoolkit::command("gdlint")?.args(all_scripts()?)));
    if session.wants("typed GDScript") {
        let result = check_shipped_scripts(session);
        session.record("typed GDScript", result);
    }
    if session.wants(NAMES) {
        let result = check_against_class_names(session);
        session.record(NAMES, result);
    }
    if session.wants("the benchmarks compile") {
        let result = check_benchmarks(session);
        session.record("the benchmarks compile", result);
    }
    Ok(())
}

fn quietly(command: &mut Command) -> Result<()> {
    process::capture(command).map(drop)
}

fn all_scripts() -> Result<Vec<String>> {
    let mut scripts = Vec::new();
    for folder in ["addons", "godot-project", "tests"] {
        scripts
            .extend(files::list(&workspace::root().join(folder))?.iter().map(|it| format!("{folder}/{it}")));
    }
    scripts.retain(|path| path.ends_with(".gd") && !path.starts_with("godot-project/addons/"));
    Ok(scripts)
}

/// The addon's scripts and the demo's, in a copy of the demo project.
fn check_shipped_scripts(session: &mut Session) -> Result<()> {
    let scratch = Scratch::empty(&session.godot()?)?;
    scratch.add("godot-project", "")?;
    scratch.install_addon(&session.library(Profile::Debug)?)?;
    scratch.import_cached()?;
    let mut scripts = files::list(&scratch.project())?;
    scripts.retain(|path| path.ends_with(".gd"));
    check_types(&scratch, &scripts)
}

/// Gives the project a global class for every other name that the addon's scripts declare.
fn check_against_class_names(session: &mut Session) -> Result<()> {
    let scratch = Scratch::empty(&session.godot()?)?;
    scratch.write("project.godot", "config_version=5\n")?;
    scratch.install_addon(&session.library(Profile::Debug)?)?;
    let mut scripts = files::list(&scratch.project())?;
    scripts.retain(|path| path.ends_with(".gd"));
    for script in &scripts {
        for line in files::read_text(&scratch.project().join(script))?.lines() {
            let declared = ["const ", "enum ", "class "].into_iter().find_map(|it| line.strip_prefix(it));
            let name = declared.and_then(|it| it.split([' ', ':']).next()).unwrap_or_default();
            if name.contains(char::is_lowercase) && !name.starts_with(OWN_PREFIX) {
                scratch.write(&format!("game/{name}.gd"), format!("class_name {name}\n"))?;
            }
        }
    }
    scratch.import()?;
    compile(&scratch, &scripts)
}

/// No test runs them. The peers' adapters need their peers.
fn check_benchmarks(session: &mut Session) -> Result<()> {
    let scratch = session.test_project()?;
    let mut scripts = files::list(&scratch.project())?;
    let needs_peer = |path: &str| path.ends_with("/terrain3d.gd") || path.ends_with("/hterrain.gd");
    scripts.retain(|path| path.starts_with("bench/") && path.ends_with(".gd") && !needs_peer(path));
    compile(&scratch, &scripts)
}

/// Compiles the project's `scripts` with untyped declarations as errors.
pub fn check_types(scratch: &Scratch, scripts: &[String]) -> Result<()> {
    scratch.write("override.cfg", STRICT_TYPES)?;
    compile(scratch, scripts)
}

fn compile(scratch: &Scratch, scripts: &[String]) -> Result<()> {
    ensure!(!scripts.is_empty(), "there are no scripts to check");
    scratch.write("compile.gd", files::read(&workspace::root().join("tests/runner/compile.gd"))?)?;
    let paths: Vec<_> = scripts.iter().map(|script| format!("res://{script}")).collect();
    let mut arguments = vec!["--script", "res://compile.gd", "--"];
    arguments.extend(paths.iter().map(String::as_str));
    let run = scratch.run_headless(&arguments)?;
    ensure!(run.lines.contains(&format!("compiled {} scripts", scripts.len())), "no closing count");
    Ok(())
}
