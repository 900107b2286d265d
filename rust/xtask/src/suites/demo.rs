//! The demo, played by the script in `tests/demo` as a player would play it.

use std::process::Command;

use anyhow::Result;

use super::Session;
use crate::cargo::Profile;
use crate::harness::display::Display;
use crate::harness::export::{self, Game, require_ending, require_line};
use crate::harness::log;
use crate::harness::report::Outcome;
use crate::harness::scratch::{Scratch, TIME_LIMIT};
use crate::process::{Finished, Running};
use crate::tools::godot::Godot;
use crate::{files, workspace};

/// A release template lets most script errors pass in silence, so the editor's binary plays too.
const FROM_SOURCE: &str = "it plays through with no script error";
const EXPORTED: &str = "the exported game plays through";
const RENDERERS: [&str; 2] = ["forward_plus", "gl_compatibility"];

pub fn run(session: &mut Session) -> Result<()> {
    let drawn = RENDERERS.map(|renderer| format!("the exported game draws in {renderer}"));
    let wants_export = session.wants(EXPORTED) || drawn.iter().any(|name| session.wants(name));
    if !wants_export && !session.wants(FROM_SOURCE) {
        return Ok(());
    }
    let godot = session.godot()?;
    let scratch = lay_project(session, &godot)?;
    let files = files::list(&scratch.project().join("examples"))?;
    let examples: Vec<_> = files.iter().filter_map(|file| example_name(file)).collect();
    let play_through = |mut game: Command| {
        game.arg("--headless");
        play(game, &examples).map(drop)
    };

    session.case(FROM_SOURCE, || play_through(scratch.godot()));
    if !export::IS_SUPPORTED {
        session.record(EXPORTED, Outcome::Skipped("exports are tested on Linux and Windows".into()));
    } else if wants_export {
        let game = Game::export(&godot, &scratch)?;
        session.case(EXPORTED, || play_through(game.command()));
        for (name, renderer) in drawn.iter().zip(RENDERERS) {
            if session.options.renderer.as_deref().is_none_or(|only| only == renderer) {
                session.case(name, || draw(&godot, game.command(), renderer));
            }
        }
    }
    Ok(())
}

fn lay_project(session: &mut Session, godot: &Godot) -> Result<Scratch> {
    let scratch = Scratch::empty(godot)?;
    scratch.add("tests/demo", "")?;
    let settings = || files::read_text(&scratch.project().join("project.godot"));
    let added = settings()?;
    scratch.add("godot-project", "")?;
    scratch.write("project.godot", settings()? + &added)?;
    scratch.install_addon(&session.library(Profile::Debug)?)?;
    scratch.import_cached()?;
    Ok(scratch)
}

/// `NAME` for `NAME/NAME.tscn`.
fn example_name(file: &str) -> Option<&str> {
    let (folder, scene) = file.strip_suffix(".tscn")?.split_once('/')?;
    (folder == scene).then_some(folder)
}

fn draw(godot: &Godot, mut game: Command, renderer: &str) -> Result<()> {
    let folder = workspace::target().join("screenshots").join(renderer);
    files::create_dir(&folder)?;
    let display = Display::start(godot, 1280, 720)?;
    display.show(game.args(["--rendering-method", renderer]));
    let run = play(game, &[&format!("picture={}", folder.join("demo.png").display())])?;
    require_line(&run, &format!("drawn by {renderer}"))
}

fn play(mut game: Command, arguments: &[&str]) -> Result<Finished> {
    game.args(["--fixed-fps", "60", "--"]).args(arguments);
    let mut run = Running::start(&mut game)?.finish(TIME_LIMIT)?;
    run.lines.retain(|line| !is_template_noise(line));
    log::require_clean(&run)?;
    require_ending(&run)?;
    Ok(run)
}

/// Debian's release template says this whenever a container's child is freed, in any project.
fn is_template_noise(line: &str) -> bool {
    let is_about = |signal| line.ends_with(&format!("Signal: '{signal}', callable: ''."));
    line.starts_with("ERROR: Attempt to disconnect a nonexistent connection")
        && (is_about("size_flags_changed") || is_about("visibility_changed"))
        || line.contains("at: _disconnect (")
}
