//! The slope tool: an even incline from where the stroke began to where the pointer is.

use super::symmetry::fair_sum;
use super::touch::Touch;
use super::{Brush, Pen};
use crate::edit::Aim;
use crate::error::Result;
use crate::grid::{Local, Sample};
use crate::map::Map;
use crate::props;
use crate::query::height_over_holes;

/// `start` with the incline on it. `seen` is its view, which gives the heights of the ends.
pub(super) fn laid(brush: &Brush, start: &Map, seen: &Map, ends: [Local; 2]) -> Result<Map> {
    let (layout, mut map) = (start.layout(), start.clone());
    // Between samples, the height of an end would depend on the way that cells are split.
    let ends = ends.map(|end| layout.position(layout.samples().clamp(layout.nearest(end))));
    if ends[0] == ends[1] {
        return Ok(map);
    }
    let brush = &Brush { strength: 1.0, pen: Pen::default(), ..brush.clone() };
    let touch = Touch::strip(brush, seen, ends)?;
    let [first, last] = ends.map(|end| height_over_holes(seen, end).unwrap_or_default());
    // Where copies cross, each counts by its weight.
    let height = |sample: Sample| {
        let copies = || brush.symmetry.places(layout, layout.position(sample));
        let progress = fair_sum(copies().map(|at| touch.weight(at) * touch.progress(at)));
        let weight = fair_sum(copies().map(|at| touch.weight(at)));
        first + (last - first) * progress / weight.max(f64::MIN_POSITIVE)
    };
    for selection in touch.selections(brush, seen)? {
        let aim = Aim::new(start, seen, &selection)?;
        brush.sculpt(&mut map, &selection, |sample, _| aim.sculpted_for(sample, height(sample)))?;
    }
    props::settle(&mut map, start, &brush.kinds).map(|()| map)
}
