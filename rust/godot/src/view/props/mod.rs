//! Props: a multimesh for each part of each kind in a block, and bodies by chunk.

mod batches;
mod colliders;
mod nodes;
mod stock;
mod streaming;

use batches::Batches;
pub use batches::{fill_multimesh, new_multimesh};
use godot::classes::MultiMesh;
use godot::prelude::*;
use highground_core::detail::{self, Nearby, Touchable};
use highground_core::grid::Chunk;
use highground_core::map::{Changes, ChannelId, Layout, Map};
use highground_core::props::{Block, Placed, Sorted, sorted};
use highground_core::stream::Solid;
use highground_core::surface::Chunking;
use nodes::{Keeper, PropNodes};
use stock::Stock;

use super::Build;
use super::instances::InstanceSettings;
use crate::convert::placement;

#[derive(Default)]
pub struct Props {
    batches: Batches,
    pub colliders: colliders::Colliders,
    pub nodes: PropNodes,
    stock: Option<Stock>,
    /// Whether there are colliders, and whether they are everywhere.
    solidity: [bool; 2],
    /// The metres of the largest prop that has had a collider.
    largest_solid: f32,
    /// With levels of detail, what is drawn.
    seen: Option<Nearby<Block, Sorted>>,
    /// What collides, unless all is both drawn and solid.
    touched: Option<Touchable<Sorted>>,
}

impl Props {
    pub fn multimeshes(&self) -> impl Iterator<Item = Gd<MultiMesh>> {
        self.batches.multimeshes()
    }

    pub fn largest_solid(&self) -> f32 {
        self.largest_solid
    }

    pub fn configure(&mut self, settings: InstanceSettings) {
        self.batches.configure(settings);
    }

    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, build: &Build) {
        let is_restocked = self.stock.take_if(|stock| !stock.is_current(&(build.prop_palette)())).is_some();
        let solidity = [build.has_colliders, build.solid == Solid::Everywhere];
        let is_alike = std::mem::replace(&mut self.solidity, solidity) == solidity && !is_restocked;
        // With levels of detail, the old props stay until those of a new palette are built.
        if changes.is_none() || map.is_none() || !(is_alike || build.has_lod) {
            self.batches.clear();
            self.nodes.release(|keeper| matches!(keeper, Keeper::Seen(_)));
            self.seen = None;
        }
        let changes = changes.filter(|_| is_alike && map.is_some());
        if changes.is_none() {
            self.batches.outdate();
            self.colliders.clear();
            self.nodes.release(|keeper| matches!(keeper, Keeper::Solid(_)));
            self.stock.iter_mut().for_each(Stock::forget_sorting);
            self.touched = None;
        }
        if let Some(map) = map {
            if !build.has_lod && (self.stock.is_some() || map.holds_anywhere(ChannelId::Props)) {
                for chunk in Chunking::PROPS.outdated(map.layout(), changes) {
                    self.update_chunk(map, chunk, changes, build);
                }
            }
            if build.is_streamed() {
                self.update_streamed(map, changes, build);
            }
        }
        self.colliders.bodies.flush();
        self.nodes.settle(&build.parent, None);
    }

    fn update_chunk(&mut self, map: &Map, chunk: Chunk, changes: Option<&Changes>, build: &Build) {
        let (layout, block) = (map.layout(), Block::of_chunk(chunk));
        let cells = block.square.cells(layout);
        if changes.is_some_and(|changes| Placed::are_undisturbed(map, cells, changes))
            || (!self.batches.has(block) && map.props_in(cells).next().is_none())
        {
            return;
        }
        if changes.and_then(|changes| self.shift(map, chunk, changes, build)).is_some() {
            return;
        }
        let stock = self.stock.get_or_insert_with(|| Stock::new((build.prop_palette)()));
        let props = sorted(match changes {
            Some(it) => {
                Placed::shown_again(map, &stock.kinds, &build.off, cells, it, self.batches.placed(block))
            }
            None => Placed::shown_in(map, &stock.kinds, &build.off, cells, |_| true),
        });
        if !self.batches.shows(block, &props) {
            if !build.is_streamed() {
                self.collide(layout, chunk, &props, build);
            }
            self.draw(layout, block, props, 1.0);
        }
    }

    /// The short way for props that have only moved with the ground. It is `None`, and does nothing, for any other change.
    fn shift(&mut self, map: &Map, chunk: Chunk, changes: &Changes, build: &Build) -> Option<()> {
        let (layout, block, stock) = (map.layout(), Block::of_chunk(chunk), self.stock.as_mut()?);
        let cells = block.square.cells(layout);
        let moved = Placed::moved(map, &stock.kinds, &build.off, cells, changes)
            .filter(|moved| moved.iter().all(|prop| stock.drawing(prop.kind).scene.is_none()))?;
        let former = self.batches.shift(block, &moved, stock)?;
        if build.has_colliders && !build.is_streamed() {
            let anchor = detail::anchor(layout, cells.start);
            for (was, is) in former.iter().zip(&moved).filter(|(was, is)| was != is) {
                for (shape, at) in stock.shapes(is.kind) {
                    let [from, to] = [was, is].map(|prop| placement(prop.transform) * *at);
                    self.colliders.shift(layout, chunk, anchor, &(shape.clone(), from), to);
                }
            }
        }
        Some(())
    }

    fn draw(&mut self, layout: &Layout, block: Block, props: Sorted, presence: f32) {
        let Some(stock) = &mut self.stock else { return };
        let anchor = detail::anchor(layout, block.square.cells(layout).start);
        self.nodes.keep(Keeper::Seen(block), stock.scenes(&props, anchor));
        self.batches.fill(block, anchor, props, stock, presence);
    }

    fn collide(&mut self, layout: &Layout, chunk: Chunk, props: &Sorted, build: &Build) {
        let Some(stock) = self.stock.as_mut().filter(|_| build.has_colliders) else { return };
        let mut shapes = Vec::new();
        for (&kind, placed) in props {
            let size = stock.drawing(kind).size;
            let own = stock.shapes(kind);
            let sizes = placed.iter().filter(|_| !own.is_empty()).map(|prop| size * prop.scale());
            self.largest_solid = sizes.fold(self.largest_solid, f32::max);
            shapes.reserve(placed.len() * own.len());
            for prop in placed {
                shapes.extend(own.iter().map(|(shape, at)| (shape.clone(), placement(prop.transform) * *at)));
            }
        }
        let anchor = detail::anchor(layout, Chunking::PROPS.cells(layout, chunk).start);
        // Round focuses, the limit on bodies counts one to a chunk.
        self.colliders.set(layout, chunk, anchor, shapes, !build.is_streamed());
    }
}
