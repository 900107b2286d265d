//! A throw-away Godot project, with its own user, settings and cache folders.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;
use xxhash_rust::xxh3::Xxh3;

use super::log;
use crate::addon::{self, Library};
use crate::process::{Finished, Running};
use crate::tools::godot::Godot;
use crate::{files, install, workspace};

/// For one run of Godot. It only keeps a hang from lasting for ever.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);

/// Lies in the system's temporary folder, so nothing can lean on the checkout. Dropping it deletes it,
/// unless `HIGHGROUND_KEEP_SCRATCH` is set.
pub struct Scratch {
    folder: TempDir,
    godot: Godot,
}

impl Scratch {
    /// Has no files yet, not even `project.godot`.
    pub fn empty(godot: &Godot) -> Result<Self> {
        let keep = workspace::variable("HIGHGROUND_KEEP_SCRATCH").is_some();
        let folder = tempfile::Builder::new().prefix("highground-").disable_cleanup(keep).tempdir()?;
        if keep {
            eprintln!("Keeping {}", folder.path().display());
        }
        let scratch = Self { folder, godot: godot.clone() };
        files::create_dir(&scratch.project())?;
        Ok(scratch)
    }

    /// The imported `tests` project, with the addon.
    pub fn for_tests(godot: &Godot, library: &Path) -> Result<Self> {
        let scratch = Self::empty(godot)?;
        scratch.add("tests", "")?;
        scratch.install_addon(library)?;
        scratch.import_cached()?;
        Ok(scratch)
    }

    pub fn project(&self) -> PathBuf {
        self.path("project")
    }

    /// A path beside the project.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Copies a folder of the checkout to `place` in the project, less any addon laid into it and any
    /// project nested in it.
    pub fn add(&self, source: &str, place: &str) -> Result<()> {
        let source = workspace::root().join(source);
        let names = files::list(&source)?;
        let nested = names.iter().filter_map(|name| name.strip_suffix("project.godot"));
        let left_out: Vec<_> = nested.filter(|it| it.ends_with('/')).chain([addon::FOLDER]).collect();
        for name in names.iter().filter(|name| !left_out.iter().any(|folder| name.starts_with(folder))) {
            files::write(&self.project().join(place).join(name), files::read(&source.join(name))?)?;
        }
        Ok(())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        files::write(&self.project().join(name), contents)
    }

    pub fn install_addon(&self, library: &Path) -> Result<()> {
        install::install(&self.project(), &addon::assemble(&[Library::for_this_machine(library)])?).map(drop)
    }

    /// Godot, on this project.
    pub fn godot(&self) -> Command {
        let mut command = self.godot.command();
        self.isolate(&mut command);
        command.arg("--path").arg(self.project());
        command
    }

    /// Keeps Godot, or an exported game, away from the developer's own folders.
    pub fn isolate(&self, command: &mut Command) {
        let names: &[_] = match std::env::consts::OS {
            "windows" => &["APPDATA", "LOCALAPPDATA"],
            "macos" => &["HOME"],
            _ => &["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"],
        };
        command.envs(names.iter().map(|name| (name, self.path("home"))));
        // Mesa's cache is safe to share, and saves most of a software renderer's start-up.
        command.env("MESA_SHADER_CACHE_DIR", workspace::target().join("mesa-cache"));
        command.env("GODOT_SILENCE_ROOT_WARNING", "1").current_dir(self.folder.path());
        self.godot.use_software_drivers(command);
    }

    /// Runs Godot headless, and fails on any complaint.
    pub fn run_headless(&self, arguments: &[&str]) -> Result<Finished> {
        let run = Running::start(self.godot().arg("--headless").args(arguments))?.finish(TIME_LIMIT)?;
        log::require_clean(&run).with_context(|| format!("godot {}", arguments.join(" ")))?;
        Ok(run)
    }

    pub fn import(&self) -> Result<()> {
        self.run_headless(&["--import"]).map(drop)
    }

    /// Imports, or copies what an earlier import of the same assets made.
    pub fn import_cached(&self) -> Result<()> {
        let (project, caches) = (self.project(), workspace::target().join("import-cache"));
        let cache = caches.join(self.import_fingerprint()?);
        files::create_whole(&cache, |into| {
            self.import()?;
            files::keep_newest(&caches, 8);
            let mut beside_assets = files::read_tree(&project)?;
            beside_assets.retain(|name, _| name.ends_with(".import"));
            files::write_tree(&into.join("project"), &beside_assets)?;
            let mut made = files::read_tree(&project.join(".godot"))?;
            made.retain(|name, _| !name.starts_with("editor/"));
            files::write_tree(&into.join("godot"), &made)
        })?;
        files::copy_tree(&cache.join("project"), &project)?;
        files::copy_tree(&cache.join("godot"), &project.join(".godot"))
    }

    /// Covers what an import reads: assets whole, but of scripts and scenes only their global names.
    fn import_fingerprint(&self) -> Result<String> {
        let mut hasher = Xxh3::new();
        hasher.update(self.godot.version.to_string().as_bytes());
        for name in files::list(&self.project())? {
            let path = self.project().join(&name);
            let relevant = match name.rsplit('.').next().unwrap_or_default() {
                "so" | "dll" | "dylib" | "installed" | "gdshader" | "gdshaderinc" => continue,
                "gd" => class_declaration(&files::read_text(&path)?).into_bytes(),
                "tres" | "tscn" => files::read_text(&path)?.lines().take(1).collect::<String>().into_bytes(),
                _ => files::read(&path)?,
            };
            if !relevant.is_empty() {
                hasher.update(name.as_bytes());
                hasher.update(&relevant);
            }
        }
        Ok(format!("{:016x}", hasher.digest()))
    }
}

/// The lines that go into Godot's list of global classes; none for a script without a `class_name`.
fn class_declaration(script: &str) -> String {
    let declares = |line: &&str| ["class_name", "extends", "@"].iter().any(|it| line.starts_with(it));
    let header: String = script.lines().filter(declares).collect();
    if header.contains("class_name") { header } else { String::new() }
}
