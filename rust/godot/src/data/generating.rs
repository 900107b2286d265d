//! New maps that are not flat.

use glam::IVec2;
use godot::prelude::*;
use highground_core::map::Layout;
use highground_core::progress::Progress;
use highground_core::{Error, generate};

use super::TileTerrainData;
use crate::convert::number;
use crate::generate::{TerrainNoise, TerrainPlateaus};
use crate::report::{attempt, required};

#[godot_api(secondary)]
impl TileTerrainData {
    /// Returns a map of `size` samples. `height_at` is given each one's local `x` and `z` in metres, row by row, and returns its height. If it returns no number, the result is `null`, with one error.
    #[func]
    fn from_function(
        size: Vector2i,
        height_at: Callable,
        #[opt(default = 1.0)] cell_size: f32,
    ) -> Option<Gd<Self>> {
        attempt("TileTerrainData.from_function", || {
            let layout = Layout::new(IVec2::new(size.x, size.y), cell_size)?;
            if !height_at.is_valid() {
                return Err(Error::invalid("height_at", &height_at, "a valid Callable").into());
            }
            Ok(Self::holding(generate::from_function(layout, |at| {
                let returned = height_at.callv(&varray![at.x, at.y]);
                number(&returned).ok_or_else(|| {
                    let value = format_args!("{returned} at ({}, {})", at.x, at.y);
                    Error::invalid("a returned height", value, "a number, from a Callable that takes x and z")
                })
            })?))
        })
    }

    /// Returns a map of `size` samples, at most 1025 x 1025, with the cliffs, ramps and lakes of `plateaus`. A unit can walk from any of its dry ground to any other.
    #[func]
    fn from_plateaus(
        size: Vector2i,
        plateaus: Option<Gd<TerrainPlateaus>>,
        #[opt(default = 1.0)] cell_size: f32,
    ) -> Option<Gd<Self>> {
        attempt("TileTerrainData.from_plateaus", || {
            let layout = Layout::new(IVec2::new(size.x, size.y), cell_size)?;
            Ok(Self::holding(required("plateaus", plateaus)?.bind().settings().map(layout)?))
        })
    }

    /// Returns a map of `size` samples with the heights of `noise`. For one of Godot's `Noise` resources, set `TerrainNoise.source`. For progress and cancel on a large map, use `TerrainGenerator`.
    #[func]
    fn from_noise(
        size: Vector2i,
        noise: Option<Gd<TerrainNoise>>,
        #[opt(default = 1.0)] cell_size: f32,
    ) -> Option<Gd<Self>> {
        attempt("TileTerrainData.from_noise", || {
            let layout = Layout::new(IVec2::new(size.x, size.y), cell_size)?;
            let heights = required("noise", noise)?.bind().heights()?;
            Ok(Self::holding(heights.new_map(layout, Progress::UNHEARD)?))
        })
    }
}
