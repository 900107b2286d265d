//! Where one dab falls, with its symmetrical copies.
//!
//! Copies that touch each other make one selection, in which each place takes the strongest of them. So an edit
//! sees both sides of an axis at once, and no copy goes first.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use glam::DVec2;

use super::steepness::SlopeFilter;
use super::symmetry::{Motion, Symmetry};
use super::{Brush, Stencil, Tip};
use crate::edit::{Region, Selection, Weights};
use crate::error::{Error, Result};
use crate::grid::{Area, Cell, Cells, Local};
use crate::map::{Layout, Map};

/// An edit reads and changes ground this many cells beside its selection.
const MARGIN: i32 = 4;
/// Off any map, in cells.
const FAR: f64 = 1e8;

/// The brush's shape, swept along a line that for a dab has no length.
#[derive(Clone, Debug)]
pub(super) struct Touch {
    layout: Layout,
    from: DVec2,
    way: DVec2,
    radius: f64,
    /// A round brush at the origin, which says how the effect fades towards the rim.
    profile: Selection,
    tip: Tip,
    /// With the way that its rows run.
    stencil: Option<(Stencil, DVec2)>,
    is_stepped: bool,
}

#[derive(Debug)]
struct Copies {
    touch: Touch,
    /// From each copy back to the touch. With no symmetry there are none.
    ways_back: Vec<Motion>,
    filter: Option<SlopeFilter>,
}

impl Touch {
    pub fn dab(brush: &Brush, seen: &Map, at: Local) -> Result<Self> {
        let (centre, radius) = brush.landing(seen, at);
        let is_stepped = brush.tool.is_stepped();
        let core = if is_stepped { radius } else { radius * brush.hardness };
        let stencil = (brush.tip == Tip::Image).then(|| brush.stencil.laid_at(centre, brush.seed));
        if stencil.as_ref().is_some_and(|it| it.image.is_none()) {
            return Err(Error::invalid("image", "null", "an Image while shape is SHAPE_IMAGE"));
        }
        Ok(Self {
            layout: *seen.layout(),
            from: Region::circle(centre.0, radius)?.centre(),
            way: DVec2::ZERO,
            radius,
            profile: Selection::new(Region::circle(DVec2::ZERO, core)?, radius - core)?,
            tip: brush.tip,
            stencil: stencil.map(|it| (it.clone(), it.x_axis())),
            is_stepped,
        })
    }

    /// A strip with round ends, whatever the brush's shape.
    pub fn strip(brush: &Brush, seen: &Map, [from, to]: [Local; 2]) -> Result<Self> {
        let round = Brush { tip: Tip::Circle, ..brush.clone() };
        Ok(Self { way: to.0 - from.0, ..Self::dab(&round, seen, from)? })
    }

    /// How far along its line `at` is, from 0 to 1.
    pub fn progress(&self, at: Local) -> f64 {
        if self.way == DVec2::ZERO {
            return 0.0;
        }
        ((at.0 - self.from).dot(self.way) / self.way.length_squared()).clamp(0.0, 1.0)
    }

    pub fn weight(&self, at: Local) -> f64 {
        let offset = at.0 - self.from - self.way * self.progress(at);
        let Some((stencil, x_axis)) = &self.stencil else {
            return self.profile.weight_at(&self.layout, Local::new(self.tip.radius_through(offset), 0.0));
        };
        let weight = stencil.weight(DVec2::new(x_axis.dot(offset), x_axis.perp_dot(offset)) / self.radius);
        if self.is_stepped { weight.round() } else { weight }
    }

    /// The touch alone, with no copy and no filter.
    pub fn selection(&self) -> Result<Selection> {
        let copies = Copies { touch: self.clone(), ways_back: Vec::new(), filter: None };
        copies.into_selection(self.cells(Symmetry::None.motions()[0]))
    }

    /// One for each group of copies that touch each other.
    pub fn selections(&self, brush: &Brush, seen: &Map) -> Result<Vec<Selection>> {
        let selection = |group: Vec<Motion>| {
            let cells = group.iter().map(|&motion| self.cells(motion)).fold(Area::EMPTY, Area::union);
            let is_copied = brush.symmetry != Symmetry::None;
            let ways_back = group.into_iter().filter(|_| is_copied).map(Motion::inverse).collect();
            let slopes = if self.is_stepped { SlopeFilter::ANY } else { brush.slopes };
            let filter = SlopeFilter::over(seen, cells, slopes)?;
            Copies { touch: self.clone(), ways_back, filter }.into_selection(cells)
        };
        self.groups(brush.symmetry).into_iter().map(selection).collect()
    }

    fn groups(&self, symmetry: Symmetry) -> Vec<Vec<Motion>> {
        let mut groups: Vec<Vec<Motion>> = Vec::new();
        for &motion in symmetry.motions() {
            let around = self.cells(motion).grown(MARGIN);
            let is_near = |other: &Motion| !self.cells(*other).intersection(around).is_empty();
            let (near, apart): (Vec<_>, _) = groups.into_iter().partition(|it| it.iter().any(is_near));
            groups = apart;
            groups.push([near.concat(), vec![motion]].concat());
        }
        groups
    }

    /// The box round one copy.
    fn cells(&self, motion: Motion) -> Area<Cells> {
        let reach = self.radius * if self.stencil.is_some() { SQRT_2 } else { 1.0 };
        let to = self.from + self.way;
        let [low, high] = [self.from.min(to) - reach, self.from.max(to) + reach]
            .map(|at| self.layout.in_cells(Local(at)).clamp(DVec2::splat(-FAR), DVec2::splat(FAR)));
        let [a, b] = [low.floor(), high.ceil()].map(|corner| motion.apply(&self.layout, corner));
        let [start, end] = [a.min(b), a.max(b)].map(|corner| Cell::new(corner.x as i32, corner.y as i32));
        Area::new(start, end)
    }
}

impl Copies {
    fn into_selection(self, cells: Area<Cells>) -> Result<Selection> {
        let cell_size = f64::from(self.touch.layout.cell_size());
        let [low, high] = [cells.start, cells.end].map(|corner| corner.as_dvec2() * cell_size);
        Ok(Selection::weighted(Region::rect(low, high - low)?, Arc::new(self)))
    }
}

impl Weights for Copies {
    fn at(&self, at: Local) -> f64 {
        let copied = self.ways_back.iter().map(|back| self.touch.weight(back.place(&self.touch.layout, at)));
        let weight = copied.reduce(f64::max).unwrap_or_else(|| self.touch.weight(at));
        self.filter.as_ref().filter(|_| weight > 0.0).map_or(weight, |filter| weight * filter.weight(at))
    }
}
