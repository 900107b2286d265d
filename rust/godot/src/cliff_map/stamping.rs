//! The map over a terrain.

use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::cliff_grid::{self, Mode, Stamp};
use highground_core::edit;
use highground_core::grid::{EDGE_TOLERANCE, Frame};
use highground_core::map::{Layer, Scale};

use super::CliffMap;
use crate::cliff_grid::CliffGrid;
use crate::data::TileTerrainData;
use crate::ground_node::GroundNode;
use crate::link::Link;
use crate::report::{Outcome, Refusal, attempt, attempt_with_code};
use crate::terrain::{Role, TileTerrain};
use crate::{convert, scene, world_grid};

/// The most cells a side that a terrain is divided into, because that is done in one call.
pub(super) const MAX_REFINED_SIDE: i32 = 4096;

/// A stamp that lies on a terrain until this is dropped.
pub(super) struct Laid {
    owner: InstanceId,
    terrain: Link<TileTerrain>,
    pub stamp: Stamp,
    /// If so, the terrain does not show it.
    is_too_large: bool,
}

impl Laid {
    pub fn role(&self) -> Role {
        match self.stamp.mode {
            _ if self.is_too_large => Role::Unseen,
            Mode::Walls => Role::Walls {
                terrain: self.terrain,
                frame: self.stamp.frame,
                rim_depth: self.stamp.rim_depth(),
            },
            Mode::Slopes { .. } => Role::Unseen,
        }
    }
}

impl Drop for Laid {
    fn drop(&mut self) {
        self.terrain.get().into_iter().for_each(|mut it| it.bind_mut().set_stamp(self.owner, None, None));
    }
}

#[godot_api(secondary)]
impl CliffMap {
    /// Moves the `WorldGrid`, or this node if there is none, to the corner of `terrain`, and resizes the grid to cover all of that, rounding up to whole cells.
    #[func(gd_self)]
    fn fit_to_terrain(mut this: Gd<Self>) -> Code {
        attempt_with_code("CliffMap.fit_to_terrain", || {
            let (terrain, grid, stamp) = Self::stamping(&this)?;
            let cells = stamp.terrain.extent() / f64::from(stamp.grid.layout().cell_size());
            let (size, most) = ((cells - EDGE_TOLERANCE).ceil().as_ivec2(), stamp.grid.layout().max_level());
            CliffGrid::edit(&grid, |grid| {
                cliff_grid::with_limits(grid, size, most.into()).map(|it| *grid = it)
            })?;

            let own: Gd<Node3D> = this.clone().upcast();
            let mut node = world_grid::in_use(&own, &this.bind().world_grid_link).map_or(own, Gd::upcast);
            let parent = scene::global_transform(&node) * node.get_transform().affine_inverse();
            // The terrain may be a child of what is moved.
            let (wanted, mut terrain) =
                (convert::transform(&terrain.bind().frame()), terrain.clone().upcast::<Node3D>());
            node.set_transform(parent.affine_inverse() * wanted);
            if node.is_ancestor_of(&terrain) && terrain.is_inside_tree() {
                terrain.set_global_transform(wanted);
            }
            this.bind_mut().follow();
            Ok(())
        })
    }

    /// Returns the cell size at which `terrain` shows these cliffs well: an eighth of a grid cell or less, as far as 4096 cells a side allow. It is the terrain's own if that is fine enough.
    #[func(gd_self)]
    fn get_recommended_terrain_cell_size(this: Gd<Self>) -> f32 {
        let size = |stamp: &Stamp| stamp.terrain.cell_size() / stamp.refinement(MAX_REFINED_SIDE) as f32;
        Self::measure(&this, "CliffMap.get_recommended_terrain_cell_size", size)
    }

    /// Divides the cells of `terrain` down to `get_recommended_terrain_cell_size`. It covers the same ground, and its sculpting, paint, cliffs, water, holes and props are resampled, not lost.
    #[func(gd_self)]
    fn apply_recommended_resolution(this: Gd<Self>) -> Code {
        attempt_with_code("CliffMap.apply_recommended_resolution", || {
            let (terrain, _, stamp) = Self::stamping(&this)?;
            let (data, factor) = (terrain.bind().own_data()?, stamp.refinement(MAX_REFINED_SIDE));
            TileTerrainData::edit(&data, |map| match factor {
                1 => Ok(()),
                _ => edit::refined(map, factor).map(|fine| *map = fine),
            })
        })
    }

    /// Returns how far into the higher cell a wall's rim reaches, in metres: two of the terrain's cells. With painted slopes it is 0.
    #[func(gd_self)]
    fn get_rim_depth(this: Gd<Self>) -> f32 {
        Self::measure(&this, "CliffMap.get_rim_depth", |stamp| stamp.rim_depth() as f32)
    }

