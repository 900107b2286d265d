mod folder;
mod heightmap;
mod images;
mod sources;
mod storing;
mod textures;
mod unity;
mod warcraft;

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::global::Error as Code;
use godot::prelude::*;

use crate::data::TileTerrainData;
use crate::job::{Job, Task};
use crate::palette::TileTerrainPalette;
use crate::report::Outcome;

/// Makes a map from a file, or brings heights, holes, masks, colour and normals into a map that exists.
///
/// The top row of an image is north. A path with `{x}` and `{y}` in place of numbers, such as `land_x{x}_y{y}.png`, is a grid of tiles that is read as one image. A call that fails changes nothing, logs one error, and keeps it for `get_error_message`. Any call may run on a `Thread`, one at a time, while the main thread watches `get_progress`. Settings are read and checked when a call starts.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct TerrainImporter {
    base: Base<RefCounted>,
    job: Job,
    /// A call on a thread cannot bind the importer mutably while the main thread asks for its progress.
    found: Mutex<Found>,

    /// How a pixel holds its height: an `ENCODING_` constant.
    #[var]
    encoding: i64,
    /// Metres between the new map's samples.
    #[var]
    #[init(val = 1.0)]
    cell_size: f64,
    /// Takes the cell size from a file that states one (GeoTIFF, `.hgt`, `.asc`), instead of `cell_size`.
    #[var]
    use_file_cell_size: bool,
    /// A height is `value * height_scale + height_offset`. The value runs from 0 to 1 in unsigned images and raw files, and is as stored for floats, signed integers and map tiles.
    #[var]
    #[init(val = 1.0)]
    height_scale: f64,
    /// Metres added to every height.
    #[var]
    height_offset: f64,
    /// Reads the `.range` file that `TerrainExporter` writes beside a heightmap. It supplies only settings that are still at their defaults.
    #[var]
    #[init(val = true)]
    use_range_file: bool,
    /// A raw file's width and height in pixels, or zero to work them out.
    #[var]
    raw_size: Vector2i,
    /// What a raw file's values are: a `RAW_` constant.
    #[var]
    raw_format: i64,
    /// A raw file's byte order: a `BYTE_ORDER_` constant.
    #[var]
    byte_order: i64,
    /// The EXR channel or layer to read, or empty to work it out.
    #[var]
    channel_name: GString,
    /// The pixels that each tile of a grid shares with the next. With -1, tiles of an odd width share their edges, and others share nothing.
    #[var]
    #[init(val = -1)]
    tile_overlap: i64,
    /// Whether the `{y}` of a grid of tiles counts northwards.
    #[var]
    tiles_from_south: bool,
    /// Opens holes where the file has no heights. The ground is filled in from its neighbours either way.
    #[var]
    voids_as_holes: bool,
    /// Takes transparent pixels, and the usual markers such as -9999 and -32768, for voids. NaN and a value that the file declares void always are.
    #[var]
    #[init(val = true)]
    detect_voids: bool,
    /// One more value that marks a void, as stored (so 0 to 65535 in a 16-bit image), or `NAN`.
    #[var]
    #[init(val = f64::NAN)]
    void_value: f64,
    /// Samples a side to resample a heightmap to, or zero for a sample per pixel. With one side zero, the shape is kept.
    #[var]
    size: Vector2i,
    /// Swaps west and east.
    #[var]
    flip_x: bool,
    /// Swaps north and south.
    #[var]
    flip_y: bool,
    /// Smooths the steps of an 8-bit or other whole-number file. No height moves by more than half a step.
    #[var]
    smooth_terraces: bool,
    /// Turns heights into cliff levels.
    #[var]
    cliff_levels: bool,
    /// Metres from one of the new map's cliff levels to the next, or 0 for its cell size.
    #[var]
    level_height: f64,
    /// With `cliff_levels`, keeps what is left of each height as sculpted height. Otherwise every level is flat.
    #[var]
    keep_remainder: bool,
    /// The most layers that splat maps may use, up to 16. Those that cover most are kept. It limits `import_textures` too.
    #[var]
    #[init(val = 16)]
    max_layers: i64,
    /// Whether green points down in normal maps, as for DirectX, Unreal and some of Unity's.
    #[var]
    directx_normals: bool,
    /// Larger textures are shrunk to this many pixels a side, up to 4096, as they become layers.
    #[var]
    #[init(val = 2048)]
    max_texture_size: i64,
    /// For `import_unity`: Terrain Width, Height and Length, from Unity's terrain settings. At zero, `cell_size` and `height_scale` count instead.
    #[var]
    unity_size: Vector3,
    /// For `import_unity`: the names of the layers in Unity's order, or empty to work that out.
    #[var]
    unity_layers: PackedStringArray,
}

