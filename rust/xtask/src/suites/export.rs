//! A user's whole way: the packaged zip, an empty project, an export, and the game in `tests/export`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use super::Session;
use crate::addon::{self, Library};
use crate::cargo::Profile;
use crate::harness::display::Display;
use crate::harness::export::{self, Game, require_ending};
use crate::harness::log;
use crate::harness::report::Outcome;
use crate::harness::scratch::{Scratch, TIME_LIMIT};
use crate::process::{self, Running};
use crate::tools::godot::Godot;
use crate::{files, notices, package, workspace};

const LAYOUT: &str = "the zip has the Asset Library's layout";
const NEW_PROJECT: &str = "the zip imports into a project never opened";
const OPENED_PROJECT: &str = "the zip imports into a project opened before";
const NO_LIBRARY: &str = "a missing library gives one message";
const NO_EDITOR: &str = "the exported game has no editor files";
const HEADLESS: &str = "the exported game plays headless";
const DRAWN: &str = "the exported game plays and draws";
const CLONE: &str = "an install from a git clone ends in an exported game";

pub fn run(session: &mut Session) -> Result<()> {
    let names = [LAYOUT, NEW_PROJECT, OPENED_PROJECT, NO_LIBRARY, NO_EDITOR, HEADLESS, DRAWN, CLONE];
    if !names.iter().any(|name| session.wants(name)) {
        return Ok(());
    }
    let godot = session.godot()?;
    let dist = tempfile::tempdir()?;
    let library = Library::for_this_machine(&session.library(Profile::Release)?);
    let zip = package::write(dist.path(), &addon::assemble_for_users(&[library], &[])?)?;

    session.case(LAYOUT, || check_layout(&zip));
    session.case(NEW_PROJECT, || unpack_and_import(&zip, &empty_project(&godot)?));
    session.case(OPENED_PROJECT, || {
        let scratch = empty_project(&godot)?;
        scratch.import()?;
        unpack_and_import(&zip, &scratch)
    });
    session.case(NO_LIBRARY, || open_without_library(&zip, &empty_project(&godot)?));

    if !export::IS_SUPPORTED {
        session.record(HEADLESS, Outcome::Skipped("exports are tested on Linux and Windows".into()));
    } else if [NO_EDITOR, HEADLESS, DRAWN].iter().any(|name| session.wants(name)) {
        play(session, &godot, &zip)?;
    }
    if export::IS_SUPPORTED && workspace::root().join(".git").exists() {
        session.case(CLONE, || play_from_clone(&godot));
    } else if session.wants(CLONE) {
        session.record(CLONE, Outcome::Skipped("it needs a git checkout, on Linux or Windows".into()));
    }
    Ok(())
}

fn check_layout(zip: &Path) -> Result<()> {
    let unpacked = tempfile::tempdir()?;
    package::unzip(zip, unpacked.path())?;
    let folder = unpacked.path().join(addon::FOLDER);
    let names = files::list(&folder)?;
    ensure!(names.len() == files::list(unpacked.path())?.len(), "it has files outside {}", addon::FOLDER);
    let papers = ["plugin.cfg", "LICENSE", "README.md", notices::FILE];
    for needed in papers.into_iter().chain(["shaders/terrain.gdshaderinc", "default_palette/palette.tres"]) {
        ensure!(names.iter().any(|name| name == needed), "it lacks {needed}");
    }
    let version = format!("version=\"{}\"", workspace::VERSION);
    ensure!(files::read_text(&folder.join("plugin.cfg"))?.contains(&version), "plugin.cfg lacks {version}");

    let notices = files::read_text(&folder.join(notices::FILE))?;
    for linked in ["\ngodot-core ", "\nexr ", "\nrayon ", "Redistribution and use in source and binary forms"]
    {
        ensure!(notices.contains(linked), "the notices lack {linked:?}");
    }
    ensure!(!notices.contains("\ncriterion "), "the notices list what the library does not hold");

    let manifest = files::read_text(&folder.join(addon::MANIFEST))?;
    let mut listed: Vec<_> = manifest.split('"').filter(|value| value.starts_with("bin/")).collect();
    listed.sort();
    let present: Vec<_> = names.iter().filter(|name| name.starts_with("bin/")).collect();
    ensure!(!present.is_empty() && present == listed, "it lists {listed:?} but holds {present:?}");
    Ok(())
}

fn empty_project(godot: &Godot) -> Result<Scratch> {
    let scratch = Scratch::empty(godot)?;
    scratch.write("project.godot", "config_version=5\n")?;
    Ok(scratch)
}

