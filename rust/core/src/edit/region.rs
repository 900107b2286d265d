use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use crate::error::{Error, Result, distance, within};
use crate::grid::{Frame, Local};
use crate::solids::Triangle;
use crate::triangle_tree::TriangleTree;

pub const MAX_POLYGON_POINTS: usize = 4096;

/// An area seen from above. Its edge belongs to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    centre: DVec2,
    outline: Outline,
}

#[derive(Clone, Debug, PartialEq)]
enum Outline {
    Circle {
        radius: f64,
    },
    /// Filled by the even-odd rule.
    Polygon(Vec<DVec2>),
    /// A band with round ends along a line.
    Path {
        points: Vec<DVec2>,
        half_width: f64,
    },
    Footprint(Arc<TriangleTree>),
}

impl Region {
    pub fn circle(centre: DVec2, radius: f64) -> Result<Self> {
        Ok(Self {
            centre: finite("center", centre)?,
            outline: Outline::Circle { radius: distance("radius", radius)? },
        })
    }

    pub fn rect(corner: DVec2, size: DVec2) -> Result<Self> {
        let low = finite("the rectangle's position", corner)?;
        let high = low
            + DVec2::new(
                distance("the rectangle's width", size.x)?,
                distance("the rectangle's depth", size.y)?,
            );
        Self::polygon(vec![low, high.with_y(low.y), high, low.with_y(high.y)])
    }

    pub fn polygon(points: Vec<DVec2>) -> Result<Self> {
        Ok(Self { centre: checked_middle(&points, 3)?, outline: Outline::Polygon(points) })
    }

    pub fn path(points: Vec<DVec2>, width: f64) -> Result<Self> {
        let (centre, half_width) = (checked_middle(&points, 2)?, distance("width", width)? / 2.0);
        Ok(Self { centre, outline: Outline::Path { points, half_width } })
    }

    /// All that some triangles cover.
    pub fn footprint(triangles: Vec<Triangle>) -> Result<Self> {
        let tree = TriangleTree::new(triangles)?;
        let [low, high] = tree.bounds();
        Ok(Self { centre: low.midpoint(high).xz(), outline: Outline::Footprint(Arc::new(tree)) })
    }

    /// A circle's centre, or the middle of the box round any other shape.
    pub fn centre(&self) -> DVec2 {
        self.centre
    }

    /// This global region in the local metres of a map that stands at `frame`.
    pub fn to_local(&self, frame: &Frame) -> Self {
        let place = |point: DVec2| frame.to_local(Local(point).at_height(0.0)).xz();
        let outline = match &self.outline {
            Outline::Polygon(points) => Outline::Polygon(points.iter().copied().map(place).collect()),
            &Outline::Path { ref points, half_width } => {
                Outline::Path { points: points.iter().copied().map(place).collect(), half_width }
            }
            Outline::Footprint(tree) if *frame != Frame::IDENTITY => {
                Outline::Footprint(Arc::new(tree.moved(|corner| frame.to_local(corner))))
            }
            other => other.clone(),
        };
        Self { centre: place(self.centre), outline }
    }

    pub fn bounds(&self) -> (DVec2, DVec2) {
        match &self.outline {
            Outline::Circle { radius } => (self.centre - *radius, self.centre + *radius),
            Outline::Polygon(points) => bounds_of(points),
            Outline::Path { points, half_width } => {
                let (low, high) = bounds_of(points);
                (low - half_width, high + half_width)
            }
            Outline::Footprint(tree) => tree.bounds().map(|corner| corner.xz()).into(),
        }
    }

    /// How far `point` is outside; 0 inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        match &self.outline {
            Outline::Circle { radius } => (point.distance(self.centre) - radius).max(0.0),
            Outline::Polygon(points) => polygon_distance(points, point),
            Outline::Path { points, half_width } => {
                (distance_to(points.windows(2).map(|ends| (ends[0] - point, ends[1] - point))) - half_width)
                    .max(0.0)
            }
            Outline::Footprint(tree) => tree.distance(point, f64::INFINITY).unwrap_or(f64::INFINITY),
        }
    }
}

fn finite(name: &'static str, point: DVec2) -> Result<DVec2> {
    if point.is_finite() {
        Ok(point)
    } else {
        Err(Error::invalid(name, format_args!("({}, {})", point.x, point.y), "finite"))
    }
}

fn checked_middle(points: &[DVec2], least: usize) -> Result<DVec2> {
    within("the number of points", points.len(), least..=MAX_POLYGON_POINTS)?;
    points.iter().try_for_each(|&point| finite("a point", point).map(drop))?;
    let (low, high) = bounds_of(points);
    Ok(low.midpoint(high))
}

fn bounds_of(points: &[DVec2]) -> (DVec2, DVec2) {
    points
        .iter()
        .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(low, high), &point| (low.min(point), high.max(point)))
}

fn polygon_distance(points: &[DVec2], point: DVec2) -> f64 {
    let edges = || points.iter().zip(points.iter().cycle().skip(1)).map(|(&a, &b)| (a - point, b - point));
    let crossings =
        edges().filter(|(a, b)| (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(*b) > 0.0) == (b.y > a.y));
    if crossings.count() % 2 == 1 {
        return 0.0;
    }
    distance_to(edges())
}

/// From the origin.
fn distance_to(segments: impl Iterator<Item = (DVec2, DVec2)>) -> f64 {
    let squared_distance = |(a, b): (DVec2, DVec2)| {
        let along = (a.dot(a - b) / a.distance_squared(b).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (a + (b - a) * along).length_squared()
    };
    segments.map(squared_distance).fold(f64::INFINITY, f64::min).sqrt()
}