/// What the last calls found besides their results.
#[derive(Default)]
struct Found {
    palette: Option<Gd<TileTerrainPalette>>,
    splat_layers: PackedInt32Array,
}

/// What a file held.
pub struct Imported {
    pub data: Gd<TileTerrainData>,
    pub palette: Option<Gd<TileTerrainPalette>>,
}

#[godot_api]
impl TerrainImporter {
    /// Grey, or whichever packing the pixels clearly show. A colour file that leaves doubt is refused.
    #[constant]
    const ENCODING_AUTO: i64 = 0;
    /// The grey or red channel.
    #[constant]
    const ENCODING_GREY: i64 = 1;
    /// Sixteen bits: the high byte in red, the low in green.
    #[constant]
    const ENCODING_RG16: i64 = 2;
    /// Twenty-four bits, from red down to blue.
    #[constant]
    const ENCODING_RGB24: i64 = 3;
    /// Metres, as `256 R + G + B / 256 - 32768`.
    #[constant]
    const ENCODING_TERRARIUM: i64 = 4;
    /// Metres, as `(65536 R + 256 G + B) / 10 - 10000`.
    #[constant]
    const ENCODING_MAPBOX: i64 = 5;

    /// Worked out from the file's name, length and content.
    #[constant]
    const RAW_AUTO: i64 = 0;
    /// Unsigned bytes.
    #[constant]
    const RAW_UINT8: i64 = 1;
    /// Unsigned 16-bit integers.
    #[constant]
    const RAW_UINT16: i64 = 2;
    /// Signed 16-bit integers.
    #[constant]
    const RAW_INT16: i64 = 3;
    /// 32-bit floats.
    #[constant]
    const RAW_FLOAT32: i64 = 4;

    /// Whichever order gives the smoother ground.
    #[constant]
    const BYTE_ORDER_AUTO: i64 = 0;
    /// The low byte first, which Unity calls Windows.
    #[constant]
    const BYTE_ORDER_LITTLE: i64 = 1;
    /// The high byte first, which Unity calls Mac.
    #[constant]
    const BYTE_ORDER_BIG: i64 = 2;

    /// Emitted on the main thread as a call gets on, with `ratio` rising to 1.
    #[signal]
    fn progressed(ratio: f32);

    /// Returns the map in a file, or `null`. A heightmap gives a sample for each pixel, unless `size` is set.
    #[func(gd_self)]
    fn import_file(this: Gd<Self>, path: GString) -> Option<Gd<TileTerrainData>> {
        let imported = Self::run(&this, "import_file", |task| read(&this, &path.to_string(), task)).ok();
        this.bind().found().palette = imported.as_ref().and_then(|it| it.palette.clone());
        imported.map(|it| it.data)
    }

    /// Returns the layers that the last imported file describes, or `null` if it has none.
    #[func]
    fn get_palette(&self) -> Option<Gd<TileTerrainPalette>> {
        self.found().palette.clone()
    }

    /// Returns why the last call failed, or an empty string.
    #[func]
    fn get_error_message(&self) -> GString {
        self.job.error()
    }

    /// Returns sentences on what the last call worked out, mended or left out.
    #[func]
    fn get_report(&self) -> PackedStringArray {
        self.job.notes()
    }

    /// Returns how far the current call has got, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.job.progress()
    }

    /// Stops the call that is under way, if any. It changes nothing, logs nothing, and returns `null` or `ERR_SKIP`.
    #[func]
    fn cancel(&self) {
        self.job.cancel();
    }
}

impl TerrainImporter {
    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a method's body with nothing bound, so that other threads and signal handlers may call in.
    fn run<T>(this: &Gd<Self>, method: &str, body: impl FnOnce(&Task) -> Outcome<T>) -> Result<T, Code> {
        let job = this.bind().job.clone();
        job.run(this.clone().upcast(), &format!("TerrainImporter.{method}"), body)
    }
}

/// Each kind of file has its arm.
fn read(importer: &Gd<TerrainImporter>, path: &str, task: &Task) -> Outcome<Imported> {
    match GString::from(path).get_extension().to_lower().to_string().as_str() {
        "terrain" | "ron" => {
            let data = crate::data::files::load(path)?;
            let palette = data.bind().stored_palette();
            Ok(Imported { data, palette })
        }
        "w3e" => warcraft::import(importer, path, task),
        "w3x" | "w3m" | "w3n" => warcraft::refuse_archive(path),
        _ => heightmap::import(importer, path, task),
    }
}
