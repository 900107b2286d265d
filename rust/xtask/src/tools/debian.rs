//! Godot from Debian's packages, unpacked into the user's cache by `unpack-godot.sh`.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::{files, process, workspace};

const LAUNCHER: &str = "bin/godot";
const VULKAN_MANIFESTS: &str = "usr/share/vulkan/icd.d";

/// Derived systems have other archives and keys, and take the official download.
pub fn is_this_system() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

/// Returns the editor's path.
pub fn fetch() -> Result<PathBuf> {
    let prefix = workspace::user_cache()?.join("godot-debian");
    let launcher = prefix.join(LAUNCHER);
    let _lock = files::lock(&prefix)?;
    // The script writes the launcher last.
    if !launcher.exists() {
        eprintln!("Unpacking Godot from Debian's packages into {}", prefix.display());
        let script = workspace::root().join("rust/xtask/unpack-godot.sh");
        process::run(Command::new("bash").arg(script).arg(&prefix))?;
    }
    Ok(launcher)
}

#[derive(Clone)]
pub struct Unpacked {
    root: PathBuf,
}

impl Unpacked {
    /// The unpacked packages that `launcher` starts, if it is such a launcher.
    pub fn around(launcher: &Path) -> Option<Self> {
        let launcher = launcher.canonicalize().ok().filter(|path| path.ends_with(LAUNCHER))?;
        let unpacked = Self { root: launcher.ancestors().nth(2)?.join("root") };
        unpacked.editor().is_file().then_some(unpacked)
    }

    pub fn editor(&self) -> PathBuf {
        self.root.join("usr/bin/godot")
    }

    pub fn libraries(&self) -> PathBuf {
        self.root.join(format!("usr/lib/{}-linux-gnu", env::consts::ARCH))
    }

    pub fn software_vulkan_driver(&self) -> Option<PathBuf> {
        manifests(&self.root, "lvp_icd").next()
    }

    /// The unpacked Mesa drivers, and NVIDIA's own if the system has it.
    pub fn all_vulkan_drivers(&self) -> OsString {
        let drivers = manifests(&self.root, "").chain(manifests(Path::new("/"), "nvidia"));
        env::join_paths(drivers).unwrap_or_default()
    }
}

fn manifests(root: &Path, prefix: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = root.join(VULKAN_MANIFESTS);
    let names = files::list(&folder).unwrap_or_default();
    names.into_iter().filter(move |name| name.starts_with(prefix)).map(move |name| folder.join(name))
}
