//! Reading and writing rectangles of one channel.

use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::edit;
use highground_core::map::{Channel, Colors, Heights, Holes, Layer, Levels, Looks, Map, Paint, Ramps, Rgba};

use super::TileTerrainData;
use crate::convert::{self, area, packed};
use crate::report::{attempt, attempt_with_code};

#[godot_api(secondary)]
impl TileTerrainData {
    /// Returns the sculpted heights, without cliff levels, of the samples in `rect`.
    #[func]
    fn get_height_block(&self, rect: Rect2i) -> PackedFloat32Array {
        self.read::<Heights>("TileTerrainData.get_height_block", rect).into()
    }

    /// Sets the sculpted heights of the samples in `rect`. They must lie within 1,000,000 m of zero.
    #[func(gd_self)]
    fn set_height_block(this: Gd<Self>, rect: Rect2i, heights: PackedFloat32Array) -> Code {
        Self::write(&this, "TileTerrainData.set_height_block", |map| {
            map.write_heights(area(rect), heights.as_slice())
        })
    }

    /// Returns the cliff levels of the samples in `rect`. A new map is at level 0.
    #[func]
    fn get_level_block(&self, rect: Rect2i) -> PackedInt32Array {
        packed(&self.read::<Levels>("TileTerrainData.get_level_block", rect), |&level| level.into())
    }

    /// Sets the cliff levels of the samples in `rect`, from -32768 to 32767. Neighbours may differ by any step.
    #[func(gd_self)]
    fn set_level_block(this: Gd<Self>, rect: Rect2i, levels: PackedInt32Array) -> Code {
        Self::write(&this, "TileTerrainData.set_level_block", |map| {
            map.write_levels(area(rect), levels.as_slice())
        })
    }

    /// Returns 1 for each sample in `rect` that has a ramp flag, and 0 for the others.
    #[func]
    fn get_ramp_block(&self, rect: Rect2i) -> PackedByteArray {
        self.read::<Ramps>("TileTerrainData.get_ramp_block", rect).into()
    }

    /// Clears the ramp flag of each sample in `rect` where `flags` has 0, and sets it where it has anything else.
    #[func(gd_self)]
    fn set_ramp_block(this: Gd<Self>, rect: Rect2i, flags: PackedByteArray) -> Code {
        Self::write(&this, "TileTerrainData.set_ramp_block", |map| {
            map.write_block::<Ramps>(area(rect), flags.as_slice())
        })
    }

    /// Returns the cliff looks of the samples in `rect`. A tile has the look of its highest corner.
    #[func]
    fn get_look_block(&self, rect: Rect2i) -> PackedByteArray {
        self.read::<Looks>("TileTerrainData.get_look_block", rect).into()
    }

    /// Sets the cliff looks of the samples in `rect`, from 0 to 31.
    #[func(gd_self)]
    fn set_look_block(this: Gd<Self>, rect: Rect2i, looks: PackedByteArray) -> Code {
        Self::write(&this, "TileTerrainData.set_look_block", |map| {
            map.write_looks(area(rect), looks.as_slice())
        })
    }

    /// Returns the height of the water's surface at each sample in `rect`, or `NAN` for a dry one.
    #[func]
    fn get_water_block(&self, rect: Rect2i) -> PackedFloat32Array {
        let read = || Ok(self.map.read().read_water(area(rect))?);
        attempt("TileTerrainData.get_water_block", read).unwrap_or_default().into()
    }

    /// Sets the height of the water's surface at each sample in `rect`; `NAN` makes it dry. It digs no bed and builds no dam, so set the levels first.
    #[func(gd_self)]
    fn set_water_block(this: Gd<Self>, rect: Rect2i, heights: PackedFloat32Array) -> Code {
        Self::write(&this, "TileTerrainData.set_water_block", |map| {
            map.write_water(area(rect), heights.as_slice())
        })
    }

    /// Returns four numbers for each sample in `rect`: the layers of its over, mid and under tiles, and which of a sheet's 16 variations the cell to its south-east shows. -1 is no tile, or a variation left to chance.
    #[func]
    fn get_tile_block(&self, rect: Rect2i) -> PackedInt32Array {
        let read = || Ok(self.map.read().read_tiles(area(rect))?);
        attempt("TileTerrainData.get_tile_block", read).unwrap_or_default().into()
    }

    /// Sets what `get_tile_block` returns. A sample's layers may come in any order.
    #[func(gd_self)]
    fn set_tile_block(this: Gd<Self>, rect: Rect2i, tiles: PackedInt32Array) -> Code {
        Self::write(&this, "TileTerrainData.set_tile_block", |map| {
            map.write_tiles(area(rect), tiles.as_slice())
        })
    }

    /// Returns 1 for each cell in `rect` that is a hole, and 0 for the others.
    #[func]
    fn get_hole_block(&self, rect: Rect2i) -> PackedByteArray {
        self.read::<Holes>("TileTerrainData.get_hole_block", rect).into()
    }

    /// Makes each cell in `rect` ground where `holes` has 0, and a hole where it has anything else.
    #[func(gd_self)]
    fn set_hole_block(this: Gd<Self>, rect: Rect2i, holes: PackedByteArray) -> Code {
        Self::write(&this, "TileTerrainData.set_hole_block", |map| {
            map.write_block::<Holes>(area(rect), holes.as_slice())
        })
    }

