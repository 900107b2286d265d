//! Programs and libraries from the system's packages: installed when xtask runs as root on a system with
//! apt, and otherwise named in the error.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::process;

/// What Godot loads at run time on Linux, with the Debian package of each.
const GRAPHICS: [(&str, &str); 13] = [
    ("libX11.so.6", "libx11-6"),
    ("libXcursor.so.1", "libxcursor1"),
    ("libXext.so.6", "libxext6"),
    ("libXi.so.6", "libxi6"),
    ("libXinerama.so.1", "libxinerama1"),
    ("libXrandr.so.2", "libxrandr2"),
    ("libXrender.so.1", "libxrender1"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
    ("libfontconfig.so.1", "libfontconfig1"),
    ("libGL.so.1", "libgl1"),
    ("libGLX_mesa.so.0", "libglx-mesa0"),
    ("libvulkan.so.1", "libvulkan1"),
    ("libvulkan_lvp.so", "mesa-vulkan-drivers"),
];

pub fn require_program(program: &str, package: &str) -> Result<()> {
    if process::find_on_path(program).is_none() {
        install(program, &[package])?;
        ensure!(
            process::find_on_path(program).is_some(),
            "{package} is installed but {program} is not on PATH"
        );
    }
    Ok(())
}

/// `private` is a folder of libraries that this Godot searches before the system's.
pub fn require_graphics(private: Option<&Path>) -> Result<()> {
    // Without the loader's cache (macOS, Windows, NixOS) there is no telling, and Godot will say.
    let Ok(known) = process::capture(Command::new("/sbin/ldconfig").arg("-p")) else { return Ok(()) };
    let is_present = |name: &str| known.contains(name) || private.is_some_and(|it| it.join(name).exists());
    let (libraries, packages): (Vec<_>, Vec<_>) = GRAPHICS.into_iter().filter(|it| !is_present(it.0)).unzip();
    if libraries.is_empty() { Ok(()) } else { install(&libraries.join(", "), &packages) }
}

/// `need` says what is missing, for those whose packages have other names.
pub fn install(need: &str, packages: &[&str]) -> Result<()> {
    let names = packages.join(" ");
    if process::find_on_path("apt-get").is_none() {
        bail!("missing {need}: install with your package manager (Debian's names: {names})");
    }
    if process::capture(Command::new("id").arg("-u"))? != "0" {
        bail!("missing {need}: run `sudo apt-get install {names}`");
    }
    eprintln!("Installing {names}");
    let apt = || {
        let mut apt = Command::new("apt-get");
        apt.env("DEBIAN_FRONTEND", "noninteractive").args(["-qq", "-o", "DPkg::Lock::Timeout=300"]);
        apt
    };
    // One unreachable source fails the update, though the packages may come from another.
    if let Err(error) = process::capture(apt().arg("update")) {
        eprintln!("{error}");
    }
    process::capture(apt().args(["install", "-y", "--no-install-recommends"]).args(packages)).map(drop)
}
