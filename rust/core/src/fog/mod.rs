//! Fog of war. `docs/fog.md` states the rule. The state is whole numbers, and the same on every machine.
//!
//! Viewers become [`Stance`]s, equal ones share a lookout, [`sight`] gives each lookout a [`Footprint`], and the
//! vision counts footprints. The [`Mask`] follows from that for drawing.

mod bits;
mod explored;
mod footprint;
mod grid;
mod lookouts;
mod mask;
mod obstacles;
pub mod paging;
mod queries;
mod reveals;
pub mod sight;
pub mod sparse;
mod team;
mod viewer;
mod viewing;
mod vision;

pub use bits::{Bits, TILE_SIDE};
pub use explored::Explored;
pub use footprint::Footprint;
pub use grid::{Grid, MAX_STRIDE};
pub use mask::{Mask, Rates};
pub use obstacles::{HEIGHT_PARTS, KindsSource, Obstacles};
pub use queries::State;
pub use team::{TEAM_COUNT, Team, Teams};
pub use viewer::{Cone, Eye, MAX_EYE_LEVELS, MAX_RADIUS, Stance, Viewer, eye_levels, range};

use crate::edit::Selection;
use crate::error::{Error, Result};
use crate::grid::{Area, Local};
use crate::map::{Layout, Map, affordable};
use lookouts::Lookouts;
use reveals::Reveals;
use vision::Vision;

pub struct Fog {
    grid: Grid,
    /// As of the last update, with the eye height that sight was worked out for.
    ground: Option<(Obstacles, Option<i64>)>,
    lookouts: Lookouts,
    reveals: Reveals,
    vision: Vision,
    explored: Explored,
    all_seeing: Teams,
    viewed_team: Team,
    /// There is none until it is asked for, so that a server does not pay for it.
    mask: Option<Mask>,
}

/// What an update needs from outside.
pub struct Update<'a> {
    /// The map that the fog's grid was last fitted to.
    pub map: &'a Map,
    pub kinds: KindsSource<'a>,
    /// In metres, if hills block sight.
    pub eye_height: Option<f64>,
    /// Seconds since the last update.
    pub elapsed: f64,
    /// Whether the mask rises sooner near viewers.
    pub snaps: bool,
}

impl Default for Fog {
    fn default() -> Self {
        let grid = Grid::default();
        Self {
            grid,
            ground: None,
            lookouts: Lookouts::default(),
            reveals: Reveals::default(),
            vision: Vision::new(&grid),
            explored: Explored::blank(grid.size(), Teams::default()),
            all_seeing: Teams::default(),
            viewed_team: Team::default(),
            mask: None,
        }
    }
}

impl Fog {
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn explored(&self) -> &Explored {
        &self.explored
    }

    /// Moves the fog to `grid`. If its cells are others, it forgets the viewers, the reveals and the explored
    /// cells, and returns `true`.
    pub fn fit(&mut self, grid: Grid) -> bool {
        let old = std::mem::replace(&mut self.grid, grid);
        if old.has_cells_of(&grid) {
            self.mask.iter_mut().filter(|_| old != grid).for_each(|mask| mask.set_grid(grid));
            return false;
        }
        self.reveals.cancel_for(Teams::ALL, &mut self.vision);
        (self.ground, self.lookouts) = (None, Lookouts::default());
        self.vision = self.vision.emptied(&grid);
        self.explored = Explored::blank(grid.size(), self.explored.everything());
        self.mask = self.mask.as_ref().map(|mask| Mask::new(grid, Some(mask)));
        self.redraw(true);
        true
    }

    /// Replaces one list of viewers, from the next update on. `None` is a viewer that sees nothing.
    pub fn set_viewers(&mut self, list: usize, stances: impl ExactSizeIterator<Item = Option<Stance>>) {
        self.lookouts.set(list, stances);
    }

