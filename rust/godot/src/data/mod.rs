mod aside;
mod blocks;
pub mod files;
mod generating;
mod layer_settings;
mod metadata;
pub mod paging;
mod queries;
mod reloading;
pub mod resource_formats;
mod shared;

use std::sync::Arc;

use glam::IVec2;
use godot::classes::Engine;
use godot::prelude::*;
use highground_core::map::{ChannelId, Layout, Map, Store};
use highground_formats::map_bytes;
pub use shared::{FirstMap, SharedMap};

use crate::report::{Outcome, Refusal, attempt};

/// Samples a side of a map made with `new()` or in the inspector.
const DEFAULT_SIDE: i32 = 129;

/// The map that a `TileTerrain` shows: heights, cliffs, ramps, water, holes, paint and props.
///
/// It works in indices and in local metres, and needs no scene tree. Index (0, 0) is at the origin, `x` runs along +X and `y` along +Z, and arrays are rows of Z. It emits `changed` after every edit, and any number of terrains may share it.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct TileTerrainData {
    base: Base<Resource>,
    map: SharedMap,
    /// The file that the map is still being read from.
    store: Option<Arc<dyn Store>>,
    /// The path that the resource loader read it from.
    file: String,
    /// Stored bytes that could not be read. They are saved back as they came, in case a newer version can.
    unreadable: Option<PackedByteArray>,
    /// The map before and after the last change of paint resolution, so that changing it back loses nothing.
    resampled: Option<[Map; 2]>,
    /// What deformers go back to, and what they measure their depth from.
    pub undeformed: FirstMap,
    pub undug: FirstMap,

    /// Metres between neighbouring samples. Setting it stretches the map; heights stay as they are.
    #[export(range = (0.05, 16.0, 0.001, or_greater, or_less, suffix = "m"))]
    #[var(get, set, usage_flags = [EDITOR])]
    cell_size: PhantomVar<f32>,
    /// Metres from one cliff level to the next. Setting it rescales every cliff.
    #[export(range = (0.05, 16.0, 0.001, or_greater, or_less, suffix = "m"))]
    #[var(get, set, usage_flags = [EDITOR])]
    level_height: PhantomVar<f32>,
    /// Paint texels along the side of a cell: 1, 2 or 4. Setting it resamples the paint. On a painted map of more than 2049 x 2049 samples, use `TerrainGenerator.resize` instead.
    #[export(enum = (Coarse = 1, Medium = 2, Fine = 4))]
    #[var(get, set, usage_flags = [EDITOR])]
    paint_resolution: PhantomVar<i64>,
    /// If `true`, a `.terrain` file rounds the sculpted heights to at most 65,536 steps, which makes it several times smaller. A step is at most 1/32,767 of their range. The map in memory is not changed.
    #[export]
    file_16_bit: bool,
    /// They are kept as bytes, so that those of a newer version are saved back as they came.
    #[var(rename = _layers, get = _get_layers, set = _set_layers, usage_flags = [STORAGE, INTERNAL])]
    stored_layers: PackedByteArray,
    #[var(rename = _map, get = _get_map, set = _set_map, usage_flags = [STORAGE, INTERNAL])]
    stored_map: PhantomVar<PackedByteArray>,
}

#[godot_api]
impl IResource for TileTerrainData {
    fn init(base: Base<Resource>) -> Self {
        let layout =
            Layout::new(IVec2::splat(DEFAULT_SIDE), 1.0).expect("the default layout is within the limits");
        Self {
            base,
            map: SharedMap::new(Map::new(layout)),
            store: None,
            file: String::new(),
            unreadable: None,
            resampled: None,
            undeformed: FirstMap::default(),
            undug: FirstMap::default(),
            cell_size: PhantomVar::default(),
            level_height: PhantomVar::default(),
            paint_resolution: PhantomVar::default(),
            file_16_bit: false,
            stored_layers: PackedByteArray::new(),
            stored_map: PhantomVar::default(),
        }
    }

    fn reset_state(&mut self) {
        self.begin_reload();
    }
}

#[godot_api]
impl TileTerrainData {
    /// Returns a flat map of `size` samples, from 2 to 32769 a side. It takes memory only where it is edited.
    #[func]
    fn create(size: Vector2i, #[opt(default = 1.0)] cell_size: f32) -> Option<Gd<Self>> {
        attempt("TileTerrainData.create", || {
            Ok(Self::holding(Map::new(Layout::new(IVec2::new(size.x, size.y), cell_size)?)))
        })
    }

