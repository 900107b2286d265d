//! The zip that users download, in the Asset Library's layout.

use std::fs::File;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::addon::{self, Library};
use crate::cargo::{Build, Profile};
use crate::files::{self, Tree};
use crate::platform::Platform;
use crate::workspace;

#[derive(Default)]
pub struct Options {
    /// Rust's names for the platforms to add to this machine's.
    pub targets: Vec<String>,
    pub no_build: bool,
}

/// A target for this machine's platform takes the place of its usual library.
pub fn libraries(Options { targets, no_build }: &Options) -> Result<Vec<Library>> {
    let platforms = targets.iter().map(|target| Platform::of(target)).collect::<Result<Vec<_>>>()?;
    for (index, platform) in platforms.iter().enumerate() {
        ensure!(!platforms[..index].contains(platform), "two of the targets are for {}", platform.tags());
    }
    let build = |target| Build { profile: Profile::Release, target }.run_unless(*no_build);
    let mut libraries = Vec::new();
    for (target, &platform) in targets.iter().zip(&platforms) {
        libraries.push(Library { path: build(Some(target))?, platform });
    }
    if !platforms.contains(&Platform::of_this_machine()) {
        libraries.insert(0, Library::for_this_machine(&build(None)?));
    }
    Ok(libraries)
}

/// Writes `highground-VERSION.zip` into `folder`. The same files always give the same bytes.
pub fn write(folder: &Path, addon: &Tree) -> Result<PathBuf> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in addon {
        zip.start_file(format!("{}/{name}", addon::FOLDER), options)?;
        zip.write_all(contents)?;
    }
    let path = folder.join(format!("highground-{}.zip", workspace::VERSION));
    files::write(&path, zip.finish()?.into_inner())?;
    Ok(path)
}

pub fn unzip(archive: &Path, folder: &Path) -> Result<()> {
    let unpack = || Ok::<_, anyhow::Error>(ZipArchive::new(File::open(archive)?)?.extract(folder)?);
    unpack().with_context(|| format!("cannot unpack {}", archive.display()))
}
