//! Painting by the shape of the land.

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::pages::edit_by_page;
use super::simplex::simplex;
use crate::edit::{Selection, smoothstep};
use crate::error::{Result, within};
use crate::grid::{Area, Cell, Cells, Frame, Patch, Samples, Texel, Texels};
use crate::map::{self, Heights, Layer, Map, Paint, Splat};
use crate::progress::Progress;
use crate::surface::{Steps, Tile, normal_between, sample_normal};

/// At full noise a border takes only this share of its band, and wanders over the rest.
const NARROWEST_BORDER: f64 = 0.2;
/// How finely a falloff mixes the new paint with the old.
const MIX_STEPS: u32 = 1024;

/// A layer that fades in between two values, which may be in either order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    /// `None` turns the rule off.
    pub layer: Option<Layer>,
    pub from: f64,
    pub to: f64,
}

/// Each lies over the ones before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaintRules {
    /// `None` keeps the paint that is there.
    pub base: Option<Layer>,
    /// Below global heights.
    pub low: Band,
    /// Above global heights.
    pub height: Band,
    /// Above degrees.
    pub slope: Band,
    /// From 0 for borders that follow the contours to 1 for ragged ones.
    pub border_noise: f64,
    /// About the metres from one of a border's bays to the next.
    pub border_size: f64,
    pub seed: u64,
}

impl Default for PaintRules {
    fn default() -> Self {
        Self {
            base: Some(Layer::default()),
            low: Band { layer: None, from: -4.0, to: -6.0 },
            height: Band { layer: None, from: 8.0, to: 12.0 },
            // The default palette's rock.
            slope: Band { layer: Layer::new(2).ok(), from: 30.0, to: 40.0 },
            border_noise: 0.0,
            border_size: 8.0,
            seed: 0,
        }
    }
}

impl PaintRules {
    pub fn checked(self) -> Result<Self> {
        map::height("low_from", self.low.from)?;
        map::height("low_to", self.low.to)?;
        map::height("height_from", self.height.from)?;
        map::height("height_to", self.height.to)?;
        within("slope_from", self.slope.from, 0.0..=90.0)?;
        within("slope_to", self.slope.to, 0.0..=90.0)?;
        within("border_noise", self.border_noise, 0.0..=1.0)?;
        within("border_size", self.border_size, 0.01..=1_000_000.0)?;
        Ok(self)
    }

    /// `under`, with the bands' layers over it, for ground at a local position.
    fn coats(&self, under: Splat, at: DVec2, height: f64, slope: f64) -> Splat {
        let shares = [
            (self.low.layer, share_above(-height, -self.low.from, -self.low.to)),
            (self.height.layer, share_above(height, self.height.from, self.height.to)),
            (self.slope.layer, share_above(slope, self.slope.from, self.slope.to)),
        ];
        (0..).zip(shares).fold(under, |splat, (band, rule)| match rule {
            (None, _) | (_, 0.0) => splat,
            (Some(layer), 1.0) => Splat::solid(layer),
            (layer, share) => splat.coated(layer, smoothstep(self.roughened(share, at, band))),
        })
    }

    /// Noise moves a border only within its band.
    fn roughened(&self, share: f64, at: DVec2, band: u64) -> f64 {
        if self.border_noise == 0.0 {
            return share;
        }
        let (at, seed) = (at / self.border_size, self.seed.wrapping_mul(3).wrapping_add(band));
        let noise = 0.65 * simplex(at, seed).0 + 0.35 * simplex(DVec2::new(2.4, 1.8).rotate(at), !seed).0;
        let play = self.border_noise * (1.0 - NARROWEST_BORDER);
        ((share - play * (0.5 + 0.5 * noise)) / (1.0 - play)).clamp(0.0, 1.0)
    }
}

/// 0 up to the lower of `from` and `to`, and 1 past the higher.
fn share_above(value: f64, from: f64, to: f64) -> f64 {
    match (from.min(to), from.max(to)) {
        (low, _) if value <= low => 0.0,
        (_, high) if value >= high => 1.0,
        (low, high) => (value - low) / (high - low),
    }
}

