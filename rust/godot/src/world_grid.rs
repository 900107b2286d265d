use glam::IVec2;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use highground_core::error::within;
use highground_core::grid::{BuildGrid, MAX_SUBDIVISIONS};
use highground_core::map::STEP_RANGE;

use crate::convert::{self, vector3};
use crate::link::Link;
use crate::report::attempt;
use crate::scene;
use crate::scene::crossing;
use crate::setters::setters;

const GROUP: &str = "_highground_world_grids";

/// The grid that a `CliffMap` is laid out on, and that buildings snap to on either kind of terrain.
///
/// Its position is the north-west corner of cell (0, 0), and it may be turned about Y. A terrain uses the one in its `world_grid`, else the nearest in the scene tree, else cells of 1 m from its own origin.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct WorldGrid {
    base: Base<Node3D>,

    /// Metres along the side of a cell.
    #[export(range = (0.05, 16.0, 0.001, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.0)]
    cell_size: f32,
    /// Build cells along the side of a cell, up to 16, so that buildings can snap more finely than cliffs.
    #[export(range = (1.0, 16.0, 1.0))]
    #[var(set)]
    #[init(val = 1)]
    build_subdivisions: i64,
}

#[godot_api]
impl INode3D for WorldGrid {
    fn on_notification(&mut self, what: Node3DNotification) {
        if let Some(is_in_world) = crossing(self, what) {
            scene::set_group(&mut self.base_mut(), GROUP, is_in_world);
        }
    }
}

setters! { WorldGrid;
    set_cell_size(cell_size: f32) => within("cell_size", cell_size, STEP_RANGE);
    set_build_subdivisions(build_subdivisions: i64) =>
        within("build_subdivisions", build_subdivisions, 1..=MAX_SUBDIVISIONS);
    {
        /// Emitted when `cell_size` or `build_subdivisions` is set.
        #[signal]
        fn changed();
    }
}

#[godot_api(secondary)]
impl WorldGrid {
    /// Returns the grid that is nearest to `node` in the tree, of those in its `World3D`, or `null` if there is none. Outside the tree it looks among the children of the node and of its ancestors.
    #[func]
    fn find(node: Option<Gd<Node3D>>) -> Option<Gd<Self>> {
        let node: Gd<Node> = node?.upcast();
        let mut ancestors = std::iter::successors(Some(node.clone()), |it| it.get_parent());
        if !node.is_inside_tree() {
            let family = |it: Gd<Node>| {
                [it.clone()].into_iter().chain(it.get_children().iter_shared().collect::<Vec<_>>())
            };
            return ancestors.flat_map(family).find_map(|it| it.try_cast().ok());
        }
        let world = |it: &Gd<Node>| it.get_viewport().and_then(|viewport| viewport.find_world_3d());
        let mut grids: Vec<Gd<Node>> = node.get_tree().get_nodes_in_group(GROUP).iter_shared().collect();
        grids.retain(|grid| world(grid) == world(&node));
        let under = |above: Gd<Node>| grids.iter().find(|&grid| above == *grid || above.is_ancestor_of(grid));
        if grids.len() > 1 { ancestors.find_map(under) } else { grids.first() }?.clone().try_cast().ok()
    }

    /// Returns the metres along the side of a build cell.
    #[func]
    fn get_build_cell_size(&self) -> f64 {
        self.grid().build_cell_size()
    }

    /// Returns the cell under `at`.
    #[func]
    fn world_to_cell(&self, at: Vector3) -> Vector2i {
        cell_under("WorldGrid.world_to_cell", &self.grid(), at)
    }

    /// Returns the global position of a cell's centre, at the grid's height.
    #[func]
    fn cell_to_world(&self, cell: Vector2i) -> Vector3 {
        position(&self.grid(), cell, 0.5)
    }

    /// Returns the global position of a cell's north-west corner, at the grid's height.
    #[func]
    fn get_cell_corner(&self, cell: Vector2i) -> Vector3 {
        position(&self.grid(), cell, 0.0)
    }

    /// Returns the build cell under `at`.
    #[func]
    fn world_to_build_cell(&self, at: Vector3) -> Vector2i {
        cell_under("WorldGrid.world_to_build_cell", &self.grid().divided(), at)
    }

    /// Returns the global position of a build cell's centre, at the grid's height.
    #[func]
    fn build_cell_to_world(&self, cell: Vector2i) -> Vector3 {
        position(&self.grid().divided(), cell, 0.5)
    }
}

impl WorldGrid {
    fn grid(&self) -> BuildGrid {
        BuildGrid {
            frame: convert::frame(scene::global_transform(&self.base())),
            cell_size: self.cell_size.into(),
            subdivisions: self.build_subdivisions as i32,
        }
    }

    fn changed(&mut self) {
        self.signals().changed().emit();
    }
}

/// The grid node that `node` uses, if any.
pub fn in_use(node: &Gd<Node3D>, chosen: &Link<WorldGrid>) -> Option<Gd<WorldGrid>> {
    chosen.get().or_else(|| WorldGrid::find(Some(node.clone())))
}

pub fn for_node(node: &Gd<Node3D>, chosen: &Link<WorldGrid>) -> BuildGrid {
    let own = || BuildGrid::plain(convert::frame(scene::global_transform(node)));
    in_use(node, chosen).map_or_else(own, |grid| grid.bind().grid())
}

pub fn cell_under(method: &str, grid: &BuildGrid, at: Vector3) -> Vector2i {
    let cell = attempt(method, || Ok(grid.cell_under(convert::place("at", at)?)));
    Vector2i::from_array(cell.unwrap_or(IVec2::NEG_ONE).to_array())
}

/// `inset` is how far into the cell, each way, from 0 to 1.
pub fn position(grid: &BuildGrid, cell: Vector2i, inset: f64) -> Vector3 {
    vector3(grid.position(IVec2::from_array(cell.to_array()).as_dvec2() + inset))
}
