use godot::classes::{Engine, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, World3D};
use godot::prelude::*;
use highground_core::Error;
use highground_core::error::within;

use crate::any_terrain::AnyTerrain;
use crate::convert;
use crate::link::Link;
use crate::report::{assign, attempt};
use crate::setters::{bit_mask, setters};

/// Finds a height for rings, markers and whatever else lies on the ground, with or without a terrain.
///
/// It gives the height of `terrain` where that has ground, else that of the first body that a downward ray meets, else `fallback_height`. If physics runs on its own thread, ask it in `_physics_process`, or set `collision_mask` to 0.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct GroundHeight {
    terrain_link: Link<Node3D>,

    /// The `TileTerrain` or `CliffMap` to ask first. It may be empty, or be freed.
    #[var(get, set)]
    terrain: PhantomVar<Option<Gd<Node3D>>>,
    /// The world that rays are cast in. If empty, it is that of `terrain`, or else of the main window.
    #[var(set)]
    world: Option<Gd<World3D>>,
    /// The physics layers that the ray stops at. At 0 no ray is cast.
    #[var(set)]
    #[init(val = 1)]
    collision_mask: i64,
    /// The ray runs from this many metres above the point to as many below it.
    #[var(set)]
    #[init(val = 100.0)]
    ray_reach: f64,
    /// The height where there is neither a terrain nor a body. It may be `NAN`.
    #[var]
    fallback_height: f32,
}

setters! { GroundHeight;
    set_world(world: Option<Gd<World3D>>) => Ok(world);
    set_collision_mask(collision_mask: i64) => bit_mask(collision_mask);
    set_ray_reach(ray_reach: f64) => within("ray_reach", ray_reach, 0.0..=1e6);
    {
        #[func]
        fn get_terrain(&self) -> Option<Gd<Node3D>> {
            self.terrain_link.get()
        }

        #[func]
        fn set_terrain(&mut self, terrain: Option<Gd<Node3D>>) {
            assign("GroundHeight.terrain", &mut self.terrain_link, AnyTerrain::link(terrain));
        }

        /// Returns the global height of the ground under `at`.
        #[func]
        fn get_height(&self, at: Vector3) -> f32 {
            self.heights("GroundHeight.get_height", "at", &[at])[0]
        }

        /// Returns `get_height` for each of `points`, many times faster than asking for them one by one.
        #[func]
        fn get_heights(&self, points: PackedVector3Array) -> PackedFloat32Array {
            self.heights("GroundHeight.get_heights", "a point", points.as_slice()).into()
        }
    }
}

impl GroundHeight {
    /// It keeps nothing that a setting could make stale.
    fn changed(&self) {}

    /// Bad points do not spoil the rest: they get the fallback, and the first is logged.
    fn heights(&self, method: &str, name: &'static str, points: &[Vector3]) -> Vec<f32> {
        if let Some(bad) = points.iter().find(|point| !point.is_finite()) {
            attempt::<()>(method, || Err(Error::invalid(name, bad, "finite").into()));
        }
        let on_terrain = AnyTerrain::of(&self.terrain_link).and_then(|terrain| {
            terrain.with_ground(|ground| {
                Ok(points.iter().map(|&at| ground.height(at).unwrap_or(f32::NAN)).collect())
            })
        });
        let mut heights: Vec<f32> = on_terrain.unwrap_or_else(|_| vec![f32::NAN; points.len()]);
        let mut rays = None;
        for (height, &at) in heights.iter_mut().zip(points).filter(|it| it.0.is_nan() || !it.1.is_finite()) {
            let rays = rays.get_or_insert_with(|| self.rays()).as_mut().filter(|_| at.is_finite());
            *height = rays.and_then(|rays| rays.drop_at(at)).unwrap_or(self.fallback_height);
        }
        heights
    }

    fn rays(&self) -> Option<Rays> {
        if self.collision_mask == 0 || self.ray_reach == 0.0 {
            return None;
        }
        let of_terrain = || self.terrain_link.get().filter(|it| it.is_inside_tree())?.get_world_3d();
        let of_window = || {
            let tree = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?;
            tree.get_root()?.find_world_3d()
        };
        let space = self.world.clone().or_else(of_terrain).or_else(of_window)?.get_direct_space_state()?;
        let mut query = PhysicsRayQueryParameters3D::new_gd();
        query.set_collision_mask(self.collision_mask as u32);
        Some(Rays { space, query, reach: convert::vector3(glam::DVec3::Y * self.ray_reach) })
    }
}

struct Rays {
    space: Gd<PhysicsDirectSpaceState3D>,
    query: Gd<PhysicsRayQueryParameters3D>,
    reach: Vector3,
}

impl Rays {
    fn drop_at(&mut self, at: Vector3) -> Option<f32> {
        self.query.set_from(at + self.reach);
        self.query.set_to(at - self.reach);
        Some(self.space.intersect_ray(&self.query).get("position")?.try_to::<Vector3>().ok()?.y)
    }
}
