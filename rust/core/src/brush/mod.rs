//! Brushes: what one dab of each tool does, and how a stroke strings dabs together.

mod cells;
mod dab;
mod marks;
mod outline;
mod stroke;
mod tool;

use glam::Vec4;

pub use dab::{Dab, DabMode};
pub use marks::{Layers, MarkSheet, MarkSheets, Marks, Placed, describe};
pub use outline::{outline, preview};
pub use stroke::Stroke;
pub use tool::Tool;

use crate::edit::{self, Aim, Depth, Placement, Region, Selection};
use crate::error::Result;
use crate::grid::{Cells, Local, Sample, Samples, Texels};
use crate::map::{Lattice, Layer, Layout, Map, Stack, Water};
use crate::noise;
use crate::props::{self, Kinds, Scatter};
use tool::Mark;

/// One dab at full strength raises the ground by this much of the brush's radius.
const LIFT_PER_DAB: f64 = 0.05;
/// Smoothing reaches one sample a pass, so wide brushes take more passes to show.
const CELLS_PER_SMOOTHING_PASS: f64 = 6.0;
const MAX_SMOOTHING_PASSES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip {
    Circle,
    /// Along the map's axes.
    Square,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    pub tool: Tool,
    pub tip: Tip,
    /// Metres from the centre to the rim.
    pub radius: f64,
    /// From 0 to 1.
    pub strength: f64,
    /// The share of the radius that has full effect, from 0 to 1.
    pub hardness: f64,
    pub layer: Layer,
    /// sRGB and opacity.
    pub color: Vec4,
    /// In local metres, cliff levels included.
    pub target_height: f64,
    pub target_level: i16,
    pub seed: u64,
    /// Sculpting goes no further than this many metres above or below the cliff level.
    pub sculpt_range: Option<f64>,
    /// The look that the cliff tools give, or `None` to keep what is there.
    pub look: Option<u8>,
    pub by_parity: bool,
    /// Whether a painted tile goes under the higher tiles and the soft paint, instead of clearing them.
    pub keeps_tiles_over: bool,
    pub scatter: Scatter,
    pub kinds: Kinds,
}

/// What a stroke takes from the ground where it starts, so that scribbling does not stack.
#[derive(Clone, Debug)]
struct Load {
    /// The map that the stroke's `seen` is the view of.
    start: Map,
    level: i16,
    look: Option<u8>,
    lake: Water,
    stack: Stack,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            tool: Tool::Raise,
            tip: Tip::Circle,
            radius: 4.0,
            strength: 0.5,
            hardness: 0.3,
            layer: Layer::default(),
            color: Vec4::ONE,
            target_height: 0.0,
            target_level: 0,
            seed: 0,
            sculpt_range: None,
            look: Some(0),
            by_parity: false,
            keeps_tiles_over: false,
            scatter: Scatter::default(),
            kinds: Kinds::default(),
        }
    }
}

impl Brush {
    /// Where a dab aimed at `at` lands, and its radius. Stepped tools snap to their grid, so that their
    /// mark is symmetrical; no brush is so small that it can fall between the points that it changes.
    pub fn landing(&self, map: &Map, at: Local) -> (Local, f64) {
        let layout = map.layout();
        let cell_size = Samples::spacing(layout);
        let (centre, least_radius) = match self.tool.mark() {
            _ if layout.is_cliff_grid() => (layout.position(self.aimed_cell(map, at)), cell_size / 2.0),
            Mark::Samples => (layout.position(layout.nearest::<Samples>(at)), cell_size / 2.0),
            Mark::Cells => (layout.position(layout.nearest::<Cells>(at)), cell_size / 2.0),
            Mark::Paint => (at, Texels::spacing(layout)),
            Mark::Heights => (at, cell_size),
            Mark::Free => (at, cell_size / 2.0),
        };
        (centre, self.radius.max(least_radius))
    }

    /// Whether it changes whole cells of `map`.
    pub fn marks_cells(&self, map: &Map) -> bool {
        map.layout().is_cliff_grid() || self.tool.mark() == Mark::Cells
    }

    /// The prop that the move tool would take at `at`.
    fn prop_under(&self, map: &Map, at: Local) -> Option<crate::map::Prop> {
        props::nearest(map, at, self.landing(map, at).1)
    }

