//! Making and changing cliff grids. A level is clamped to the grid's range.

use glam::IVec2;

use crate::error::{Error, Result, within};
use crate::grid::{Area, Cells, PageIndex, Samples};
use crate::map::{Blocked, ChannelId, Layout, Levels, Looks, MAX_SIDE, Map, PAGE_SIDE, Ramps, affordable};

pub const MAX_LEVEL: i64 = 1023;

/// `size` is in cells.
pub fn create(size: IVec2, max_level: i64) -> Result<Map> {
    if size.min_element() < 1 || size.max_element() >= MAX_SIDE {
        let allowed = format_args!("from 1 to {} cells a side", MAX_SIDE - 1);
        return Err(Error::invalid("size", format_args!("({}, {})", size.x, size.y), allowed));
    }
    let max_level = within("max_level", max_level, 0..=MAX_LEVEL)? as i16;
    Ok(Map::new(Layout::new(size + 1, 1.0)?.with_max_level(max_level)))
}

/// Gives each cell of `cells` that is on the grid the level that `change` makes of its own.
pub fn set_level(grid: &mut Map, cells: Area<Cells>, change: impl Fn(crate::grid::Cell, i64) -> i64) {
    let (area, most) = (holders(grid, cells), i64::from(grid.layout().max_level()));
    grid.update::<Levels>(area, |at, level| change(at.cast(), level.into()).clamp(0, most) as i16);
}

pub fn set_ramp(grid: &mut Map, cells: Area<Cells>, change: impl Fn(crate::grid::Cell, bool) -> bool) {
    grid.update::<Ramps>(holders(grid, cells), |at, flag| change(at.cast(), flag != 0).into());
}

/// Replaces every level and ramp flag, and the blocked flags if there are any. Each is rows of Z.
pub fn load(grid: &mut Map, levels: &[i32], ramps: &[u8], blocked: Option<&[u8]>) -> Result<()> {
    let cells = affordable(grid.layout().cells())?;
    let lengths = [
        ("the number of levels", Some(levels.len())),
        ("the number of ramp flags", Some(ramps.len())),
        ("the number of blocked flags", blocked.map(<[u8]>::len)),
    ];
    if let Some((name, Some(length))) =
        lengths.into_iter().find(|it| it.1.is_some_and(|it| it != cells.count()))
    {
        return Err(Error::invalid(name, length, format_args!("{}, one for each cell", cells.count())));
    }
    levels
        .iter()
        .try_for_each(|&it| within("a level", it, 0..=grid.layout().max_level().into()).map(drop))?;
    set_level(grid, cells, |cell, _| levels[cells.position_of(cell)].into());
    set_ramp(grid, cells, |cell, _| ramps[cells.position_of(cell)] != 0);
    blocked.map_or(Ok(()), |blocked| grid.write_block::<Blocked>(cells, blocked))
}

/// It keeps the cells that both sizes have, and brings those above `max_level` down to it.
pub fn with_limits(grid: &Map, size: IVec2, max_level: i64) -> Result<Map> {
    Ok(copied(grid, create(size, max_level)?))
}

/// A hash of all that shapes the ground: the size, the levels and the ramp flags.
pub fn shape_hash(grid: &Map) -> u64 {
    grid.hash_of(&[ChannelId::Levels, ChannelId::Ramps])
}

/// The box round the cells whose level, look or flags differ. After a resize that is all of them.
pub fn changed_cells(grid: &Map, earlier: &Map) -> Area<Cells> {
    if grid.layout() != earlier.layout() {
        return grid.layout().cells();
    }
    let held = [
        grid.differing::<Levels>(earlier),
        grid.differing::<Ramps>(earlier),
        grid.differing::<Looks>(earlier),
    ];
    held.into_iter().map(Area::cast).fold(grid.differing::<Blocked>(earlier), Area::union)
}

/// Checks that a map that was read from bytes holds only what a cliff grid can.
pub fn check(grid: &Map) -> Result<()> {
    let sound = copied(grid, Map::new(*grid.layout()));
    if sound.content_hash() != grid.content_hash() {
        return Err(Error::invalid(
            "its content",
            "not that of a cliff grid",
            "levels and flags of its cells",
        ));
    }
    Ok(())
}

/// Like [`check`], for some pages alone.
pub fn check_pages(grid: &Map, pages: &[PageIndex]) -> Result<()> {
    let mut part = Map::new(*grid.layout());
    pages.iter().for_each(|&page| part.adopt_page(grid, page));
    check(&part)
}

fn copied(from: &Map, mut to: Map) -> Map {
    for cells in from.pages().into_iter().map(|page| Area::<Cells>::of_block(page, PAGE_SIDE)) {
        let cells = cells.intersection(from.layout().cells()).intersection(to.layout().cells());
        let levels = from.read::<Levels>(cells.cast());
        set_level(&mut to, cells, |cell, _| levels.get(cell.cast()).into());
        to.copy_from::<Ramps>(from, cells.cast());
        to.copy_from::<Looks>(from, cells.cast());
        to.copy_from::<Blocked>(from, cells);
        to.copy_from::<crate::map::Occupied>(from, cells);
    }
    to
}

fn holders(grid: &Map, cells: Area<Cells>) -> Area<Samples> {
    cells.intersection(grid.layout().cells()).cast()
}
