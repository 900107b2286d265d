//! `tests/editor` in a real editor, with a real mouse and keyboard. A second editor then reopens what the
//! first one saved, and an exported game walks on it.

use anyhow::{Result, ensure};

use super::Session;
use crate::cargo::Profile;
use crate::harness::display::Display;
use crate::harness::export::{Game, require_ending};
use crate::harness::report::Outcome;
use crate::harness::runner::{self, Run};
use crate::harness::scratch::Scratch;
use crate::tools::godot::Godot;
use crate::tools::system;
use crate::{files, workspace};

/// A small laptop's, which the dock must fit.
const SCREEN: (u32, u32) = (1366, 768);
const RENDERER: &str = "gl_compatibility";
/// At 100%, where the editor would choose 75% for that screen. Newer versions read an older one's file.
const SETTINGS: (&str, &str) = (
    "home/godot/editor_settings-4.5.tres",
    "[gd_resource type=\"EditorSettings\" format=3]\n\n[resource]\ninterface/editor/display_scale = 2\n",
);
/// The script for an editor at 200% with a light theme, and its settings. Godot 4.6 renamed the preset.
const LARGE_AND_LIGHT: (&str, &str) = (
    "large_and_light.gd",
    "[gd_resource type=\"EditorSettings\" format=3]\n\n[resource]\ninterface/editor/display_scale = 6\n\
     interface/theme/preset = \"Light\"\ninterface/theme/color_preset = \"Light\"\n",
);
/// Written by `test_journey.gd`.
const PAINTED_SCENE: &str = "journey.tscn";

pub fn run(session: &mut Session) -> Result<()> {
    if !cfg!(target_os = "linux") {
        session.record("(the suite)", Outcome::Skipped("it needs Xvfb and xdotool".into()));
        return Ok(());
    }
    let (godot, filter) = (session.godot()?, session.options.filter.clone());
    let scratch = Scratch::empty(&godot)?;
    scratch.add("tests/editor", "")?;
    if LARGE_AND_LIGHT.0.contains(&filter) {
        let scratch = Scratch::empty(&godot)?;
        scratch.add("tests/editor", "")?;
        let display = prepare(session, &scratch, LARGE_AND_LIGHT.1, 2)?;
        let run =
            Run { window: Some((RENDERER, &display)), ..Run::new(&scratch, vec![LARGE_AND_LIGHT.0.into()]) };
        edit(session, &run, &display, 2)?;
    }
    let test_files = runner::test_files(&scratch, "cases", &filter)?;
    if test_files.is_empty() {
        return Ok(());
    }
    let display = prepare(session, &scratch, SETTINGS.1, 1)?;
    let window = Some((RENDERER, &display));
    edit(session, &Run { window, filter: &filter, ..Run::new(&scratch, test_files) }, &display, 1)?;
    edit(
        session,
        &Run { window, ..Run::new(&scratch, vec!["reopen.gd".into(), "help.gd".into()]) },
        &display,
        1,
    )?;

    if scratch.project().join(PAINTED_SCENE).exists() {
        session.record("a character walks on the painted ground, exported", play(&godot, &scratch));
    } else {
        ensure!(!filter.is_empty(), "no case painted {PAINTED_SCENE}");
    }
    Ok(())
}

/// Makes the project ready, and starts a screen with `scale` times as many pixels each way.
fn prepare(session: &mut Session, scratch: &Scratch, settings: &str, scale: u32) -> Result<Display> {
    scratch.add("tests/runner", "runner")?;
    files::write(&scratch.path(SETTINGS.0), settings)?;
    scratch.install_addon(&session.library(Profile::Debug)?)?;
    scratch.import_cached()?;
    system::require_program("xdotool", "xdotool")?;
    Display::start(&session.godot()?, SCREEN.0 * scale, SCREEN.1 * scale)
}

fn edit(session: &mut Session, run: &Run, display: &Display, scale: u32) -> Result<()> {
    files::create_dir(&run.screenshots())?;
    let mut editor = run.scratch.godot();
    display.show(&mut editor);
    // With no window manager, only the main window would get the keyboard.
    editor.args(["--editor", "--single-window", "--position", "0,0", "--resolution"]);
    editor.arg(format!("{}x{}", SCREEN.0 * scale, SCREEN.1 * scale));
    editor.args(["res://empty.tscn", "--"]);
    editor.args(run.files.iter().map(|file| format!("res://{file}")));
    editor.arg(format!("filter={}", run.filter));
    editor.arg(format!("screenshots={}", run.screenshots().display()));
    run.judge(&mut editor, |name, outcome| session.record(name, outcome))?;
    files::copy_tree(&run.screenshots(), &workspace::target().join("screenshots").join(RENDERER))
}

fn play(godot: &Godot, scratch: &Scratch) -> Result<()> {
    require_ending(&Game::export(godot, scratch)?.play(None, &[])?)
}
