mod cells;
mod shapes;

use std::sync::OnceLock;

use glam::IVec2;
use godot::classes::Engine;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::cliff_grid;
use highground_core::map::{Blocked, Channel, Levels, Map, Ramps};
use highground_formats::grid_bytes;

use crate::convert::packed;
use crate::data::{SharedMap, TileTerrainData, announce_edit};
use crate::report::{Outcome, attempt, attempt_with_code};

/// Cells a side of a grid made with `new()` or in the inspector.
const DEFAULT_SIDE: i32 = 32;
const DEFAULT_MAX_LEVEL: i64 = 15;

/// The cells of a `CliffMap`. Each has a level, a ramp flag, a blocked flag and a cliff look.
///
/// It needs no scene tree. A cell's `x` runs along +X and its `y` along +Z, north is -Z, and arrays are rows of Z. Off the grid a cell reads as flat, open and on level 0, and the grid's edge never grows a wall. It emits `changed` after every edit, and any number of maps may share it.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CliffGrid {
    base: Base<Resource>,
    /// It holds the cells as a terrain's data does, so that the same view, brushes and snapshots serve both.
    data: Gd<TileTerrainData>,
    map: SharedMap,
    /// Set once this listens to `data`, which it cannot do while it is being made.
    listening: OnceLock<()>,
    /// The grid as of the last `cells_changed`.
    announced: Map,
    /// In the editor: the grid before and after the last changes of its limits, so that undoing them loses nothing.
    cropped: Option<[Map; 2]>,

    /// Cells along X and Z, from 1 to 32768. Setting it is `resize`.
    #[export]
    #[var(get, set = resize, usage_flags = [EDITOR])]
    size: PhantomVar<Vector2i>,
    /// The highest level that a cell may have, up to 1023. Lowering it brings higher cells down.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    #[var(get, set, usage_flags = [EDITOR])]
    max_level: PhantomVar<i64>,
    #[var(rename = _grid, get = _get_grid, set = _set_grid, usage_flags = [STORAGE, INTERNAL])]
    stored_grid: PhantomVar<PackedByteArray>,
}

#[godot_api]
impl IResource for CliffGrid {
    fn init(base: Base<Resource>) -> Self {
        let grid = cliff_grid::create(IVec2::splat(DEFAULT_SIDE), DEFAULT_MAX_LEVEL);
        Self::with(base, grid.expect("the default grid is within the limits"))
    }
}

#[godot_api]
impl CliffGrid {
    /// Emitted before `changed`, with a rectangle round the cells whose level, flags or look changed.
    #[signal]
    fn cells_changed(cells: Rect2i);

    /// Returns a grid of `size` cells, all on level 0.
    #[func]
    fn create(size: Vector2i, #[opt(default = DEFAULT_MAX_LEVEL)] max_level: i64) -> Option<Gd<Self>> {
        attempt("CliffGrid.create", || {
            Ok(Self::holding(cliff_grid::create(size.to_array().into(), max_level)?))
        })
    }

