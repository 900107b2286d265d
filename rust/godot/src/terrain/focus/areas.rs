//! Areas that are kept ready on request.

use godot::classes::Engine;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::Error;
use highground_core::error::distance;
use highground_core::focus::cells_around;
use highground_core::grid::{Area, Cells, Pages};
use highground_core::map::{ChannelId, Map, PAGE_SIDE};

use super::limit::{SETTING, with_budget};
use crate::convert;
use crate::report::{Outcome, attempt, attempt_with_code};
use crate::terrain::{TileTerrain, streaming};

/// The cameras are followed once a frame, so by then a move that came with the request has been seen.
const FRAMES_TO_FOLLOW: u64 = 2;
/// A camera that keeps moving always wants something more. After this many frames the area's own ground is enough.
const FRAMES_TO_SETTLE: u64 = 240;

pub(super) struct Request {
    rect: Rect2i,
    /// The process frame from which the view's state counts, or `None` once it has been settled since.
    drawn_from: Option<u64>,
    is_announced: bool,
}

impl Request {
    pub fn cells(&self) -> Area<Cells> {
        convert::area(self.rect)
    }

    pub fn is_pending(&self) -> bool {
        !self.is_announced
    }
}

#[godot_api(secondary)]
impl TileTerrain {
    /// Has a rectangle of cells loaded, collided and navigated in the background, and keeps it so until `release_area`. `area_ready` follows, once for each call and never during it. Use it before a teleport or a spawn. Each request needs a release of its own.
    #[func]
    fn request_area(&mut self, area: Rect2i) -> Code {
        attempt_with_code("TileTerrain.request_area", || {
            let (map, cells) = (self.own_map()?, self.cells_on_map(area)?);
            let requested =
                self.focus.requests.iter().map(|it| it.cells().intersection(map.layout().cells()));
            if !with_budget(&map, |budget| budget.covers(requested.chain([cells]))) {
                let allowed = format_args!(
                    "small enough for the limit on physics bodies, together with the other requested areas; release \
                     some, or raise the project setting {SETTING}"
                );
                return Err(Error::invalid("area", area, allowed).into());
            }
            let drawn_from = Some(Engine::singleton().get_process_frames() + FRAMES_TO_FOLLOW);
            self.focus.requests.push(Request { rect: area, drawn_from, is_announced: false });
            self.refocus();
            Ok(())
        })
    }

    /// Ends one `request_area` for the same rectangle. If it was not ready yet, there is no `area_ready` for it.
    #[func]
    fn release_area(&mut self, area: Rect2i) {
        attempt("TileTerrain.release_area", || {
            let index = self.focus.requests.iter().rposition(|it| it.rect == area);
            let missing = || Error::invalid("area", area, "one that `request_area` was given");
            self.focus.requests.remove(index.ok_or_else(missing)?);
            self.refocus();
            Ok(())
        });
    }

    /// Returns `true` if all of a rectangle of cells has its colliders and navigation, as far as those are enabled. It need not have been requested; if it was, this is `false` until its `area_ready`.
    #[func]
    fn is_area_ready(&self, area: Rect2i) -> bool {
        let is_ready = attempt("TileTerrain.is_area_ready", || {
            let cells = self.cells_on_map(area)?;
            let requests = || self.focus.requests.iter().filter(|it| it.rect == area);
            Ok((requests().next().is_none() || requests().any(|it| it.is_announced))
                && self.is_playable(cells))
        });
        is_ready.unwrap_or(false)
    }

    /// Returns `true` if the cell under `at` has its colliders and navigation, as far as those are enabled, and `false` off the map. A body that is no focus can be frozen while this is `false`.
    #[func]
    fn is_ready_at(&self, at: Vector3) -> bool {
        let cells = self.ask("TileTerrain.is_ready_at", |ground| {
            Ok(cells_around(ground.map.layout(), ground.under(at)?, 0.0))
        });
        cells.is_some_and(|cells| !cells.is_empty() && self.is_playable(cells))
    }

    /// Returns the rectangle of cells that holds all of the map within `radius` metres of `at`, for `request_area` or `set_area_enabled`. It is empty if none of the map is that near.
    #[func]
    fn get_area_around(&self, at: Vector3, radius: f64) -> Rect2i {
        let cells = self.ask("TileTerrain.get_area_around", |ground| {
            Ok(cells_around(ground.map.layout(), ground.under(at)?, distance("radius", radius)?))
        });
        cells.map(convert::rect).unwrap_or_default()
    }
}

impl TileTerrain {
    /// A handler may request and release, so the next is looked for afresh each time.
    pub(super) fn announce_areas(&mut self) {
        let frame = Engine::singleton().get_process_frames();
        if self.focus.requests.iter().any(|it| it.drawn_from.is_some()) {
            // A loading screen may well pause the tree.
            if !self.base().can_process() {
                self.step_frame();
            }
            let is_settled = self.view.is_settled();
            for request in &mut self.focus.requests {
                let cells = request.cells();
                let has_ground = |from| from + FRAMES_TO_SETTLE <= frame && self.view.ground.is_drawn(cells);
                request.drawn_from.take_if(|from| *from <= frame && (is_settled || has_ground(*from)));
            }
        }
        while let Some(index) = self.focus.requests.iter().position(|it| self.is_due(it)) {
            self.focus.requests[index].is_announced = true;
            let area = self.focus.requests[index].rect;
            self.signals().area_ready().emit(area);
        }
    }

    fn is_due(&self, request: &Request) -> bool {
        let Some(map) = self.view.shown().filter(|_| request.is_pending() && request.drawn_from.is_none())
        else {
            return false;
        };
        let cells = request.cells().intersection(map.layout().cells());
        let is_loaded = || cells.blocks::<Pages>(PAGE_SIDE).iter().all(|page| self.focus.loading.holds(page));
        (!map.layout().is_large() || is_loaded()) && self.is_playable(cells)
    }

    fn is_playable(&self, cells: Area<Cells>) -> bool {
        self.is_in_world
            && self.is_shown_as_set()
            && self.view.colliders.holds(cells)
            && !self.lacks_fixtures(cells)
            && self.is_navigated(cells)
    }

    /// Whether the colliders of any props or cliff dressing in `cells` are still to come.
    fn lacks_fixtures(&self, cells: Area<Cells>) -> bool {
        let has_any =
            |map: &Map| [ChannelId::Props, ChannelId::Levels].into_iter().any(|it| map.holds(it, cells));
        let is_asked_for = || cells.blocks(PAGE_SIDE).iter().all(|page| self.focus.furnished.contains(page));
        self.view.cliffs.lacks_solid(cells)
            || self.view.props.lacks_solid(cells)
            || self.focus.is_partial
                && self.collision_enabled
                && !is_asked_for()
                && self.view.shown().is_some_and(has_any)
    }

    /// Whether the view has taken in the map's size, and has the colliders that the settings ask for.
    fn is_shown_as_set(&self) -> bool {
        let layout = self.map.as_ref().map(|map| map.read().layout().size());
        layout == self.view.shown().map(|map| map.layout().size())
            && (!self.collision_enabled || self.view.colliders.is_built())
    }

    fn cells_on_map(&self, area: Rect2i) -> Outcome<Area<Cells>> {
        let all = self.own_map()?.layout().cells();
        let cells = Some(streaming::cells(area)?.intersection(all)).filter(|it| !it.is_empty());
        let allowed = format_args!("at least partly on the map's {} x {} cells", all.width(), all.depth());
        Ok(cells.ok_or_else(|| Error::invalid("area", area, allowed))?)
    }
}
