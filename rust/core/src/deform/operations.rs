//! What a solid does to the ground. Heights are those of the final ground; only the sculpted part changes.

use glam::DVec3;

use super::displace::{WIDENINGS, displaced};
use super::imprint::Imprint;
use super::land::{Ground, Site};
use super::spread::distances;
use super::{Fit, Land, Path, Solid};
use crate::edit::smoothstep;
use crate::error::{Error, Result};
use crate::grid::{Area, EDGE_TOLERANCE, Local, Patch, Sample, Samples, Texels};
use crate::map::{Lattice, Layer, Map, Paint};
use crate::query;

/// A rim of no set width is this share of the solid's girth.
const RIM_SHARE: f64 = 0.75;
/// The least cells across a rim.
const LEAST_RIM: f64 = 2.0;
/// The most samples or texels that a rim or a padding may reach, as the work grows with it.
const MAX_REACH: f64 = 256.0;
/// Metres over the ground at which a solid still touches it.
pub(super) const CONTACT_GAP: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Subtract,
    Displace,
    Embrace,
    Flatten,
    Smooth,
    Paint,
}

impl Operation {
    pub const ALL: [Self; 7] =
        [Self::Add, Self::Subtract, Self::Displace, Self::Embrace, Self::Flatten, Self::Smooth, Self::Paint];
}

/// Distances are in metres and not negative, and shares are from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub height_fit: Fit,
    /// How far the area reaches beyond the box round the solid.
    pub padding: f64,
    /// The share of the way from the solid's bottom to its top.
    pub flatten_to: f64,
    pub flattens_area: bool,
    pub smooth_strength: f64,
    /// The share of the solid's height that is held.
    pub embrace_depth: f64,
    /// 0 to suit the solid.
    pub rim_width: f64,
    pub paint_fit: Fit,
    pub layer: Layer,
    pub opacity: f64,
    pub paint_padding: f64,
    pub paint_falloff: f64,
    pub paint_needs_contact: bool,
}

pub struct Deformation {
    pub solid: Solid,
    pub path: Path,
    pub settings: Settings,
}

impl Deformation {
    /// The new map of each land.
    pub fn apply(&self, operation: Operation, lands: &[Land]) -> Result<Vec<Map>> {
        lands.iter().map(|own| self.apply_at(operation, Site { own, all: lands })).collect()
    }

    /// The corners of a global box round all that any operation may change, on cells of `cell_size` or less.
    pub fn reach(&self, cell_size: f64) -> [DVec3; 2] {
        let Settings { padding, paint_padding, paint_falloff, .. } = self.settings;
        let rim = self.rim_width(cell_size) * WIDENINGS.into_iter().fold(0.0, f64::max);
        let margin = padding.max(paint_padding + paint_falloff).max(rim) + 2.0 * cell_size;
        // The grid may be turned.
        let [low, high] = self.path.bounds(&self.solid);
        let margin = Local::new(margin, margin).at_height(0.0) * std::f64::consts::SQRT_2;
        [low - margin, high + margin]
    }

    fn apply_at(&self, operation: Operation, site: Site) -> Result<Map> {
        let (settings, cell_size) = (&self.settings, Samples::spacing(site.own.map.layout()));
        let margin = match operation {
            Operation::Paint => return self.paint(site),
            Operation::Add | Operation::Subtract => 0.0,
            Operation::Flatten | Operation::Smooth => settings.padding,
            Operation::Displace => {
                return displaced(site, &self.imprint(site, 0.0)?.spans, self.rim_reach(cell_size)?);
            }
            Operation::Embrace => self.rim_reach(cell_size)? * cell_size + cell_size,
        };
        let imprint = self.imprint(site, margin)?;
        let (spans, ground) = (&imprint.spans, &site.ground(imprint.spans.area));
        match operation {
            Operation::Add => site.reshaped(ground, |sample, height| height.max(spans.get(sample).top)),
            Operation::Subtract => {
                site.reshaped(ground, |sample, height| height.min(spans.get(sample).bottom))
            }
            Operation::Embrace => self.embrace(site, &imprint, ground, self.rim_reach(cell_size)?),
            Operation::Flatten => {
                let boxes = imprint.last_boxes(if settings.flattens_area { margin / cell_size } else { 0.5 });
                site.reshaped(ground, |sample, height| {
                    let taken =
                        boxes.get(sample).filter(|_| settings.flattens_area || spans.get(sample).is_some());
                    taken.map_or(height, |bounds| bounds.height_at(settings.flatten_to))
                })
            }
            _ => {
                let boxes = imprint.last_boxes(margin / cell_size);
                site.reshaped(ground, |sample, height| match boxes.get(sample) {
                    Some(_) => height + settings.smooth_strength * unevenness(ground, sample),
                    None => height,
                })
            }
        }
    }

