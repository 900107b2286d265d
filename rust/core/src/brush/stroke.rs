use glam::DVec2;

use super::{Brush, Tool};
use crate::edit::level_beside;
use crate::error::{Result, distance};
use crate::grid::Local;
use crate::map::Map;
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
    /// Fixed at the start, so that scribbling does not stack cliffs.
    level: i16,
    at: Local,
    metres_since_dab: f64,
    seconds_since_dab: f64,
}

impl Stroke {
    /// Starts with a dab at `at`. `seen` is the map under its overlay.
    pub fn begin(brush: Brush, map: &mut Map, seen: &Map, at: Local) -> Result<Self> {
        let level = match brush.tool {
            Tool::CliffUp => level_beside(map, at, 1)?,
            Tool::CliffDown => level_beside(map, at, -1)?,
            _ => brush.target_level,
        };
        brush.dab(map, seen, at, level)?;
        Ok(Self { brush, level, at, metres_since_dab: 0.0, seconds_since_dab: 0.0 })
    }

    pub fn brush(&self) -> &Brush {
        &self.brush
    }

    /// Takes over another brush's size, strength and hardness, as pen pressure needs.
    pub fn follow(&mut self, brush: &Brush) {
        self.brush =
            Brush { radius: brush.radius, strength: brush.strength, hardness: brush.hardness, ..self.brush };
    }

    /// Drags the brush to `to`, `seconds` after the last call.
    pub fn advance(&mut self, map: &mut Map, seen: &Map, to: Local, seconds: f64) -> Result<()> {
        let seconds = distance("delta", seconds)?.min(LONGEST_STEP_SECONDS);
        let mut dabs = self.dabs_on_the_way(map, to);
        self.seconds_since_dab = if dabs.is_empty() { self.seconds_since_dab + seconds } else { 0.0 };
        if self.brush.tool.is_stepped() {
            dabs.push(to);
        } else {
            let due = (self.seconds_since_dab * DABS_PER_SECOND).floor();
            self.seconds_since_dab -= due / DABS_PER_SECOND;
            dabs.extend(std::iter::repeat_n(to, due as usize));
        }
        // Dabs go on a copy, because a later one may be refused.
        let mut painted = map.clone();
        dabs.into_iter().try_for_each(|at| self.brush.dab(&mut painted, seen, at, self.level))?;
        *map = painted;
        Ok(())
    }

    fn dabs_on_the_way(&mut self, map: &Map, to: Local) -> Vec<Local> {
        let from = std::mem::replace(&mut self.at, to).0;
        let (_, radius) = self.brush.landing(map.layout(), to);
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
