//! Godot's official downloads, checked against the release's list of SHA-512 sums.

use std::env::consts::OS;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use zip::ZipArchive;

use super::godot::Version;
use super::system;
use crate::platform::Platform;
use crate::{files, package, process, workspace};

const ADDRESS: &str = "https://github.com/godotengine/godot-builds/releases/download";
const EDITOR_RELEASE: &str = "4.6.3-stable";

pub struct Releases {
    address: String,
    cache: PathBuf,
}

impl Releases {
    pub fn official() -> Result<Self> {
        let address = std::env::var("GODOT_MIRROR").unwrap_or_else(|_| ADDRESS.into());
        Ok(Self { address, cache: workspace::user_cache()?.join("godot-official") })
    }

    /// Returns the editor's path.
    pub fn editor(&self) -> Result<PathBuf> {
        let (archive, program) = editor_names(OS, Platform::of_this_machine().architecture)?;
        let folder = self.cache.join(EDITOR_RELEASE);
        self.fetch(EDITOR_RELEASE, &archive, &folder, |download, into| {
            package::unzip(download, into)?;
            ensure!(into.join(&program).is_file(), "{archive} does not hold {program}");
            Ok(())
        })?;
        Ok(folder.join(program))
    }

    /// Returns the path of this machine's release template. The other platforms' are not kept.
    pub fn template(&self, version: &Version) -> Result<PathBuf> {
        let release = format!("{}-{}", version.release, version.status);
        let flavour = if version.is_dotnet { "_mono" } else { "" };
        let archive = format!("Godot_v{release}{flavour}_export_templates.tpz");
        let folder = self.cache.join(format!("templates-{version}"));
        let name = template_name();
        self.fetch(&release, &archive, &folder, |download, into| {
            let mut templates = ZipArchive::new(File::open(download)?)?;
            let template = templates.by_name(&format!("templates/{name}"));
            let mut template = template.with_context(|| format!("{archive} does not hold {name}"))?;
            io::copy(&mut template, &mut File::create(into.join(&name))?)?;
            Ok(())
        })?;
        Ok(folder.join(name))
    }

    fn fetch(
        &self,
        release: &str,
        archive: &str,
        folder: &Path,
        unpack: impl FnOnce(&Path, &Path) -> Result<()>,
    ) -> Result<()> {
        files::create_whole(folder, |into| {
            let downloads = tempfile::tempdir_in(&self.cache)?;
            let sums = files::read_text(&self.download(release, "SHA512-SUMS.txt", downloads.path())?)?;
            let listed = sums.lines().filter_map(|line| line.split_once(' '));
            let mut listed = listed.filter(|(_, name)| name.trim().trim_start_matches('*') == archive);
            let (expected, _) = listed.next().with_context(|| format!("{archive} has no listed checksum"))?;

            let download = self.download(release, archive, downloads.path())?;
            ensure!(sha512(&download)? == expected, "{archive} does not match its checksum");
            unpack(&download, into)
        })
    }

    /// Uses curl, which Windows and macOS have too: a TLS library would double xtask's first build.
    fn download(&self, release: &str, name: &str, folder: &Path) -> Result<PathBuf> {
        system::require_program("curl", "curl")?;
        let (address, path) = (format!("{}/{release}/{name}", self.address), folder.join(name));
        eprintln!("Downloading {address}");
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--location", "--silent", "--show-error", "--connect-timeout", "60"]);
        curl.args(["--speed-limit", "1", "--speed-time", "120", "--output"]).arg(&path).arg(&address);
        process::capture(&mut curl).with_context(|| format!("cannot download {address}"))?;
        Ok(path)
    }
}

/// The archive's name, and the editor's path inside it.
fn editor_names(system: &str, architecture: &str) -> Result<(String, String)> {
    let stem = format!("Godot_v{EDITOR_RELEASE}");
    let windows = |tag| (format!("{stem}_{tag}.exe.zip"), format!("{stem}_{tag}.exe"));
    Ok(match (system, architecture) {
        ("linux", "x86_64" | "x86_32" | "arm64" | "arm32") => {
            (format!("{stem}_linux.{architecture}.zip"), format!("{stem}_linux.{architecture}"))
        }
        ("macos", _) => (format!("{stem}_macos.universal.zip"), "Godot.app/Contents/MacOS/Godot".into()),
        ("windows", "x86_64") => windows("win64"),
        ("windows", "x86_32") => windows("win32"),
        ("windows", "arm64") => windows("windows_arm64"),
        _ => bail!("Godot has no official download for {system} on {architecture}"),
    })
}

pub fn template_name() -> String {
    match OS {
        "macos" => "macos.zip".into(),
        "windows" => format!("windows_release_{}.exe", Platform::of_this_machine().architecture),
        _ => format!("linux_release.{}", Platform::of_this_machine().architecture),
    }
}

fn sha512(path: &Path) -> Result<String> {
    let mut hasher = Sha512::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}

#[cfg(test)]
mod tests;
