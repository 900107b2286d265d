use glam::DVec2;

use super::twins::Carried;
use super::{Brush, Load, Tool, incline};
use crate::edit::{self, Step};
use crate::error::{Error, Result, distance};
use crate::grid::{Local, Samples};
use crate::map::{Looks, Map, Tiles};
use crate::props;
use crate::query::clip;

/// Dabs along a path are this share of the radius apart.
const SPACING: f64 = 0.25;
/// A brush that is held dabs this often.
const DABS_PER_SECOND: f64 = 15.0;
/// A longer pause is a stall, which should not pile up a mountain.
const LONGEST_STEP_SECONDS: f64 = 0.5;

/// A drag of a brush. Dabs fall by distance and time, so the result does not depend on how often the
/// pointer is heard from.
#[derive(Clone, Debug)]
pub struct Stroke {
    brush: Brush,
    load: Load,
    carried: Option<Carried>,
    /// Where the slope tool began, and the map at the start with its last incline on it.
    incline: Option<(Local, Map)>,
    at: Local,
    metres_since_dab: f64,
    seconds_since_dab: f64,
}

impl Stroke {
    /// Starts with a dab at `at`. `seen` is the map under its overlay.
    pub fn begin(brush: Brush, map: &mut Map, seen: &Map, at: Local) -> Result<Self> {
        let layout = *map.layout();
        brush.symmetry.check(&layout)?;
        let (at, sample) = if layout.is_cliff_grid() {
            if !brush.tool.works_on_cliff_grid() {
                let allowed = "one of the cliff, ramp and block tools on a CliffMap";
                return Err(Error::invalid("tool", brush.tool as u8, allowed));
            }
            let cell = brush.aimed_cell(seen, at);
            (layout.position(cell), layout.cells().clamp(cell).cast())
        } else {
            (at, layout.samples().clamp(layout.nearest::<Samples>(at)))
        };
        let styled = &map.with_square_looks(seen.layout().square_looks());
        let level = match brush.tool {
            Tool::CliffUp => edit::stepped_level(styled, at, Step::Up, brush.double_steps)?,
            Tool::CliffDown => edit::stepped_level(styled, at, Step::Down, brush.double_steps)?,
            Tool::CliffSmudge => edit::level_near(styled, at),
            Tool::CliffErase => 0,
            _ => brush.target_level,
        };
        let look = match brush.tool {
            Tool::CliffSmudge => Some(map.get::<Looks>(sample)),
            Tool::CliffErase => None,
            _ => brush.look,
        };
        let load = Load {
            start: map.clone(),
            level,
            look,
            lake: edit::lake_at(map, at),
            stack: map.get::<Tiles>(sample),
        };
        if matches!(brush.tool, Tool::PlaceProp | Tool::ScatterProps) {
            brush.scatter.check_for(&brush.kinds)?;
        }
        let motions = brush.symmetry.motions();
        let carried = match brush.tool {
            Tool::PlaceProp => {
                let at = Local(at.0.clamp(DVec2::ZERO, layout.extent()));
                Some(Carried::place(map, brush.scatter.draw_prop(&layout, at)?, motions, &brush.kinds)?)
            }
            Tool::MoveProp => brush.prop_under(map, at).map(|prop| Carried::lift(map, prop, motions, at)),
            _ => None,
        };
        let incline = (brush.tool == Tool::Slope).then(|| (at, map.clone()));
        let stroke =
            Self { brush, load, carried, incline, at, metres_since_dab: 0.0, seconds_since_dab: 0.0 };
        stroke.dab(map, seen, vec![at]).map(|()| stroke)
    }

    /// Takes over another brush's size, strength, hardness and pressure.
    pub fn follow(&mut self, brush: &Brush) {
        (self.brush.radius, self.brush.strength, self.brush.hardness, self.brush.pen) =
            (brush.radius, brush.strength, brush.hardness, brush.pen);
    }

    /// Puts down the props that are carried.
    pub fn finish(&self, map: &mut Map) -> Result<()> {
        self.carried.as_ref().map_or(Ok(()), |carried| carried.put_down(map, &self.brush.kinds))
    }

    /// Drags the brush to `to`, `seconds` after the last call.
    pub fn advance(&mut self, map: &mut Map, seen: &Map, to: Local, seconds: f64) -> Result<()> {
        let seconds = distance("delta", seconds)?.min(LONGEST_STEP_SECONDS);
        if self.carried.is_some() || self.incline.is_some() {
            return if to == self.at { Ok(()) } else { self.pull(map, seen, to) };
        }
        let mut dabs = self.dabs_on_the_way(map, to);
        self.seconds_since_dab = if dabs.is_empty() { self.seconds_since_dab + seconds } else { 0.0 };
        if self.brush.tool.is_stepped() {
            dabs.push(to);
        } else {
            let due = (self.seconds_since_dab * DABS_PER_SECOND).floor();
            self.seconds_since_dab -= due / DABS_PER_SECOND;
            dabs.extend(std::iter::repeat_n(to, due as usize));
        }
        self.dab(map, seen, dabs)
    }

    /// Moves what the stroke has hold of.
    fn pull(&mut self, map: &mut Map, seen: &Map, to: Local) -> Result<()> {
        if let Some(carried) = &mut self.carried {
            let mut moved = map.clone();
            carried.follow(&mut moved, to, &self.brush.kinds)?;
            *map = moved;
        }
        if let Some((from, last)) = &mut self.incline {
            let next = incline::laid(&self.brush, &self.load.start, seen, [*from, to])?;
            map.replay(last, &next)?;
            *last = next;
        }
        self.at = to;
        Ok(())
    }

    fn dab(&self, map: &mut Map, seen: &Map, places: Vec<Local>) -> Result<()> {
        // Dabs go on a copy, because a later one may be refused.
        let mut painted = map.clone();
        places.into_iter().try_for_each(|at| self.brush.dab(&mut painted, seen, at, &self.load))?;
        props::settle(&mut painted, map, &self.brush.kinds)?;
        *map = painted;
        Ok(())
    }

    fn dabs_on_the_way(&mut self, map: &Map, to: Local) -> Vec<Local> {
        let from = std::mem::replace(&mut self.at, to).0;
        let (_, radius) = self.brush.landing(map, to);
        let spacing = radius * SPACING;
        let (direction, length) = (to.0 - from).normalize_and_length();
        let first = (spacing - self.metres_since_dab).max(0.0);
        self.metres_since_dab =
            if length < first { self.metres_since_dab + length } else { (length - first) % spacing };

        // However far the pointer strays, only the part near the map is walked.
        let reach = [DVec2::splat(-2.0 * radius), map.layout().extent() + 2.0 * radius];
        let Some(span) = clip(from, direction, reach, first..length).filter(|_| length > 0.0) else {
            return Vec::new();
        };
        let [start, end] = [span.start, span.end].map(|along| (along - first) / spacing);
        let count =
            (end.floor() - start.ceil() + 1.0).min((reach[0].distance(reach[1]) / spacing).ceil() + 1.0);
        (0..count as usize)
            .map(|dab| Local(from + direction * (first + (start.ceil() + dab as f64) * spacing)))
            .collect()
    }
}
