//! A grid of image files, read as one image.

mod grid;
mod joined;

use std::rc::Rc;

pub use grid::{Folder, TileGrid};
use highground_rasters::{Header, Hints, MAX_SIDE, Raster};
use joined::Joined;

use super::{Error, Reopen, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct Tiling {
    /// The pixels that a tile shares with the next. `None` is one if the width is odd, and else none.
    pub overlap: Option<usize>,
    /// Whether rows are numbered northwards.
    pub from_south: bool,
}

#[derive(Clone)]
pub struct Tiled {
    /// Its first row is the northern one.
    grid: Rc<TileGrid>,
    source: Rc<dyn Reopen>,
    /// With what was worked out for the first tile, which a flat one could not tell for itself.
    hints: Hints,
    header: Header,
    /// Each column's width, then each row's height.
    sides: [Vec<usize>; 2],
    overlap: usize,
}

impl Tiled {
    /// Looks at one tile of each column and row. The others are checked as they are read.
    pub fn open(mut grid: TileGrid, tiling: Tiling, source: Rc<dyn Reopen>, hints: &Hints) -> Result<Self> {
        if tiling.from_south {
            grid.rows.reverse();
        }
        let first = grid.paths().next();
        let first = first.ok_or_else(|| Error::in_file(&grid.pattern, "it has no tiles"))?;
        let mut header = source.raster(first, hints)?.header().clone();
        let (raw_format, byte_order) = header.raw.unzip();
        let hints = Hints { raw_format, byte_order, ..hints.clone() };
        let size = |path: Option<&String>| {
            let Some(path) = path else { return Ok([header.width, header.height]) };
            source.raster(path, &hints).map(|it| [it.header().width, it.header().height])
        };
        let width = |x: usize| Ok(size(grid.rows.iter().find_map(|row| row[x].as_ref()))?[0] as usize);
        let height = |row: &Vec<Option<String>>| Ok(size(row.iter().flatten().next())?[1] as usize);
        let sides: [Vec<usize>; 2] = [
            (0..grid.rows[0].len()).map(width).collect::<Result<_>>()?,
            grid.rows.iter().map(height).collect::<Result<_>>()?,
        ];
        let overlap = tiling.overlap.unwrap_or(sides[0][0] % 2);
        if let Some(side) = sides.iter().flatten().find(|&&side| side <= 2 * overlap) {
            let cause =
                format!("a tile is {side} pixels across, but must be wider than twice `tile_overlap`");
            return Err(Error::in_file(&grid.pattern, cause));
        }
        let [width, height] =
            [0, 1].map(|axis| sides[axis].iter().map(|side| side - overlap).sum::<usize>() + overlap);
        if width.max(height) > MAX_SIDE as usize {
            let cause =
                format!("its tiles make {width} x {height} pixels, and the limit is {MAX_SIDE} a side");
            return Err(Error::in_file(&grid.pattern, cause));
        }
        (header.width, header.height) = (width as u32, height as u32);
        Ok(Self { grid: Rc::new(grid), source, hints, header, sides, overlap })
    }

    /// Sentences for the report.
    pub fn remarks(&self) -> Vec<String> {
        let [columns, rows] = [0, 1].map(|axis| self.sides[axis].len());
        let shared = match self.overlap {
            0 => "no pixels".into(),
            1 => "their edges".into(),
            pixels => format!("{pixels} pixels"),
        };
        let mut remarks = vec![format!(
            "It is {columns} x {rows} tiles that share {shared}. Set `tile_overlap` if that is wrong."
        )];
        let mut missing = self.grid.rows.iter().flatten().enumerate().filter(|(_, tile)| tile.is_none());
        remarks.extend(missing.next().map(|(first, _)| {
            let (count, column, row) = (1 + missing.count(), first % columns + 1, first / columns + 1);
            format!("It lacks {count} of its tiles, first in column {column} from the west and row {row} from the north.")
        }));
        remarks
    }
}

impl Reopen for Tiled {
    fn raster(&self, _: &str, _: &Hints) -> Result<Box<dyn Raster>> {
        Ok(Box::new(Joined::new(self.clone())))
    }
}