    /// Returns the grid that `to_bytes` gave these bytes for, or `null` with an error if they are damaged.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        attempt("CliffGrid.from_bytes", || Ok(Self::holding(grid_bytes::decode(bytes.as_slice())?)))
    }

    /// Returns the whole grid as compressed, versioned and checksummed bytes.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.data.bind().stored(grid_bytes::encode)
    }

    #[func]
    pub fn get_size(&self) -> Vector2i {
        Vector2i::from_array((self.map.read().layout().size() - 1).to_array())
    }

    /// Makes it `size` cells. It keeps the cells that both sizes have, and new ones are on level 0.
    #[func]
    pub fn resize(&mut self, size: Vector2i) {
        self.set_limits("CliffGrid.resize", size, self.get_max_level());
    }

    #[func]
    fn get_max_level(&self) -> i64 {
        self.map.read().layout().max_level().into()
    }

    #[func]
    fn set_max_level(&mut self, max_level: i64) {
        self.set_limits("CliffGrid.max_level", self.get_size(), max_level);
    }

    /// Returns a hash of everything in the grid. Equal grids have equal hashes on every machine, however they were made.
    #[func]
    fn get_content_hash(&self) -> i64 {
        self.map.read().content_hash() as i64
    }

    /// Returns a hash of what shapes the ground: the size, the levels and the ramp flags.
    #[func]
    fn get_shape_hash(&self) -> i64 {
        cliff_grid::shape_hash(&self.map.read()) as i64
    }

    /// Returns every cell's level.
    #[func]
    fn get_levels(&self) -> PackedInt32Array {
        packed(&self.all::<Levels>("CliffGrid.get_levels"), |&level| level.into())
    }

    /// Returns every cell's ramp flag, as 0 or 1.
    #[func]
    fn get_ramp_flags(&self) -> PackedByteArray {
        self.all::<Ramps>("CliffGrid.get_ramp_flags").into()
    }

    /// Returns every cell's blocked flag, as 0 or 1.
    #[func]
    fn get_blocked_flags(&self) -> PackedByteArray {
        self.all::<Blocked>("CliffGrid.get_blocked_flags").into()
    }

    /// Replaces every level and ramp flag in one edit, and the blocked flags unless they are empty. Each array has an item for each cell.
    #[func(gd_self)]
    fn load_cells(
        this: Gd<Self>,
        levels: PackedInt32Array,
        ramp_flags: PackedByteArray,
        #[opt(default = &PackedByteArray::new())] blocked_flags: PackedByteArray,
    ) -> Code {
        let blocked = Some(blocked_flags.as_slice()).filter(|flags| !flags.is_empty());
        attempt_with_code("CliffGrid.load_cells", || {
            Self::edit(&this, |grid| {
                cliff_grid::load(grid, levels.as_slice(), ramp_flags.as_slice(), blocked)
            })
        })
    }

    #[func]
    fn _get_grid(&self) -> PackedByteArray {
        self.to_bytes()
    }

    #[func]
    fn _set_grid(&mut self, bytes: PackedByteArray) {
        let (mut data, method) = (self.data(), format!("Loading CliffGrid {}", self.base().get_path()));
        data.bind_mut().load_stored(&method, bytes, grid_bytes::decode);
        self.announced = self.map.read().clone();
        let _base = self.base_mut();
        data.emit_changed();
    }

    #[func(gd_self)]
    fn _on_data_changed(mut this: Gd<Self>) {
        let now = this.bind().map.read().clone();
        let before = std::mem::replace(&mut this.bind_mut().announced, now.clone());
        let cells = cliff_grid::changed_cells(&now, &before);
        if !cells.is_empty() {
            let size = Vector2i::new(cells.width() as i32, cells.depth() as i32);
            this.signals()
                .cells_changed()
                .emit(Rect2i::new(Vector2i::new(cells.start.x, cells.start.z), size));
        }
        if before.is_same(&now) { this.emit_changed() } else { announce_edit(this.upcast()) }
    }
}

impl CliffGrid {
    /// At the scale that it is stored at.
    pub fn cells(&self) -> Map {
        self.map.read().clone()
    }

    /// Its edits are this grid's.
    pub fn data(&self) -> Gd<TileTerrainData> {
        self.listening.get_or_init(|| {
            self.data.clone().connect("changed", &self.base().callable("_on_data_changed"));
        });
        self.data.clone()
    }

    /// Nothing is bound when the signals are emitted, so handlers may call back.
    pub fn edit<T>(
        this: &Gd<Self>,
        change: impl FnOnce(&mut Map) -> highground_core::Result<T>,
    ) -> Outcome<T> {
        let data = this.bind().data();
        TileTerrainData::edit(&data, change)
    }

    fn with(base: Base<Resource>, grid: Map) -> Self {
        let data = TileTerrainData::holding(grid.clone());
        let map = data.bind().shared_map();
        Self {
            base,
            data,
            map,
            listening: OnceLock::new(),
            announced: grid,
            cropped: None,
            size: PhantomVar::default(),
            max_level: PhantomVar::default(),
            stored_grid: PhantomVar::default(),
        }
    }

    fn holding(grid: Map) -> Gd<Self> {
        Gd::from_init_fn(|base| Self::with(base, grid))
    }

    fn all<C: Channel>(&self, method: &str) -> Vec<C::Value> {
        let grid = self.map.read();
        attempt(method, || Ok(grid.read_block::<C>(grid.layout().cells().cast())?)).unwrap_or_default()
    }

    fn set_limits(&mut self, property: &str, size: Vector2i, max_level: i64) {
        let (this, now) = (self.to_gd(), self.map.read().clone());
        let whole =
            self.cropped.take().filter(|[_, after]| after.is_same(&now)).map_or(now, |[before, _]| before);
        let base = self.base_mut();
        attempt(property, || {
            Self::edit(&this, |grid| {
                let limited = cliff_grid::with_limits(&whole, size.to_array().into(), max_level)?;
                if limited.layout() != grid.layout() {
                    *grid = limited;
                }
                Ok(())
            })
        });
        drop(base);
        self.cropped = Engine::singleton().is_editor_hint().then(|| [whole, self.map.read().clone()]);
    }
}
