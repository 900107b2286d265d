//! What a deformation would touch, for a debug view.

use glam::DVec3;

use super::land::Site;
use super::operations::CONTACT_GAP;
use super::{Deformation, Land};
use crate::error::Result;
use crate::grid::{Area, Index, Samples};
use crate::map::Lattice;
use crate::query;

/// How a sample of the area stands to the solid.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Contact {
    Beside,
    /// Straight under or over it.
    InLine,
    Touching,
}

/// Global positions on the ground.
#[derive(Default)]
pub struct Survey {
    pub samples: Vec<(DVec3, Contact)>,
    /// With the share of a coat that each gets.
    pub texels: Vec<(DVec3, f64)>,
    /// Lines round the area.
    pub border: Vec<[DVec3; 2]>,
}

impl Deformation {
    pub fn survey(&self, own: &Land, all: &[Land]) -> Result<Survey> {
        let (site, padding) = (Site { own, all }, self.settings.padding);
        let (imprint, shares) = (self.imprint(site, padding)?, self.paint_shares(site)?);
        let boxes = imprint.last_boxes(padding / Samples::spacing(own.map.layout()));
        let samples = boxes.area.iter().filter(|&it| boxes.get(it).is_some()).filter_map(|sample| {
            let (ground, span) = (on_ground(own, sample)?, imprint.spans.get(sample));
            let contact = match (span.bottom - CONTACT_GAP..=span.top + CONTACT_GAP).contains(&ground.y) {
                true => Contact::Touching,
                false if span.is_some() => Contact::InLine,
                false => Contact::Beside,
            };
            Some((own.frame.to_global(ground), contact))
        });
        let painted = shares.area.iter().filter(|&texel| shares.get(texel) > 0.0);
        let texels = painted
            .filter_map(|texel| Some((own.frame.to_global(on_ground(own, texel)?), shares.get(texel))));
        let area = boxes
            .area
            .iter()
            .filter(|&it| boxes.get(it).is_some())
            .map(Area::single)
            .fold(Area::EMPTY, Area::union);
        let is_outer = |sample| area.contains(sample) && !area.grown(-1).contains(sample);
        let pairs = area.iter().flat_map(|it| [[it, it.offset(1, 0)], [it, it.offset(0, 1)]]);
        let global = |sample| on_ground(own, sample).map(|ground| own.frame.to_global(ground));
        let border = pairs
            .filter(|&[a, b]| is_outer(a) && is_outer(b))
            .filter_map(|[a, b]| Some([global(a)?, global(b)?]));
        Ok(Survey { samples: samples.collect(), texels: texels.collect(), border: border.collect() })
    }
}

fn on_ground<S: Lattice>(land: &Land, index: Index<S>) -> Option<DVec3> {
    let at = land.seen.layout().position(index);
    query::height_over_holes(&land.seen, at).map(|height| at.at_height(height))
}
