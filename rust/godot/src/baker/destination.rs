//! Where a bake goes. The scene's own file is replaced last and at once, so until then the old bake is whole.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use godot::classes::resource_loader::CacheMode;
use godot::classes::resource_saver::SaverFlags;
use godot::classes::{Os, ProjectSettings, ResourceLoader, ResourceSaver, ResourceUid};
use godot::global::Error as Code;
use godot::prelude::*;

use super::array_file::ENDING;
use crate::files;
use crate::report::{Outcome, Refusal};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Scene,
    Glb,
    Gltf,
}

pub struct Destination {
    /// As it was given.
    path: String,
    /// As Godot knows it: under `res://` if it is in the project.
    local: GString,
    on_disk: PathBuf,
    ending: String,
    pub format: Format,
}

impl Destination {
    pub fn new(path: &str, terrain: &Gd<Node3D>) -> Outcome<Self> {
        let ending = GString::from(path).get_extension().to_lower().to_string();
        let format = match &*ending {
            "scn" | "tscn" => Format::Scene,
            "glb" => Format::Glb,
            "gltf" => Format::Gltf,
            _ => {
                let cause = "its name must end in .scn, .tscn, .glb or .gltf";
                return Err(files::refusal(path, cause, Code::ERR_FILE_UNRECOGNIZED));
            }
        };
        let on_disk = files::writable(path)?;
        let local = ProjectSettings::singleton().localize_path(path);
        let this = Self { path: path.into(), local, on_disk, ending, format };
        if !this.on_disk.parent().is_some_and(|folder| folder.is_dir()) {
            return Err(files::unwritten(path, &ErrorKind::NotFound.into()));
        }
        if this.on_disk.is_dir() {
            return Err(this.refusal("it is a folder, not a file", Code::ERR_FILE_CANT_WRITE));
        }
        let mut line =
            std::iter::successors(Some(terrain.clone().upcast::<Node>()), |node| node.get_parent());
        let is_there = |it: GString| {
            ProjectSettings::singleton().globalize_path(&it).simplify_path() == this.full_path()
        };
        if line.any(|node| is_there(node.get_scene_file_path())) {
            let cause = "it is the scene that holds the terrain; bake to another file";
            return Err(this.refusal(cause, Code::ERR_ALREADY_IN_USE));
        }
        Ok(this)
    }

    pub fn refusal(&self, cause: &str, code: Code) -> Refusal {
        files::refusal(&self.path, cause, code)
    }

    /// A name for the scene's root.
    pub fn title(&self) -> String {
        let title = self.local.get_file().get_basename().to_pascal_case().validate_node_name();
        if title.is_empty() { "Terrain".into() } else { title.to_string() }
    }

    /// How the scene names its textures. Godot 4.6 misreads a relative path in a binary scene.
    pub fn texture_prefix(&self) -> String {
        self.local.get_base_dir().path_join(&format!("{}/{}_", self.folder_name(), self.ending)).to_string()
    }

    pub fn write(&self, bytes: &[u8]) -> Outcome<()> {
        files::write_atomically(&self.path, |file| file.write_all(bytes))
    }

    pub fn write_scene(&self, root: &Gd<Node3D>, textures: &BTreeMap<String, Vec<u8>>) -> Outcome<()> {
        let bytes = self.encode(root)?;
        let folder = self.on_disk.with_file_name(self.folder_name());
        let place = |path: &String| folder.join(path.rsplit('/').next().unwrap_or_default());
        let wanted: Vec<PathBuf> = textures.keys().map(place).collect();
        let earlier = self.textures_in(&folder);
        let written = wanted.iter().zip(textures.values()).try_for_each(|(path, bytes)| {
            let unwritten = |error: io::Error| files::unwritten(&folder.to_string_lossy(), &error);
            fs::create_dir_all(&folder).map_err(unwritten)?;
            files::write_atomically(&path.to_string_lossy(), |file| file.write_all(bytes))
        });
        let outcome = written.and_then(|()| self.write(&bytes));

        let kept = if outcome.is_ok() { &wanted } else { &earlier };
        for path in self.textures_in(&folder).into_iter().filter(|path| !kept.contains(path)) {
            drop((fs::remove_file(path.with_added_extension("uid")), fs::remove_file(path)));
        }
        // It goes only if it is empty.
        drop(fs::remove_dir(&folder));
        if outcome.is_ok() && ResourceLoader::singleton().has_cached(&self.local) {
            // Or the next `load` would give the old bake.
            ResourceLoader::singleton().load_ex(&self.local).cache_mode(CacheMode::REPLACE).done();
        }
        outcome
    }

    /// Godot saves only to files, and not atomically, so it saves to a temporary one.
    fn encode(&self, root: &Gd<Node3D>) -> Outcome<Vec<u8>> {
        let name = format!("highground-{}-{}.{}", std::process::id(), root.instance_id(), self.ending);
        let (draft, mut scene) = (Os::singleton().get_temp_dir().path_join(&name), PackedScene::new_gd());
        let is_saved = scene.pack(root) == Code::OK
            && ResourceSaver::singleton().save_ex(&scene).path(&draft).flags(SaverFlags::COMPRESS).done()
                == Code::OK;
        // Other scenes know the old bake by it.
        let uid = self.on_disk.exists().then(|| ResourceLoader::singleton().get_resource_uid(&self.local));
        if let Some(uid) = uid.filter(|&uid| is_saved && uid != i64::from(ResourceUid::INVALID_ID)) {
            ResourceSaver::singleton().set_uid(&draft, uid);
        }
        let bytes = fs::read(draft.to_string()).unwrap_or_default();
        drop(fs::remove_file(draft.to_string()));

        // Godot does not notice a full disk.
        let nodes = || bytes.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"[node ")).count();
        let is_whole = match &*self.ending {
            "scn" => bytes.len() > 4 && bytes.ends_with(b"RSCC"),
            _ => {
                bytes.ends_with(b"\n")
                    && scene.get_state().is_some_and(|it| nodes() >= it.get_node_count() as usize)
            }
        };
        let cause = format!("its draft could not be written to {}", Os::singleton().get_temp_dir());
        (is_saved && is_whole).then_some(bytes).ok_or_else(|| self.refusal(&cause, Code::ERR_FILE_CANT_WRITE))
    }

    /// The files in `folder` that a bake to this path has written.
    fn textures_in(&self, folder: &Path) -> Vec<PathBuf> {
        let is_ours = |name: &str| {
            let hash = name.strip_prefix(&format!("{}_", self.ending)).and_then(|it| it.strip_suffix(ENDING));
            hash.is_some_and(|hash| u64::from_str_radix(hash, 16).is_ok())
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(|it| is_ours(&it.file_name().to_string_lossy())).map(|it| it.path()).collect()
    }

    fn folder_name(&self) -> String {
        format!("{}_textures", self.local.get_file().get_basename())
    }

    fn full_path(&self) -> GString {
        GString::from(&*self.on_disk.to_string_lossy()).simplify_path()
    }
}
