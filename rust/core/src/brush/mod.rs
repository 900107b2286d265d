//! Brushes: what one dab of each tool does, and how a stroke strings dabs together.

mod cells;
mod dab;
mod incline;
mod lens;
mod marks;
mod outline;
mod steepness;
mod stroke;
mod symmetry;
mod tip;
mod tool;
mod touch;
mod twins;
pub mod unreachable;

use glam::Vec4;

pub use dab::{Dab, DabMode};
pub use lens::{Lens, Shade, Theme};
pub use marks::{Layers, MarkSheet, MarkSheets, Marks, Placed, describe};
pub use outline::{outline, preview, symmetry_lines};
pub use stroke::Stroke;
pub use symmetry::Symmetry;
pub use tip::{Stencil, Tip};
pub use tool::Tool;

use crate::edit::{self, Aim, Depth, Placement, Selection};
use crate::error::Result;
use crate::grid::{Cell, Cells, Local, Sample, Samples, Texels};
use crate::map::{Lattice, Layer, Layout, Levels, Map, Stack, Water};
use crate::noise;
use crate::props::{self, Kinds, Scatter};
use steepness::SlopeFilter;
use symmetry::{Motion, fair_sum};
use tool::Mark;
use touch::Touch;

/// One dab at full strength raises the ground by this much of the brush's radius.
const LIFT_PER_DAB: f64 = 0.05;
/// Smoothing reaches one sample a pass, so wide brushes take more passes to show.
const CELLS_PER_SMOOTHING_PASS: f64 = 6.0;
const MAX_SMOOTHING_PASSES: usize = 4;

/// How hard a pen is pressed, and what that changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// From 0 to 1.
    pub pressure: f64,
    pub scales_strength: bool,
    pub scales_radius: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    pub tool: Tool,
    pub tip: Tip,
    pub stencil: Stencil,
    pub symmetry: Symmetry,
    pub pen: Pen,
    /// The least and the most degrees of the ground that the height, texture and colour tools work on.
    pub slopes: [f64; 2],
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
    pub double_steps: bool,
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

