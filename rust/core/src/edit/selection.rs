use std::sync::Arc;

use super::Region;
use crate::error::{Result, distance};
use crate::grid::{Area, EDGE_TOLERANCE, Index, Local};
use crate::map::{Channel, Lattice, Layout, Map, affordable};

/// A region in a map's local metres, with the distance over which an edit fades outside it.
#[derive(Clone, Debug)]
pub struct Selection {
    region: Region,
    falloff: f64,
    weights: Option<Arc<dyn Weights>>,
}

/// How much of an edit each place takes, from 0 to 1.
pub(crate) trait Weights: std::fmt::Debug + Send + Sync {
    fn at(&self, at: Local) -> f64;
}

impl Selection {
    pub fn new(region: Region, falloff: f64) -> Result<Self> {
        Ok(Self { region, falloff: distance("falloff", falloff)?, weights: None })
    }

    /// Any shape at all. `weights` must be 0 outside `bounds`.
    pub(crate) fn weighted(bounds: Region, weights: Arc<dyn Weights>) -> Self {
        Self { region: bounds, falloff: 0.0, weights: Some(weights) }
    }

    pub fn centre(&self) -> Local {
        Local(self.region.centre())
    }

    /// The box of indices that can have any weight.
    pub(crate) fn area<S: Lattice>(&self, layout: &Layout) -> Result<Area<S>> {
        let [low, high] = self.bounds(layout);
        affordable(layout.between(low, high))
    }

    pub(crate) fn bounds(&self, layout: &Layout) -> [Local; 2] {
        let (low, high) = self.region.bounds();
        let reach = self.falloff + tolerance(layout);
        [Local(low - reach), Local(high + reach)]
    }

    /// 1 inside the region, falling to 0 over the falloff.
    pub(crate) fn weight<S: Lattice>(&self, layout: &Layout, index: Index<S>) -> f64 {
        self.weight_at(layout, layout.position(index))
    }

    pub(crate) fn weight_at(&self, layout: &Layout, at: Local) -> f64 {
        if let Some(weights) = &self.weights {
            return weights.at(at);
        }
        match self.region.distance(at.0) {
            outside if outside <= tolerance(layout) => 1.0,
            outside if outside >= self.falloff => 0.0,
            outside => 1.0 - smoothstep(outside / self.falloff),
        }
    }

    pub(crate) fn holds<S: Lattice>(&self, layout: &Layout, index: Index<S>) -> bool {
        self.weight(layout, index) > 0.0
    }

    /// Replaces each selected value. `change` is also given its weight, which is above 0.
    pub(crate) fn update<C: Channel>(
        &self,
        map: &mut Map,
        mut change: impl FnMut(Index<C::Space>, C::Value, f64) -> C::Value,
    ) -> Result<()> {
        let layout = *map.layout();
        map.update::<C>(self.area(&layout)?, |index, value| match self.weight(&layout, index) {
            0.0 => value,
            weight => change(index, value, weight),
        });
        Ok(())
    }
}

fn tolerance(layout: &Layout) -> f64 {
    EDGE_TOLERANCE * f64::from(layout.cell_size())
}

pub(crate) fn smoothstep(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}
