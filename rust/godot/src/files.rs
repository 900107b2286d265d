//! Files by Godot's paths: `res://`, `user://` or absolute.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom};
use std::path::PathBuf;

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, Os, ProjectSettings};
use godot::global::{Error as Code, error_string};
use godot::prelude::*;
use godot::tools::GFile;
use highground_formats::{atomic, images};

use crate::report::{Outcome, Refusal};

/// It works in an exported game's pack too.
pub fn open(path: &str) -> Outcome<GFile> {
    GFile::open(path, ModeFlags::READ).map_err(|_| match FileAccess::get_open_error() {
        _ if !path.is_empty() && DirAccess::dir_exists_absolute(path) => {
            refusal(path, "it is a folder, not a file", Code::ERR_FILE_CANT_OPEN)
        }
        _ if !FileAccess::file_exists(path) => {
            refusal(path, "there is no such file", Code::ERR_FILE_NOT_FOUND)
        }
        code => {
            refusal(path, format_args!("it cannot be opened ({})", error_string(code.ord().into())), code)
        }
    })
}

/// A file that may stay open, and be read from any thread.
pub enum SharedFile {
    /// Unlike Godot's, it can be replaced while it is open, on Windows too.
    Plain(File),
    Packed(GFile),
}

// SAFETY: this is the only handle to its `FileAccess`, which belongs to no thread.
unsafe impl Send for SharedFile {}

pub fn open_shared(path: &str) -> Outcome<SharedFile> {
    let packed = open(path)?;
    let is_same = |file: &File| file.metadata().is_ok_and(|it| it.len() == packed.length());
    let plain = writable(path).ok().filter(|it| it.is_absolute()).and_then(|it| File::open(it).ok());
    Ok(plain.filter(is_same).map_or(SharedFile::Packed(packed), SharedFile::Plain))
}

impl Read for SharedFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.read(bytes),
            Self::Packed(file) => file.read(bytes),
        }
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match self {
            Self::Plain(file) => file.seek(to),
            Self::Packed(file) => file.seek(to),
        }
    }
}

/// If it fails, or the game is killed, the old file stays whole.
pub fn write_atomically(
    path: &str,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Outcome<()> {
    atomic::replace(&writable(path)?, write).map_err(|error| failed(path, error))
}

/// A write that was cancelled, or that the core refused, holds the core's error.
pub fn failed(path: &str, error: io::Error) -> Refusal {
    error.downcast().map_or_else(|error| unwritten(path, &error), Refusal::Rule)
}

/// Where a path that is to be written lies on the disk.
pub fn writable(path: &str) -> Outcome<PathBuf> {
    let full = if GString::from(path).is_absolute_path() { path.into() } else { format!("res://{path}") };
    if full.starts_with("res://") && Os::singleton().has_feature("template") {
        return Err(refusal(
            path,
            "an exported game cannot write to res://; use user://",
            Code::ERR_FILE_CANT_WRITE,
        ));
    }
    Ok(ProjectSettings::singleton().globalize_path(&full).to_string().into())
}

pub fn unwritten(path: &str, error: &io::Error) -> Refusal {
    match error.kind() {
        ErrorKind::NotFound => refusal(path, "its folder does not exist", Code::ERR_FILE_BAD_PATH),
        _ => refusal(path, format_args!("it cannot be written: {error}"), Code::ERR_FILE_CANT_WRITE),
    }
}

/// A file's content is at fault.
pub fn problem(path: &str, cause: impl Display) -> Refusal {
    refusal(path, cause, Code::ERR_FILE_CORRUPT)
}

pub fn refusal(path: &str, cause: impl Display, code: Code) -> Refusal {
    Refusal::File { path: path.into(), cause: cause.to_string(), code }
}

impl From<images::Error> for Refusal {
    fn from(error: images::Error) -> Self {
        match error {
            images::Error::Rule(rule) => rule.into(),
            images::Error::File { path, cause } => problem(&path, cause),
        }
    }
}
