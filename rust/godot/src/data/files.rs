//! `.terrain` and `.ron` files. Nothing here goes through Godot's resource loading, so no file can run a script.

use std::io::{Read, Seek};

use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::error::within;
use highground_core::map::Map;
use highground_core::progress::Progress;
use highground_formats::extras::Extras;
use highground_formats::terrain_file::{self, Opened, TerrainFile};
use highground_formats::{Error, Problem, map_text};

use super::{TileTerrainData, metadata};
use crate::files;
use crate::report::{Outcome, Refusal, attempt, attempt_with_code};

pub const EXTENSIONS: [&str; 2] = ["terrain", "ron"];
const DEFAULT_MEGABYTES: i64 = 8192;
/// How much of a text file is looked at for its first word.
const START_BYTES: u64 = 1 << 16;

#[godot_api(secondary)]
impl TileTerrainData {
    /// Saves the map as a `.terrain` file, or as readable text if `path` ends in `.ron`. If it fails, or the game is killed, the old file stays whole. `ResourceSaver` does the same for those extensions.
    #[func]
    fn save_file(&self, path: GString) -> Code {
        attempt_with_code("TileTerrainData.save_file", || {
            self.to_save()?.write(&path.to_string(), Progress::UNHEARD)
        })
    }

    /// Returns a new map from a `.terrain` or `.ron` file, or `null` with an error. It never runs a script or opens another file, so unlike `load` it is safe for maps that players made. A map that would take more than `max_megabytes` of memory is refused.
    ///
    /// A map of more than 2049 x 2049 samples opens at once, and is read as it is used, within `get_memory_budget`. A damaged page gives one error and reads as flat ground; see `get_damaged_areas`.
    #[func]
    fn load_file(path: GString, #[opt(default = DEFAULT_MEGABYTES)] max_megabytes: i64) -> Option<Gd<Self>> {
        attempt("TileTerrainData.load_file", || {
            load_within(&path.to_string(), within("max_megabytes", max_megabytes, 1..=1 << 30)?)
        })
    }
}

/// All that a file holds, apart from its resource, so that nothing is bound while it is written.
pub struct ToSave(Map, Extras);

impl TileTerrainData {
    pub fn to_save(&self) -> Outcome<ToSave> {
        self.check_unlocked()?;
        let extras = Extras {
            is_16_bit: self.file_16_bit,
            layers: self.layer_settings()?,
            name: self.base().get_name().to_string(),
            metadata: metadata::to_json(&self.base())?,
        };
        extras.check()?;
        Ok(ToSave(self.map.read().clone(), extras))
    }
}

impl ToSave {
    pub fn write(&self, path: &str, progress: Progress) -> Outcome<()> {
        let Self(map, extras) = self;
        match &*GString::from(path).get_extension().to_lower().to_string() {
            "terrain" => terrain_file::save(&files::writable(path)?, map, extras, progress)
                .map_err(|error| files::failed(path, error)),
            "ron" => {
                let cells = map.layout().cells().count();
                within("the number of cells of a map in text", cells, 1..=map_text::MAX_CELLS)?;
                files::write_atomically(path, |file| map_text::write(file, map, extras))
            }
            _ => Err(files::refusal(
                path,
                "its name must end in .terrain or .ron",
                Code::ERR_FILE_UNRECOGNIZED,
            )),
        }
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
    let file = files::open_shared(path)?;
    let read = if is_text_map(path) { read_text(file, limit) } else { read_binary(file, path, limit) };
    let (Opened { map, store }, extras) = read.map_err(|error| {
        let code = Refusal::from(error.clone()).code();
        files::refusal(path, error, code)
    })?;
    let metadata = metadata::from_json(&extras.metadata)
        .ok_or_else(|| files::problem(path, "its metadata is damaged"))?;
    let mut data = TileTerrainData::holding(map);
    data.set_name(&extras.name);
    metadata.into_iter().for_each(|(key, value)| data.set_meta(&key, &value));
    data.bind_mut().store = store;
    data.bind_mut().file_16_bit = extras.is_16_bit;
    data.bind_mut().keep_layer_settings(extras.layers);
    Ok(data)
}

fn read_binary(file: files::SharedFile, path: &str, limit: usize) -> Result<(Opened, Extras), Error> {
    let (file, path) = (TerrainFile::open(file)?, path.to_owned());
    let extras = file.extras().clone();
    let complain = move |error| {
        attempt::<()>("Reading TileTerrainData", || Err(files::problem(&path, error)));
    };
    Ok((file.into_map(limit, complain)?, extras))
}

fn read_text(mut file: impl Read + Seek, limit: usize) -> Result<(Opened, Extras), Error> {
    let mut whole = || {
        let (mut bytes, limit) = (Vec::new(), limit.min(map_text::MAX_BYTES));
        if file.seek(std::io::SeekFrom::End(0))? > limit as u64 {
            return Err(Problem::TooLarge { limit });
        }
        file.rewind()?;
        Ok(file.read_to_end(&mut bytes).map(|_| bytes)?)
    };
    let (map, extras) =
        map_text::read(&whole().map_err(|problem| Error { subject: "map", problem })?, limit)?;
    Ok((Opened { map, store: None }, extras))
}
