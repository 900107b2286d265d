//! Sorting a folder's files into sets by their names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::names::{Name, Role, natural_order, words};
use super::{NormalMap, Part, RoughnessMap, TextureSet, split_path};

const ALBEDOS: [Role; 4] =
    [Role::Albedo, Role::AlbedoAndOther, Role::AlbedoRoughness, Role::AlbedoSmoothness];
const NORMALS: [Role; 4] = [Role::NormalOpenGl, Role::Normal, Role::NormalDirectX, Role::NormalRoughness];
const PREVIEW_FOLDERS: [&str; 5] = ["preview", "previews", "thumbs", "thumbnails", "macosx"];
const ROUGH: [f32; 2] = [0.0, 1.0];
const SMOOTH: [f32; 2] = [1.0, 0.0];

/// What the alpha of a colour texture is if its name does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unnamed {
    Nothing,
    Smoothness,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matches {
    /// In the order of their names.
    pub sets: Vec<TextureSet>,
    /// Images that belong to no set.
    pub unmatched: Vec<String>,
    /// Those of which a set has another, as in a second size.
    pub doubles: Vec<String>,
}

struct File<'a> {
    path: &'a str,
    folder: &'a str,
    name: Name,
}

/// `images` are relative to a folder called `root`.
pub fn match_files(root: &str, images: &[String], alpha: Unnamed) -> Matches {
    let mut files: Vec<File> = images.iter().filter_map(|path| File::read(root, path)).collect();
    adopt_plain_names(&mut files);
    // Large before small; then PNG before JPEG before EXR, as it happens.
    files.sort_by_key(|file| {
        (file.name.role, Reverse(file.name.side), Reverse(split_path(file.path).2), file.path)
    });

    let mut sets: BTreeMap<_, Vec<&File>> = BTreeMap::new();
    for file in files.iter().filter(|file| file.is_one_of(&ALBEDOS)) {
        let place =
            (natural_order(&file.name.key()), file.folder, file.name.variant.as_deref().map(natural_order));
        sets.entry(place).or_default().push(file);
    }
    let mut matches = Matches::default();
    for file in files.iter().filter(|file| !file.is_one_of(&ALBEDOS)) {
        let nearest = sets.values().filter_map(|set| file.nearness(set[0])).max();
        sets.values_mut()
            .filter(|set| nearest.is_some() && file.nearness(set[0]) == nearest)
            .for_each(|set| set.push(file));
        // An image with no role that is named after a set is its preview.
        if nearest.is_none() {
            matches.unmatched.push(file.path.into());
        }
    }
    for mut set in sets.into_values() {
        let albedo = set[0];
        set.sort_by_key(|file| (Reverse(file.nearness(albedo)), file.name.role));
        let same =
            |a: &&File, b: &&File| a.name.role == b.name.role && a.nearness(albedo) == b.nearness(albedo);
        let doubles = set.chunk_by(same).flat_map(|same| &same[1..]).filter(|file| file.name.role.is_some());
        matches.doubles.extend(doubles.map(|file| file.path.into()));
        matches.sets.push(recipe(albedo, &set, alpha));
    }
    matches.unmatched.sort();
    matches
}

impl<'a> File<'a> {
    /// `None` for what is of no use.
    fn read(root: &str, path: &'a str) -> Option<Self> {
        let (folder, stem, _) = split_path(path);
        if folder.split('/').any(|part| PREVIEW_FOLDERS.contains(&words(part).concat().as_str())) {
            return None;
        }
        let mut name = Name::read(stem);
        let mut folders = folder.rsplit('/').chain([root]).map(Name::read);
        if name.words.is_empty() {
            // As in `Grass/2K/albedo.png`.
            let part = folder.rsplit('/').chain([root]).find(|part| !Name::read(part).words.is_empty());
            name.words = part.map_or_else(|| words(root), |part| Name::read(part).words);
        } else if name.role.is_none() {
            // As in `Normals/grass.png`. A folder called Metal, though, holds metals.
            let is_role = |it: &Name| it.words.is_empty() && it.role != Some(Role::Unused);
            name.role = folders.next().filter(is_role).and_then(|it| it.role);
        }
        (name.role != Some(Role::Unused)).then_some(Self { path, folder, name })
    }

    fn is_one_of(&self, roles: &[Role]) -> bool {
        self.name.role.is_some_and(|role| roles.contains(&role))
    }

    /// Greater the more surely it goes with `albedo`.
    fn nearness(&self, albedo: &Self) -> Option<(bool, usize)> {
        let shares_variant = self.name.variant.is_none() || self.name.variant == albedo.name.variant;
        let shared = self.folder.split('/').zip(albedo.folder.split('/')).take_while(|(a, b)| a == b).count();
        (shares_variant && self.name.key() == albedo.name.key())
            .then_some((self.folder == albedo.folder, shared))
    }
}

/// `grass.png` is a colour texture if it has a `grass_normal.png`, or if no file says that it is one.
fn adopt_plain_names(files: &mut [File]) {
    let keys = |is_wanted: fn(&File) -> bool| -> Vec<String> {
        files.iter().filter(|file| is_wanted(file)).map(|file| file.name.key()).collect()
    };
    let (coloured, mapped) = (keys(|file| file.is_one_of(&ALBEDOS)), keys(|file| file.name.role.is_some()));
    for file in files.iter_mut().filter(|file| file.name.role.is_none()) {
        let key = file.name.key();
        if coloured.is_empty() || (mapped.contains(&key) && !coloured.contains(&key)) {
            file.name.role = Some(Role::Albedo);
        }
    }
}

fn recipe(albedo: &File, files: &[&File], alpha: Unnamed) -> TextureSet {
    let normal = files.iter().find(|file| file.is_one_of(&NORMALS)).map(|file| NormalMap {
        path: file.path.into(),
        is_directx: file
            .is_one_of(&[Role::NormalOpenGl, Role::NormalDirectX])
            .then(|| file.is_one_of(&[Role::NormalDirectX])),
    });
    let roughness = |file: &&File| {
        let (part, range) = match file.name.role? {
            Role::Roughness => (Part::Grey, ROUGH),
            Role::Orm => (Part::Green, ROUGH),
            Role::Gloss | Role::Specular => (Part::Grey, SMOOTH),
            Role::MaskMap | Role::AlbedoSmoothness => (Part::Alpha, SMOOTH),
            Role::AlbedoRoughness | Role::NormalRoughness => (Part::Alpha, ROUGH),
            _ => return None,
        };
        Some(RoughnessMap { path: file.path.into(), part, range })
    };
    let unnamed = (alpha == Unnamed::Smoothness && albedo.is_one_of(&[Role::Albedo])).then(|| RoughnessMap {
        path: albedo.path.into(),
        part: Part::Alpha,
        range: SMOOTH,
    });
    TextureSet {
        albedo: Some(albedo.path.into()),
        normal,
        roughness_maps: files.iter().filter_map(roughness).chain(unnamed).collect(),
        ..TextureSet::named(albedo.name.title())
    }
}
