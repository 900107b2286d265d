//! What props mean for the ground. The map stores only where each stands and its kind.

mod footing;
mod kinds;
mod placed;
mod scatter;
mod tiers;

pub use footing::settle;
pub(crate) use footing::settle_under;
pub(crate) use kinds::MAX_REACH;
pub use kinds::{Blocking, Kind, Kinds};
pub use placed::{Placed, Sorted, sorted};
pub use scatter::Scatter;
pub use tiers::{Block, CHUNK_SIDE, Stature, Tiers};

use crate::edit::Selection;
use crate::grid::{Area, Cells, Local};
use crate::map::{ChannelId, Layout, Map, PAGE_SIDE, Prop, affordable};

/// The props that stand in `selection`, in a fixed order.
pub fn selected(map: &Map, selection: &Selection) -> Vec<Prop> {
    let layout = map.layout();
    let near = map.props_in(cells_under(layout, selection.bounds(layout)));
    near.filter(|prop| selection.weight_at(layout, prop.pose(layout).at) > 0.0).collect()
}

/// The props within `radius` of `at`, and their distances.
pub fn near(map: &Map, at: Local, radius: f64) -> impl Iterator<Item = (Prop, f64)> {
    let layout = map.layout();
    let near = map.props_in(cells_under(layout, [Local(at.0 - radius), Local(at.0 + radius)]));
    near.map(move |prop| (prop, prop.pose(layout).at.0.distance(at.0))).filter(move |it| it.1 <= radius)
}

/// It looks further and further, so a long `radius` loads no more of a large map than it must.
pub fn nearest(map: &Map, at: Local, radius: f64) -> Option<Prop> {
    let first = f64::from(map.layout().cell_size()) * f64::from(PAGE_SIDE);
    let first = map.holds_anywhere(ChannelId::Props).then_some(first.min(radius));
    let mut radii = std::iter::successors(first, |&last| (last < radius).then_some(radius.min(2.0 * last)));
    radii.find_map(|radius| near(map, at, radius).min_by(|a, b| a.1.total_cmp(&b.1))).map(|(prop, _)| prop)
}

/// As [`selected`], but it refuses a selection that is too large to go through.
pub fn selected_within_limit(map: &Map, selection: &Selection) -> crate::Result<Vec<Prop>> {
    affordable(cells_under(map.layout(), selection.bounds(map.layout()))).map(|_| selected(map, selection))
}

fn cells_under(layout: &Layout, [low, high]: [Local; 2]) -> Area<Cells> {
    let cell_size = f64::from(layout.cell_size());
    layout.between(Local(low.0 - cell_size), Local(high.0 + cell_size))
}
