//! Navigation maps, islands, and the way from cell to cell.

use godot::classes::NavigationMesh;
use godot::prelude::*;
use highground_core::grid::{Area, Cells};
use highground_core::map::Map;
use highground_core::navigation::{self, Rules};
use highground_core::{Result, query};

use super::ground::ask;
use crate::cliff_map::CliffMap;
use crate::convert;
use crate::ground::Ground;
use crate::ground_node::GroundNode;
use crate::report::attempt;
use crate::terrain::TileTerrain;

macro_rules! navigation_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// In `get_step_grid`: a unit can step to the next cell along -Z.
            #[constant]
            const STEP_NORTH: i64 = 1;
            /// In `get_step_grid`: a unit can step to the next cell along +X.
            #[constant]
            const STEP_EAST: i64 = 2;
            /// In `get_step_grid`: a unit can step to the next cell along +Z.
            #[constant]
            const STEP_SOUTH: i64 = 4;
            /// In `get_step_grid`: a unit can step to the next cell along -X.
            #[constant]
            const STEP_WEST: i64 = 8;

            /// Returns the navigation map for agents of this radius, to give to `NavigationAgent3D.set_navigation_map`. For `navigation_agent_radius` it is the world's. Up to 16 other sizes each get a map of their own, which is built at the end of the frame and kept up until `free_navigation_map`.
            #[func(gd_self)]
            fn get_navigation_map(this: Gd<Self>, agent_radius: f64) -> Rid {
                let map = attempt(concat!(stringify!($class), ".get_navigation_map"), || {
                    Self::carrier(&this)?.bind_mut().navigation_map(agent_radius)
                });
                map.unwrap_or(Rid::Invalid)
            }

            /// Frees a map that `get_navigation_map` made. They are all freed with the node that has the ground.
            #[func(gd_self)]
            fn free_navigation_map(this: Gd<Self>, agent_radius: f64) {
                attempt(concat!(stringify!($class), ".free_navigation_map"), || {
                    Ok(Self::carrier(&this)?.bind_mut().free_map_for(agent_radius)?)
                });
            }

            /// Returns `true` if navigation is on and paths reflect the last commit. While it is on and this is `false`, `navigation_updated` is on its way.
            #[func(gd_self)]
            fn is_navigation_current(this: Gd<Self>) -> bool {
                let method = concat!(stringify!($class), ".is_navigation_current");
                attempt(method, || Ok(Self::carrier(&this)?.bind().are_paths_current())).unwrap_or(false)
            }

            /// Returns the meshes on the world's navigation map, one to a chunk, to draw or inspect. Their vertices are in metres from the corner of the ground's first cell, along its own axes. Do not change them.
            #[func(gd_self)]
            fn get_navigation_meshes(this: Gd<Self>) -> Array<Gd<NavigationMesh>> {
                let method = concat!(stringify!($class), ".get_navigation_meshes");
                attempt(method, || Ok(Self::carrier(&this)?.bind_mut().navigation_meshes()))
                    .unwrap_or_default()
            }

            /// Returns `true` if `a` and `b` are walkable and an agent of this radius can get from one to the other. At -1 the radius is `navigation_agent_radius`. It sees an edit at once, works with navigation off, and is far quicker than finding a path.
            #[func(gd_self)]
            fn is_same_island(
                this: Gd<Self>,
                a: Vector3,
                b: Vector3,
                #[opt(default = -1.0)] agent_radius: f64,
            ) -> bool {
                let own = || this.get("navigation_agent_radius").to();
                let agent_radius = if agent_radius == -1.0 { own() } else { agent_radius };
                let method = concat!(stringify!($class), ".is_same_island");
                ask(&this, method, |terrain, ground| terrain.are_joined(ground, agent_radius, [a, b]))
                    .unwrap_or(false)
            }

            /// Returns the place on the ground nearest to `at` where a unit can stand: under `at` itself, or else the centre of a ground cell that is walkable all over. It is `Vector3.INF` if there is none within `max_distance`. It sees an edit at once, and works with navigation off.
            #[func(gd_self)]
            fn get_nearest_walkable(
                this: Gd<Self>,
                at: Vector3,
                #[opt(default = 32.0)] max_distance: f64,
            ) -> Vector3 {
                let method = concat!(stringify!($class), ".get_nearest_walkable");
                let found = ask(&this, method, |terrain, ground| {
                    let (map, rules) = (ground.map, terrain.walking_rules()?);
                    let place = navigation::nearest_walkable(map, &rules, ground.under(at)?, max_distance)?;
                    Ok(place
                        .and_then(|it| Some(ground.frame.to_global(it.at_height(query::height(map, it)?)))))
                });
                found.flatten().map_or(Vector3::INF, convert::vector3)
            }

            /// Returns `true` if a unit can walk from a ground cell to one of its eight neighbours: both are walkable all over, no wall parts them, and a diagonal step cuts no corner.
            #[func(gd_self)]
            fn can_step(this: Gd<Self>, from_cell: Vector2i, to_cell: Vector2i) -> bool {
                let [from, to] = [from_cell, to_cell].map(convert::cell);
                let can_step = ask(&this, concat!(stringify!($class), ".can_step"), |terrain, ground| {
                    Ok(navigation::can_step(ground.map, &terrain.walking_rules()?, from, to))
                });
                can_step.unwrap_or(false)
            }

            /// Returns a byte for each ground cell in `cells`, as rows of Z: 1 if all of it is walkable, else 0. With no `cells` it covers the map. A `CliffMap`'s walls stand between walkable cells, so for those see `get_step_grid`.
            #[func(gd_self)]
            fn get_walkable_grid(
                this: Gd<Self>,
                #[opt(default = Rect2i::default())] cells: Rect2i,
            ) -> PackedByteArray {
                grid(
                    &this,
                    concat!(stringify!($class), ".get_walkable_grid"),
                    cells,
                    navigation::walkable_grid,
                )
            }

            /// Returns a byte for each ground cell in `cells`, as rows of Z, with a `STEP_` bit for each side that `can_step` through. With no `cells` it covers the map.
            #[func(gd_self)]
            fn get_step_grid(
                this: Gd<Self>,
                #[opt(default = Rect2i::default())] cells: Rect2i,
            ) -> PackedByteArray {
                grid(&this, concat!(stringify!($class), ".get_step_grid"), cells, navigation::step_grid)
            }

            /// Returns the number of ground cells each way. They are a terrain's cells, or those of a `CliffMap` that is over no terrain.
            #[func(gd_self)]
            fn get_ground_cell_count(this: Gd<Self>) -> Vector2i {
                let method = concat!(stringify!($class), ".get_ground_cell_count");
                let end = ask(&this, method, |_, ground| Ok(ground.map.layout().cells().end));
                end.map_or(Vector2i::ZERO, |end| Vector2i::new(end.x, end.z))
            }

            /// Returns the ground cell under `at`, or `(-1, -1)` off the map.
            #[func(gd_self)]
            fn world_to_ground_cell(this: Gd<Self>, at: Vector3) -> Vector2i {
                let method = concat!(stringify!($class), ".world_to_ground_cell");
                let cell = ask(&this, method, |_, ground| Ok(query::cell(ground.map, ground.under(at)?)));
                cell.flatten().map_or(Vector2i::splat(-1), |cell| Vector2i::new(cell.x, cell.z))
            }

            /// Returns the global centre of a ground cell, on the ground. Off the map or in a hole its `y` is `NAN`.
            #[func(gd_self)]
            fn ground_cell_to_world(this: Gd<Self>, cell: Vector2i) -> Vector3 {
                let method = concat!(stringify!($class), ".ground_cell_to_world");
                ask(&this, method, |_, ground| Ok(centre(ground, cell))).unwrap_or(Vector3::splat(f32::NAN))
            }
        }
    };
}

navigation_methods!(TileTerrain);
navigation_methods!(CliffMap);

fn grid<N: GroundNode>(
    this: &Gd<N>,
    method: &str,
    cells: Rect2i,
    read: fn(&Map, &Rules, Area<Cells>) -> Result<Vec<u8>>,
) -> PackedByteArray {
    let bytes = ask(this, method, |terrain, ground| {
        let cells =
            if cells == Rect2i::default() { ground.map.layout().cells() } else { convert::area(cells) };
        read(ground.map, &terrain.walking_rules()?, cells)
    });
    bytes.map(PackedArray::from).unwrap_or_default()
}

fn centre(ground: &Ground, cell: Vector2i) -> Vector3 {
    let at = ground.map.layout().position(convert::cell(cell));
    let centre = convert::vector3(ground.frame.to_global(at.at_height(0.0)));
    Vector3 { y: centre.y + query::height(ground.map, at).map_or(f32::NAN, |height| height as f32), ..centre }
}
