//! Resources with nothing of the addon in them. Whatever has nothing already is kept as it is, so a user's own files
//! stay references.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::{
    ClassDb, CompressedTexture2D, CompressedTexture2DArray, ImageTexture, ResourceLoader, Shader,
    ShaderInclude,
};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::array_file;
use crate::texture_array;

const ADDON: &str = "res://addons/highground/";
/// What a prop's scene may hold that needs the library.
const OUR_NODES: [&str; 15] = [
    "BuildGridOverlay",
    "CliffMap",
    "FogOfWarManager",
    "FogRevealer",
    "FogVisibility",
    "FootprintPreview",
    "TerrainDeformer",
    "TerrainFocus",
    "TerrainFoundation",
    "TerrainHole",
    "TerrainMinimap",
    "TerrainRoad",
    "TerrainSynchronizer",
    "TileTerrain",
    "WorldGrid",
];

pub struct Detacher {
    /// Each resource that was met, and what stands for it.
    known: BTreeMap<InstanceId, [Gd<Resource>; 2]>,
    /// What the scene puts before a texture file's name.
    prefix: String,
    /// The files that must lie beside the scene, by the paths that it knows them by.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Detacher {
    pub fn new(prefix: String) -> Self {
        Self { known: BTreeMap::new(), prefix, files: BTreeMap::new() }
    }

    pub fn detached<T: Inherits<Resource>>(&mut self, original: &Gd<T>) -> Gd<T> {
        let resource = original.clone().upcast::<Resource>();
        let id = resource.instance_id();
        if !self.known.contains_key(&id) {
            // First as itself, in case it holds itself.
            self.known.insert(id, [resource.clone(), resource.clone()]);
            if let Some(copy) = self.copy(&resource) {
                self.known.insert(id, [resource, copy]);
            }
        }
        self.known[&id][1].clone().try_cast().unwrap_or_else(|_| original.clone())
    }

    /// `None` if it needs none.
    fn copy(&mut self, resource: &Gd<Resource>) -> Option<Gd<Resource>> {
        let is_ours = resource.get_path().begins_with(ADDON);
        if let Some(images) = texture_array::images(&resource.to_variant()) {
            let (name, bytes) = array_file::encode(&images);
            let path = format!("{}{name}", self.prefix);
            let is_new = self.files.insert(path.clone(), bytes).is_none();
            let mut known = self.known.values().map(|[_, copy]| copy).filter(|_| !is_new);
            return known.find(|copy| copy.get_path().to_string() == path).cloned().or_else(|| {
                let mut reference = CompressedTexture2DArray::new_gd();
                reference.set_path_cache(&path);
                Some(reference.upcast())
            });
        }
        if let Ok(shader) = resource.clone().try_cast::<Shader>() {
            let mut included = BTreeSet::new();
            let code = inlined(&shader.get_code(), &shader.get_path(), &mut included);
            return (is_ours || included.iter().any(|path| path.starts_with(ADDON))).then(|| {
                let mut copy = Shader::new_gd();
                copy.set_code(&code);
                copy.upcast()
            });
        }
        if let Ok(texture) = resource.clone().try_cast::<CompressedTexture2D>() {
            let mut image = is_ours.then(|| texture.get_image())??.duplicate_resource();
            // It was compressed for this machine's graphics card.
            image.decompress();
            return ImageTexture::create_from_image(&image).map(Gd::upcast);
        }
        if let Ok(scene) = resource.clone().try_cast::<PackedScene>() {
            return self.copy_scene(&scene).map(Gd::upcast);
        }
        if resource.is_class("Script") || resource.is_class("Image") {
            return None;
        }
        let properties = self.properties(&resource.clone().upcast());
        (is_ours || properties.iter().any(|(.., has_changed)| *has_changed)).then_some(())?;
        let mut copy = ClassDb::singleton()
            .instantiate(&StringName::from(&resource.get_class()))
            .try_to::<Gd<Resource>>()
            .ok()?;
        properties.iter().for_each(|(name, value, _)| copy.set(name, value));
        Some(copy)
    }

