//! Queries in global coordinates, which see an edit at once, and snapshots.

use godot::classes::Camera3D;
use godot::prelude::*;
use highground_core::Error;
use highground_core::map::Map;
use highground_core::query::{self, HoleRule};

use crate::cliff_map::CliffMap;
use crate::data::TileTerrainData;
use crate::ground::Ground;
use crate::ground_node::GroundNode;
use crate::report::{Outcome, attempt, required};
use crate::snapshot::TerrainSnapshot;
use crate::terrain::{Target, TileTerrain};

macro_rules! ground_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Returns `get_height` for each of `points`, many times faster than asking for them one by one.
            #[func(gd_self)]
            fn get_heights(this: Gd<Self>, points: PackedVector3Array) -> PackedFloat32Array {
                let (method, mut heights) = (concat!(stringify!($class), ".get_heights"), PackedArray::new());
                ask(&this, method, |_, ground| ground.heights(&points, &mut heights));
                heights
            }

            /// Returns the normal that the ground under `at` is lit with, which turns without jumps, or `Vector3.ZERO` off the map or in a hole.
            #[func(gd_self)]
            fn get_smooth_normal(this: Gd<Self>, at: Vector3) -> Vector3 {
                ask(&this, concat!(stringify!($class), ".get_smooth_normal"), |_, ground| {
                    ground.smooth_normal(at)
                })
                .unwrap_or_default()
            }

            /// Returns the palette layer that shows most under `at`, or -1 off the map or in a hole.
            #[func(gd_self)]
            fn get_layer(this: Gd<Self>, at: Vector3) -> i64 {
                ask(&this, concat!(stringify!($class), ".get_layer"), |_, ground| ground.layer(at))
                    .unwrap_or(-1)
            }

            /// Returns how much of each of the 16 layers shows under `at`, summing to 1, or an empty array off the map or in a hole.
            #[func(gd_self)]
            fn get_layer_weights(this: Gd<Self>, at: Vector3) -> PackedFloat32Array {
                ask(&this, concat!(stringify!($class), ".get_layer_weights"), |_, ground| {
                    ground.layer_weights(at)
                })
                .unwrap_or_default()
            }

            /// Returns the global heights of the lowest and the highest sample, cliff levels included.
            #[func(gd_self)]
            fn get_height_range(this: Gd<Self>) -> Vector2 {
                ask(&this, concat!(stringify!($class), ".get_height_range"), |_, ground| {
                    Ok(ground.height_range())
                })
                .unwrap_or(Vector2::splat(f32::NAN))
            }

            /// Returns the width and depth of its own map or grid in metres, along that one's X and Z.
            #[func(gd_self)]
            fn get_extent(this: Gd<Self>) -> Vector2 {
                let extent = || Self::keeper(&this)?.bind().with_ground(|ground| Ok(ground.extent()));
                attempt(concat!(stringify!($class), ".get_extent"), extent).unwrap_or_default()
            }

            /// Returns the global box round the ground, from its lowest to its highest sample.
            #[func(gd_self)]
            fn get_aabb(this: Gd<Self>) -> Aabb {
                let bounds = ask(&this, concat!(stringify!($class), ".get_aabb"), |_, ground| {
                    let heights = ground.map.height_range();
                    Ok(ground.bounds(ground.map.layout().cells(), heights.low, heights.high))
                });
                bounds.unwrap_or_default()
            }

            /// Returns `raycast` for the ray through `pixel` of `camera`'s viewport, such as a mouse event's `position`.
            #[func(gd_self)]
            fn raycast_from_camera(
                this: Gd<Self>,
                camera: Option<Gd<Camera3D>>,
                pixel: Vector2,
            ) -> VarDictionary {
                let hit = attempt(concat!(stringify!($class), ".raycast_from_camera"), || {
                    let [from, direction] = camera_ray(camera, pixel)?;
                    let cast =
                        |ground: &Ground| ground.raycast(from, direction, f64::INFINITY, HoleRule::Open);
                    Self::carrier(&this)?.bind().with_ground(cast)
                });
                hit.unwrap_or_default()
            }

            /// Returns one of this class in the world of `node`: that under `node` if there is one, or else the first in the tree. It is `null` if there is none with a map or grid, or outside the tree.
            #[func]
            fn find(node: Option<Gd<Node3D>>) -> Option<Gd<Self>> {
                let node = attempt(concat!(stringify!($class), ".find"), || required("node", node))?;
                crate::terrain::find(&node)
            }

            /// Returns `true` if `at` is over a ramp. The foot of a `TileTerrain`'s ramp counts.
            #[func(gd_self)]
            fn is_ramp(this: Gd<Self>, at: Vector3) -> bool {
                let method = concat!(stringify!($class), ".is_ramp");
                ask(&this, method, |_, ground| Ok(query::cliffs::is_ramp(ground.map, ground.under(at)?)))
                    .unwrap_or(false)
            }

            /// Returns `true` if a unit can stand at `at`: on ground no steeper than `max_walkable_slope` or on a `CliffMap`'s ramp, in water no deeper than 0.4 of a level, under no building, and in a cell that is not blocked and holds no wall and no blocking prop.
            #[func(gd_self)]
            fn is_walkable(this: Gd<Self>, at: Vector3) -> bool {
                let walkable = ask(&this, concat!(stringify!($class), ".is_walkable"), |terrain, ground| {
                    Ok(query::is_walkable(
                        ground.map,
                        &terrain.kinds(),
                        terrain.walkable_slopes()?,
                        ground.under(at)?,
                    ))
                });
                walkable.unwrap_or_default()
            }

            /// Returns three global positions for each clockwise triangle of the ground and the plain walls. The map may have at most 2048 x 2048 cells.
            #[func(gd_self)]
            fn get_faces(this: Gd<Self>) -> PackedVector3Array {
                ask(&this, concat!(stringify!($class), ".get_faces"), |_, ground| ground.faces())
                    .unwrap_or_default()
            }

            /// Returns `true` if the ground has changed since the last `commit`, so that meshes and colliders are behind.
            #[func(gd_self)]
            fn needs_commit(this: Gd<Self>) -> bool {
                let nodes = [Self::carrier(&this), Self::keeper(&this)];
                nodes.into_iter().flatten().any(|terrain| terrain.bind().is_behind())
            }

            /// Returns its own map or grid as it is now, for `restore`. It copies nothing, whatever the size.
            #[func(gd_self)]
            fn snapshot(this: Gd<Self>) -> Option<Gd<TerrainSnapshot>> {
                attempt(concat!(stringify!($class), ".snapshot"), || snapshot(&Self::keeper(&this)?))
            }

            /// Makes its own map or grid what it was in `snapshot`, size and settings included. The snapshot may be from any node of this class, and can be used again. Only what differs is rebuilt.
            #[func(gd_self)]
            fn restore(this: Gd<Self>, snapshot: Option<Gd<TerrainSnapshot>>) {
                attempt(concat!(stringify!($class), ".restore"), || restore(&Self::keeper(&this)?, snapshot));
            }
        }
    };
}

