//! A folder that holds a terrain exported from Unity: which file is what, and the layers that it describes.
//! Paths are relative to that folder.

mod layer;
mod order;
mod terrain;
mod text;

pub use layer::{Meta, TerrainLayer};
pub use order::layer_guids;
pub use terrain::{Terrain, kept_sets};
pub use text::BadField;

use crate::texture_sets::names::{Name, natural_order, words};
use crate::texture_sets::{Part, TextureSet, Unnamed, listed, match_files, split_path};

/// All that is read of a layer, a `.meta` file or an asset lies within this many bytes of its start.
pub const MAX_BYTES: u64 = 256 << 10;
const RAW: [&str; 3] = ["raw", "r16", "r8"];
const SPLAT: [&str; 4] = ["splat", "alphamap", "controlmap", "controltex"];

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// Empty for the folder itself.
    pub path: String,
    pub cause: String,
}

pub struct Export<'a> {
    /// The folder's own name.
    pub name: &'a str,
    pub files: &'a [String],
    /// Those of the files that are images or raw heights.
    pub images: &'a [String],
    /// The start of a file, or nothing if it cannot be read.
    pub read: &'a dyn Fn(&str) -> Vec<u8>,
}

pub struct Layers {
    /// One for each channel of the splat maps, as far as they are known.
    pub sets: Vec<TextureSet>,
    pub notes: Vec<String>,
}

pub fn is_raw(path: &str) -> bool {
    RAW.contains(&split_path(path).2.as_str())
}

impl Export<'_> {
    /// The one raw file, or else the one image that is called a heightmap.
    pub fn heightmap(&self) -> Result<&String, Error> {
        let mut found: Vec<_> = self.images.iter().filter(|path| is_raw(path)).collect();
        if found.is_empty() {
            found.extend(self.images.iter().filter(|path| key(path).ends_with("heightmap")));
        }
        let cause = match found[..] {
            [one] => return Ok(one),
            [] => "it holds no heightmap; write one with Export Raw in Unity's terrain settings".into(),
            _ => format!("it holds several heightmaps; import one of them: {}", listed(&found)),
        };
        Err(Error { path: String::new(), cause })
    }

    /// In order. Where several terrains share the folder, those that are named after `heightmap`.
    pub fn splat_maps(&self, heightmap: &str) -> Result<Vec<&String>, Error> {
        let mut found: Vec<_> = self.images.iter().filter(|path| splat_owner(path).is_some()).collect();
        found.sort_by_key(|path| natural_order(path));
        let own = terrain_name(heightmap);
        if found.iter().any(|path| splat_owner(path).as_ref() == Some(&own)) {
            found.retain(|path| splat_owner(path).as_ref() == Some(&own));
        }
        if found.iter().any(|path| splat_owner(path) != splat_owner(found[0])) {
            let cause =
                format!("it holds the splat maps of several terrains; keep one's: {}", listed(&found));
            return Err(Error { path: String::new(), cause });
        }
        Ok(found)
    }

    /// `order` names the layers, unless it is empty.
    pub fn layers(&self, heightmap: &str, order: &[String]) -> Result<Layers, Error> {
        let is_texture = |path: &&String| {
            *path != heightmap && !is_raw(path) && splat_owner(path).is_none() && !key(path).contains("holes")
        };
        let textures: Vec<String> = self.images.iter().filter(is_texture).cloned().collect();
        let named = match_files(self.name, &textures, Unnamed::Smoothness);
        let mut files = self.with_extension("terrainlayer");
        files.sort_by_key(|path| natural_order(split_path(path).1));
        let mut notes = Vec::new();

        let sets = if files.is_empty() {
            if !named.unmatched.is_empty() {
                notes.push(format!("These match no layer: {}.", listed(&named.unmatched)));
            }
            let names: Vec<_> = named.sets.iter().map(|set| set.name.as_str()).collect();
            in_order(&names, order, &mut notes)?.into_iter().map(|at| named.sets[at].clone()).collect()
        } else {
            let chosen =
                match order.is_empty().then(|| self.asset_order(heightmap, &files, &mut notes)).flatten() {
                    Some(chosen) => chosen,
                    None => {
                        let names: Vec<_> = files.iter().map(|path| split_path(path).1).collect();
                        in_order(&names, order, &mut notes)?.into_iter().map(Some).collect()
                    }
                };
            let metas: Vec<Meta> = textures.iter().map(|path| self.meta(path)).collect();
            let layer = |(index, file): (usize, Option<usize>)| match file {
                Some(file) => self.layer(files[file], &metas, &named.sets, &mut notes),
                None => Ok(TextureSet::named(format!("Layer {index}"))),
            };
            chosen.into_iter().enumerate().map(layer).collect::<Result<_, _>>()?
        };
        Ok(Layers { sets, notes })
    }

    fn with_extension(&self, extension: &str) -> Vec<&String> {
        self.files.iter().filter(|path| split_path(path).2 == extension).collect()
    }

    fn meta(&self, path: &str) -> Meta {
        let name = format!("{path}.meta");
        let file = self.files.iter().find(|file| file.eq_ignore_ascii_case(&name));
        Meta::read(path, &file.map(|file| (self.read)(file)).unwrap_or_default())
    }

    /// Each channel's place in `files`, if the assets leave no doubt.
    fn asset_order(
        &self,
        heightmap: &str,
        files: &[&String],
        notes: &mut Vec<String>,
    ) -> Option<Vec<Option<usize>>> {
        let metas: Vec<Meta> = files.iter().map(|path| self.meta(path)).collect();
        let known: Vec<&str> =
            metas.iter().map(|meta| meta.guid.as_str()).filter(|it| !it.is_empty()).collect();
        let assets = self.with_extension("asset").into_iter();
        let mut lists: Vec<_> =
            assets.filter_map(|path| Some((path, layer_guids(&(self.read)(path), &known)?))).collect();
        if lists.iter().any(|(path, _)| key(path) == terrain_name(heightmap)) {
            lists.retain(|(path, _)| key(path) == terrain_name(heightmap));
        }
        let (path, guids) = lists.first().filter(|first| lists.iter().all(|list| list.1 == first.1))?;
        notes.push(format!("The layers are in the order of \"{path}\"."));
        Some(
            guids
                .iter()
                .map(|guid| metas.iter().position(|it| !guid.is_empty() && it.guid == *guid))
                .collect(),
        )
    }

    /// A texture that no `.meta` file leads to is looked for under the layer's name.
    fn layer(
        &self,
        path: &str,
        metas: &[Meta],
        named: &[TextureSet],
        notes: &mut Vec<String>,
    ) -> Result<TextureSet, Error> {
        let (name, bytes) = (split_path(path).1, (self.read)(path));
        let bare = |name: &str| Name::read(name).key().replace("terrainlayer", "").replace("layer", "");
        let namesake = named.iter().find(|set| bare(&set.name) == bare(name));
        if bytes.starts_with(&[0]) {
            notes.push(format!("\"{path}\" is binary, so only its name is used. Set Unity's Asset Serialization to Force Text."));
            return Ok(namesake.cloned().unwrap_or_else(|| TextureSet::named(name.into())));
        }
        let layer =
            TerrainLayer::read(&bytes).map_err(|bad| Error { path: path.into(), cause: bad.to_string() })?;
        let guesses = namesake.map_or([None; 3], |set| {
            let mask = set
                .roughness_maps
                .iter()
                .find(|it| it.part == Part::Alpha && Some(&it.path) != set.albedo.as_ref());
            [set.albedo.as_ref(), set.normal.as_ref().map(|it| &it.path), mask.map(|it| &it.path)]
        });
        let files = [0, 1, 2].map(|slot| {
            let guid = layer.textures[slot].as_ref()?;
            let by_guid = metas.iter().find(|meta| meta.guid == *guid);
            let file = by_guid.or_else(|| metas.iter().find(|meta| Some(&meta.path) == guesses[slot]));
            if file.is_none() {
                let role = ["colour texture", "normal map", "mask map"][slot];
                notes.push(format!(
                    "The {role} of \"{name}\" is not in the folder. Copy it in with its .meta file."
                ));
            }
            file.cloned()
        });
        if files[1].as_ref().is_some_and(|file| file.is_bump_map) {
            notes
                .push(format!("The normal map of \"{name}\" is left out: Unity makes it from a grey image."));
        }
        let (set, [x, z]) = (layer.recipe(name.into(), files), layer.tile_size);
        if let Some(tiling) = set.tiling.filter(|_| x != z) {
            notes.push(format!("\"{name}\" repeats every {tiling:.1} m, in place of {x} by {z}."));
        }
        Ok(set)
    }
}

