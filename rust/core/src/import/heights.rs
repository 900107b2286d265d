//! From a file's values to a map's ground.

use super::rows::size_of_area;
use super::terraces::fits_step;
use super::{Cliffs, Flips, Plane, Resampled, Rows, Voids, cliffs, fill_voids, smooth_terraces};
use crate::edit::{Shores, smoothstep};
use crate::error::{Error, Result};
use crate::generate::edit_by_page;
use crate::grid::{Area, Sample, Samples};
use crate::map::{Heights, Holes, Levels, MAX_HEIGHT, Map, PAGE_SIDE};
use crate::progress::Progress;

/// The height that a stored value stands for: `(value / unit + zero) * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metres {
    pub unit: f64,
    pub zero: f64,
    pub scale: f64,
    pub offset: f64,
}

impl Metres {
    pub fn of(self, value: f32) -> f64 {
        (f64::from(value) / self.unit + self.zero) * self.scale + self.offset
    }

    /// Turns a row of values into heights. Voids stay.
    pub(super) fn convert(self, row: &mut [f32]) -> Result<()> {
        for value in row {
            let metres = self.of(*value);
            if metres.abs() > MAX_HEIGHT.into() {
                let allowed =
                    format_args!("within {MAX_HEIGHT} m of zero; check `height_scale` and `void_value`");
                return Err(Error::invalid("a height", format_args!("{metres:.3e} m"), allowed));
            }
            *value = metres as f32;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shaping {
    pub metres: Metres,
    pub flips: Flips,
    /// To smooth terraces: the steps that the values may come in. The first that fits them all is taken.
    pub steps: &'static [f32],
}

/// Heights in metres, with the voids filled.
pub struct Ground {
    heights: Plane,
    voids: Voids,
    is_smoothed: bool,
}

/// How [`Ground`] goes into a map.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub area: Area<Samples>,
    /// Metres inside the area's edge over which the old ground fades out.
    pub falloff: f64,
    pub cliffs: Option<Cliffs>,
    pub voids_as_holes: bool,
}

impl Ground {
    /// `source` has one channel, and reports its own progress. Both it and `size` are at least 2 x 2.
    pub fn read<R: Rows>(
        source: R,
        size: [usize; 2],
        shaping: &Shaping,
        progress: Progress,
    ) -> std::result::Result<Self, R::Error> {
        let (mut heights, is_smoothed) = if shaping.steps.is_empty() {
            (Plane::collect(Resampled::new(source, size))?, false)
        } else {
            let mut values = Plane::collect(source)?;
            let is_smoothed = smooth(&mut values, shaping.steps, progress.part(0.0, 0.7))?;
            (Plane::collect(Resampled::new(values.into_rows(), size))?, is_smoothed)
        };
        heights.flip(shaping.flips);
        heights.rows.iter_mut().try_for_each(|row| shaping.metres.convert(row))?;
        let voids = fill_voids(&mut heights, progress.part(0.7, 1.0))?;
        Ok(Self { heights, voids, is_smoothed })
    }

    pub fn is_smoothed(&self) -> bool {
        self.is_smoothed
    }

    /// The area must be of this ground's size. Returns how many cliff levels had to be raised.
    pub fn place(mut self, map: &mut Map, placed: &Placed, progress: Progress) -> Result<usize> {
        let area = placed.area;
        assert_eq!(size_of_area(area), self.heights.size());
        if placed.falloff > 0.0 {
            fade_into(&mut self.heights, area, map, placed);
        }
        let raised = placed.cliffs.map(|_| cliffs::set_levels(map, area, &self.heights)).transpose()?;
        let mut rows = self.heights.rows.into_iter();
        for strip in strips(area) {
            let heights: Vec<_> = rows.by_ref().take(strip.depth()).collect();
            write(map, strip, &heights, placed.cliffs)?;
            progress.reach((strip.end.z - area.start.z) as usize, area.depth())?;
        }
        if placed.voids_as_holes {
            open_voids(map, area.start, &self.voids);
        }
        Ok(raised.unwrap_or(0))
    }
}

/// Sculpts `area` to `rows`. With `cliffs`, its levels must be in the map already.
pub(super) fn write(
    map: &mut Map,
    area: Area<Samples>,
    rows: &[Vec<f32>],
    cliffs: Option<Cliffs>,
) -> Result<()> {
    let level_height = f64::from(map.layout().level_height());
    edit_by_page(map, area, Progress::UNHEARD, |map, part| {
        let shores = Shores::read(map, part);
        let levels = (cliffs == Some(Cliffs::WithRemainder)).then(|| map.read::<Levels>(part));
        map.update::<Heights>(part, |sample, old| {
            let height = rows[(sample.z - area.start.z) as usize][(sample.x - area.start.x) as usize];
            let sculpted = match (cliffs, &levels) {
                (None, _) => height,
                (_, None) => 0.0,
                (_, Some(levels)) => {
                    (f64::from(height) - f64::from(levels.get(sample)) * level_height) as f32
                }
            };
            shores.allow(sample, old, sculpted)
        });
    })
}

/// Opens the cells round the voids of an image whose first pixel is at `start`.
pub(super) fn open_voids(map: &mut Map, start: Sample, voids: &Voids) {
    for (y, run) in voids.runs() {
        let [start, end] = [(run.start, y), (run.end, y + 1)].map(|(x, z)| start.offset(x as i32, z as i32));
        map.update::<Holes>(Area::new(start, end).touching_cells(), |_, _| 1);
    }
}

/// `heights` are those of `part` of the placed area. Where that ends at the map's edge there is nothing to fade into.
pub(super) fn fade_into(heights: &mut Plane, part: Area<Samples>, map: &Map, placed: &Placed) {
    let (layout, area) = (map.layout(), placed.area);
    let (last, map_last) = (area.last(), layout.samples().last());
    let inset = |at: i32, first: i32, last: i32, map_last: i32| {
        let from_first = if first > 0 { at - first } else { i32::MAX };
        from_first.min(if last < map_last { last - at } else { i32::MAX })
    };
    for (sample, height) in part.iter().zip(heights.rows.iter_mut().flatten()) {
        let inset = inset(sample.x, area.start.x, last.x, map_last.x).min(inset(
            sample.z,
            area.start.z,
            last.z,
            map_last.z,
        ));
        let share = f64::from(inset) * f64::from(layout.cell_size()) / placed.falloff;
        if share < 1.0 {
            let level = placed.cliffs.map_or(0, |_| map.get::<Levels>(sample));
            let old = layout.ground_height(map.get::<Heights>(sample), level.into());
            *height = old + (*height - old) * smoothstep(share) as f32;
        }
    }
}

fn smooth(values: &mut Plane, steps: &[f32], progress: Progress) -> Result<bool> {
    let fits = |&step: &f32| values.values().all(|value| fits_step(value, step));
    let Some(step) = steps.iter().copied().find(fits) else { return Ok(false) };
    let voids = fill_voids(values, progress.part(0.0, 0.1))?;
    smooth_terraces(values, step, progress.part(0.1, 1.0))?;
    voids.runs().for_each(|(y, run)| values.rows[y][run].fill(f32::NAN));
    Ok(true)
}

pub(super) fn strips(area: Area<Samples>) -> impl DoubleEndedIterator<Item = Area<Samples>> {
    (area.start.z..area.end.z).step_by(PAGE_SIDE as usize).map(move |z| {
        Area::new(Sample::new(area.start.x, z), Sample::new(area.end.x, area.end.z.min(z + PAGE_SIDE)))
    })
}
