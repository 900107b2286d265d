//! Opening images as the settings say.

use std::io::{self, BufReader};
use std::rc::Rc;

use godot::classes::{DirAccess, FileAccess, ResourceLoader};
use godot::global::Error as Code;
use godot::prelude::*;
use godot::tools::GFile;
use highground_core::error::within;
use highground_core::import::Flips;
use highground_core::map::MAX_SIDE;
use highground_formats::images::{
    ByteOrder, Folder, Hints, ImageFile, RawFormat, Reopen, TileGrid, Tiled, Tiling,
};

use super::TerrainImporter;
use crate::files;
use crate::report::Outcome;

/// In the order of their constants.
pub const RAW_FORMATS: [RawFormat; 4] = [RawFormat::U8, RawFormat::U16, RawFormat::I16, RawFormat::F32];
pub const BYTE_ORDERS: [ByteOrder; 2] = [ByteOrder::Little, ByteOrder::Big];

impl TerrainImporter {
    pub(super) fn image_file(&self, path: &str) -> Outcome<ImageFile<'static>> {
        let side = |side| within("each side of raw_size", side, 1..=MAX_SIDE).map(|side| side as u32);
        let hints = Hints {
            raw_size: match self.raw_size {
                Vector2i::ZERO => None,
                size => Some([side(size.x)?, side(size.y)?]),
            },
            raw_format: automatic("raw_format", self.raw_format, &RAW_FORMATS)?,
            byte_order: automatic("byte_order", self.byte_order, &BYTE_ORDERS)?,
            channel_name: Some(self.channel_name.to_string()).filter(|name| !name.is_empty()),
        };
        let source: Rc<dyn Reopen> = match tile_grid(path)? {
            Some(grid) => Rc::new(self.tiles(grid, &hints)?),
            None => open(path).map(|_| Rc::new(reopen))?,
        };
        Ok(ImageFile { path: path.into(), hints, source })
    }

    fn tiles(&self, grid: TileGrid, hints: &Hints) -> Outcome<Tiled> {
        let overlap = within("tile_overlap", self.tile_overlap, -1..=MAX_SIDE.into())?.try_into().ok();
        let tiling = Tiling { overlap, from_south: self.tiles_from_south };
        let tiled = Tiled::open(grid, tiling, Rc::new(reopen), hints)?;
        tiled.remarks().into_iter().for_each(|remark| self.job.note(remark));
        Ok(tiled)
    }

    pub(super) fn flips(&self) -> Flips {
        Flips { x: self.flip_x, y: self.flip_y }
    }
}

/// The item that a constant stands for, where 0 is "automatic".
pub fn automatic<T: Copy>(name: &'static str, value: i64, items: &[T]) -> Outcome<Option<T>> {
    let number = within(name, value, 0..=items.len() as i64)? as usize;
    Ok(number.checked_sub(1).map(|index| items[index]))
}

/// The other way from [`automatic`].
pub fn constant<T: PartialEq>(item: Option<T>, items: &[T]) -> i64 {
    items.iter().position(|it| Some(it) == item.as_ref()).map_or(0, |index| index as i64 + 1)
}

/// `None` if `path` is that of one file.
pub fn tile_grid(path: &str) -> Outcome<Option<TileGrid>> {
    let is_grid = TileGrid::is_pattern(path) && !FileAccess::file_exists(path);
    Ok(is_grid.then(|| TileGrid::find(path, &list)).transpose()?)
}

/// A folder that cannot be opened is empty.
fn list(path: &str) -> Folder {
    let Some(folder) = DirAccess::open(if path.is_empty() { "res://" } else { path }) else {
        return Folder::default();
    };
    let names = |names: PackedStringArray| names.as_slice().iter().map(GString::to_string).collect();
    Folder { files: names(folder.get_files()), folders: names(folder.get_directories()) }
}

fn open(path: &str) -> Outcome<GFile> {
    if path.starts_with("res://")
        && !FileAccess::file_exists(path)
        && ResourceLoader::singleton().exists(path)
    {
        let cause = "an exported game has only the texture that was made from it; \
                     in the Import dock, set it to \"Keep File\"";
        return Err(files::refusal(path, cause, Code::ERR_FILE_NOT_FOUND));
    }
    files::open(path)
}

/// A `GFile` goes back to the engine for every look at its buffer, which makes text a hundred times slower.
fn reopen(path: &str) -> io::Result<BufReader<GFile>> {
    let file = files::open(path).map_err(|_| io::Error::other("it could not be opened again"))?;
    Ok(BufReader::with_capacity(1 << 16, file))
}
