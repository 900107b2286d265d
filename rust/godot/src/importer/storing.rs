//! Moving the pixels that a palette holds into files of the project.

use std::io::Write;

use godot::classes::{DirAccess, Engine, FileAccess, Texture2D};
use godot::global::Error as Code;
use godot::prelude::*;

use super::TerrainImporter;
use crate::files;
use crate::job::{code, is_main_thread};
use crate::layer::TileTerrainLayer;
use crate::palette::TileTerrainPalette;
use crate::report::{Outcome, Refusal, required};

/// Godot's defaults would compress the texture, and paint over its colour wherever it is not rough.
const IMPORT_SETTINGS: &str = "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\n\
    compress/mode=0\ncompress/normal_map=2\nmipmaps/generate=true\nroughness/mode=1\n\
    process/fix_alpha_border=false\ndetect_3d/compress_to=0\n";

#[godot_api(secondary)]
impl TerrainImporter {
    /// Writes the colour and normal maps that `palette` holds itself as PNG files in `folder`, imports them, and has its layers refer to those. No file is overwritten. It works only in the editor, on the main thread, and for a folder that the FileSystem dock shows.
    #[func(gd_self)]
    fn store_textures(this: Gd<Self>, palette: Option<Gd<TileTerrainPalette>>, folder: GString) -> Code {
        code(Self::run(&this, "store_textures", |_| store(&required("palette", palette)?, &folder)))
    }
}

fn store(palette: &Gd<TileTerrainPalette>, folder: &GString) -> Outcome<()> {
    if !Engine::singleton().is_editor_hint() || !is_main_thread() {
        return Err(Refusal::State("it works only in the editor, on the main thread"));
    }
    let editor = Engine::singleton().get_singleton("EditorInterface");
    let mut index: Gd<Object> = required("the editor", editor)?.call("get_resource_filesystem", &[]).to();
    let folder = folder.simplify_path();
    if !folder.begins_with("res://")
        || folder.contains("/.")
        || DirAccess::make_dir_recursive_absolute(&folder) != Code::OK
    {
        let cause = "it must be a folder of the project that can be written, such as res://textures";
        return Err(files::refusal(&folder.to_string(), cause, Code::ERR_FILE_BAD_PATH));
    }
    if index.call("get_filesystem_path", vslice![folder.clone()]).try_to::<Gd<Object>>().is_err() {
        let cause = "the editor does not know this folder yet; call EditorFileSystem.scan, await its \
                     filesystem_changed, and try again";
        return Err(files::refusal(&folder.to_string(), cause, Code::ERR_FILE_BAD_PATH));
    }

    let (layers, mut stored) =
        (palette.get("layers").to::<Array<Option<Gd<TileTerrainLayer>>>>(), Vec::new());
    for layer in layers.iter_shared().flatten() {
        let is_packed = layer.bind().roughness_source == TileTerrainLayer::ROUGHNESS_SOURCE_ALBEDO_ALPHA;
        let name = layer.get_name().to_snake_case().validate_filename().to_string();
        let name = Some(name.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("layer");
        let roles =
            [("albedo", if is_packed { "albedo_roughness" } else { "albedo" }), ("normal_map", "normal")];
        for (property, role) in roles {
            let texture = layer.get(property).try_to::<Gd<Texture2D>>().ok();
            let held = texture.filter(|texture| texture.is_class("ImageTexture") && texture.is_built_in());
            if let Some(image) = held.and_then(|texture| texture.get_image()) {
                stored.push((
                    layer.clone(),
                    property,
                    write(&folder, name, role, &image.save_png_to_buffer())?,
                ));
            }
        }
    }
    if stored.is_empty() {
        return Ok(());
    }
    let mut paths: Vec<&String> = stored.iter().map(|(.., path)| path).collect();
    paths.sort();
    paths.dedup();
    for path in &paths {
        index.call("update_file", vslice![path.as_str()]);
    }
    index.call(
        "reimport_files",
        &[paths.into_iter().map(GString::from).collect::<PackedStringArray>().to_variant()],
    );
    let load = |path: &String| {
        try_load::<Texture2D>(path).map_err(|_| files::problem(path, "Godot did not import it"))
    };
    let textures = stored.iter().map(|(.., path)| load(path)).collect::<Outcome<Vec<_>>>()?;
    for ((mut layer, property, _), texture) in stored.into_iter().zip(textures) {
        layer.set(property, &texture.to_variant());
    }
    Ok(())
}

/// Returns the path. A file that already has these bytes is used again.
fn write(folder: &GString, name: &str, role: &str, png: &PackedByteArray) -> Outcome<String> {
    let mut path = folder.path_join(&format!("{name}_{role}.png")).to_string();
    for number in 2.. {
        if !FileAccess::file_exists(&path) {
            break;
        }
        if FileAccess::get_file_as_bytes(&path) == *png {
            return Ok(path);
        }
        path = folder.path_join(&format!("{name}_{number}_{role}.png")).to_string();
    }
    files::write_atomically(&format!("{path}.import"), |file| file.write_all(IMPORT_SETTINGS.as_bytes()))?;
    files::write_atomically(&path, |file| file.write_all(png.as_slice()))?;
    Ok(path)
}
