//! Heights as a function of the position in local metres.

use glam::DVec2;

use super::Fractal;
use super::pages::edit_by_page;
use crate::edit::{Selection, sculpt};
use crate::error::Result;
use crate::grid::{Area, Sample, Samples};
use crate::map::{self, Heights, Layout, Map, PAGE_SIDE};
use crate::progress::Progress;

/// A map that is flat outside `area`.
pub fn fractal_map(
    layout: Layout,
    area: Area<Samples>,
    fractal: &Fractal,
    progress: Progress,
) -> Result<Map> {
    let mut map = Map::new(layout);
    edit_by_page(&mut map, area, progress, |map, part| {
        let heights = fractal.heights(part.iter().map(|sample| layout.position(sample).0));
        map.update::<Heights>(part, |sample, _| heights[part.position_of(sample)] as f32);
    })?;
    Ok(map)
}

/// Asks `height_at` once for each sample, as rows of Z and on this thread, and stops at its first bad answer.
pub fn from_function(layout: Layout, height_at: impl FnMut(DVec2) -> Result<f64>) -> Result<Map> {
    function_map(layout, height_at, Progress::UNHEARD)
}

/// [`from_function`], for a listener.
pub fn function_map(
    layout: Layout,
    mut height_at: impl FnMut(DVec2) -> Result<f64>,
    progress: Progress,
) -> Result<Map> {
    let (mut map, samples) = (Map::new(layout), layout.samples());
    let mut checked =
        |sample| Ok(map::height("a returned height", height_at(layout.position(sample).0)?)? as f32);
    for z in (0..samples.end.z).step_by(PAGE_SIDE as usize) {
        progress.reach(z as usize, samples.depth())?;
        let strip =
            Area::new(Sample::new(0, z), Sample::new(samples.end.x, z + PAGE_SIDE)).intersection(samples);
        map.write_block::<Heights>(strip, &strip.iter().map(&mut checked).collect::<Result<Vec<_>>>()?)?;
    }
    Ok(map)
}

pub fn add_fractal(map: &mut Map, selection: &Selection, fractal: &Fractal) -> Result<()> {
    let noise = fractal_map(*map.layout(), selection.area(map.layout())?, fractal, Progress::UNHEARD)?;
    sculpt(map, selection, 1.0, |sample, height| height + f64::from(noise.get::<Heights>(sample)))
}

/// As [`add_fractal`], for noise that can be asked only on this thread.
pub fn add_heights(map: &mut Map, selection: &Selection, height_at: impl Fn(DVec2) -> f64) -> Result<()> {
    let (layout, problem) = (*map.layout(), std::cell::OnceCell::new());
    let mut edited = map.clone();
    sculpt(&mut edited, selection, 1.0, |sample, height| {
        let lift = map::height("a returned height", height_at(layout.position(sample).0));
        height + lift.map_err(|error| problem.set(error)).unwrap_or_default()
    })?;
    problem.into_inner().map_or(Ok(()), Err)?;
    *map = edited;
    Ok(())
}
