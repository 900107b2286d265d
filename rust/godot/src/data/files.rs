//! `.terrain` and `.ron` files. Nothing here goes through Godot's resource loading, so no file can run a script.

use std::io::{BufReader, Read, Seek};

use godot::classes::Json;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::error::within;
use highground_core::map::Map;
use highground_formats::extras::Extras;
use highground_formats::terrain_file::{self, TerrainFile};
use highground_formats::{Problem, map_text};

use super::TileTerrainData;
use crate::files;
use crate::report::{Outcome, Refusal, attempt, attempt_with_code};

pub const EXTENSIONS: [&str; 2] = ["terrain", "ron"];
/// The editor loads the script that this metadata names.
const SCRIPT_KEY: &str = "_custom_type_script";
const DEFAULT_MEGABYTES: i64 = 8192;
/// How much of a text file is looked at for its first word.
const START_BYTES: u64 = 1 << 16;

#[godot_api(secondary)]
impl TileTerrainData {
    /// Saves the map as a `.terrain` file, or as readable text if `path` ends in `.ron`. If it fails, or the game is killed, the old file stays whole. `ResourceSaver` does the same for those extensions.
    #[func]
    fn save_file(&self, path: GString) -> Code {
        attempt_with_code("TileTerrainData.save_file", || self.save(&path.to_string()))
    }

    /// Returns a new map from a `.terrain` or `.ron` file, or `null` with an error. It never runs a script or opens another file, so unlike `load` it is safe for maps that players made. A map that would take more than `max_megabytes` of memory is refused.
    #[func]
    fn load_file(path: GString, #[opt(default = DEFAULT_MEGABYTES)] max_megabytes: i64) -> Option<Gd<Self>> {
        attempt("TileTerrainData.load_file", || {
            load_within(&path.to_string(), within("max_megabytes", max_megabytes, 1..=1 << 30)?)
        })
    }
}

impl TileTerrainData {
    pub fn save(&self, path: &str) -> Outcome<()> {
        if self.is_unreadable() {
            return Err(Refusal::Unreadable);
        }
        let (map, extras) = (self.map.read().clone(), self.extras()?);
        match &*GString::from(path).get_extension().to_lower().to_string() {
            "terrain" => terrain_file::save(&files::writable(path)?, &map, &extras)
                .map_err(|it| files::unwritten(path, &it)),
            "ron" => {
                within(
                    "the number of cells of a map in text",
                    map.layout().cells().count(),
                    1..=map_text::MAX_CELLS,
                )?;
                files::write_atomically(path, |file| map_text::write(file, &map, &extras))
            }
            _ => Err(files::refusal(
                path,
                "its name must end in .terrain or .ron",
                Code::ERR_FILE_UNRECOGNIZED,
            )),
        }
    }

    fn extras(&self) -> Outcome<Extras> {
        let (base, mut metadata) = (self.base(), VarDictionary::new());
        for key in base.get_meta_list().iter_shared().filter(|key| *key != SCRIPT_KEY) {
            let value = base.get_meta(&key);
            if holds_object(&value, 0) {
                let name = format_args!("an object under \"{key}\"");
                return Err(highground_core::Error::invalid(
                    "the metadata",
                    name,
                    "plain data in this kind of file",
                )
                .into());
            }
            metadata.set(&GString::from(&key), &value);
        }
        let json =
            || Json::stringify_ex(&Json::from_native(&metadata.to_variant())).full_precision(true).done();
        let extras = Extras {
            is_16_bit: self.file_16_bit,
            layers: self.layer_settings()?,
            name: base.get_name().to_string(),
            metadata: if metadata.is_empty() { String::new() } else { json().to_string() },
        };
        Ok(extras.check().map(|()| extras)?)
    }
}

pub fn load(path: &str) -> Outcome<Gd<TileTerrainData>> {
    load_within(path, DEFAULT_MEGABYTES)
}

