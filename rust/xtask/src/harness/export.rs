//! Exporting a scratch project with the release template, and playing the result.

use std::env::consts::{EXE_SUFFIX, OS};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::display::Display;
use super::log;
use super::scratch::{Scratch, TIME_LIMIT};
use crate::files;
use crate::platform::Platform;
use crate::process::{Finished, Running};
use crate::tools::godot::Godot;

/// A macOS export is a bundle that needs signing, which is not set up here.
pub const IS_SUPPORTED: bool = cfg!(any(target_os = "linux", windows));

pub struct Game<'a> {
    scratch: &'a Scratch,
    program: PathBuf,
}

impl<'a> Game<'a> {
    pub fn export(godot: &Godot, scratch: &'a Scratch) -> Result<Self> {
        let platform = if OS == "windows" { "Windows Desktop" } else { "Linux" };
        let (template, architecture) = (godot.release_template()?, Platform::of_this_machine().architecture);
        let preset = format!(
            "[preset.0]\n\
             name=\"game\"\n\
             platform=\"{platform}\"\n\
             runnable=true\n\
             export_filter=\"all_resources\"\n\
             include_filter=\"\"\n\
             exclude_filter=\"\"\n\
             [preset.0.options]\n\
             custom_template/release={template:?}\n\
             binary_format/architecture=\"{architecture}\"\n"
        );
        scratch.write("export_presets.cfg", preset)?;

        let folder = scratch.path("exported");
        files::create_dir(&folder)?;
        let program = folder.join(format!("game{EXE_SUFFIX}"));
        scratch.run_headless(&["--export-release", "game", &program.to_string_lossy()])?;
        ensure!(program.is_file(), "the export wrote no {}", program.display());
        Ok(Self { scratch, program })
    }

    /// The file that holds its resources.
    pub fn pack(&self) -> PathBuf {
        self.program.with_extension("pck")
    }

    /// Starts it with the scratch project's settings.
    pub fn command(&self) -> Command {
        let mut game = Command::new(&self.program);
        self.scratch.isolate(&mut game);
        game
    }

    /// Plays on `display`, or headless, and fails on any complaint. The game gets `arguments` as its own.
    pub fn play(&self, display: Option<&Display>, arguments: &[&str]) -> Result<Finished> {
        let mut game = self.command();
        match display {
            Some(display) => display.show(&mut game),
            None => _ = game.arg("--headless"),
        }
        let run =
            Running::start(game.args(["--fixed-fps", "60", "--"]).args(arguments))?.finish(TIME_LIMIT)?;
        log::require_clean(&run)?;
        Ok(run)
    }
}

pub fn require_ending(run: &Finished) -> Result<()> {
    require_line(run, "the game played to its end")
}

pub fn require_line(run: &Finished, wanted: &str) -> Result<()> {
    ensure!(run.lines.iter().any(|line| line == wanted), "the game never said {wanted:?}");
    Ok(())
}