    pub fn update(&mut self, update: &Update) -> Result<()> {
        let elapsed = reveals::microseconds("delta", update.elapsed)?;
        let eye_height = update.eye_height.map(obstacles::whole_height);
        let known =
            self.ground.take().filter(|ground| ground.1 == eye_height && *ground.0.grid() == self.grid);
        let followed =
            known.and_then(|(mut it, _)| it.follow(update.map, update.kinds).map(|areas| (it, areas)));
        let (mut obstacles, changed) = followed.unwrap_or_else(|| {
            (Obstacles::new(self.grid, update.map.clone(), eye_height.is_some()), vec![self.grid.cells()])
        });
        self.lookouts.outdate(&self.grid, &changed);

        let shown = self.vision.sources(self.viewed_team);
        let mut mask = self.mask.as_mut().filter(|_| update.snaps);
        self.lookouts.settle(&mut obstacles, &mut self.vision, |obstacles, lookout, footprint| {
            sight::look(obstacles, update.kinds, &lookout.eye, eye_height, footprint);
            if let Some(mask) = mask.as_mut().filter(|_| shown.contains(lookout.team)) {
                mask.hasten(&lookout.eye, footprint);
            }
        });
        obstacles.forget_all_but(self.lookouts.areas(&self.grid));
        self.ground = Some((obstacles, eye_height));
        self.reveals.advance(elapsed, &mut self.vision);

        let (changed, viewed) = (self.vision.settle(&mut self.explored), self.viewed_team);
        self.aim_mask(changed.into_iter().filter(|&(team, _)| team == viewed).map(|(_, tile)| tile));
        Ok(())
    }

    /// How many tiles it holds besides the explored ones: of ground, of viewers' counts, and of the fading mask.
    pub fn working_tiles(&self) -> [usize; 3] {
        let ground = self.ground.as_ref().map_or(0, |(obstacles, _)| obstacles.tile_count());
        [ground, self.vision.tile_count(), self.mask.as_ref().map_or(0, Mask::awake_count)]
    }

    /// From the next update on, `to` sees and explores through the viewers of `from`, or no longer does.
    pub fn share_vision(&mut self, from: Team, to: Team, is_shared: bool) {
        self.vision.share(from, to, is_shared);
    }

    /// The teams that `team` sees through, itself among them.
    pub fn sources(&self, team: Team) -> Teams {
        self.vision.sources(team)
    }

    pub fn share_explored(&mut self, from: Team, to: Team) {
        self.explored.share(from, to);
        self.redraw(false);
    }

    /// Shows the cells whose centres are selected, or else the one under the selection, for `seconds` from the
    /// next update. Returns its id.
    pub fn reveal(
        &mut self,
        layout: &Layout,
        selection: &Selection,
        team: Team,
        seconds: f64,
        explores: bool,
    ) -> Result<i64> {
        let time = reveals::microseconds("duration", seconds)?;
        let area = affordable(self.grid.around(selection.bounds(layout)))?;
        let (holds, mut footprint) =
            (|at: Local| selection.weight_at(layout, at) > 0.0, Footprint::default());
        footprint.fill(area, |cell| holds(self.grid.position(cell)));
        if footprint.bands().is_empty() {
            let cell = Area::single(self.grid.nearest(selection.centre())).intersection(self.grid.cells());
            footprint.fill(cell, |_| true);
        }
        Ok(self.reveals.add(team, explores, footprint, time))
    }

    /// Ends a reveal at the next update. Returns whether it was still on.
    pub fn cancel_reveal(&mut self, id: i64) -> bool {
        self.reveals.cancel(id, &mut self.vision)
    }

    /// While it is on, every cell is visible to `teams`. It explores none.
    pub fn reveal_all(&mut self, teams: Teams, is_on: bool) {
        self.all_seeing.set(teams, is_on);
        self.redraw(false);
    }

    pub fn explore_all(&mut self, teams: Teams) {
        self.explored.fill(teams, true);
        self.redraw(false);
    }

    /// Makes `teams` forget what they have explored, and ends their reveals.
    pub fn reset(&mut self, teams: Teams) {
        self.explored.fill(teams, false);
        self.all_seeing.set(teams, false);
        self.reveals.cancel_for(teams, &mut self.vision);
        self.vision.unsettle(teams);
        self.redraw(false);
    }

    pub fn load(&mut self, explored: Explored) -> Result<()> {
        let [saved, own] = [explored.size(), self.grid.size()].map(|size| format!("{} x {}", size.x, size.y));
        if saved != own {
            return Err(Error::invalid(
                "the saved fog's size",
                saved,
                format_args!("this one's {own} fog cells"),
            ));
        }
        self.explored = explored;
        self.vision.unsettle(Teams::ALL);
        self.redraw(true);
        Ok(())
    }
}
