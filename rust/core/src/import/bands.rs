//! Heights that are too many to hold, laid into a map a band of rows at a time.

use super::guide::Guide;
use super::heights::{fade_into, open_voids, write};
use super::rows::size_of_area;
use super::terraces::{Smoothed, fits_step};
use super::{Flips, Ground, Placed, Plane, Resampled, Rows, Shaping, Voids, cliffs};
use crate::error::Error;
use crate::grid::{Area, Sample};
use crate::map::{Map, affordable};
use crate::progress::Progress;

/// The most heights that are held at once when there is a choice.
const MOST_HELD: usize = 1025 * 1025;
const BAND: usize = 256;
/// How far the filling of voids looks ahead.
const MARGIN: usize = 64;

/// What became of the heights.
#[derive(Clone, Copy, Debug, Default)]
pub struct Laid {
    pub is_smoothed: bool,
    /// How many cliff levels had to be raised.
    pub raised: usize,
}

/// Which reading of a source is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// It comes once.
    Main,
    /// A look at all of it, which may come in the middle of the main one.
    Survey,
}

/// Lays a source of one channel and `size` pixels over an area. Each reading reports to the progress it is given.
pub fn heights<'a, R: Rows>(
    map: &mut Map,
    size: [usize; 2],
    mut open: impl FnMut(Pass, Progress<'a>) -> Result<R, R::Error>,
    shaping: &Shaping,
    placed: &Placed,
    progress: Progress<'a>,
) -> Result<Laid, R::Error> {
    let (area, smooths) = (placed.area, !shaping.steps.is_empty());
    // Terraces that spread into other ground, and dams, are worked out for all of an area at once.
    let needs_whole = placed.cliffs.is_some() && !cliffs::has_free_hand(map, area);
    if needs_whole {
        affordable(area)?;
    } else if area.count() > MOST_HELD || (smooths && size[0] * size[1] > MOST_HELD) {
        return in_bands(map, open, shaping, placed, progress);
    }
    let read = if smooths { 0.2 } else { 0.6 };
    let source = open(Pass::Main, progress.part(0.0, read))?;
    let ground = Ground::read(source, size_of_area(area), shaping, progress.part(read, 0.8))?;
    let is_smoothed = ground.is_smoothed();
    Ok(Laid { is_smoothed, raised: ground.place(map, placed, progress.part(0.8, 1.0))? })
}

/// [`heights`], whatever the size. Cliffs need all of a map that has no water or ramps.
pub fn in_bands<'a, R: Rows>(
    map: &mut Map,
    mut open: impl FnMut(Pass, Progress<'a>) -> Result<R, R::Error>,
    shaping: &Shaping,
    placed: &Placed,
    progress: Progress<'a>,
) -> Result<Laid, R::Error> {
    let start = if shaping.steps.is_empty() { 0.0 } else { 0.1 };
    let end = if placed.cliffs.is_some() { 0.7 } else { 1.0 };
    let step = match shaping.steps {
        [] => None,
        steps => common_step(open(Pass::Survey, progress.part(0.0, start))?, steps)?,
    };
    let [width, height] = size_of_area(placed.area);
    let source = Smoothed::new(open(Pass::Main, progress.part(start, end))?, step);
    let mut source = Resampled::new(source, [width, height]);
    // The last row of the band before, then the band, then its margin.
    let (mut window, mut guide) = (Plane { rows: Vec::new() }, None);
    for top in (0..height).step_by(BAND) {
        let (first, depth) = (top.min(1), BAND.min(height - top));
        while window.rows.len() < first + (BAND + MARGIN).min(height - top) {
            let mut row = vec![0.0; width];
            source.read(&mut row)?;
            shaping.metres.convert(&mut row)?;
            window.rows.push(row);
        }
        let (mut voids, waiting) = (Voids::of(&window.rows[first..first + depth]), progress.part(0.0, 0.0));
        if voids.count() > 0 {
            let guide = match &mut guide {
                Some(guide) => guide,
                None => {
                    guide.insert(Guide::of(open(Pass::Survey, waiting)?, shaping.metres, [width, height])?)
                }
            };
            guide.fill(&mut window, top - first, first..first + depth, MARGIN, waiting)?;
        }
        let last = window.rows[first + depth - 1].clone();
        let band = Plane { rows: window.rows.splice(..first + depth, [last]).skip(first).collect() };
        voids.flip(shaping.flips, width);
        lay_band(map, placed, shaping.flips, top, band, &voids)?;
    }
    let raised = placed.cliffs.map(|it| cliffs::terrace_all(map, it, progress.part(end, 1.0))).transpose()?;
    Ok(Laid { is_smoothed: step.is_some(), raised: raised.unwrap_or(0) })
}

fn lay_band(
    map: &mut Map,
    placed: &Placed,
    flips: Flips,
    top: usize,
    mut band: Plane,
    voids: &Voids,
) -> Result<(), Error> {
    let (area, depth) = (placed.area, band.rows.len() as i32);
    let z = if flips.y { area.end.z - top as i32 - depth } else { area.start.z + top as i32 };
    let part = Area::new(Sample::new(area.start.x, z), Sample::new(area.end.x, z + depth));
    band.flip(flips);
    if placed.falloff > 0.0 {
        fade_into(&mut band, part, map, placed);
    }
    write(map, part, &band.rows, None)?;
    if placed.voids_as_holes {
        open_voids(map, part.start, voids);
    }
    Ok(())
}

fn common_step<R: Rows>(mut source: R, steps: &[f32]) -> Result<Option<f32>, R::Error> {
    let (shape, mut steps) = (source.shape(), steps.to_vec());
    let mut row = vec![0.0; shape.width];
    for _ in 0..shape.height {
        source.read(&mut row)?;
        steps.retain(|&step| row.iter().all(|&value| fits_step(value, step)));
        if steps.is_empty() {
            break;
        }
    }
    Ok(steps.first().copied())
}