/// Paints the selection, or the whole map. `map` stands at `frame`, and `seen` is that map under its overlay.
///
/// Slopes are the map's own, because paint would stay behind when what is laid over it moved.
pub fn paint_auto(
    map: &mut Map,
    seen: &Map,
    frame: &Frame,
    selection: Option<&Selection>,
    rules: &PaintRules,
) -> Result<()> {
    paint(map, seen, frame, selection, rules, Progress::UNHEARD)
}

/// Paints the whole of a map that has no overlay. If it is cancelled, the map is left part painted.
pub fn paint_all(map: &mut Map, frame: &Frame, rules: &PaintRules, progress: Progress) -> Result<()> {
    paint(map, &map.clone(), frame, None, rules, progress)
}

fn paint(
    map: &mut Map,
    seen: &Map,
    frame: &Frame,
    selection: Option<&Selection>,
    rules: &PaintRules,
    progress: Progress,
) -> Result<()> {
    let (layout, rules) = (*map.layout(), rules.checked()?);
    let area = selection.map_or(Ok(layout.texels()), |selection| selection.area(&layout))?;
    let base = rules.base.map(Splat::solid);
    edit_by_page(map, area, progress, |map, part| {
        let land = Land::read(map, seen, part);
        map.update::<Paint>(part, |texel, old| {
            let weight = selection.map_or(1.0, |selection| selection.weight(&layout, texel));
            let steps = (weight * f64::from(MIX_STEPS) + 0.5) as u32;
            if steps == 0 {
                return old;
            }
            let (height, slope) = land.at(texel);
            let new =
                rules.coats(base.unwrap_or(old), layout.position(texel).0, height + frame.origin().y, slope);
            match steps {
                MIX_STEPS => new,
                _ => Splat::mix([(new, steps), (old, MIX_STEPS - steps), (old, 0), (old, 0)]),
            }
        });
    })
}

/// The ground under some texels.
struct Land<'a> {
    seen: &'a Map,
    tiles: Patch<Tile, Cells>,
    /// Those that the ground is lit with, which ignore walls.
    normals: Patch<Vec3, Samples>,
}

impl<'a> Land<'a> {
    fn read(map: &Map, seen: &'a Map, texels: Area<Texels>) -> Self {
        let [first, last] = [texels.start, texels.last()].map(|texel| cell_under(map, texel));
        let cells = Area::new(first, last.offset(1, 1));
        let (corners, around) = (cells.corners(), cells.corners().grown(1));
        let (steps, heights) = (Steps::read(map, around), map.read::<Heights>(around));
        let normal = |sample| sample_normal(map.layout(), &steps, sample, |at| heights.get(at));
        let (seen_steps, seen_heights) = (Steps::read(seen, around), seen.read::<Heights>(corners));
        let tile =
            |cell: Cell| Tile::among(seen, &seen_steps, cell, cell.corners().map(|at| seen_heights.get(at)));
        Self {
            seen,
            tiles: Patch { area: cells, values: cells.iter().map(tile).collect() },
            normals: Patch { area: corners, values: corners.iter().map(normal).collect() },
        }
    }

    /// The local height, and the slope in degrees.
    fn at(&self, texel: Texel) -> (f64, f64) {
        let (layout, cell) = (self.seen.layout(), cell_under(self.seen, texel));
        let within = texel.as_dvec2() / f64::from(layout.paint_resolution()) - cell.as_dvec2();
        let corners = cell.corners().map(|corner| self.normals.get(corner));
        let normal = normal_between(corners, within.as_vec2()).as_dvec3();
        (
            self.tiles.get(cell).height(layout, within),
            libm::atan2(normal.xz().length(), normal.y).to_degrees(),
        )
    }
}

fn cell_under(map: &Map, texel: Texel) -> Cell {
    map.layout().cells().clamp(texel.block(map.layout().paint_resolution()))
}