    /// Returns the map that `to_bytes` gave these bytes for, or `null` with an error if they are damaged.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        attempt("TileTerrainData.from_bytes", || Ok(Self::holding(map_bytes::decode(bytes.as_slice())?)))
    }

    /// Returns the whole map as compressed, versioned and checksummed bytes. For a large map, use `save_file`.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.stored(map_bytes::encode)
    }

    /// Returns the number of samples along X and Z. There is one cell fewer each way.
    #[func]
    fn get_size(&self) -> Vector2i {
        Vector2i::from_array(self.layout().size().to_array())
    }

    /// Returns a hash of everything in the map. Equal maps have equal hashes on every machine, however they were made. After an edit only what changed is hashed again.
    #[func]
    fn get_content_hash(&self) -> i64 {
        self.map.read().content_hash() as i64
    }

    #[func]
    fn get_cell_size(&self) -> f32 {
        self.layout().cell_size()
    }

    #[func]
    fn set_cell_size(&mut self, metres: f32) {
        self.rescale("TileTerrainData.cell_size", |layout| layout.with_cell_size(metres));
    }

    #[func]
    fn get_level_height(&self) -> f32 {
        self.layout().level_height()
    }

    #[func]
    fn set_level_height(&mut self, metres: f32) {
        self.rescale("TileTerrainData.level_height", |layout| layout.with_level_height(metres));
    }

    #[func]
    fn get_paint_resolution(&self) -> i64 {
        self.layout().paint_resolution().into()
    }

    #[func]
    fn set_paint_resolution(&mut self, texels: i64) {
        let mut resampled = self.resampled.clone();
        self.edit_property("TileTerrainData.paint_resolution", |map| {
            let layout = map.layout().with_paint_resolution(texels)?;
            if layout != *map.layout() {
                refuse_long_resampling(map)?;
                let undone = resampled.take().filter(|[before, after]| {
                    *before.layout() == layout && after.content_hash() == map.content_hash()
                });
                let next = undone.map_or_else(|| map.with_layout(layout), |[before, _]| before);
                resampled = Some([std::mem::replace(map, next), map.clone()]);
            }
            Ok(())
        });
        self.resampled = resampled;
    }

    #[func]
    fn _get_layers(&self) -> PackedByteArray {
        self.stored_layers.clone()
    }

    #[func]
    fn _set_layers(&mut self, bytes: PackedByteArray) {
        self.stored_layers = bytes;
    }

    #[func]
    fn _get_map(&self) -> PackedByteArray {
        if self.hand_over() { PackedByteArray::new() } else { self.to_bytes() }
    }

    #[func]
    fn _set_map(&mut self, bytes: PackedByteArray) {
        let method = format!("Loading TileTerrainData {}", self.base().get_path());
        if !self.end_reload() {
            self.load_stored(&method, bytes, map_bytes::decode);
        }
        self.base_mut().emit_changed();
    }
}

impl TileTerrainData {
    pub fn shared_map(&self) -> SharedMap {
        self.map.clone()
    }

    /// Bytes that cannot be read are kept, and lock the map.
    pub fn load_stored(
        &mut self,
        method: &str,
        bytes: PackedByteArray,
        decode: fn(&[u8]) -> Result<Map, highground_formats::Error>,
    ) {
        let loaded = attempt(method.trim_end(), || Ok(decode(bytes.as_slice())?));
        self.unreadable = loaded.is_none().then_some(bytes);
        if let Some(loaded) = loaded {
            self.map.replace(loaded);
            self.store = None;
        }
    }

    pub fn stored(&self, encode: fn(&Map) -> Vec<u8>) -> PackedByteArray {
        self.unreadable.clone().unwrap_or_else(|| encode(&self.map.read()).into())
    }

    pub fn is_unreadable(&self) -> bool {
        self.unreadable.is_some()
    }

    pub fn check_unlocked(&self) -> Outcome<()> {
        if self.is_unreadable() { Err(Refusal::Unreadable) } else { Ok(()) }
    }

    /// Every edit goes through here. Nothing is bound when `changed` is emitted, so handlers may call back.
    pub fn edit<T>(
        this: &Gd<Self>,
        change: impl FnOnce(&mut Map) -> highground_core::Result<T>,
    ) -> Outcome<T> {
        let map = {
            let data = this.bind();
            data.check_unlocked().map(|()| data.shared_map())?
        };
        let (value, changed) = map.edit(change)?;
        if changed {
            announce_edit(this.clone().upcast());
        }
        Ok(value)
    }

    pub fn holding(map: Map) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { map: SharedMap::new(map), ..Self::init(base) })
    }

    fn layout(&self) -> Layout {
        *self.map.read().layout()
    }

    fn rescale(&mut self, property: &str, change: impl FnOnce(Layout) -> highground_core::Result<Layout>) {
        self.edit_property(property, |map| {
            change(*map.layout()).map(|layout| *map = map.with_layout(layout))
        });
    }

    /// A setter has to bind the resource, and holding its base lets `edit` bind it again.
    fn edit_property(
        &mut self,
        property: &str,
        change: impl FnOnce(&mut Map) -> highground_core::Result<()>,
    ) {
        let this = self.to_gd();
        let _base = self.base_mut();
        attempt(property, || Self::edit(&this, change));
    }
}

/// A setter can show no progress.
fn refuse_long_resampling(map: &Map) -> highground_core::Result<()> {
    let is_painted =
        [ChannelId::Paint, ChannelId::Colors, ChannelId::BaseNormals].map(|it| map.holds_anywhere(it));
    match map.layout().is_paged() && is_painted.contains(&true) {
        true => Err(highground_core::Error::invalid(
            "the map",
            "large and painted",
            "resampled with TerrainGenerator.resize, or Map > Resize in the dock",
        )),
        false => Ok(()),
    }
}

/// Emits `changed`, and has the editor save the resource. It must not be bound.
pub fn announce_edit(mut resource: Gd<Resource>) {
    if Engine::singleton().is_editor_hint() {
        // The editor saves an external resource only if a property was set through `Object.set`.
        let unchanged = resource.is_local_to_scene().to_variant();
        resource.set("resource_local_to_scene", &unchanged);
    }
    resource.emit_changed();
}
