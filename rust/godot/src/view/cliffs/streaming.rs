//! Dressing that is drawn only near the cameras, and solid only near the focuses.

use std::time::Instant;

use highground_core::detail::{Nearby, Touchable};
use highground_core::dress::{CHUNK_SIDE, Dressing, Style};
use highground_core::grid::{Area, Cells, Chunk};
use highground_core::map::{Changes, ChannelId, Layout, Map};
use highground_core::surface::Chunking;
use highground_core::workers;

use super::Cliffs;
use crate::look::Look;
use crate::view::{Build, Watching};

/// About 50 MB.
const MOST_VERTICES: usize = 1 << 20;
/// A viewer that has moved by fewer cells than this wants the same chunks.
const SLACK_CELLS: f64 = 6.0;
/// The rest of a larger edit follows in the background.
const MOST_REDONE: usize = 64;
/// So that a whole map's dressing is never held at once.
const BATCH: usize = 256;

impl Cliffs {
    pub fn follow(&mut self, watching: &Watching, look: &mut Look) {
        let &Watching { map, viewers, deadline, build } = watching;
        let (layout, pixels) = (map.layout(), build.pixel_error);
        let Some(seen) = &mut self.seen else { return };
        seen.choose(|chunk| !Dressing::may_be_in(map, cells(layout, chunk)));
        seen.survey(viewers, pixels, SLACK_CELLS * f64::from(layout.cell_size()), || {
            let map = map.clone();
            move |viewers| Dressing::wanted(&map, viewers, pixels)
        });
        while let Some((chunk, dressing)) = self.seen.as_mut().and_then(Nearby::take) {
            let dressing = dressing.unwrap_or_else(|| self.dress_chunk(map, chunk, build));
            self.draw_seen(layout, chunk, &dressing, look, build);
            if Instant::now() >= deadline {
                break;
            }
        }
        let dress = self.dresser(build);
        let Some(seen) = &mut self.seen else { return };
        seen.start(|chunk| {
            let (map, dress) = (map.clone(), dress.clone());
            move || dress(&map, chunk)
        });
        for (chunk, presence) in seen.fade(Instant::now()) {
            match presence {
                Some(presence) => self.place(layout, chunk, presence),
                None => self.meshes.remove(chunk),
            }
        }
    }

    pub fn follow_solid(&mut self, watching: &Watching) {
        let &Watching { map, deadline, build, .. } = watching;
        if self.touched.is_none() {
            return;
        }
        self.keep_to_solid(map, build);
        while let Some((chunk, solids)) = self.touched.as_mut().and_then(Touchable::take) {
            let solids = solids.unwrap_or_else(|| self.dress_chunk(map, chunk, build).solids);
            self.collide(map.layout(), chunk, &solids);
            if Instant::now() >= deadline {
                break;
            }
        }
        self.bodies.flush();
        let dress = self.dresser(build);
        let solids = move |map: &Map, chunk| match dress(map, chunk) {
            Some(dressing) => (!dressing.solids.is_empty()).then_some(Some(dressing.solids)),
            None => Some(None),
        };
        self.touched.iter_mut().for_each(|touched| touched.start(map, || solids.clone()));
    }

    pub fn is_settled(&self) -> bool {
        self.seen.as_ref().is_none_or(Nearby::is_settled)
    }

    /// Whether colliders in `cells` are still to come.
    pub fn lacks_solid(&self, cells: Area<Cells>) -> bool {
        self.touched.as_ref().is_some_and(|touched| touched.lacks(cells))
    }

    pub(super) fn update_seen(
        &mut self,
        map: &Map,
        changes: Option<&Changes>,
        look: &mut Look,
        build: &Build,
    ) {
        let (layout, changed) = (map.layout(), changed(changes));
        match &mut self.seen {
            None => self.seen = map.holds_anywhere(ChannelId::Levels).then(|| Nearby::new(MOST_VERTICES)),
            Some(seen) if changes.is_none() => seen.restart(),
            Some(_) if changed.is_empty() => {}
            Some(seen) => {
                let is_changed = |chunk| changed.iter().any(|area| area.blocks(CHUNK_SIDE).contains(chunk));
                let chunks = seen.redo(MOST_REDONE, is_changed);
                seen.survey_again();
                for (&chunk, dressing) in chunks.iter().zip(self.dress_now(map, &chunks, build)) {
                    self.draw_seen(layout, chunk, &dressing, look, build);
                }
            }
        }
    }

    pub(super) fn update_touched(&mut self, map: &Map, changes: Option<&Changes>, build: &Build) {
        self.keep_to_solid(map, build);
        let may_collide = build.has_colliders && self.styles.iter().any(Style::may_collide);
        let chunks = match &mut self.touched {
            Some(touched) => touched.redo(map, &changed(changes)),
            None if may_collide && map.holds_anywhere(ChannelId::Levels) => {
                let (touched, chunks) = Touchable::new(map, &build.solid, CHUNK_SIDE, ChannelId::Levels);
                self.touched = Some(touched);
                chunks
            }
            None => return,
        };
        for batch in chunks.chunks(BATCH) {
            for (&chunk, dressing) in batch.iter().zip(self.dress_now(map, batch, build)) {
                self.collide(map.layout(), chunk, &dressing.solids);
            }
        }
    }

    fn keep_to_solid(&mut self, map: &Map, build: &Build) {
        if let Some(touched) = &mut self.touched
            && touched.follow(map, &build.solid)
        {
            self.bodies.retain(|chunk| touched.contains(chunk));
        }
    }

    fn draw_seen(
        &mut self,
        layout: &Layout,
        chunk: Chunk,
        dressing: &Dressing,
        look: &mut Look,
        build: &Build,
    ) {
        self.draw(layout, chunk, dressing, look, build);
        let vertices = dressing.surfaces.values().map(|geometry| geometry.vertices.len()).sum();
        self.seen.iter_mut().for_each(|seen| seen.weigh(chunk, vertices));
    }

    fn dress_now(&mut self, map: &Map, chunks: &[Chunk], build: &Build) -> Vec<Dressing> {
        if self.is_scripted() || chunks.len() <= 2 {
            return chunks.iter().map(|&chunk| self.dress_chunk(map, chunk, build)).collect();
        }
        let dress = self.dresser(build);
        workers::map(chunks, |&chunk| dress(map, chunk).unwrap_or_default())
    }

    /// For any thread. Where scripts are needed, it only loads the pages.
    fn dresser(
        &self,
        build: &Build,
    ) -> impl Fn(&Map, Chunk) -> Option<Dressing> + Clone + Send + Sync + use<> {
        let (styles, off, is_scripted) = (self.styles.clone(), build.off.clone(), self.is_scripted());
        move |map, chunk| {
            let cells = cells(map.layout(), chunk);
            if is_scripted && Dressing::may_be_in(map, cells) {
                map.load(cells.grown(2).intersection(map.layout().cells()));
                return None;
            }
            Some(Dressing::build_shown(None, map, &off, cells, &styles, |_, _| None))
        }
    }
}

fn cells(layout: &Layout, chunk: Chunk) -> Area<Cells> {
    Chunking::DRESSING.cells(layout, chunk)
}

/// Rock depends on the tiles beside it.
fn changed(changes: Option<&Changes>) -> Vec<Area<Cells>> {
    changes.iter().flat_map(|changes| &changes.cells).map(|area| area.grown(1)).collect()
}
