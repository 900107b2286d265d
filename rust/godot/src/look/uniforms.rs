//! The uniforms of `terrain.gdshaderinc` that come from the map.

use glam::{DAffine3, DMat3, DVec3};
use godot::classes::{ImageTexture, Texture2DArray};
use godot::prelude::*;
use highground_core::dress;
use highground_core::grid::Texels;
use highground_core::map::{ANCHOR_CELLS, Lattice, Layout};
use highground_core::surface::PaintTiling;

use super::slices::Room;
use crate::convert::dvec3;
use crate::palette::Uniforms;

const SOFT_NAMES: [&str; 5] = [
    "highground_paint",
    "highground_paint_slots",
    "highground_paint_planes",
    "highground_paint_tile_texels",
    "highground_texels_per_metre",
];
const TILE_NAMES: [&str; 5] = [
    "highground_coats",
    "highground_coat_slots",
    "highground_coat_planes",
    "highground_coat_tile_cells",
    "highground_cells_per_metre",
];
const BASE: &str = "highground_base_planes";
pub const TINT: &str = "highground_color_map_tint";
pub const PYRAMID: &str = "highground_pyramid";
pub const ANCHOR_ROWS: &str = "highground_anchor_rows";

pub fn is_from_map(name: &str) -> bool {
    [&SOFT_NAMES[..], &TILE_NAMES, &[BASE, TINT, PYRAMID, ANCHOR_ROWS]]
        .iter()
        .any(|names| names.contains(&name))
}

/// What a texture array holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Coat {
    Soft,
    Tiles,
}

impl Coat {
    pub const BOTH: [Self; 2] = [Self::Soft, Self::Tiles];

    pub fn tiling(self, layout: &Layout) -> PaintTiling {
        match self {
            Self::Soft => PaintTiling::new(layout),
            Self::Tiles => PaintTiling::for_coats(layout),
        }
    }

    pub fn uniforms(
        self,
        layout: &Layout,
        tiling: &PaintTiling,
        room: Room,
        slices: &Gd<Texture2DArray>,
        table: &Gd<ImageTexture>,
    ) -> Uniforms {
        let (names, spacing) = match self {
            Self::Soft => (SOFT_NAMES, Texels::spacing(layout)),
            Self::Tiles => (TILE_NAMES, layout.cell_size().into()),
        };
        let values = [
            slices.to_variant(),
            table.to_variant(),
            (room.own as i64).to_variant(),
            f64::from(tiling.stride()).to_variant(),
            (1.0 / spacing).to_variant(),
        ];
        let base = Vector2i::from_array(room.base.map(i32::from));
        names.into_iter().zip(values).chain((self == Self::Soft).then(|| (BASE, base.to_variant()))).collect()
    }
}

/// What turns the origin of a mesh into its anchor's X and Z, and how much of the way it has sunk.
pub fn anchor_rows(layout: &Layout, terrain: Transform3D) -> PackedVector4Array {
    let basis = DMat3::from_cols_array_2d(&terrain.basis.to_cols().map(|axis| dvec3(axis).to_array()));
    let to_local = DAffine3::from_mat3_translation(basis, dvec3(terrain.origin)).inverse();
    let anchor = f64::from(ANCHOR_CELLS) * f64::from(layout.cell_size());
    let row = |axis: DVec3| {
        let row = (to_local.matrix3.transpose() * axis).extend(to_local.translation.dot(axis)).as_vec4();
        Vector4::from_array(if row.is_finite() { row.to_array() } else { [0.0; 4] })
    };
    [DVec3::X / anchor, DVec3::Z / anchor, DVec3::NEG_Y / f64::from(dress::hiding_depth(layout))]
        .map(row)
        .into()
}
