//! What the painting overlay shows of each cell, in sheets that lie on the ground.

use std::collections::BTreeMap;

use super::lens::{Lens, Search, Shade, Theme};
use crate::building::{Drape, Footprint, Plot};
use crate::cliff_grid;
use crate::grid::{Area, BuildGrid, Cell, Cells, Chunk, Chunks, Direction, Frame, Local};
use crate::map::{Blocked, Lattice, Map, Ramps};
use crate::{query, workers};

/// A sheet has at most this many cells along its side, and about twice as many of the ground's.
const SHEET_SIDE: f64 = 16.0;
/// How many sheets the marks reach each way from the pointer, and the lines at most.
const MARK_REACH: i32 = 16;
const LINE_REACH: i32 = 4;
/// More sheets than this wait for the next update, so that no frame is long.
const SHEETS_PER_UPDATE: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub is_blocked: bool,
    pub is_flagged: bool,
    /// Where a flag makes a ramp.
    pub uphill: Option<Direction>,
    pub shade: Shade,
}

impl Marks {
    pub fn of(map: &Map, cell: Cell) -> Self {
        let is_flagged = map.layout().is_cliff_grid() && cliff_grid::is_flagged(map, cell);
        Self {
            is_blocked: map.get::<Blocked>(cell) != 0,
            is_flagged,
            uphill: is_flagged.then(|| cliff_grid::uphill(map, cell)).flatten(),
            shade: Shade::Clear,
        }
    }
}

/// The cell at `at` in a few words, or `None` off the map.
pub fn describe(brush: &super::Brush, map: &Map, at: Local) -> Option<String> {
    let (cell, level) = (query::cell(map, at)?, query::level(map, at)?);
    let (cell, level) = match map.layout().is_cliff_grid().then(|| brush.aimed_cell(map, at)) {
        Some(aimed) => (aimed, cliff_grid::level(map, aimed)),
        None => (cell, level),
    };
    let marks = Marks::of(map, cell);
    let ramp = match marks.uphill {
        Some(side) => format!(", ramp up to the {}", ["north", "east", "south", "west"][side as usize]),
        None if marks.is_flagged => ", idle ramp flag".into(),
        None => String::new(),
    };
    let blocked = if marks.is_blocked { ", blocked" } else { "" };
    Some(format!("Cell ({}, {}), level {level}{ramp}{blocked}", cell.x, cell.z))
}

/// A map at its place in the world.
#[derive(Clone, Debug)]
pub struct Placed {
    pub map: Map,
    pub frame: Frame,
}

/// The map whose cells are marked, and the ground that it is seen on. They differ for a cliff grid over a terrain.
#[derive(Clone, Debug)]
pub struct Layers {
    pub cells: Placed,
    pub ground: Placed,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Detail {
    Marked,
    EveryCell,
}

pub struct MarkSheet {
    pub index: Chunk,
    pub first_cell: Cell,
    pub drape: Drape<Marks>,
}

#[derive(Default)]
pub struct MarkSheets {
    drawn: Option<Layers>,
    lens: Option<Lens>,
    search: Option<Search>,
    /// What each shows, or `None` if that is out of date.
    sheets: BTreeMap<Chunk, Option<Detail>>,
}

impl MarkSheets {
    pub fn set_lens(&mut self, lens: Lens) {
        if self.lens.as_ref() != Some(&lens) {
            (self.lens, self.search) = (Some(lens), None);
            self.sheets.clear();
        }
    }

    /// Looks for unreachable ground round `pointer`, if the lens shows that and anything has changed. It takes too
    /// long for every frame of a stroke.
    pub fn search(&mut self, layers: &Layers, pointer: Cell) -> crate::Result<()> {
        let Some(lens) = self.lens.as_ref().filter(|it| it.theme == Theme::Unreachable) else {
            return Ok(());
        };
        let (ground, layout) = (&layers.ground.map, layers.ground.map.layout());
        let around = layout.cells().clamp(layout.nearest(layers.plot(Area::single(pointer)).centre()));
        if self.search.as_ref().is_some_and(|it| it.is_current(ground, around)) {
            return Ok(());
        }
        let search = Search::new(ground, &lens.walking, around)?;
        for (&index, detail) in &mut self.sheets {
            let cells = layers.plot(Area::of_block(index, layers.sheet_side())).cells(layout);
            if !self.search.as_ref().is_some_and(|old| old.agrees_with(&search, cells)) {
                *detail = None;
            }
        }
        self.search = Some(search);
        Ok(())
    }

