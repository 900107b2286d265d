//! The files in a folder and in those inside it.

use godot::classes::{DirAccess, FileAccess, ProjectSettings};
use godot::global::Error as Code;
use godot::prelude::*;
use highground_formats::images::Format;

use crate::files;
use crate::report::Outcome;

/// These also end a loop of links.
const MAX_DEPTH: usize = 8;
const MAX_ENTRIES: usize = 50_000;

pub struct Folder {
    pub path: String,
    /// Relative to `path`, and sorted.
    pub files: Vec<String>,
}

impl Folder {
    pub fn list(path: &str) -> Outcome<Self> {
        if path.is_empty() || !DirAccess::dir_exists_absolute(path) {
            let is_file = FileAccess::file_exists(path);
            let cause = if is_file { "it is a file, not a folder" } else { "there is no such folder" };
            return Err(files::refusal(path, cause, Code::ERR_FILE_NOT_FOUND));
        }
        let mut folder = Self { path: path.into(), files: Vec::new() };
        let (mut waiting, mut entries) = (vec![String::new()], 0);
        while let Some(inner) = waiting.pop() {
            let Some(listing) = DirAccess::open(&folder.path_of(&inner)) else { continue };
            let named = |names: PackedStringArray| -> Vec<String> {
                let names = names.as_slice().iter().map(GString::to_string);
                names.filter(|name| !name.starts_with('.')).map(|name| format!("{inner}{name}")).collect()
            };
            let (here, below) = (named(listing.get_files()), named(listing.get_directories()));
            entries += here.len() + below.len();
            if entries > MAX_ENTRIES {
                let cause = format_args!("it holds more than {MAX_ENTRIES} files; choose a folder inside it");
                return Err(files::refusal(path, cause, Code::ERR_INVALID_PARAMETER));
            }
            // In an exported game, that note is all that is left under an image's name.
            let is_in_project = path.starts_with("res://");
            let source = |file: &String| {
                file.strip_suffix(".import").filter(|_| is_in_project).unwrap_or(file).to_owned()
            };
            folder.files.extend(here.iter().map(source));
            if inner.matches('/').count() < MAX_DEPTH {
                waiting.extend(below.into_iter().map(|name| name + "/"));
            }
        }
        folder.files.sort();
        folder.files.dedup();
        Ok(folder)
    }

    pub fn name(&self) -> String {
        let path = ProjectSettings::singleton().globalize_path(&self.path).to_string();
        path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default().into()
    }

    pub fn path_of(&self, file: &str) -> String {
        if file.is_empty() {
            self.path.clone()
        } else {
            GString::from(&self.path).path_join(file).to_string()
        }
    }

    pub fn images(&self) -> Vec<String> {
        self.files.iter().filter(|file| Format::from_file_name(file).is_some()).cloned().collect()
    }
}
