//! Which Godot to use: `GODOT`, then PATH, then one that is fetched.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::debian::{self, Unpacked};
use super::official::{self, Releases};
use super::system;
use crate::process::{self, Running};
use crate::workspace;

const MINIMUM: (u32, u32) = (4, 5);

#[derive(Clone)]
pub struct Godot {
    program: PathBuf,
    pub version: Version,
    debian: Option<Unpacked>,
}

impl Godot {
    pub fn find() -> Result<Self> {
        if let Some(named) = workspace::variable("GODOT") {
            let program = process::find_on_path(&named.to_string_lossy()).unwrap_or(named);
            let advice = "point it at the Godot editor's executable, or unset it to have one fetched";
            return Self::at(&program).with_context(|| format!("GODOT is {}: {advice}", program.display()));
        }
        for program in ["godot", "godot4"].into_iter().filter_map(process::find_on_path) {
            match Self::at(&program) {
                Ok(godot) => return Ok(godot),
                Err(error) => eprintln!("Not using {}: {error}", program.display()),
            }
        }
        let fetched = if debian::is_this_system() { debian::fetch() } else { Releases::official()?.editor() };
        Self::at(&fetched.context("cannot fetch Godot: install 4.5 or newer, and set GODOT to its path")?)
    }

    fn at(program: &Path) -> Result<Self> {
        let program = std::path::absolute(program)?;
        let mut ask = Command::new(&program);
        let answer = Running::start(ask.arg("--version"))?.finish(Duration::from_secs(60))?.lines;
        let version = answer.iter().find_map(|line| Version::parse(line));
        let version = version.with_context(|| format!("it is not Godot: --version gave {answer:?}"))?;
        let (major, minor) = MINIMUM;
        ensure!(version.number >= MINIMUM, "it is Godot {version}, and {major}.{minor} is the minimum");
        Ok(Self { debian: Unpacked::around(&program), program, version })
    }

    /// A command that runs with the user's own settings and graphics card.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if let Some(debian) = self.debian.as_ref().filter(|_| workspace::variable(VULKAN_DRIVERS).is_none()) {
            command.env(VULKAN_DRIVERS, debian.all_vulkan_drivers());
        }
        command
    }

    /// Makes the editor, or a game that it exported, draw in software where this Godot brings its own Mesa.
    pub fn use_software_drivers(&self, command: &mut Command) {
        if let Some(driver) = self.debian.as_ref().and_then(Unpacked::software_vulkan_driver) {
            command.env(VULKAN_DRIVERS, driver);
        }
    }

    /// Gets the system libraries that this Godot loads to open a window and draw.
    pub fn require_graphics(&self) -> Result<()> {
        system::require_graphics(self.debian.as_ref().map(Unpacked::libraries).as_deref())
    }

    /// The release export template for this machine, which is fetched if none is installed.
    pub fn release_template(&self) -> Result<PathBuf> {
        let packaged = self.debian.as_ref().map_or(self.program.clone(), Unpacked::editor);
        let installed = user_data().map(|data| data.join("export_templates").join(self.version.to_string()));
        let candidates = [
            Some(packaged.with_file_name("godot-template-release")),
            installed.map(|folder| folder.join(official::template_name())),
        ];
        match candidates.into_iter().flatten().find(|path| path.is_file()) {
            Some(template) => Ok(template),
            None => Releases::official()?.template(&self.version).with_context(|| {
                format!("cannot fetch the export templates of Godot {}: install them in Godot", self.version)
            }),
        }
    }
}

pub const VULKAN_DRIVERS: &str = "VK_DRIVER_FILES";

fn user_data() -> Option<PathBuf> {
    let home = std::env::home_dir();
    match std::env::consts::OS {
        "windows" => Some(workspace::variable("APPDATA")?.join("Godot")),
        "macos" => Some(home?.join("Library/Application Support/Godot")),
        _ => Some(workspace::variable("XDG_DATA_HOME").or(Some(home?.join(".local/share")))?.join("godot")),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    /// Major and minor.
    number: (u32, u32),
    /// Such as `4.6.3`, or `4.6` for a first release.
    pub release: String,
    /// Such as `stable` or `rc1`.
    pub status: String,
    pub is_dotnet: bool,
}

impl Version {
    /// Reads what `godot --version` prints, such as `4.6.3.stable.official.7d41c59c4`.
    pub fn parse(line: &str) -> Option<Self> {
        let parts: Vec<_> = line.trim().split('.').collect();
        let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
        Some(Self {
            number: (*numbers.first()?, *numbers.get(1)?),
            release: parts[..numbers.len()].join("."),
            status: parts.get(numbers.len())?.to_string(),
            is_dotnet: parts.contains(&"mono"),
        })
    }
}

/// The name of the version's folder of export templates.
impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}{}", self.release, self.status, if self.is_dotnet { ".mono" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_and_compared_as_numbers() {
        let read = |line| Version::parse(line).map(|it| (it.to_string(), it.number >= MINIMUM));
        assert_eq!(read("4.6.3.stable.official.7d41c59c4"), Some(("4.6.3.stable".into(), true)));
        assert_eq!(read("4.5.stable.mono.official.876b29033"), Some(("4.5.stable.mono".into(), true)));
        assert_eq!(read("4.10.rc1.custom_build"), Some(("4.10.rc1".into(), true)));
        assert_eq!(read("4.4.1.stable.official.49a5bc7b6"), Some(("4.4.1.stable".into(), false)));
        assert_eq!(read("3.5.stable.debian"), Some(("3.5.stable".into(), false)));
        assert_eq!(read("GNU bash, version 5.2.15"), None);
    }
}
