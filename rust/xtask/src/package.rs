//! The zip that users download, in the Asset Library's layout.

use std::fs::File;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::addon::{self, Library};
use crate::{files, workspace};

/// Writes `highground-VERSION.zip` into `folder`. The same files always give the same bytes.
pub fn write(folder: &Path, libraries: &[Library]) -> Result<PathBuf> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in addon::assemble(libraries)? {
        zip.start_file(format!("{}/{name}", addon::FOLDER), options)?;
        zip.write_all(&contents)?;
    }
    let path = folder.join(format!("highground-{}.zip", workspace::VERSION));
    files::write(&path, zip.finish()?.into_inner())?;
    Ok(path)
}

pub fn unzip(archive: &Path, folder: &Path) -> Result<()> {
    let unpack = || Ok::<_, anyhow::Error>(ZipArchive::new(File::open(archive)?)?.extract(folder)?);
    unpack().with_context(|| format!("cannot unpack {}", archive.display()))
}
