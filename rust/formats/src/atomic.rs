//! Writing a file so that a kill or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

static WRITES: AtomicU32 = AtomicU32::new(0);

/// Writes a new file beside `path`, and gives it that name once it is all on the disk.
pub fn replace<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<T, E>,
) -> Result<T, E> {
    // Through a link, it is the linked file that is replaced.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(|it| it.readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only").into());
    }
    let draft = Draft::beside(path)?;
    let mut file = BufWriter::with_capacity(1 << 18, File::create(&draft.0)?);
    let value = write(&mut file)?;
    let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
    // Some file systems have none to set.
    drop(permissions.map(|permissions| file.set_permissions(permissions)));
    file.sync_data()?;
    drop(file);
    match fs::rename(&draft.0, path) {
        Err(error) if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied && path.is_file() => {
            swap(&draft.0, path)?;
        }
        renamed => renamed?,
    }
    Ok(value)
}

/// Some of Windows' file systems cannot replace a file that is open, as a streamed map's is, but can move it away.
/// A kill between the two steps leaves both files whole, under hidden names.
fn swap(new: &Path, path: &Path) -> io::Result<()> {
    let old = Draft::beside(path)?;
    fs::rename(path, &old.0)?;
    fs::rename(new, path).inspect_err(|_| {
        if fs::rename(&old.0, path).is_err() {
            std::mem::forget(old);
        }
    })
}

/// A hidden file, which is removed unless it has been renamed.
struct Draft(PathBuf);

impl Draft {
    fn beside(path: &Path) -> io::Result<Self> {
        let name =
            path.file_name().ok_or_else(|| io::Error::new(ErrorKind::InvalidInput, "it names no file"))?;
        let (process, write) = (std::process::id(), WRITES.fetch_add(1, Ordering::Relaxed));
        Ok(Self(path.with_file_name(format!(".{}.{process}-{write}.tmp", name.display()))))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.0));
    }
}