impl Default for Pen {
    fn default() -> Self {
        Self { pressure: 1.0, scales_strength: true, scales_radius: false }
    }
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            tool: Tool::Raise,
            tip: Tip::Circle,
            stencil: Stencil::default(),
            symmetry: Symmetry::None,
            pen: Pen::default(),
            slopes: SlopeFilter::ANY,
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
            double_steps: false,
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
        (centre, self.pressed_radius().max(least_radius))
    }

    /// Whether it changes whole cells of `map`.
    pub fn marks_cells(&self, map: &Map) -> bool {
        map.layout().is_cliff_grid() || self.tool.mark() == Mark::Cells
    }

    /// The prop that the move tool would take at `at`.
    fn prop_under(&self, map: &Map, at: Local) -> Option<crate::map::Prop> {
        props::nearest(map, at, self.landing(map, at).1)
    }

    fn pressed_radius(&self) -> f64 {
        self.radius * if self.pen.scales_radius { self.pen.pressure } else { 1.0 }
    }

    fn pressed_strength(&self) -> f64 {
        self.strength * if self.pen.scales_strength { self.pen.pressure } else { 1.0 }
    }

    /// One touch of the brush, and its copies. `seen` is the map under its overlay.
    fn dab(&self, map: &mut Map, seen: &Map, at: Local, load: &Load) -> Result<()> {
        let (_, radius) = self.landing(seen, at);
        if self.tool == Tool::Ramp && !map.layout().is_cliff_grid() {
            self.ramps(seen, at, radius).iter().for_each(|ramp| ramp.apply(map));
            return Ok(());
        }
        let selections = Touch::dab(self, seen, at)?.selections(self, seen)?;
        selections.iter().try_for_each(|selection| match map.layout().is_cliff_grid() {
            true => self.dab_cells(map, selection, load),
            false => self.dab_ground(map, seen, selection, radius, load),
        })
    }

    /// The ramp that fits at `at` is copied, as a search from each side could settle a tie differently. Where the
    /// cliff is not alike, the copy is whatever fits there.
    fn ramps(&self, seen: &Map, at: Local, radius: f64) -> Vec<Placement> {
        let (layout, Ok(ramp)) = (seen.layout(), Placement::find(seen, at, radius)) else {
            return Vec::new();
        };
        let copy = |motion: &Motion| {
            let level = |at: Local| seen.get::<Levels>(layout.nearest(at));
            let mut corners = ramp.cells().flat_map(Cell::corners).map(|corner| layout.position(corner));
            if !corners.all(|corner| level(corner) == level(motion.place(layout, corner))) {
                return Placement::find(seen, motion.place(layout, at), radius).ok();
            }
            let [slopes, feet] = [&ramp.slopes, &ramp.feet]
                .map(|cells| cells.iter().map(|&it| motion.cell(layout, it)).collect());
            Some(Placement { slopes, feet })
        };
        self.symmetry.motions().iter().filter_map(copy).collect()
    }

    fn dab_ground(
        &self,
        map: &mut Map,
        seen: &Map,
        selection: &Selection,
        radius: f64,
        load: &Load,
    ) -> Result<()> {
        let (layout, lift, strength) = (*map.layout(), radius * LIFT_PER_DAB, self.pressed_strength());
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
                // The copies' bumps are added up, which leaves no seam along an axis.
                let bump = |sample: Sample| {
                    let copies = self.symmetry.places(&layout, layout.position(sample));
                    let sum = fair_sum(copies.map(|at| noise::bumps(at.0 / wavelength, self.seed)));
                    sum / (self.symmetry.motions().len() as f64).sqrt()
                };
                self.sculpt(map, selection, |sample, height| height + lift * bump(sample))
            }
            Tool::Paint => edit::paint(map, selection, Some(self.layer), strength),
            Tool::ErasePaint => edit::paint(map, selection, None, strength),
            Tool::PaintColor => edit::paint_color(map, selection, Some(self.color), strength),
            Tool::EraseColor => edit::paint_color(map, selection, None, strength),
            Tool::CliffUp | Tool::CliffDown | Tool::CliffTarget | Tool::CliffSmudge | Tool::CliffErase => {
                edit::set_level(map, selection, load.level, load.look)
            }
            Tool::CliffLook => load.look.map_or(Ok(()), |look| edit::set_look(map, selection, look)),
            Tool::RemoveRamp => edit::set_ramp(map, selection, false),
            Tool::ShallowWater => edit::add_water(map, selection, load.lake, Depth::Shallow),
            Tool::DeepWater => edit::add_water(map, selection, load.lake, Depth::Deep),
            Tool::RemoveWater => edit::remove_water(map, selection, true),
            Tool::PaintTile => edit::paint_tile(map, selection, self.layer, self.keeps_tiles_over),
            Tool::SmudgeTile => edit::set_tiles(map, selection, load.stack),
            Tool::EraseTile => edit::erase_tile(map, selection, None),
            Tool::ScatterProps => {
                let copies = |prop| twins::strewn(&layout, prop, self.symmetry.motions());
                self.scatter.strew_copies(map, selection, &self.kinds, copies).map(drop)
            }
            Tool::EraseProps => map.remove_props(&props::selected(map, selection)),
            // These take hold of one thing, instead of all that is under the brush.
            Tool::Ramp | Tool::Slope | Tool::PlaceProp | Tool::MoveProp => Ok(()),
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
        edit::sculpt(map, selection, self.pressed_strength(), |sample, height| {
            target(sample, height).clamp(height.min(-range), height.max(range))
        })
    }
}

fn smoothing_passes(layout: &Layout, radius: f64) -> usize {
    ((radius / Samples::spacing(layout) / CELLS_PER_SMOOTHING_PASS) as usize).clamp(1, MAX_SMOOTHING_PASSES)
}