ground_methods!(TileTerrain);
ground_methods!(CliffMap);

pub(super) fn ask<N: GroundNode, T>(
    this: &Gd<N>,
    method: &str,
    query: impl FnOnce(&TileTerrain, &Ground) -> highground_core::Result<T>,
) -> Option<T> {
    attempt(method, || {
        let terrain = N::carrier(this)?;
        let terrain = terrain.bind();
        terrain.with_ground(|ground| query(&terrain, ground))
    })
}

fn camera_ray(camera: Option<Gd<Camera3D>>, pixel: Vector2) -> Outcome<[Vector3; 2]> {
    let camera = required("camera", camera)?;
    if !camera.is_inside_tree() {
        return Err(Error::invalid("camera", "outside the tree", "in a viewport").into());
    }
    if !pixel.is_finite() {
        return Err(Error::invalid("pixel", pixel, "finite").into());
    }
    Ok([camera.project_ray_origin(pixel), camera.project_ray_normal(pixel)])
}

fn snapshot(terrain: &Gd<TileTerrain>) -> Outcome<Gd<TerrainSnapshot>> {
    Ok(Gd::from_object(TerrainSnapshot { map: terrain.bind().own_map()? }))
}

fn restore(terrain: &Gd<TileTerrain>, snapshot: Option<Gd<TerrainSnapshot>>) -> Outcome<()> {
    let restored = map_like(snapshot, &terrain.bind().own_map()?)?;
    TileTerrainData::edit(&Target::of(terrain)?.data, |map| {
        *map = restored;
        Ok(())
    })
}

/// The map in `snapshot`, which must be from the same class of terrain as `own`.
pub(super) fn map_like(snapshot: Option<Gd<TerrainSnapshot>>, own: &Map) -> Outcome<Map> {
    let map = required("snapshot", snapshot)?.bind().map.clone();
    let [given, own] =
        [&map, own].map(|it| if it.layout().is_cliff_grid() { "a CliffMap's" } else { "a TileTerrain's" });
    if given == own { Ok(map) } else { Err(Error::invalid("snapshot", given, own).into()) }
}
