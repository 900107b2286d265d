//! Where one deformer has changed a map, so that it can be put back. It grows with the ground, not with time.

use std::sync::Arc;

use crate::edit::Shores;
use crate::grid::{Area, Samples, Texels};
use crate::map::{Channel, Heights, Lattice, Layer, Map, PAGE_SIDE, Paint, Splat};

pub struct Traces {
    /// Shared by all who mean to restore the map, so that the order in which they do makes no difference.
    original: Arc<Map>,
    /// Anything but the default where a height or a texel was changed.
    marks: Map,
}

impl Traces {
    pub fn new(original: Arc<Map>) -> Self {
        Self { marks: Map::new(*original.layout()), original }
    }

    /// Whether `map` has the grids that these are on.
    pub fn fit(&self, map: &Map) -> bool {
        map.layout().has_grids_of(self.marks.layout())
    }

    pub fn note(&mut self, before: &Map, after: &Map) {
        self.mark::<Heights>([before, after], 1.0);
        self.mark::<Paint>([before, after], Splat::default().coated(Some(Layer::default()), 1.0));
    }

    /// Puts back what is marked, but lets no newer lake out.
    pub fn restore(&self, map: &mut Map) {
        if !self.fit(map) {
            return;
        }
        for page in self.marks.pages() {
            let samples = Area::<Samples>::of_block(page, PAGE_SIDE);
            let (marks, original) =
                (self.marks.read::<Heights>(samples), self.original.read::<Heights>(samples));
            let shores = Shores::read(map, samples);
            map.update::<Heights>(samples, |at, now| match marks.get(at) {
                0.0 => now,
                _ => shores.allow(at, now, original.get(at)),
            });
            let texels = Area::of_block(page, Texels::page_side(map.layout()));
            let (marks, original) = (self.marks.read::<Paint>(texels), self.original.read::<Paint>(texels));
            map.update::<Paint>(texels, |at, now| {
                if marks.get(at) == Splat::default() { now } else { original.get(at) }
            });
        }
    }

    fn mark<C: Channel>(&mut self, maps: [&Map; 2], mark: C::Value) {
        let area = maps[1].differing::<C>(maps[0]);
        let [before, after] = maps.map(|map| map.read::<C>(area));
        self.marks.update::<C>(area, |at, old| if before.get(at) == after.get(at) { old } else { mark });
    }
}