    fn selection(&self, seen: &Map, at: Local) -> Result<Selection> {
        let (Local(centre), radius) = self.landing(seen, at);
        let core = if self.tool.is_stepped() { radius } else { radius * self.hardness };
        let region = match self.tip {
            Tip::Circle => Region::circle(centre, core),
            Tip::Square => Region::square(centre, core),
        };
        Selection::new(region?, radius - core)
    }

    /// One touch of the brush. `seen` is the map under its overlay.
    fn dab(&self, map: &mut Map, seen: &Map, at: Local, load: &Load) -> Result<()> {
        let (selection, layout) = (&self.selection(seen, at)?, *map.layout());
        if layout.is_cliff_grid() {
            return self.dab_cells(map, selection, load);
        }
        let (_, radius) = self.landing(seen, at);
        let lift = radius * LIFT_PER_DAB;

        match self.tool {
            Tool::Raise => self.sculpt(map, selection, |_, height| height + lift),
            Tool::Lower => self.sculpt(map, selection, |_, height| height - lift),
            Tool::TargetHeight => {
                let aim = Aim::new(&load.start, seen, selection)?;
                self.sculpt(map, selection, |sample, _| aim.sculpted_for(sample, self.target_height))
            }
            Tool::Smooth => (0..smoothing_passes(&layout, radius)).try_for_each(|_| {
                let average = edit::smoothed(map, selection.area(&layout)?);
                self.sculpt(map, selection, |sample, _| average(sample))
            }),
            Tool::Noise => {
                let wavelength = (radius / 2.0).max(2.0 * Samples::spacing(&layout));
                let bump = |sample: Sample| noise::bumps(layout.position(sample).0 / wavelength, self.seed);
                self.sculpt(map, selection, |sample, height| height + lift * bump(sample))
            }
            Tool::Paint => edit::paint(map, selection, Some(self.layer), self.strength),
            Tool::ErasePaint => edit::paint(map, selection, None, self.strength),
            Tool::PaintColor => edit::paint_color(map, selection, Some(self.color), self.strength),
            Tool::EraseColor => edit::paint_color(map, selection, None, self.strength),
            Tool::CliffUp | Tool::CliffDown | Tool::CliffTarget | Tool::CliffSmudge | Tool::CliffErase => {
                edit::set_level(map, selection, load.level, load.look)
            }
            Tool::CliffLook => load.look.map_or(Ok(()), |look| edit::set_look(map, selection, look)),
            Tool::Ramp => {
                Placement::find(seen, at, radius).iter().for_each(|ramp| ramp.apply(map));
                Ok(())
            }
            Tool::RemoveRamp => edit::set_ramp(map, selection, false),
            Tool::ShallowWater => edit::add_water(map, selection, load.lake, Depth::Shallow),
            Tool::DeepWater => edit::add_water(map, selection, load.lake, Depth::Deep),
            Tool::RemoveWater => edit::remove_water(map, selection, true),
            Tool::PaintTile => edit::paint_tile(map, selection, self.layer, self.keeps_tiles_over),
            Tool::SmudgeTile => edit::set_tiles(map, selection, load.stack),
            Tool::EraseTile => edit::erase_tile(map, selection, None),
            Tool::ScatterProps => self.scatter.strew(map, selection, &self.kinds).map(drop),
            Tool::EraseProps => map.remove_props(&props::selected(map, selection)),
            // The stroke carries one prop along instead.
            Tool::PlaceProp | Tool::MoveProp => Ok(()),
            Tool::Hole | Tool::FillHole => edit::set_hole(map, selection, self.tool == Tool::Hole),
            Tool::Block | Tool::Unblock => edit::set_blocked(map, selection, self.tool == Tool::Block),
        }
    }

    /// Ground that is already outside the range may come back, but is not snapped to it.
    fn sculpt(
        &self,
        map: &mut Map,
        selection: &Selection,
        target: impl Fn(Sample, f64) -> f64,
    ) -> Result<()> {
        let range = self.sculpt_range.unwrap_or(f64::INFINITY);
        edit::sculpt(map, selection, self.strength, |sample, height| {
            target(sample, height).clamp(height.min(-range), height.max(range))
        })
    }
}

fn smoothing_passes(layout: &Layout, radius: f64) -> usize {
    ((radius / Samples::spacing(layout) / CELLS_PER_SMOOTHING_PASS) as usize).clamp(1, MAX_SMOOTHING_PASSES)
}