    /// Returns how far the paint reaches on each side of a cliff, in metres: half of the slope and of a terrain cell, and the padding. Its frayed edge may go about one padding further. With wall meshes it is 0.
    #[func(gd_self)]
    fn get_paint_reach(this: Gd<Self>) -> f32 {
        Self::measure(&this, "CliffMap.get_paint_reach", |stamp| stamp.band_width() as f32)
    }

    /// Writes the slopes, their paint, the levels and the blocked cells into the map of `terrain` for good, and clears the grid. The terrain then has these cliffs by itself. It cannot hold wall meshes, so those become the steepest painted slopes.
    #[func(gd_self)]
    fn apply_to_terrain(this: Gd<Self>) -> Code {
        attempt_with_code("CliffMap.apply_to_terrain", || {
            let (terrain, grid, mut stamp) = Self::stamping(&this)?;
            if stamp.mode == Mode::Walls {
                stamp.mode = this.bind().slopes(0.0);
            }
            let (data, layout) = (terrain.bind().own_data()?, *stamp.grid.layout());
            // A locked grid must refuse before the terrain changes.
            grid.bind().data().bind().check_unlocked()?;
            TileTerrainData::edit(&data, |map| stamp.apply_all(map))?;
            CliffGrid::edit(&grid, |grid| {
                cliff_grid::create(layout.size() - 1, layout.max_level().into()).map(|it| *grid = it)
            })
        })
    }
}

impl CliffMap {
    pub(super) fn lay_stamp(&mut self, terrain: Option<&Gd<TileTerrain>>, frame: &Frame, scale: Scale) {
        let link = Link::to(terrain.cloned());
        self.laid.take_if(|laid| laid.terrain != link);
        let (Some(mut terrain), Some(stamp)) =
            (terrain.cloned(), terrain.and_then(|it| self.stamp(it, frame, scale)))
        else {
            self.laid = None;
            return;
        };
        let owner = self.base().instance_id();
        let changes = self.laid.as_ref().and_then(|laid| stamp.changes_since(&laid.stamp));
        let mut is_too_large = self.laid.as_ref().is_some_and(|laid| laid.is_too_large);
        if changes.as_ref().is_none_or(|areas| !areas.is_empty()) {
            let refusal = stamp.check_size().err();
            let was_shown = !std::mem::replace(&mut is_too_large, refusal.is_some());
            if let Some(refusal) = refusal.filter(|_| was_shown) {
                attempt::<()>("Laying a CliffMap over its terrain", || Err(refusal.into()));
            }
            let changes = changes.filter(|_| was_shown && !is_too_large);
            terrain.bind_mut().set_stamp(owner, (!is_too_large).then(|| stamp.clone()), changes);
        }
        let laid = self.laid.get_or_insert_with(|| Laid {
            owner,
            terrain: link,
            stamp: stamp.clone(),
            is_too_large,
        });
        (laid.stamp, laid.is_too_large) = (stamp, is_too_large);
    }

    fn stamp(&self, terrain: &Gd<TileTerrain>, frame: &Frame, scale: Scale) -> Option<Stamp> {
        let grid = self.grid.as_ref().filter(|_| !self.has_left_world)?.bind().cells().with_grid_scale(scale);
        let (terrain, earlier) = (terrain.bind(), self.laid.as_ref().map(|laid| laid.stamp.frame));
        let has_walls = self.terrain_mode == Self::TERRAIN_MODE_WALL_MESHES;
        Some(Stamp {
            grid,
            frame: Stamp::frame_between(frame, &terrain.frame(), earlier),
            mode: if has_walls { Mode::Walls } else { self.slopes(self.slope_width) },
            terrain: *terrain.own_map().ok()?.layout(),
        })
    }

    fn slopes(&self, width: f64) -> Mode {
        Mode::Slopes { width, padding: self.paint_padding, layer: Layer::new(self.cliff_layer).ok() }
    }

    fn stamping(this: &Gd<Self>) -> Outcome<(Gd<TileTerrain>, Gd<CliffGrid>, Stamp)> {
        Self::keeper(this)?;
        let this = this.bind();
        let terrain =
            this.terrain_link.get().ok_or(Refusal::State("the map is over no terrain; set `terrain`"))?;
        terrain.bind().own_data()?;
        let laid = this.laid.as_ref().zip(this.grid.clone());
        let (laid, grid) =
            laid.ok_or(Refusal::State("the map has been taken out of the tree; add it again"))?;
        Ok((terrain, grid, laid.stamp.clone()))
    }

    fn measure(this: &Gd<Self>, method: &str, measure: impl FnOnce(&Stamp) -> f32) -> f32 {
        attempt(method, || Ok(measure(&Self::stamping(this)?.2))).unwrap_or(f32::NAN)
    }
}
