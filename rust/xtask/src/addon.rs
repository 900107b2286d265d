//! The addon as users get it, put together from its sources in the checkout.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use crate::files::{self, Tree};
use crate::platform::Platform;
use crate::{notices, workspace};

/// Where the addon lies in a project.
pub const FOLDER: &str = "addons/highground";
pub const MANIFEST: &str = "highground.gdextension";

/// Godot writes a `.uid` file beside each of these, unless there is one.
const NEEDING_UIDS: [&str; 4] = [".gd", ".gdshader", ".gdshaderinc", ".gdextension"];
/// Godot neither scans nor exports it, because it holds a `.gdignore`.
pub const EDITOR_FOLDER: &str = "editor/";

/// A built library.
pub struct Library {
    pub path: PathBuf,
    pub platform: Platform,
}

impl Library {
    pub fn for_this_machine(path: &Path) -> Self {
        Self { path: path.to_owned(), platform: Platform::of_this_machine() }
    }

    /// Its place in the addon. Exports put libraries side by side, so the file name holds the platform.
    pub fn name(&self) -> String {
        format!("bin/{}", self.platform.library_file(&format!("highground.{}", self.platform.tags())))
    }
}

/// As [`assemble`], with the notices for this machine and `targets`, which take Cargo a moment to gather.
pub fn assemble_for_users(libraries: &[Library], targets: &[String]) -> Result<Tree> {
    let mut tree = assemble(libraries)?;
    tree.insert(notices::FILE.into(), notices::text(targets)?.into_bytes());
    Ok(tree)
}

/// Every file of the addon, relative to its folder.
pub fn assemble(libraries: &[Library]) -> Result<Tree> {
    let root = workspace::root();
    let mut tree = files::read_tree(&root.join(FOLDER))?;
    for (name, contents) in files::read_tree(&root.join("shaders"))? {
        tree.insert(format!("shaders/{name}"), contents);
    }
    tree.insert("LICENSE".into(), files::read(&root.join("LICENSE"))?);
    for library in libraries {
        tree.insert(library.name(), files::read(&library.path)?);
    }
    let manifest = manifest(libraries) + &class_icons(&tree);
    tree.insert(MANIFEST.into(), manifest.into_bytes());
    let scanned = tree.keys().filter(|name| !name.starts_with(EDITOR_FOLDER));
    let needing = scanned.filter(|name| NEEDING_UIDS.iter().any(|end| name.ends_with(end)));
    tree.extend(Vec::from_iter(needing.map(|name| (format!("{name}.uid"), (uid(name) + "\n").into_bytes()))));
    Ok(tree)
}

/// Users' scenes refer to a file by this, so it follows from the file's name alone and never changes.
fn uid(name: &str) -> String {
    const DIGITS: &[u8] = b"abcdefghijklmnopqrstuvwxy012345678";
    let (mut number, mut digits) = (xxh3_64(format!("{FOLDER}/{name}").as_bytes()) >> 1, String::new());
    while number > 0 {
        digits.insert(0, DIGITS[(number % DIGITS.len() as u64) as usize].into());
        number /= DIGITS.len() as u64;
    }
    format!("uid://{digits}")
}

pub fn manifest(libraries: &[Library]) -> String {
    let entries: String =
        libraries.iter().map(|it| format!("{} = \"{}\"\n", it.platform.tags(), it.name())).collect();
    format!(
        "[configuration]\n\n\
         entry_symbol = \"gdext_rust_init\"\n\
         compatibility_minimum = \"4.5\"\n\
         reloadable = true\n\n\
         [libraries]\n\n{entries}"
    )
}

/// `icons/TileTerrain.svg` is the icon of the class `TileTerrain`. Other icons have lower-case names.
fn class_icons(tree: &Tree) -> String {
    let entries: String = tree
        .keys()
        .filter_map(|name| name.strip_prefix("icons/")?.strip_suffix(".svg"))
        .filter(|class| class.starts_with(char::is_uppercase))
        .map(|class| format!("{class} = \"res://{FOLDER}/icons/{class}.svg\"\n"))
        .collect();
    if entries.is_empty() { entries } else { format!("\n[icons]\n\n{entries}") }
}

/// Makes Godot load an extension at start-up. One that is first found during `--import` can crash Godot
/// at exit (godotengine/godot#111048).
pub fn register_extension(project: &Path, manifest: &str) -> Result<()> {
    let path = project.join(".godot/extension_list.cfg");
    let listed = if path.exists() { files::read_text(&path)? } else { String::new() };
    let entry = format!("res://{manifest}");
    if listed.lines().any(|line| line == entry) {
        return Ok(());
    }
    files::write(&path, listed.lines().chain([&*entry]).flat_map(|line| [line, "\n"]).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uids_are_frozen() {
        assert_eq!(uid("shaders/terrain.gdshaderinc"), "uid://slb71tqhtdu");
    }

    #[test]
    fn the_manifest_lists_each_library_under_its_platform() {
        let libraries = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"]
            .map(|target| Library { path: PathBuf::new(), platform: Platform::of(target).unwrap() });
        let entries = "[libraries]\n\nwindows.x86_64 = \"bin/highground.windows.x86_64.dll\"\n\
                       macos.arm64 = \"bin/libhighground.macos.arm64.dylib\"\n";
        assert!(manifest(&libraries).ends_with(entries));
    }
}
