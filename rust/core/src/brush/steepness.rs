//! Keeping a brush to ground of some steepness.
//!
//! It measures at the samples, because the triangles of a cell are not those of its mirror image.

use glam::DVec2;

use super::symmetry::{exact_cells, fair_sum};
use crate::edit::smoothstep;
use crate::error::Result;
use crate::grid::{Area, Cell, Cells, Local, Patch, Sample, Samples};
use crate::map::{Heights, Layout, Map, affordable};
use crate::query::Slopes;
use crate::surface::Steps;

/// The effect fades over this many degrees outside the range, or its edge would show the grid.
const FADE: f64 = 3.0;

#[derive(Debug)]
pub(super) struct SlopeFilter {
    layout: Layout,
    range: [f64; 2],
    degrees: Patch<f64, Samples>,
}

impl SlopeFilter {
    pub const ANY: [f64; 2] = [0.0, 90.0];

    /// For `cells`, or `None` if `range` lets everything through.
    pub fn over(map: &Map, cells: Area<Cells>, range: [f64; 2]) -> Result<Option<Self>> {
        if range == Self::ANY {
            return Ok(None);
        }
        Slopes::new(range[0], range[1])?;
        let layout = *map.layout();
        let area = affordable(cells.corners().grown(1).intersection(layout.samples()))?;
        if area.is_empty() {
            return Ok(None);
        }
        let (heights, steps) = (map.read::<Heights>(area.grown(1)), Steps::read(map, area.grown(1)));
        // A wall is no slope, but a ramp is.
        let climb = |from: Sample, to: Sample| {
            let levels = if steps.is_walled(from, to) { 0.0 } else { steps.rise(to) - steps.rise(from) };
            f64::from(heights.get(to) - heights.get(from)) + f64::from(levels * layout.level_height())
        };
        let gradient = |at: Sample, x: i32, z: i32| {
            let ends = [at.offset(-x, -z), at.offset(x, z)].map(|it| layout.samples().clamp(it));
            let run = ends[0].as_dvec2().distance(ends[1].as_dvec2()) * f64::from(layout.cell_size());
            (climb(ends[0], at) + climb(at, ends[1])) / run
        };
        let degrees =
            |at| libm::atan(DVec2::new(gradient(at, 1, 0), gradient(at, 0, 1)).length()).to_degrees();
        Ok(Some(Self { layout, range, degrees: Patch { area, values: area.iter().map(degrees).collect() } }))
    }

    pub fn weight(&self, at: Local) -> f64 {
        let at = exact_cells(&self.layout, at);
        let share = |corner: Sample| {
            let nearness = (1.0 - (at - corner.as_dvec2()).abs()).element_product();
            nearness * self.degrees.get(self.degrees.area.clamp(corner))
        };
        let degrees = fair_sum(Cell::new(at.x as i32, at.y as i32).corners().into_iter().map(share));
        let outside = (self.range[0] - degrees).max(degrees - self.range[1]);
        1.0 - smoothstep((outside / FADE).clamp(0.0, 1.0))
    }
}