    /// Returns the number of paint texels along X and Z: one on every sample, and `paint_resolution` to a cell.
    #[func]
    fn get_paint_size(&self) -> Vector2i {
        let end = self.layout().texels().end;
        Vector2i::new(end.x, end.z)
    }

    /// Returns how strongly `layer` is painted on each texel in `rect`, from 0 to 1. Unpainted ground shows layer 0 but has no weight in it.
    #[func]
    fn get_paint_block(&self, rect: Rect2i, layer: i64) -> PackedFloat32Array {
        let weights = attempt("TileTerrainData.get_paint_block", || {
            let layer = Layer::new(layer)?;
            Ok(packed(&self.map.read().read_block::<Paint>(area(rect))?, |splat| splat.weight(layer)))
        });
        weights.unwrap_or_default()
    }

    /// Sets the weight of `layer` on each texel in `rect`, from 0 to 1 in steps of 1/255. Other layers shrink only where the sum would pass 1, and a texel keeps its four strongest.
    #[func(gd_self)]
    fn set_paint_block(this: Gd<Self>, rect: Rect2i, layer: i64, weights: PackedFloat32Array) -> Code {
        Self::write(&this, "TileTerrainData.set_paint_block", |map| {
            map.write_weights(area(rect), Layer::new(layer)?, weights.as_slice())
        })
    }

    /// Returns `get_paint_block` for four layers, from `first_layer` on, as red, green, blue and alpha.
    #[func]
    fn get_splat_block(&self, rect: Rect2i, #[opt(default = 0)] first_layer: i64) -> PackedColorArray {
        let weights = attempt("TileTerrainData.get_splat_block", || {
            let layers = Layer::four_from(first_layer)?;
            let splats = self.map.read().read_block::<Paint>(area(rect))?;
            Ok(packed(&splats, |splat| convert::to_color(layers.map(|layer| splat.weight(layer)).into())))
        });
        weights.unwrap_or_default()
    }

    /// Sets the weights of four layers at once, from `first_layer` on, so that none gives way to the next. Four that add up to more than 1 are scaled to fit, and other layers keep what room is left.
    #[func(gd_self)]
    fn set_splat_block(
        this: Gd<Self>,
        rect: Rect2i,
        weights: PackedColorArray,
        #[opt(default = 0)] first_layer: i64,
    ) -> Code {
        let weights = Vec::from_iter(weights.as_slice().iter().map(|it| [it.r, it.g, it.b, it.a]));
        Self::write(&this, "TileTerrainData.set_splat_block", |map| {
            map.write_splats(area(rect), Layer::four_from(first_layer)?, &weights)
        })
    }

    /// Returns the colour map's texels in `rect`, with their coverage as alpha. One that has no colour is `Color(0, 0, 0, 0)`.
    #[func]
    fn get_color_block(&self, rect: Rect2i) -> PackedColorArray {
        let colors = self.read::<Colors>("TileTerrainData.get_color_block", rect);
        packed(&colors, |color| convert::to_color(color.to_vec4()))
    }

    /// Sets the colour map's texels in `rect`, in steps of 1/255. Alpha is how much of the ground a colour covers.
    #[func(gd_self)]
    fn set_color_block(this: Gd<Self>, rect: Rect2i, colors: PackedColorArray) -> Code {
        Self::write(&this, "TileTerrainData.set_color_block", |map| {
            let colors =
                colors.as_slice().iter().map(|&color| convert::rgba("a colour", color).map(Rgba::of));
            map.write_block::<Colors>(area(rect), &colors.collect::<highground_core::Result<Vec<_>>>()?)
        })
    }

    /// Returns the local normals that light the texels in `rect`: the ground's own, with the normal map.
    #[func]
    fn get_normal_block(&self, rect: Rect2i) -> PackedVector3Array {
        let read = || Ok(edit::lit_normals(&self.map.read(), area(rect))?);
        convert::packed_vectors(&attempt("TileTerrainData.get_normal_block", read).unwrap_or_default())
    }

    /// Sets the normal map so that the texels in `rect` are lit by `normals`, and `Vector3.ZERO` clears it. Set the heights first: only the difference from their slopes is kept. If `as_detail` is `true`, `normals` are for level ground, and add to the slopes.
    #[func(gd_self)]
    fn set_normal_block(
        this: Gd<Self>,
        rect: Rect2i,
        normals: PackedVector3Array,
        #[opt(default = false)] as_detail: bool,
    ) -> Code {
        let normals: Vec<_> = normals.as_slice().iter().copied().map(convert::vec3).collect();
        Self::write(&this, "TileTerrainData.set_normal_block", |map| {
            edit::set_lit_normals(map, area(rect), &normals, as_detail)
        })
    }
}

impl TileTerrainData {
    fn read<C: Channel>(&self, method: &str, rect: Rect2i) -> Vec<C::Value> {
        attempt(method, || Ok(self.map.read().read_block::<C>(area(rect))?)).unwrap_or_default()
    }

    fn write(
        this: &Gd<Self>,
        method: &str,
        change: impl FnOnce(&mut Map) -> highground_core::Result<()>,
    ) -> Code {
        attempt_with_code(method, || Self::edit(this, change))
    }
}
