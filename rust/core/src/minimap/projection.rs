//! Where the map's places are in the picture.

use std::ops::{Range, RangeInclusive};

use glam::{DVec2, IVec2};

use crate::grid::{Area, Index, Local, Space};
use crate::map::Layout;

/// The allowed numbers of pixels along a picture's longer side.
pub const RESOLUTIONS: RangeInclusive<i64> = 16..=1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pixels {}

impl Space for Pixels {
    const UNIT: &'static str = "pixels";
}

pub type Pixel = Index<Pixels>;

/// The picture covers the map exactly, with the map's north at the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    size: IVec2,
    extent: DVec2,
}

impl Projection {
    pub fn new(layout: &Layout, resolution: i32) -> Self {
        let extent = layout.extent();
        let size = (extent / extent.max_element() * f64::from(resolution)).round().as_ivec2();
        Self { size: size.max(IVec2::ONE), extent }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn pixels(&self) -> Area<Pixels> {
        Area::with_size(Index::new(0, 0), self.size)
    }

    /// A pixel's width and depth in metres.
    pub fn spacing(&self) -> DVec2 {
        self.extent / self.size.as_dvec2()
    }

    pub fn centre(&self, pixel: Pixel) -> Local {
        Local((pixel.as_dvec2() + 0.5) * self.spacing())
    }

    /// Where each row of `area` is among all the pixels.
    pub(super) fn rows(&self, area: Area<Pixels>) -> impl Iterator<Item = Range<usize>> {
        let starts =
            (area.start.z..area.end.z).map(move |z| self.pixels().position_of(Pixel::new(area.start.x, z)));
        starts.map(move |start| start..start + area.width())
    }

    /// The picture's pixels that a box touches, and `margin` more all round.
    pub(super) fn touching(&self, [low, high]: [Local; 2], margin: i32) -> Area<Pixels> {
        let limit = self.size.as_dvec2() + f64::from(margin);
        let [start, last] = [low, high].map(|at| {
            let pixel = (at.0 / self.spacing()).floor().clamp(-limit, limit).as_ivec2();
            Pixel::new(pixel.x, pixel.y)
        });
        Area::new(start, last.offset(1, 1)).grown(margin).intersection(self.pixels())
    }
}

/// The map made as large as it can be in the middle of a panel, in the panel's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub corner: DVec2,
    /// Units to a metre.
    pub scale: f64,
    extent: DVec2,
}

impl Fit {
    pub fn new(layout: &Layout, panel: DVec2) -> Self {
        let extent = layout.extent();
        let scale = (panel / extent).min_element();
        Self { corner: (panel - extent * scale) / 2.0, scale, extent }
    }

    pub fn size(&self) -> DVec2 {
        self.extent * self.scale
    }

    pub fn to_panel(&self, at: Local) -> DVec2 {
        self.corner + at.0 * self.scale
    }

    /// The nearest place on the map, unless the panel has no area.
    pub fn to_map(&self, point: DVec2) -> Option<Local> {
        (self.scale > 0.0)
            .then(|| Local(((point - self.corner) / self.scale).clamp(DVec2::ZERO, self.extent)))
    }
}
