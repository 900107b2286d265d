//! The addon as users get it, put together from its sources in the checkout.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::{self, Tree};
use crate::workspace;

/// Where the addon lies in a project.
pub const FOLDER: &str = "addons/highground";
pub const MANIFEST: &str = "highground.gdextension";

/// A built library and the platform it is for, in Godot's feature tags.
pub struct Library {
    pub path: PathBuf,
    /// Such as `linux.x86_64`.
    pub platform: String,
    /// Its place in the addon. Exports put libraries side by side, so the file name holds the platform.
    pub name: String,
}

impl Library {
    pub fn for_this_machine(path: &Path) -> Self {
        let platform = format!("{OS}.{}", godot_architecture());
        let name = format!("bin/{DLL_PREFIX}highground.{platform}{DLL_SUFFIX}");
        Self { path: path.to_owned(), platform, name }
    }
}

pub fn godot_architecture() -> &'static str {
    match ARCH {
        "aarch64" => "arm64",
        "arm" => "arm32",
        "x86" => "x86_32",
        "riscv64" => "rv64",
        same => same,
    }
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
        tree.insert(library.name.clone(), files::read(&library.path)?);
    }
    let manifest = manifest(libraries) + &class_icons(&tree);
    tree.insert(MANIFEST.into(), manifest.into_bytes());
    Ok(tree)
}

pub fn manifest(libraries: &[Library]) -> String {
    let entries: String = libraries.iter().map(|it| format!("{} = \"{}\"\n", it.platform, it.name)).collect();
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
