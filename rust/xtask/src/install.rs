//! Laying the addon into a project without losing anything of the user's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use crate::addon;
use crate::files::{self, Tree};

/// The hash of each file as it was laid, which tells our old files from ones the user has changed.
const RECORD: &str = ".installed";

pub fn require_project(project: &Path) -> Result<()> {
    ensure!(
        project.join("project.godot").is_file(),
        "{} is not a Godot project: name the folder that holds project.godot",
        project.display()
    );
    Ok(())
}

/// Brings the project's copy of the addon up to `tree`, and returns the backups made of changed files.
pub fn install(project: &Path, tree: &Tree) -> Result<Vec<PathBuf>> {
    require_project(project)?;
    let folder = project.join(addon::FOLDER);
    let laid = read_record(&folder)?;
    let mut backups = Vec::new();

    for (name, contents) in tree {
        let path = folder.join(name);
        let (wanted, before) = (Some(hash(contents)), laid.get(name).cloned());
        let present = hash_of_file(&path)?;
        let changed_by_user = present.is_some() && present != before && !is_generated(name);
        if present == wanted || (changed_by_user && before == wanted) {
            continue;
        }
        if changed_by_user {
            backups.push(back_up(&path)?);
        }
        files::write(&path, contents)?;
    }

    for (name, before) in laid.iter().filter(|(name, _)| !tree.contains_key(*name)) {
        let path = folder.join(name);
        if hash_of_file(&path)?.as_ref() == Some(before) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }

    let record: String = tree.iter().map(|(name, bytes)| format!("{} {name}\n", hash(bytes))).collect();
    files::write(&folder.join(RECORD), record)?;
    addon::register_extension(project, &format!("{}/{}", addon::FOLDER, addon::MANIFEST))?;
    Ok(backups)
}

fn is_generated(name: &str) -> bool {
    name.starts_with("bin/")
}

fn hash(contents: &[u8]) -> String {
    format!("{:016x}", xxh3_64(contents))
}

fn hash_of_file(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| Ok(hash(&files::read(path)?))).transpose()
}

fn read_record(folder: &Path) -> Result<BTreeMap<String, String>> {
    let path = folder.join(RECORD);
    let text = if path.exists() { files::read_text(&path)? } else { String::new() };
    let is_inside = |name: &str| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
    let entries = text.lines().filter_map(|line| line.split_once(' ')).filter(|(_, name)| is_inside(name));
    Ok(entries.map(|(hash, name)| (name.to_owned(), hash.to_owned())).collect())
}

fn back_up(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("backup{number}")));
    let backup = names.find(|name| !name.exists()).expect("there is no last number");
    fs::rename(path, &backup).with_context(|| format!("cannot back up {}", path.display()))?;
    Ok(backup)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use tempfile::TempDir;

    use super::*;

    fn project() -> (TempDir, PathBuf) {
        let project = tempfile::tempdir().unwrap();
        files::write(&project.path().join("project.godot"), "").unwrap();
        let folder = project.path().join(addon::FOLDER);
        (project, folder)
    }

    fn tree(entries: &[(&str, &str)]) -> Tree {
        entries.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect()
    }

    fn contents(folder: &Path) -> Tree {
        let mut found = files::read_tree(folder).unwrap();
        found.remove(RECORD);
        found
    }

    #[test]
    fn a_folder_that_is_no_project_is_refused_and_left_empty() {
        let folder = tempfile::tempdir().unwrap();
        let error = install(folder.path(), &tree(&[("a.gd", "a")])).unwrap_err();
        assert!(error.to_string().contains("not a Godot project"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn an_update_replaces_and_removes_only_our_own_files() {
        let (project, folder) = project();
        install(project.path(), &tree(&[("a.gd", "1"), ("gone.gd", "1"), ("adopted.gd", "1")])).unwrap();
        files::write_tree(&folder, &tree(&[("mine.gd", "mine"), ("adopted.gd", "mine")])).unwrap();
        assert!(install(project.path(), &tree(&[("a.gd", "2")])).unwrap().is_empty());
        assert_eq!(contents(&folder), tree(&[("a.gd", "2"), ("mine.gd", "mine"), ("adopted.gd", "mine")]));
    }

    #[test]
    fn a_changed_file_stays_until_ours_changes_and_is_then_backed_up() {
        let (project, folder) = project();
        install(project.path(), &tree(&[("p.tres", "1")])).unwrap();
        files::write(&folder.join("p.tres"), "mine").unwrap();
        install(project.path(), &tree(&[("p.tres", "1")])).unwrap();
        assert_eq!(contents(&folder), tree(&[("p.tres", "mine")]));

        install(project.path(), &tree(&[("p.tres", "2")])).unwrap();
        files::write(&folder.join("p.tres"), "again").unwrap();
        let backups = install(project.path(), &tree(&[("p.tres", "3")])).unwrap();
        assert_eq!(backups, [folder.join("p.tres.backup2")]);
        let expected = [("p.tres", "3"), ("p.tres.backup1", "mine"), ("p.tres.backup2", "again")];
        assert_eq!(contents(&folder), tree(&expected));
    }

    #[test]
    fn a_library_in_use_keeps_its_old_bytes() {
        let (project, folder) = project();
        install(project.path(), &tree(&[("bin/lib.so", "old")])).unwrap();
        let mut in_use = fs::File::open(folder.join("bin/lib.so")).unwrap();
        install(project.path(), &tree(&[("bin/lib.so", "new")])).unwrap();
        let mut seen = String::new();
        in_use.read_to_string(&mut seen).unwrap();
        assert_eq!(seen, "old");
        assert_eq!(contents(&folder), tree(&[("bin/lib.so", "new")]));
    }

    #[test]
    fn the_extension_is_listed_once_beside_the_users_others() {
        let (project, _) = project();
        let list = project.path().join(".godot/extension_list.cfg");
        files::write(&list, "res://other.gdextension").unwrap();
        install(project.path(), &Tree::new()).unwrap();
        install(project.path(), &Tree::new()).unwrap();
        let expected = "res://other.gdextension\nres://addons/highground/highground.gdextension\n";
        assert_eq!(files::read_text(&list).unwrap(), expected);
    }
}
