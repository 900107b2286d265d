//! Props that are drawn only near the cameras, and solid only near the focuses.

use std::time::Instant;

use highground_core::detail::{self, Nearby, Touchable};
use highground_core::grid::{Area, Cells, Chunk};
use highground_core::map::{Changes, ChannelId, Layout, Map};
use highground_core::props::{Block, CHUNK_SIDE, Sorted};

use super::Props;
use super::nodes::Keeper;
use super::stock::{Sorting, Stock};
use crate::view::{Build, Watching};

/// They take about 50 MB.
const MOST_MESHES: usize = 250_000;
/// A prop that is a node counts as this many meshes.
const NODE_WEIGHT: usize = 50;
/// A viewer that has moved by fewer cells than this wants the same blocks.
const SLACK_CELLS: f64 = 8.0;
/// The rest of a larger edit follows in the background.
const MOST_REDONE: usize = 32;

impl Props {
    pub fn follow(&mut self, watching: &Watching) {
        let &Watching { map, viewers, deadline, build } = watching;
        let (layout, pixels) = (map.layout(), build.prop_pixels);
        let (Some(seen), Some(stock)) = (&mut self.seen, &mut self.stock) else { return };
        let sorting = stock.sorting(layout, build);
        seen.choose(|block| !map.holds(ChannelId::Props, block.square.cells(layout)));
        seen.survey(viewers, pixels, SLACK_CELLS * f64::from(layout.cell_size()), || {
            let (map, sorting) = (map.clone(), sorting.clone());
            move |viewers| sorting.tiers.wanted(&map, viewers, pixels)
        });
        while let Some((block, props)) = self.seen.as_mut().and_then(Nearby::take) {
            self.draw_seen(layout, block, props);
            if Instant::now() >= deadline {
                break;
            }
        }
        let Some(seen) = &mut self.seen else { return };
        seen.start(|block| {
            let (map, sorting, off) = (map.clone(), sorting.clone(), build.off.clone());
            move || sorting.seen_in(&map, &off, block)
        });
        for (block, presence) in seen.fade(Instant::now()) {
            match presence {
                Some(presence) => self.batches.set_presence(block, presence),
                None => {
                    self.batches.remove(block);
                    self.nodes.keep(Keeper::Seen(block), Vec::new());
                }
            }
        }
        self.nodes.settle(&build.parent, Some(deadline));
    }

    pub fn follow_solid(&mut self, watching: &Watching) {
        let &Watching { map, deadline, build, .. } = watching;
        let Some(stock) = self.stock.as_mut().filter(|_| self.touched.is_some()) else { return };
        let sorting = stock.sorting(map.layout(), build);
        self.keep_to_solid(map, build);
        while let Some((chunk, props)) = self.touched.as_mut().and_then(Touchable::take) {
            self.touch(map.layout(), chunk, &props, build);
            self.nodes.hurry(Keeper::Solid(chunk), &build.parent);
            if Instant::now() >= deadline {
                break;
            }
        }
        self.colliders.bodies.flush();
        self.nodes.settle(&build.parent, Some(deadline));
        let job = || {
            let (sorting, off) = (sorting.clone(), build.off.clone());
            move |map: &Map, chunk| {
                Some(sorting.tangible_in(map, &off, chunk)).filter(|props| !props.is_empty())
            }
        };
        self.touched.iter_mut().for_each(|touched| touched.start(map, job));
    }

    pub fn is_settled(&self) -> bool {
        self.seen.as_ref().is_none_or(Nearby::is_settled) && self.nodes.is_settled()
    }

    /// Whether colliders or nodes in `cells` are still to come.
    pub fn lacks_solid(&self, cells: Area<Cells>) -> bool {
        self.touched.as_ref().is_some_and(|touched| touched.lacks(cells))
    }

    pub(super) fn update_streamed(&mut self, map: &Map, changes: Option<&Changes>, build: &Build) {
        if self.seen.is_none() && self.touched.is_none() && !map.holds_anywhere(ChannelId::Props) {
            return;
        }
        let stock = self.stock.get_or_insert_with(|| Stock::new((build.prop_palette)()));
        let sorting = stock.sorting(map.layout(), build);
        // A prop leans with the ground round it.
        let changed =
            changes.map(|changes| changes.cells.iter().chain(&changes.props).map(|area| area.grown(1)));
        let changed = changed.map(Vec::from_iter);
        if build.has_lod {
            self.update_seen(map, changed.as_deref(), &sorting, build);
        }
        self.update_touched(map, &changed.unwrap_or_default(), &sorting, build);
    }

    fn update_seen(&mut self, map: &Map, changed: Option<&[Area<Cells>]>, sorting: &Sorting, build: &Build) {
        match (&mut self.seen, changed) {
            (None, _) => self.seen = Some(Nearby::new(MOST_MESHES)),
            (Some(seen), None) => seen.restart(),
            (Some(_), Some([])) => {}
            (Some(seen), Some(changed)) => {
                let is_changed =
                    |it: Block| changed.iter().any(|area| area.blocks(it.square.side).contains(it.square.at));
                seen.survey_again();
                for block in seen.redo(MOST_REDONE, is_changed) {
                    self.draw_seen(map.layout(), block, sorting.seen_in(map, &build.off, block));
                }
            }
        }
    }

    fn update_touched(&mut self, map: &Map, changed: &[Area<Cells>], sorting: &Sorting, build: &Build) {
        self.keep_to_solid(map, build);
        let chunks = match &mut self.touched {
            Some(touched) => touched.redo(map, changed),
            None if sorting.is_tangible.contains(&true) => {
                let (touched, chunks) = Touchable::new(map, &build.solid, CHUNK_SIDE, ChannelId::Props);
                self.touched = Some(touched);
                chunks
            }
            None => return,
        };
        for chunk in chunks {
            self.touch(map.layout(), chunk, &sorting.tangible_in(map, &build.off, chunk), build);
        }
    }

    fn keep_to_solid(&mut self, map: &Map, build: &Build) {
        if let Some(touched) = &mut self.touched
            && touched.follow(map, &build.solid)
        {
            self.colliders.retain(|chunk| touched.contains(chunk));
            self.nodes.release(|keeper| matches!(keeper, Keeper::Solid(chunk) if !touched.contains(chunk)));
        }
    }

    fn draw_seen(&mut self, layout: &Layout, block: Block, props: Sorted) {
        let (Some(seen), Some(stock)) = (&mut self.seen, &mut self.stock) else { return };
        let mut each = |kind| {
            let drawing = stock.drawing(kind);
            drawing.scene.as_ref().map_or(drawing.model.parts.len(), |_| NODE_WEIGHT)
        };
        seen.weigh(block, props.iter().map(|(&kind, placed)| each(kind) * placed.len()).sum());
        let presence = seen.presence(block).unwrap_or(1.0);
        self.draw(layout, block, props, presence);
    }

    /// Nodes have their own bodies, so they are kept wherever the map is solid.
    fn touch(&mut self, layout: &Layout, chunk: Chunk, props: &Sorted, build: &Build) {
        self.collide(layout, chunk, props, build);
        if let Some(stock) = &mut self.stock {
            let anchor = detail::anchor(layout, Area::of_block(chunk, CHUNK_SIDE).start);
            self.nodes.keep(Keeper::Solid(chunk), stock.scenes(props, anchor));
        }
    }
}
