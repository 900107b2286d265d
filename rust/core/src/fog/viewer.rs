//! Viewers as a game gives them, and as the whole numbers that sight is worked out from.

use glam::{DVec2, I64Vec2};

use super::{Grid, Team};
use crate::error::{Error, Result, within};
use crate::grid::{Area, EDGE_TOLERANCE, FogCell, FogCells, Local, Sample};

/// The largest radius, in fog cells.
pub const MAX_RADIUS: i32 = 256;
pub const MAX_EYE_LEVELS: i64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer {
    pub at: Local,
    /// In metres.
    pub radius: f64,
    pub team: Team,
    /// Whether what it sees stays explored.
    pub explores: bool,
    pub is_flying: bool,
    /// It sees as if it stood this many levels higher.
    pub eye_levels: i16,
    pub cone: Option<Cone>,
}

impl Viewer {
    /// One that walks, explores and looks all round.
    pub fn new(at: Local, radius: f64, team: Team) -> Self {
        Self { at, radius, team, explores: true, is_flying: false, eye_levels: 0, cone: None }
    }
}

pub fn eye_levels(levels: i64) -> Result<i16> {
    Ok(within("eye_levels", levels, 0..=MAX_EYE_LEVELS)? as i16)
}

/// The directions that a viewer looks in, in whole degrees. Its edges belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cone {
    /// From +X towards +Z.
    heading: i16,
    angle: i16,
}

impl Cone {
    /// `None` if it is a full circle, or if `facing` is nowhere.
    pub fn new(facing: DVec2, degrees: f64) -> Option<Self> {
        let heading = libm::atan2(facing.y, facing.x).to_degrees().round() as i16;
        let angle = degrees.round() as i16;
        (angle < 360 && facing.length_squared() > 1e-12).then_some(Self { heading, angle })
    }

    /// A test of whether an offset from the viewer is in the cone.
    pub(super) fn test(self) -> impl Fn(i32, i32) -> bool + Copy {
        let way = |side: f64| {
            let degrees = f64::from(self.heading) + side * f64::from(self.angle) / 2.0;
            let (sine, cosine) = libm::sincos(degrees.to_radians());
            (DVec2::new(cosine, sine) * 65536.0).round().as_i64vec2()
        };
        let [first, middle, last] = [-1.0, 0.0, 1.0].map(way);
        move |x, z| {
            let offset = I64Vec2::new(x.into(), z.into());
            let (is_after, is_before) = (first.perp_dot(offset) >= 0, offset.perp_dot(last) >= 0);
            if self.angle > 180 {
                is_after || is_before
            } else {
                is_after && is_before && middle.dot(offset) >= 0
            }
        }
    }
}

/// All that decides which cells are seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Eye {
    pub cell: FogCell,
    /// The largest squared distance that is seen, in fog cells.
    pub range: i32,
    /// `None` in the air.
    pub level: Option<i32>,
    pub cone: Option<Cone>,
}

impl Eye {
    /// The most cells that it sees along an axis.
    pub(super) fn reach(&self) -> i32 {
        f64::from(self.range).sqrt() as i32
    }

    pub(super) fn area(&self, grid: &Grid) -> Area<FogCells> {
        let area = Area::single(self.cell).grown(self.reach()).intersection(grid.cells());
        if area.is_empty() { Area::EMPTY } else { area }
    }
}

/// Viewers with equal lookouts are counted once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lookout {
    pub eye: Eye,
    pub team: Team,
    pub explores: bool,
}

/// A viewer on a grid. It stays the same while the viewer stays near one sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    /// As if the ground were on level 0.
    pub(super) lookout: Lookout,
    pub(super) sample: Sample,
}

impl Stance {
    /// `grid` must have cells, and the viewer's place must be finite.
    #[inline]
    pub fn new(grid: &Grid, viewer: &Viewer) -> Result<Self> {
        let (cell, range) = (grid.nearest(viewer.at), range(grid, viewer.radius)?);
        let level = (!viewer.is_flying).then_some(viewer.eye_levels.into());
        let eye = Eye { cell, range, level, cone: viewer.cone };
        let lookout = Lookout { eye, team: viewer.team, explores: viewer.explores };
        Ok(Self { lookout, sample: grid.sample_near(viewer.at, cell) })
    }
}

/// Checks a radius in metres, and returns it as an [`Eye::range`].
#[inline]
pub fn range(grid: &Grid, radius: f64) -> Result<i32> {
    // 0.9 m must reach three cells of 0.3 m, though neither number is exact.
    let cells = radius / grid.spacing() + EDGE_TOLERANCE;
    if radius >= 0.0 && cells <= f64::from(MAX_RADIUS) + 2.0 * EDGE_TOLERANCE {
        Ok((cells * cells) as i32)
    } else {
        Err(bad_radius(grid, radius))
    }
}

#[cold]
fn bad_radius(grid: &Grid, radius: f64) -> Error {
    let most = (f64::from(MAX_RADIUS) * grid.spacing()) as f32;
    Error::invalid(
        "radius",
        radius as f32,
        format_args!("from 0 to {most} m, which is {MAX_RADIUS} fog cells"),
    )
}
