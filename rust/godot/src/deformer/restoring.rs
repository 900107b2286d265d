//! What a deformer has to put back when it leaves the tree.

use godot::prelude::*;
use highground_core::deform::Traces;
use highground_core::map::Map;

use crate::data::TileTerrainData;
use crate::link::Link;
use crate::report::attempt;

#[derive(Default)]
pub(super) struct Ledger(Vec<(Link<TileTerrainData>, Traces)>);

impl Ledger {
    pub fn note(&mut self, data: &Gd<TileTerrainData>, before: &Map, after: &Map) {
        let link = Link::to(Some(data.clone()));
        self.0
            .retain(|(other, traces)| if *other == link { traces.fit(after) } else { other.get().is_some() });
        let known = self.0.iter().position(|(other, _)| *other == link);
        let at = known.unwrap_or_else(|| {
            self.0.push((link, Traces::new(data.clone().bind_mut().undeformed.get(before))));
            self.0.len() - 1
        });
        self.0[at].1.note(before, after);
    }

    pub fn restore(self) {
        for (data, traces) in self.0.iter().filter_map(|(data, traces)| Some((data.get()?, traces))) {
            attempt("TerrainDeformer.restore_on_exit", || {
                TileTerrainData::edit(&data, |map| {
                    traces.restore(map);
                    Ok(())
                })
            });
        }
    }
}
