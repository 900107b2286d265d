//! The licences of the crates that are compiled into the library, which a game has to pass on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{cargo, files};

pub const FILE: &str = "THIRD_PARTY_NOTICES.txt";
const LICENCE_WORDS: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicense"];
const HEADING: &str = "\
Highground's library holds the Rust standard library (MIT OR Apache-2.0, https://github.com/rust-lang/rust) and the
crates below, unchanged. Ship this file with your game.

The source of each crate is at its address. The Mozilla Public License is at https://mozilla.org/MPL/2.0/.
This software is based in part on the work of the Independent JPEG Group.
";

/// For the libraries of this machine and of `targets`.
pub fn text(targets: &[String]) -> Result<String> {
    let host = cargo::host()?;
    let targets = Vec::from_iter([&*host].into_iter().chain(targets.iter().map(String::as_str)));
    let for_targets = |flag: &'static str| targets.iter().flat_map(move |&target| [flag, target]);
    let mut tree = cargo::command("tree");
    tree.args(["--package", cargo::LIBRARY_PACKAGE, "--edges", "normal,no-proc-macro", "--prefix", "none"]);
    let tree = cargo::output(tree.args(for_targets("--target")))?;
    let linked = BTreeSet::from_iter(tree.lines().filter_map(|line| {
        let (name, rest) = line.split_once(" v")?;
        Some((name, rest.split(' ').next()?))
    }));
    let mut metadata = cargo::command("metadata");
    let metadata =
        cargo::output(metadata.args(["--format-version", "1"]).args(for_targets("--filter-platform")))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let (mut text, mut licences) = (format!("{HEADING}\n"), BTreeMap::<String, Vec<&str>>::new());
    // Our own crates have no source.
    for package in metadata["packages"].as_array().into_iter().flatten().filter(|it| !it["source"].is_null())
    {
        let [name, version, licence, manifest] = ["name", "version", "license", "manifest_path"]
            .map(|key| package[key].as_str().unwrap_or_default());
        if linked.contains(&(name, version)) {
            ensure!(!licence.is_empty(), "the crate {name} names no licence");
            text += &format!("{name} {version}: {licence}, https://crates.io/crates/{name}/{version}\n");
            for licence in licence_texts(Path::new(manifest).parent().context("a crate has no folder")?)? {
                licences.entry(licence).or_default().push(name);
            }
        }
    }
    let rule = "-".repeat(80);
    Ok(licences.iter().fold(text, |text, (licence, names)| {
        text + &format!("\n{rule}\n{}\n{rule}\n\n{licence}\n", names.join(", "))
    }))
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let is_licence = |name: &String| LICENCE_WORDS.iter().any(|word| name.to_lowercase().starts_with(word));
    let names = files::list(folder)?.into_iter().filter(is_licence);
    names.map(|name| Ok(files::read_text(&folder.join(name))?.trim_end().replace("\r\n", "\n"))).collect()
}