    /// Some of the sheets that are new or different, the nearest to `pointer` first. Every cell within `reach`
    /// cells of it is draped, and further off only the marked ones. Those that it no longer [`Self::has`] are gone.
    pub fn update(&mut self, layers: Layers, pointer: Cell, reach: i32) -> Vec<MarkSheet> {
        self.forget_changes(&layers);
        let layers = &*self.drawn.insert(layers);
        let (cells, side) = (layers.cells.map.layout().cells(), layers.sheet_side());
        let pointer = cells.clamp(pointer);
        let middle: Chunk = pointer.block(side);
        let around = |sheets: i32| Area::single(middle).grown(sheets);
        let lined = Area::single(pointer).grown(reach.min(layers.line_reach())).blocks::<Chunks>(side);
        let (lens, search) = (self.lens.as_ref().filter(|it| it.covers_every_cell()), self.search.as_ref());
        let wanted = |index: Chunk| match lens.is_some() || lined.contains(index) && reach > 0 {
            true => Some(Detail::EveryCell),
            false => layers.may_have_marks(Area::of_block(index, side)).then_some(Detail::Marked),
        };

        // Lines are kept a while, as the pointer tends to come back.
        self.sheets.retain(|&index, detail| match detail {
            Some(Detail::EveryCell) if around(LINE_REACH + 1).contains(index) => true,
            _ => around(MARK_REACH).contains(index) && wanted(index).is_some(),
        });
        let mut due: Vec<(Chunk, Detail)> = (around(MARK_REACH).intersection(cells.blocks(side)).iter())
            .filter_map(|index| Some((index, wanted(index)?)))
            .filter(|(index, detail)| self.sheets.get(index).copied().flatten() < Some(*detail))
            .collect();
        due.sort_by_key(|(index, _)| (index.x - middle.x).pow(2) + (index.z - middle.z).pow(2));
        due.truncate(SHEETS_PER_UPDATE);
        self.sheets.extend(due.iter().map(|&(index, detail)| (index, Some(detail))));
        workers::map(&due, |&(index, detail)| {
            let area = Area::<Cells>::of_block(index, side).intersection(cells);
            let plot = layers.plot(area);
            let shader = lens.map(|lens| lens.shader(&layers.ground.map, &plot, search));
            let drape = Drape::over(&layers.ground.map, &plot, |own| {
                let shade = shader.as_ref().map(|shader| shader(plot.own_cell(own))).unwrap_or_default();
                let marks = Marks { shade, ..Marks::of(&layers.cells.map, area.start.offset(own.x, own.z)) };
                (detail == Detail::EveryCell || marks != Marks::default()).then_some(marks)
            });
            MarkSheet { index, first_cell: area.start, drape }
        })
    }

    pub fn has(&self, index: Chunk) -> bool {
        self.sheets.contains_key(&index)
    }

    fn forget_changes(&mut self, now: &Layers) {
        let changed = |now: &Placed, earlier: &Placed| {
            let changes = (now.frame == earlier.frame).then(|| now.map.changes_since(&earlier.map))??;
            let kinds = self.lens.as_ref().filter(|it| it.theme != Theme::None).map(|it| &it.walking.kinds);
            let shadowed = |cells| Some(kinds?.blocking_reach(now.map.layout(), cells));
            let by_props = changes.props.into_iter().filter_map(shadowed).collect();
            Some([changes.cells, changes.water, changes.uses, by_props].concat())
        };
        let changes = self.drawn.as_ref().and_then(|earlier| {
            Some((changed(&now.cells, &earlier.cells)?, changed(&now.ground, &earlier.ground)?))
        });
        let Some((cells, ground)) = changes else { return self.sheets.clear() };
        if cells.is_empty() && ground.is_empty() {
            return;
        }
        let touches = |areas: &[Area<Cells>], area| areas.iter().any(|it| !it.intersection(area).is_empty());
        for (&index, detail) in &mut self.sheets {
            let area = Area::of_block(index, now.sheet_side());
            if touches(&cells, area) || touches(&ground, now.plot(area).cells(now.ground.map.layout())) {
                *detail = None;
            }
        }
    }
}

impl Layers {
    /// The most cells that lines reach from the pointer.
    pub fn line_reach(&self) -> i32 {
        LINE_REACH * self.sheet_side()
    }

    fn sheet_side(&self) -> i32 {
        let share = Cells::spacing(self.ground.map.layout()) / Cells::spacing(self.cells.map.layout());
        (SHEET_SIDE * 2.0 * share).clamp(1.0, SHEET_SIDE) as i32
    }

    fn plot(&self, cells: Area<Cells>) -> Plot {
        let cell_size = Cells::spacing(self.cells.map.layout());
        let grid = BuildGrid { frame: self.cells.frame, cell_size, subdivisions: 1 };
        Plot::new(
            self.ground.map.layout(),
            &self.ground.frame,
            &grid,
            Footprint::of_build_cells(cells.cast()),
        )
    }

    fn may_have_marks(&self, cells: Area<Cells>) -> bool {
        let map = &self.cells.map;
        map.may_hold::<Blocked>(cells) || map.layout().is_cliff_grid() && map.may_hold::<Ramps>(cells.cast())
    }
}
