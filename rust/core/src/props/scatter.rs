use std::f64::consts::TAU;

use glam::DVec2;

use super::Kinds;
use crate::edit::Selection;
use crate::error::{Error, Result, within};
use crate::grid::Local;
use crate::map::{KIND_COUNT, Layer, Layout, Map, Pose, Prop, PropId, SCALE_RANGE};
use crate::noise::random;
use crate::query::{Slopes, Spot, dominant_layer, water};

/// The most places that one call may try.
const MAX_TRIES: usize = 1_000_000;

/// How props are strewn. Each square of a grid over the whole map offers one place, so scattering over the same
/// ground again adds nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Scatter {
    /// One is drawn for each prop.
    pub kinds: Vec<i64>,
    /// Places tried to 100 square metres.
    pub density: f64,
    /// The least metres to any other prop.
    pub spacing: f64,
    pub scales: [f64; 2],
    pub turns: bool,
    /// The least and the most degrees.
    pub slopes: [f64; 2],
    pub avoids_water: bool,
    /// Ground on which one of these shows most stays clear.
    pub avoided_layers: Vec<i64>,
    pub seed: u64,
}

impl Default for Scatter {
    fn default() -> Self {
        Self {
            kinds: vec![0],
            density: 10.0,
            spacing: 1.5,
            scales: [0.8, 1.2],
            turns: true,
            slopes: [0.0, 35.0],
            avoids_water: true,
            avoided_layers: Vec::new(),
            seed: 0,
        }
    }
}

impl Scatter {
    /// Strews props over the selection, thinning out over its falloff. Cliffs, ramps, holes and the radii of
    /// other props stay clear.
    pub fn strew(&self, map: &mut Map, selection: &Selection, kinds: &Kinds) -> Result<Vec<PropId>> {
        self.strew_copies(map, selection, kinds, |prop| Ok(vec![prop]))
    }

    /// As [`Self::strew`], with what `copies` makes of each prop. All of them find room, or none is placed.
    pub(crate) fn strew_copies(
        &self,
        map: &mut Map,
        selection: &Selection,
        kinds: &Kinds,
        copies: impl Fn(Prop) -> Result<Vec<Prop>>,
    ) -> Result<Vec<PropId>> {
        let (layout, slopes) = (*map.layout(), self.check()?);
        let side = 10.0 / self.density.sqrt();
        let [low, high] = selection
            .bounds(&layout)
            .map(|at| (at.0.clamp(DVec2::ZERO, layout.extent()) / side).as_i64vec2());
        let count = ((high - low + 1).as_dvec2().element_product()) as usize;
        if count > MAX_TRIES {
            return Err(Error::TooLarge { count, unit: "places for props", limit: MAX_TRIES });
        }
        let (mut strewn, mut ids) = (map.clone(), Vec::new());
        for square in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| [x, z])) {
            let draw = |what: i64| random([square[0], square[1], what], self.seed);
            let at =
                Local((DVec2::from(square.map(|index| index as f64)) + DVec2::new(draw(0), draw(1))) * side);
            let spacing = self.spacing.max(side * 1e-3 + f64::from(layout.cell_size()) * 1e-4);
            let has_room = |at: Local| {
                self.suits(map, slopes, at)
                    && super::near(&strewn, at, spacing).next().is_none()
                    && !kinds.is_taken(&strewn, at)
            };
            if draw(2) >= selection.weight_at(&layout, at) || !has_room(at) {
                continue;
            }
            let props = copies(self.draw_prop(&layout, at)?)?;
            let is_apart = |copy: &Prop| {
                let gap = (spacing / f64::from(layout.cell_size())).max(kinds.reach(&layout, copy));
                copy.in_cells().distance(props[0].in_cells()) > gap
            };
            if props.iter().skip(1).all(|copy| is_apart(copy) && has_room(copy.pose(&layout).at)) {
                for prop in props {
                    ids.push(strewn.add_prop(prop)?);
                }
            }
        }
        *map = strewn;
        Ok(ids)
    }

    /// One prop at `at`, of a kind, turn and scale that follow from the place.
    pub(crate) fn draw_prop(&self, layout: &Layout, at: Local) -> Result<Prop> {
        let draw = |what: i64| random([at.0.x.to_bits() as i64, at.0.y.to_bits() as i64, what], self.seed);
        let [least, most] = self.scales;
        let turn = if self.turns { draw(0) * TAU } else { 0.0 };
        let pose =
            Pose { at, turn: turn as f32, scale: (least + (most - least) * draw(1)) as f32, lift: 0.0 };
        Prop::new(layout, self.kinds[(draw(2) * self.kinds.len() as f64) as usize], pose)
    }

    /// Checks the settings, and that the palette has every kind.
    pub fn check_for(&self, palette: &Kinds) -> Result<()> {
        self.kinds.iter().try_for_each(|&kind| palette.check(kind).map(drop))?;
        self.check().map(drop)
    }

    fn check(&self) -> Result<Slopes> {
        within("the number of kinds", self.kinds.len(), 1..=KIND_COUNT as usize)?;
        self.kinds.iter().try_for_each(|&kind| within("a kind", kind, 0..=KIND_COUNT - 1).map(drop))?;
        self.avoided_layers.iter().try_for_each(|&layer| Layer::new(layer).map(drop))?;
        within("density", self.density, 0.001..=10_000.0)?;
        within("spacing", self.spacing, 0.0..=1000.0)?;
        let [least, most] = self.scales.map(|scale| scale as f32);
        within("max_scale", most, within("min_scale", least, SCALE_RANGE)?..=*SCALE_RANGE.end())?;
        Slopes::new(self.slopes[0], self.slopes[1])
    }

    fn suits(&self, map: &Map, slopes: Slopes, at: Local) -> bool {
        let is_avoided = |&layer: &i64| dominant_layer(map, at) == Some(layer as usize);
        Spot::under(map, at).is_some_and(|spot| {
            spot.tile.rises == [spot.tile.rises[0]; 4]
                && slopes.holds(map, &spot)
                && !self.avoided_layers.iter().any(is_avoided)
                && !(self.avoids_water && water::over(map, &spot).is_some())
        })
    }
}