    pub(super) fn imprint(&self, site: Site, margin: f64) -> Result<Imprint<Samples>> {
        Imprint::of(&self.solid, &self.path, site, self.settings.height_fit, margin)
    }

    /// The ground rises to the part of the solid that is held, and round that into a mound as high.
    fn embrace(&self, site: Site, imprint: &Imprint<Samples>, ground: &Ground, reach: f64) -> Result<Map> {
        let boxes = imprint.last_boxes(reach + 1.0);
        let collar = |sample| boxes.get(sample).map(|bounds| bounds.height_at(self.settings.embrace_depth));
        let bottom = |sample| imprint.spans.get(sample).bottom;
        let is_held = |sample| collar(sample).is_some_and(|collar| bottom(sample) <= collar + EDGE_TOLERANCE);
        let away = distances(ground.area, reach + 1.0, is_held);
        site.reshaped(ground, |sample, height| {
            let share = 1.0 - smoothstep(((away.get(sample) - 1.0) / reach).clamp(0.0, 1.0));
            let mound = collar(sample).map_or(height, |collar| height + (collar - height) * share);
            mound.min(bottom(sample)).max(height)
        })
    }

    fn paint(&self, site: Site) -> Result<Map> {
        let (shares, mut map) = (self.paint_shares(site)?, site.own.map.clone());
        let Settings { layer, opacity, .. } = self.settings;
        map.update::<Paint>(shares.area, |texel, splat| match shares.get(texel) {
            0.0 => splat,
            share => splat.coated(Some(layer), share * opacity),
        });
        Ok(map)
    }

    /// How much of a coat each texel gets.
    pub(super) fn paint_shares(&self, site: Site) -> Result<Patch<f64, Texels>> {
        let (settings, layout) = (&self.settings, site.own.map.layout());
        let (margin, spacing) = (settings.paint_padding + settings.paint_falloff, Texels::spacing(layout));
        let reach = within_reach("paint_padding with paint_falloff", margin, spacing)?;
        let spans = Imprint::<Texels>::of(&self.solid, &self.path, site, settings.paint_fit, margin)?.spans;
        let touches = |texel| {
            let at = layout.position(texel);
            let ground = query::height_over_holes(&site.own.seen, at).or_else(|| Some(site.beyond(at)?.0));
            ground.is_some_and(|ground| spans.get(texel).bottom <= ground + CONTACT_GAP)
        };
        let is_taken =
            |texel| spans.get(texel).is_some() && (!settings.paint_needs_contact || touches(texel));
        let mut shares = distances(spans.area, reach + EDGE_TOLERANCE, is_taken);
        for share in &mut shares.values {
            *share = match *share * spacing - settings.paint_padding {
                beyond if beyond <= EDGE_TOLERANCE * spacing => 1.0,
                beyond => 1.0 - smoothstep((beyond / settings.paint_falloff).min(1.0)),
            };
        }
        Ok(shares)
    }

    fn rim_width(&self, cell_size: f64) -> f64 {
        let suited = || (RIM_SHARE * self.solid.girth(self.path.end().matrix3)).min(MAX_REACH * cell_size);
        if self.settings.rim_width > 0.0 { self.settings.rim_width } else { suited() }
            .max(LEAST_RIM * cell_size)
    }

    fn rim_reach(&self, cell_size: f64) -> Result<f64> {
        within_reach("rim_width", self.rim_width(cell_size), cell_size)
    }
}

/// A distance in indices.
fn within_reach(name: &'static str, metres: f64, spacing: f64) -> Result<f64> {
    match metres <= MAX_REACH * spacing {
        true => Ok(metres / spacing),
        false => {
            Err(Error::invalid(name, metres, format_args!("at most {} m on this map", MAX_REACH * spacing)))
        }
    }
}

/// How far the average of the nine sculpted heights round a sample is above its own.
fn unevenness(ground: &Ground, sample: Sample) -> f64 {
    let sculpted = |at| ground.area.contains(at).then(|| ground.get(at))?.map(|spot| spot.height - spot.lift);
    // An edge averages only along itself, so that an even slope stays even.
    let reach = |x: i32, z: i32| {
        i32::from(sculpted(sample.offset(x, z)).and(sculpted(sample.offset(-x, -z))).is_some())
    };
    let (x, z) = (reach(1, 0), reach(0, 1));
    let around = Area::new(sample.offset(-x, -z), sample.offset(x + 1, z + 1)).iter().filter_map(sculpted);
    let (sum, count) = around.fold((0.0, 0.0), |(sum, count), height| (sum + height, count + 1.0));
    sculpted(sample).map_or(0.0, |own| sum / count - own)
}