    fn copy_scene(&mut self, scene: &Gd<PackedScene>) -> Option<Gd<PackedScene>> {
        let mut root = scene.can_instantiate().then(|| scene.instantiate())??;
        let mut has_changed = !is_file(&scene.get_path());
        let mut nodes: Vec<_> =
            [root.clone()].into_iter().chain(root.find_children("*").iter_shared()).collect();
        for node in &mut nodes {
            has_changed |= node.get_scene_file_path().begins_with(ADDON);
            if OUR_NODES.iter().any(|class| node.is_class(*class)) {
                let was_root = *node == root;
                *node = stand_in(node.clone());
                (root, has_changed) = (if was_root { node.clone() } else { root }, true);
            }
            for (name, value, _) in self.properties(&node.clone().upcast()).iter().filter(|it| it.2) {
                node.set(name, value);
                has_changed = true;
            }
        }
        let copy = has_changed.then(|| {
            // Instances within it would bring their originals back.
            nodes.iter_mut().for_each(|node| node.set_scene_file_path(""));
            nodes[1..].iter_mut().for_each(|node| node.set_owner(&root));
            let mut copy = PackedScene::new_gd();
            copy.pack(&root);
            copy
        });
        root.free();
        copy
    }

    /// What an object saves, detached, and whether that changed each.
    fn properties(&mut self, object: &Gd<Object>) -> Vec<(StringName, Variant, bool)> {
        let is_stored =
            |it: &VarDictionary| it.at("usage").to::<i64>() as u64 & PropertyUsageFlags::STORAGE.ord() != 0;
        let stored = object.get_property_list().iter_shared().filter(is_stored).collect::<Vec<_>>();
        let read = |property: VarDictionary| {
            let name = StringName::from(&property.at("name").to_string());
            let value = object.get(&name);
            let changed = self.changed(&value);
            let has_changed = changed.is_some();
            (name, changed.unwrap_or(value), has_changed)
        };
        stored.into_iter().map(read).collect()
    }

    /// A value with its resources detached, if that changes any.
    fn changed(&mut self, value: &Variant) -> Option<Variant> {
        let keys: Vec<Variant> = match value.get_type() {
            VariantType::OBJECT => {
                let resource = value.try_to::<Gd<Resource>>().ok()?;
                return Some(self.detached(&resource)).filter(|it| *it != resource).map(|it| it.to_variant());
            }
            VariantType::ARRAY => {
                (0..value.call("size", &[]).to::<i64>()).map(|at| at.to_variant()).collect()
            }
            VariantType::DICTIONARY => value.call("keys", &[]).to::<AnyArray>().iter_shared().collect(),
            _ => return None,
        };
        let mut copy = None;
        for key in keys {
            if let Some(item) = self.changed(&value.call("get", std::slice::from_ref(&key))) {
                copy.get_or_insert_with(|| value.call("duplicate", &[])).call("set", &[key, item]);
            }
        }
        copy
    }
}

/// Whether a resource of this path has a file to itself.
pub fn is_file(path: &GString) -> bool {
    !path.is_empty() && !path.contains("::")
}

/// Puts a plain node in the place of one of ours, and frees that.
fn stand_in(mut ours: Gd<Node>) -> Gd<Node> {
    let mut plain = Node3D::new_alloc();
    plain.set_transform(crate::scene::local_transform(&ours));
    plain.set_name(&ours.get_name());
    ours.replace_by_ex(&plain).keep_groups(true).done();
    ours.free();
    plain.upcast()
}

/// Shader code with each include written out once, as Godot's preprocessor has it.
fn inlined(code: &GString, path: &GString, included: &mut BTreeSet<String>) -> String {
    let mut expand = |line: &str| {
        let name =
            line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.split('"').nth(1)?;
        let name = GString::from(name);
        let full =
            if name.is_absolute_path() { name } else { path.get_base_dir().path_join(&name).simplify_path() };
        let exists = ResourceLoader::singleton().exists(&full);
        let include = exists.then(|| try_load::<ShaderInclude>(&full).ok())??;
        let is_new = included.insert(include.get_path().to_string());
        Some(if is_new { inlined(&include.get_code(), &include.get_path(), included) } else { String::new() })
    };
    code.to_string().lines().map(|line| expand(line).unwrap_or_else(|| line.into()) + "\n").collect()
}
