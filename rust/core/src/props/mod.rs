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
pub use placed::Placed;
pub use scatter::Scatter;
pub use tiers::{Block, CHUNK_SIDE, Stature, Tiers};

use crate::edit::Selection;
use crate::grid::{Area, Cells, Local};
use crate::map::{Layout, Map, Prop};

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

pub fn nearest(map: &Map, at: Local, radius: f64) -> Option<Prop> {
    near(map, at, radius).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(prop, _)| prop)
}

fn cells_under(layout: &Layout, [low, high]: [Local; 2]) -> Area<Cells> {
    let cell_size = f64::from(layout.cell_size());
    layout.between(Local(low.0 - cell_size), Local(high.0 + cell_size))
}