/// The places in `names` of those in `order`, or of them all.
fn in_order(names: &[&str], order: &[String], notes: &mut Vec<String>) -> Result<Vec<usize>, Error> {
    if order.is_empty() {
        if names.len() > 1 {
            let hint = "If Unity has another, set `unity_layers` or add the terrain's .asset file";
            notes.push(format!("The layers are in the order of their names: {}. {hint}.", listed(names)));
        }
        return Ok((0..names.len()).collect());
    }
    let place = |wanted: &String| {
        names.iter().position(|name| words(name).concat() == words(wanted).concat()).ok_or_else(|| Error {
            path: String::new(),
            cause: format!(
                "`unity_layers` names \"{wanted}\", which is none of its layers ({})",
                listed(names)
            ),
        })
    };
    order.iter().map(place).collect()
}

fn key(path: &str) -> String {
    words(split_path(path).1).concat()
}

fn terrain_name(heightmap: &str) -> String {
    key(heightmap).replace("heightmap", "")
}

/// The name of the terrain, as in `Island_splatmap_0.png`, if it is a splat map. `splatter_albedo.png` is none.
fn splat_owner(path: &str) -> Option<String> {
    let key = key(path);
    SPLAT.iter().find_map(|word| {
        let (owner, rest) = key.rsplit_once(word)?;
        let rest = rest.trim_matches(|it: char| it.is_ascii_digit());
        (["", "map", "alpha", "ure"].contains(&rest) && !is_raw(path)).then(|| owner.to_owned())
    })
}