/// Unlike `install`, a zip cannot register the extension, so Godot finds it in mid-import. It then
/// reloads its help on a thread, and crashes if it exits before that is done
/// (godotengine/godot#111048). Slow frames give it the time that a person in the editor would.
fn unpack_and_import(zip: &Path, scratch: &Scratch) -> Result<()> {
    package::unzip(zip, &scratch.project())?;
    let folder = scratch.project().join(addon::FOLDER);
    let unpacked = files::read_tree(&folder)?;
    scratch.run_headless(&["--import", "--frame-delay", "1000"])?;
    let mut written = files::read_tree(&folder)?;
    written.retain(|name, contents| unpacked.get(name) != Some(contents));
    // They would show as changes in the user's version control.
    ensure!(written.is_empty(), "Godot wrote {:?}", written.keys());
    let loaded = files::read_text(&scratch.project().join(".godot/extension_list.cfg"))?;
    ensure!(loaded.contains(addon::MANIFEST), "Godot did not find the extension");
    Ok(())
}

/// As on a platform that the zip has no library for. Godot has its own say about the extension.
fn open_without_library(zip: &Path, scratch: &Scratch) -> Result<()> {
    package::unzip(zip, &scratch.project())?;
    fs::remove_dir_all(scratch.project().join(addon::FOLDER).join("bin"))?;
    let enabled = format!("enabled=PackedStringArray(\"res://{}/plugin.cfg\")", addon::FOLDER);
    scratch.write("project.godot", format!("config_version=5\n[editor_plugins]\n{enabled}\n"))?;
    let run = Running::start(scratch.godot().args(["--headless", "--import"]))?.finish(TIME_LIMIT)?;
    let complaints = run.lines.iter().filter(|line| log::is_complaint(line));
    let is_godots = |line: &&String| {
        ["FileAccess::exists", "dynamic library", "xtension"].iter().any(|it| line.contains(it))
    };
    let own = Vec::from_iter(complaints.filter(|line| line.contains("Highground") || !is_godots(line)));
    let is_clear = matches!(own[..], [line] if line.contains("Highground's library could not be loaded"));
    ensure!(is_clear, "the errors were {own:#?}");
    Ok(())
}

fn check_pack(pack: &Path) -> Result<()> {
    let pack = files::read_text(pack)?;
    let holds = |folder: &str| pack.contains(&format!("{}/{folder}", addon::FOLDER));
    ensure!(holds("default_palette/palette.tres"), "the pack's names cannot be read");
    ensure!(!holds(addon::EDITOR_FOLDER), "it has the editor's scripts");
    ensure!(!pack.contains(".svg-"), "it has icons");
    Ok(())
}

fn play(session: &mut Session, godot: &Godot, zip: &Path) -> Result<()> {
    let scratch = empty_project(godot)?;
    unpack_and_import(zip, &scratch)?;
    let game = paint_and_export(godot, &scratch)?;

    session.case(NO_EDITOR, || check_pack(&game.pack()));
    session.case(HEADLESS, || require_ending(&game.play(None, &[])?));
    session.case(DRAWN, || {
        let folder = workspace::target().join("screenshots/forward_plus");
        files::create_dir(&folder)?;
        let picture = folder.join("exported_game.png");
        let display = Display::start(godot, 1280, 720)?;
        require_ending(&game.play(Some(&display), &[&picture.to_string_lossy()])?)
    });
    Ok(())
}

/// The addon is put together from what is committed. Only the library is this checkout's, to spare a second build.
fn play_from_clone(godot: &Godot) -> Result<()> {
    let (clone, scratch) = (tempfile::tempdir()?, empty_project(godot)?);
    let url = format!("file://{}", workspace::root().display());
    process::run(Command::new("git").args(["clone", "--quiet", "--depth", "1", &url]).arg(clone.path()))?;
    let mut xtask = Command::new(env::current_exe()?);
    xtask
        .env("CARGO_MANIFEST_DIR", clone.path().join("rust/xtask"))
        .env("CARGO_TARGET_DIR", workspace::target());
    process::run(xtask.args(["install", "--no-build"]).arg(scratch.project()))?;
    clone.close()?;
    scratch.import()?;
    require_ending(&paint_and_export(godot, &scratch)?.play(None, &[])?)
}

fn paint_and_export<'a>(godot: &'a Godot, scratch: &'a Scratch) -> Result<Game<'a>> {
    scratch.add("tests/export", "")?;
    scratch.add("tests/headless/lockstep", "lockstep")?;
    scratch.run_headless(&["--script", "res://make_map.gd"])?;
    let game = Game::export(godot, scratch)?;
    // The game must need nothing that stayed behind.
    fs::remove_dir_all(scratch.project())?;
    Ok(game)
}
