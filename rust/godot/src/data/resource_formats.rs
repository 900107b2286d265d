//! What makes `.terrain` and `.ron` files resources.

use std::sync::{Mutex, PoisonError};

use godot::classes::{
    IResourceFormatLoader, IResourceFormatSaver, ResourceFormatLoader, ResourceFormatSaver, ResourceLoader,
    ResourceSaver,
};
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::progress::Progress;

use super::TileTerrainData;
use super::files::{self, EXTENSIONS};
use crate::report::{Refusal, attempt_with_code, required};

const TYPE: &str = "TileTerrainData";

static REGISTERED: Mutex<Option<[InstanceId; 2]>> = Mutex::new(None);

/// Lets `load` open `.terrain` and `.ron` maps.
#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatLoader)]
struct TerrainFormatLoader;

/// Lets `ResourceSaver` write `.terrain` and `.ron` maps.
#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatSaver)]
struct TerrainFormatSaver;

#[godot_api]
impl IResourceFormatLoader for TerrainFormatLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        EXTENSIONS.into_iter().map(GString::from).collect()
    }

    fn handles_type(&self, type_: StringName) -> bool {
        type_ == TYPE || type_ == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if is_map(&path) { TYPE.into() } else { GString::new() }
    }

    fn load(
        &self,
        path: GString,
        original_path: GString,
        _use_sub_threads: bool,
        _cache_mode: i32,
    ) -> Variant {
        let mut data = None;
        let load = || files::load(&path.to_string()).map(|loaded| data = Some(loaded));
        let code = if is_map(&path) {
            attempt_with_code("Loading TileTerrainData", load)
        } else {
            Code::ERR_FILE_UNRECOGNIZED
        };
        data.iter_mut().for_each(|data| data.bind_mut().file = original_path.to_string());
        data.map_or(code.to_variant(), |data| data.to_variant())
    }
}

#[godot_api]
impl IResourceFormatSaver for TerrainFormatSaver {
    fn recognize(&self, resource: Option<Gd<Resource>>) -> bool {
        resource.is_some_and(|resource| resource.is_class(TYPE))
    }

    fn get_recognized_extensions(&self, resource: Option<Gd<Resource>>) -> PackedStringArray {
        EXTENSIONS.into_iter().filter(|_| self.recognize(resource.clone())).map(GString::from).collect()
    }

    // Unbound, so that several threads can save at once.
    #[func(gd_self)]
    fn save(_this: Gd<Self>, resource: Option<Gd<Resource>>, path: GString, _flags: u32) -> Code {
        attempt_with_code("Saving TileTerrainData", || {
            let data = required("resource", resource.and_then(|it| it.try_cast::<TileTerrainData>().ok()))?;
            if data.get_script().is_some() {
                return Err(Refusal::State(
                    "this kind of file cannot hold the map's script; save it as .res",
                ));
            }
            let to_save = data.bind().to_save()?;
            to_save.write(&path.to_string(), Progress::UNHEARD)
        })
    }
}

pub fn register() {
    let (loader, saver) = (TerrainFormatLoader::new_gd(), TerrainFormatSaver::new_gd());
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    ResourceSaver::singleton().add_resource_format_saver(&saver);
    *REGISTERED.lock().unwrap_or_else(PoisonError::into_inner) =
        Some([loader.instance_id(), saver.instance_id()]);
}

pub fn unregister() {
    let Some([loader, saver]) = REGISTERED.lock().unwrap_or_else(PoisonError::into_inner).take() else {
        return;
    };
    if let Ok(loader) = Gd::<ResourceFormatLoader>::try_from_instance_id(loader) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
    if let Ok(saver) = Gd::<ResourceFormatSaver>::try_from_instance_id(saver) {
        ResourceSaver::singleton().remove_resource_format_saver(&saver);
    }
}

/// Other kinds of RON are left to other loaders.
fn is_map(path: &GString) -> bool {
    let extension = path.get_extension().to_lower();
    extension == "terrain" || extension == "ron" && files::is_text_map(&path.to_string())
}
