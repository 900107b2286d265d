//! The queries that a game makes for each unit in each frame.

use godot::prelude::*;
use highground_core::Result;
use highground_core::query::HoleRule;

use super::direct::direct_methods;
use crate::cliff_map::CliffMap;
use crate::ground::Ground;
use crate::ground_node::GroundNode;
use crate::report::attempt;
use crate::terrain::{TileTerrain, with_listed_ground};

macro_rules! frequent_methods {
    ($module:ident, $class:ident) => {
        mod $module {
            use super::*;

            direct_methods! { $class, node;
                /// Returns the ground's global height under [code]at[/code], or [code]NAN[/code] off the map or in a hole. Exactly on a cliff's wall it is the upper side's.
                fn get_height(0 at: Vector3) -> f32 {
                    let method = concat!(stringify!($class), ".get_height");
                    ask::<$class, _>(node, method, |ground| ground.height(at)).unwrap_or(f32::NAN)
                }

                /// Returns the normal of the triangle under [code]at[/code], or [code]Vector3.ZERO[/code] off the map or in a hole.
                fn get_normal(0 at: Vector3) -> Vector3 {
                    let method = concat!(stringify!($class), ".get_normal");
                    ask::<$class, _>(node, method, |ground| ground.normal(at)).unwrap_or_default()
                }

                /// Returns the cliff level under [code]at[/code], or 0 off the map. Exactly on a wall it is the upper side's.
                fn get_cliff_level(0 at: Vector3) -> i64 {
                    let method = concat!(stringify!($class), ".get_cliff_level");
                    ask::<$class, _>(node, method, |ground| ground.cliff_level(at)).unwrap_or_default()
                }

                /// Returns the [code]position[/code], [code]normal[/code] and [code]distance[/code] at which a ray first meets the ground or a cliff's wall, or an empty dictionary. It passes through holes and through the ground from below, and needs no physics.
                fn raycast(0 from: Vector3, 1 direction: Vector3, 2 max_distance: f64 = f64::INFINITY) -> VarDictionary {
                    let cast = |ground: &Ground| ground.raycast(from, direction, max_distance, HoleRule::Open);
                    ask::<$class, _>(node, concat!(stringify!($class), ".raycast"), cast).unwrap_or_default()
                }
            }
        }
    };
}

frequent_methods!(on_terrain, TileTerrain);
frequent_methods!(on_cliff_map, CliffMap);

pub fn register() {
    on_terrain::register();
    on_cliff_map::register();
}

#[inline]
fn ask<N: GroundNode + Inherits<Node3D>, T>(
    node: Gd<Node3D>,
    method: &str,
    query: impl Fn(&Ground) -> Result<T>,
) -> Option<T> {
    match with_listed_ground(&node, &query) {
        Some(answer) => attempt(method, || Ok(answer?)),
        None => super::ground::ask(&node.cast::<N>(), method, |_, ground| query(ground)),
    }
}
