use super::Landform;
use super::points::{Points, Spacing};
use crate::grid::Sample;
use crate::map::{Map, Region, Water};

/// The points of a region's [`Landform`], for pictures of a whole map. They are counted from the map's corner.
pub(crate) struct Glimpse(Points);

pub(crate) struct Spot {
    pub height: f32,
    pub level: i16,
    pub water: Water,
    pub is_hole: bool,
}

impl Glimpse {
    pub fn of(map: &Map, region: Region) -> Self {
        let spacing = Spacing::new(map.layout(), 2 * region.height);
        Self(Landform::points(map.digest::<Landform>(region).as_deref(), spacing, region.at.cast()))
    }

    /// The region's nearest to `point`.
    pub fn at(&self, point: Sample) -> Spot {
        let (points, point) = (&self.0, self.0.area.clamp(point));
        Spot {
            height: points.height(point),
            level: points.level(point),
            water: points.water(point),
            is_hole: points.hole(point) != 0,
        }
    }
}
