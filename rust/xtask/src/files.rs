//! File operations whose errors name the file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};

/// Files' contents by relative path, with forward slashes.
pub type Tree = BTreeMap<String, Vec<u8>>;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}

pub fn create_dir(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Replaces the file by a rename. Writing into a library that an editor has loaded would crash the editor.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().context("a file needs a folder")?;
    create_dir(folder)?;
    let partial = folder.join(format!(".partial-{}-{:?}", std::process::id(), std::thread::current().id()));
    let written = fs::write(&partial, contents).and_then(|()| fs::rename(&partial, path));
    if written.is_err() {
        let _ = fs::remove_file(&partial);
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// The sorted relative paths of the files under `folder`, less hidden folders. A missing folder is empty.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let mut found = Vec::new();
    if folder.is_dir() {
        for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !entry.path().is_dir() {
                found.push(name);
            } else if !name.starts_with('.') {
                found.extend(list(&entry.path())?.iter().map(|inner| format!("{name}/{inner}")));
            }
        }
    }
    found.sort();
    Ok(found)
}

pub fn read_tree(folder: &Path) -> Result<Tree> {
    list(folder)?.into_iter().map(|name| Ok((name.clone(), read(&folder.join(name))?))).collect()
}

pub fn write_tree(folder: &Path, tree: &Tree) -> Result<()> {
    tree.iter().try_for_each(|(name, contents)| write(&folder.join(name), contents))
}

pub fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    write_tree(to, &read_tree(from)?)
}

/// Keeps other xtask processes from making `folder` until the result is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    create_dir(folder.parent().context("cannot lock the root folder")?)?;
    let path = folder.with_added_extension("lock");
    let file = File::create(&path).with_context(|| format!("cannot create {}", path.display()))?;
    file.lock().with_context(|| format!("cannot lock {}", path.display()))?;
    Ok(file)
}

/// Makes `folder`, if it is missing, by letting `fill` work elsewhere and renaming the result. So a folder
/// that exists is complete.
pub fn create_whole(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    if folder.exists() {
        return Ok(());
    }
    let parent = folder.parent().context("cannot create the root folder")?;
    create_dir(parent)?;
    let partial = tempfile::tempdir_in(parent)?;
    fill(partial.path())?;
    match fs::rename(partial.path(), folder) {
        // Another process got there first.
        Err(_) if folder.exists() => Ok(()),
        renamed => renamed.with_context(|| format!("cannot create {}", folder.display())),
    }
}

/// Deletes all but the `count` most recently changed folders in `parent`, sparing any that may be in use.
pub fn keep_newest(parent: &Path, count: usize) {
    const IN_USE_SECONDS: u64 = 3600;
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let mut by_age: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?.elapsed().ok()?, entry.path())))
        .collect();
    by_age.sort();
    for (_, path) in by_age.iter().skip(count).filter(|(age, _)| age.as_secs() > IN_USE_SECONDS) {
        let _ = fs::remove_dir_all(path);
    }
}
