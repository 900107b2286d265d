//! A screen for Godot's windows: a private Xvfb on Linux, and the desktop elsewhere.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use crate::process::{self, Running};
use crate::tools::godot::Godot;
use crate::tools::system;

/// Dropping this ends its server.
pub struct Display {
    server: Option<(Running, String)>,
}

impl Display {
    pub fn start(godot: &Godot, width: u32, height: u32) -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return Ok(Self { server: None });
        }
        system::require_program("Xvfb", "xvfb")?;
        godot.require_graphics()?;

        // Xvfb picks a free display and prints its number when it is ready.
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        let mut server = Running::start(xvfb.arg(format!("{width}x{height}x24")))?;
        let deadline = Instant::now() + Duration::from_secs(60);
        while let Some(line) = server.next_line(deadline) {
            if let Ok(number) = line.parse::<u32>() {
                return Ok(Self { server: Some((server, format!(":{number}"))) });
            }
        }
        bail!("Xvfb did not start:\n{}", server.finish(Duration::ZERO)?.lines.join("\n"))
    }

    /// Moves the real mouse and presses real keys on this display, and returns what xdotool prints.
    pub fn xdotool(&self, arguments: &[&str]) -> Result<String> {
        ensure!(self.server.is_some(), "input can be sent only to Xvfb, on Linux");
        system::require_program("xdotool", "xdotool")?;
        let mut xdotool = Command::new("xdotool");
        self.attach(&mut xdotool);
        process::capture(xdotool.args(arguments))
    }

    fn attach(&self, command: &mut Command) {
        if let Some((_, name)) = &self.server {
            command.env("DISPLAY", name).env_remove("WAYLAND_DISPLAY").env_remove("XMODIFIERS");
        }
    }

    /// Makes Godot, or an exported game, open its window here, without sound.
    pub fn show(&self, godot: &mut Command) {
        self.attach(godot);
        godot.args(["--audio-driver", "Dummy"]);
    }
}