/// Whether a file holds a map as text, as other kinds of RON do not.
pub fn is_text_map(path: &str) -> bool {
    let mut start = Vec::new();
    files::open(path).is_ok_and(|file| file.take(START_BYTES).read_to_end(&mut start).is_ok())
        && map_text::is_map(&start)
}

fn load_within(path: &str, megabytes: i64) -> Outcome<Gd<TileTerrainData>> {
    let limit = usize::try_from(megabytes << 20).unwrap_or(usize::MAX);
    let (map, extras) =
        read(BufReader::new(files::open(path)?), is_text_map(path), limit).map_err(|error| {
            let code = Refusal::from(error.clone()).code();
            files::refusal(path, error, code)
        })?;
    let metadata =
        metadata(&extras.metadata).ok_or_else(|| files::problem(path, "its metadata is damaged"))?;
    let mut data = TileTerrainData::holding(map);
    data.set_name(&extras.name);
    metadata.into_iter().for_each(|(key, value)| data.set_meta(&key, &value));
    data.bind_mut().file_16_bit = extras.is_16_bit;
    data.bind_mut().keep_layer_settings(extras.layers);
    Ok(data)
}

fn read(
    mut file: impl Read + Seek,
    is_text: bool,
    limit: usize,
) -> Result<(Map, Extras), highground_formats::Error> {
    if !is_text {
        let mut file = TerrainFile::open(file)?;
        return Ok((file.read_all(limit)?, file.extras().clone()));
    }
    let mut whole = || {
        let (mut bytes, limit) = (Vec::new(), limit.min(map_text::MAX_BYTES));
        if file.seek(std::io::SeekFrom::End(0))? > limit as u64 {
            return Err(Problem::TooLarge { limit });
        }
        file.rewind()?;
        Ok(file.read_to_end(&mut bytes).map(|_| bytes)?)
    };
    map_text::read(&whole().map_err(|problem| highground_formats::Error { subject: "map", problem })?, limit)
}

/// `to_native` makes no objects, and loads no scripts, unless it is told to.
fn metadata(json: &str) -> Option<Vec<(StringName, Variant)>> {
    if json.is_empty() {
        return Some(Vec::new());
    }
    let mut parser = Json::new_gd();
    (parser.parse(json) == Code::OK).then_some(())?;
    let written = parser.get_data().try_to::<VarDictionary>().ok()?;
    // A person would write plain JSON, with none of Godot's types.
    let is_typed = written.get("type") == Some("Dictionary".to_variant());
    if is_typed && names_a_class(&written.to_variant()) {
        return None;
    }
    let entries = if is_typed { Json::to_native(&written.to_variant()).try_to().ok()? } else { written };
    let name = |key: Variant| {
        key.try_to::<GString>().ok().filter(|it| it.is_valid_identifier() && *it != SCRIPT_KEY)
    };
    entries.iter_shared().map(|(key, value)| Some((StringName::from(&name(key)?), value))).collect()
}

/// Anything nested without end counts too.
fn holds_object(value: &Variant, depth: usize) -> bool {
    let inner = |item: Variant| depth > 64 || holds_object(&item, depth + 1);
    match value.get_type() {
        VariantType::OBJECT | VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => true,
        VariantType::ARRAY => value.try_to::<AnyArray>().is_ok_and(|items| items.iter_shared().any(inner)),
        VariantType::DICTIONARY => {
            ["keys", "values"].into_iter().any(|method| inner(value.call(method, &[])))
        }
        _ => false,
    }
}

/// Whether JSON asks for an object or a script, of which `to_native` would complain in its own words.
fn names_a_class(json: &Variant) -> bool {
    if let Ok(fields) = json.try_to::<VarDictionary>() {
        let is_class = |key: Variant| key.to_string() == "props" || key.to_string().ends_with("_script");
        return fields.iter_shared().any(|(key, value)| is_class(key) || names_a_class(&value));
    }
    json.try_to::<VarArray>().is_ok_and(|items| items.iter_shared().any(|item| names_a_class(&item)))
}
