//! What a solid covers of one grid as it goes along its path.

use super::land::Site;
use super::spans::{Bounds, Spans};
use super::{Path, Solid};
use crate::error::{Error, Result};
use crate::grid::{Area, EDGE_TOLERANCE, Patch};
use crate::map::{Lattice, MAX_CALL_AREA, at_most};

/// The most samples or texels in the box round one operation.
pub const MAX_IMPRINT: usize = 2049 * 2049;
/// A sweep moves by at most this share of the way between two indices at a time.
const STRIDE: f64 = 0.125;
const MAX_STEPS: usize = 1 << 16;
/// A turning sweep goes through every triangle at every step.
const MAX_TURNED_TRIANGLES: usize = 1 << 25;

/// Which indices a solid takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fit {
    /// Those straight under it.
    #[default]
    Vertex,
    /// Those with any of it in the square round them, and its extremes in that square.
    Column,
}

pub(super) struct Imprint<S> {
    pub spans: Spans<S>,
    /// Round the solid at each step.
    boxes: Vec<Bounds>,
    /// How far a column reaches from its index.
    half: f64,
}

impl<S: Lattice> Imprint<S> {
    /// Its area takes in whatever is within `margin` metres of the solid.
    pub fn of(solid: &Solid, path: &Path, site: Site, fit: Fit, margin: f64) -> Result<Self> {
        let (spacing, space) = (S::spacing(site.own.map.layout()), site.grid_space::<S>());
        let steps = (path.length(solid) / (STRIDE * spacing)).ceil() as usize;
        let triangles = if path.is_turning() { solid.triangle_count() } else { 0 };
        let limit = MAX_STEPS.min(MAX_TURNED_TRIANGLES / triangles.max(1));
        if steps > limit {
            return Err(Error::TooLarge { count: steps, unit: "steps of a sweep", limit });
        }
        let poses: Vec<_> = path.poses(steps).into_iter().map(|pose| space * pose).collect();
        // A thin solid could step over a line, but not over a column as wide as its stride.
        let half = match fit {
            Fit::Column => 0.5,
            Fit::Vertex if steps == 0 || solid.is_thicker(path.end().matrix3, 4.0 * STRIDE * spacing) => 0.0,
            Fit::Vertex => STRIDE / 2.0,
        };
        let boxes: Vec<_> = poses.iter().map(|pose| solid.bounds(pose)).collect();
        let reach = half + margin / spacing + 1.0;
        let extent = site.extent::<S>(reach);
        let covered = |bounds: &Bounds| bounds.indices(reach).intersection(extent);
        let area = at_most(boxes.iter().map(covered).fold(Area::EMPTY, Area::union), MAX_IMPRINT)?;
        let count = boxes.iter().map(|bounds| bounds.indices(1.0).intersection(area).count()).sum();
        if count > MAX_CALL_AREA {
            return Err(Error::TooLarge { count, unit: S::UNIT, limit: MAX_CALL_AREA });
        }
        let mut spans = Spans::empty(if area.is_empty() { Area::EMPTY } else { area });
        poses.iter().for_each(|pose| solid.press(&mut spans, pose, half, path.is_turning()));
        Ok(Self { spans, boxes, half })
    }

    /// For each index within `padding` indices of the solid's box, the last such box along the path.
    pub fn last_boxes(&self, padding: f64) -> Patch<Option<&Bounds>, S> {
        let area = self.spans.area;
        let mut values = vec![None; area.count()];
        for bounds in &self.boxes {
            for index in bounds.indices(padding.max(self.half) + EDGE_TOLERANCE).intersection(area).iter() {
                values[area.position_of(index)] = Some(bounds);
            }
        }
        Patch { area, values }
    }
}
