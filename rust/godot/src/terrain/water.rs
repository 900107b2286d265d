//! Water, and the checks that keep it in.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use highground_core::edit::{self, Depth};
use highground_core::grid::Sample;
use highground_core::map::Map;
use highground_core::query::{self, water};

use super::TileTerrain;
use crate::region::TerrainRegion;

#[godot_api(secondary)]
impl TileTerrain {
    /// Digs `region` into a lake whose banks are on the level at its centre, or into more of the lake that is there. Shallow water is 0.3 of a level deep and can be waded; `deep` water is a level deeper. Ground beside it that is too low is banked up.
    #[func(gd_self)]
    fn add_water(this: Gd<Self>, region: Option<Gd<TerrainRegion>>, #[opt(default = false)] deep: bool) {
        Self::edit(&this, "TileTerrain.add_water", region, 0.0, |map, selection, _| {
            let depth = if deep { Depth::Deep } else { Depth::Shallow };
            edit::add_water(map, selection, edit::lake_at(map, selection.centre()), depth)
        });
    }

    /// Takes the water off `region` and fills its bed up to the banks. With `fill` false it leaves a dry basin, dammed against any water that remains.
    #[func(gd_self)]
    fn remove_water(this: Gd<Self>, region: Option<Gd<TerrainRegion>>, #[opt(default = true)] fill: bool) {
        Self::edit(&this, "TileTerrain.remove_water", region, 0.0, |map, selection, _| {
            edit::remove_water(map, selection, fill)
        });
    }

    /// Returns the global height of the water's surface over `at`, or `NAN` unless water stands above the ground there.
    #[func]
    fn get_water_height(&self, at: Vector3) -> f32 {
        self.ask("TileTerrain.get_water_height", |ground| ground.water_height(at)).unwrap_or(f32::NAN)
    }

    /// Returns the metres of water over the ground under `at`, or 0 where there is none.
    #[func]
    fn get_water_depth(&self, at: Vector3) -> f32 {
        self.ask("TileTerrain.get_water_depth", |ground| ground.water_depth(at)).unwrap_or_default()
    }

    /// Returns `true` if the sample nearest to `at` is dry and has water beside it, which makes it a dam.
    #[func]
    fn touches_water(&self, at: Vector3) -> bool {
        self.check("TileTerrain.touches_water", at, water::touches_water)
    }

    /// Returns `true` if the sample nearest to `at` has a neighbour on another cliff level.
    #[func]
    fn is_cliff_edge(&self, at: Vector3) -> bool {
        self.check("TileTerrain.is_cliff_edge", at, water::is_cliff_edge)
    }

    /// Returns `true` if the sample nearest to `at` could go down a level without letting water out. Edits leave the others up.
    #[func]
    fn is_safe_to_carve(&self, at: Vector3) -> bool {
        self.check("TileTerrain.is_safe_to_carve", at, water::is_safe_to_carve)
    }

    /// Returns `true` if land and water meet at the sample nearest to `at`, on whichever side it is.
    #[func]
    fn is_water_boundary(&self, at: Vector3) -> bool {
        self.check("TileTerrain.is_water_boundary", at, water::is_boundary)
    }
}

impl TileTerrain {
    /// The terrain's own material for its water, if that is drawn with a shader.
    pub fn own_water_material(&mut self) -> Option<Gd<ShaderMaterial>> {
        self.view.look.water.own_material(self.water_material.as_ref())
    }

    /// Nothing holds off the map.
    fn check(&self, method: &str, at: Vector3, holds: fn(&Map, Sample) -> bool) -> bool {
        let answer = self.ask(method, |ground| {
            Ok(query::sample(ground.map, ground.under(at)?).is_some_and(|sample| holds(ground.map, sample)))
        });
        answer.unwrap_or_default()
    }
}
