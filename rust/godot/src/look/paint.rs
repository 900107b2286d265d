//! Soft paint and ground tiles on the graphics card: each has a texture array, with a slice for each part
//! of the map that is painted. The colour and normal maps are further planes of the soft paint's slices,
//! because Compatibility has no sampler to spare.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2DArray};
use godot::prelude::*;
use highground_core::grid::{Chunk, Texels};
use highground_core::map::{Changes, Lattice, Map};
use highground_core::surface::PaintTiling;

use crate::palette::Uniforms;

type Names = [&'static str; 5];

const SOFT_NAMES: Names = [
    "highground_paint",
    "highground_paint_slots",
    "highground_paint_planes",
    "highground_paint_tile_texels",
    "highground_texels_per_metre",
];
const COAT_NAMES: Names = [
    "highground_coats",
    "highground_coat_slots",
    "highground_coat_planes",
    "highground_coat_tile_cells",
    "highground_cells_per_metre",
];

const BASE_NAME: &str = "highground_base_planes";
pub const TINT_NAME: &str = "highground_color_map_tint";

pub fn is_uniform(name: &str) -> bool {
    SOFT_NAMES.contains(&name) || COAT_NAMES.contains(&name) || [BASE_NAME, TINT_NAME].contains(&name)
}

/// What one slice holds.
#[derive(Default)]
struct Planes {
    own: Vec<Vec<u8>>,
    base: [Option<Vec<u8>>; 2],
}

impl Planes {
    fn of(map: &Map, tiling: &PaintTiling, tile: Chunk) -> Self {
        Self { own: tiling.planes(map, tile), base: tiling.base_planes(map, tile) }
    }

    fn is_empty(&self) -> bool {
        self.own.is_empty() && self.base == [None, None]
    }
}

pub struct PaintTextures {
    names: Names,
    texels_per_metre: f64,
    tiling: PaintTiling,
    planes: usize,
    /// Whether a plane of colours follows those, and one of normals.
    has_base: [bool; 2],
    slices: Gd<Texture2DArray>,
    /// For each tile, its slice plus 1, or 0 if it has none.
    slots: Vec<u16>,
    used_slices: u16,
}

impl PaintTextures {
    /// The soft paint's and the ground tiles'.
    pub fn both(map: &Map) -> [Self; 2] {
        let layout = map.layout();
        [
            Self::new(map, PaintTiling::new(layout), SOFT_NAMES, 1.0 / Texels::spacing(layout)),
            Self::new(map, PaintTiling::for_coats(layout), COAT_NAMES, 1.0 / f64::from(layout.cell_size())),
        ]
    }

    fn new(map: &Map, tiling: PaintTiling, names: Names, texels_per_metre: f64) -> Self {
        let mut painted: Vec<_> = tiling
            .outdated(map, None)
            .into_iter()
            .map(|tile| (tile, Planes::of(map, &tiling, tile)))
            .collect();
        painted.retain(|(_, planes)| !planes.is_empty());
        let mut textures = Self {
            names,
            texels_per_metre,
            tiling,
            planes: painted.iter().map(|(_, planes)| planes.own.len()).max().unwrap_or(0),
            has_base: [0, 1].map(|at| painted.iter().any(|(_, planes)| planes.base[at].is_some())),
            slices: Texture2DArray::new_gd(),
            slots: vec![0; tiling.tiles().count()],
            used_slices: 0,
        };
        let mut images = Array::new();
        for (tile, planes) in painted {
            textures.claim_slice(tile);
            images.push(&textures.image(planes));
        }
        // Room to spare, so that the array is made again only each time the painted area doubles.
        let capacity = (2 * images.len()).clamp(1, tiling.tiles().count());
        images.resize(capacity, &textures.image(Planes::default()));
        crate::texture_array::fill(&mut textures.slices, &images);
        textures
    }

    /// Uploads the tiles that changed. Returns new uniforms if the old ones no longer do.
    pub fn update(&mut self, map: &Map, changes: &Changes) -> Option<Uniforms> {
        let used_before = self.used_slices;
        for tile in self.tiling.outdated(map, Some(changes)) {
            let planes = Planes::of(map, &self.tiling, tile);
            let slot = self.slots[self.tiling.tiles().position_of(tile)];
            if slot == 0 && planes.is_empty() {
                continue;
            }
            if planes.own.len() > self.planes
                || planes.base.iter().zip(self.has_base).any(|(plane, has_room)| plane.is_some() && !has_room)
                || (slot == 0 && i32::from(self.used_slices) == self.slices.get_layers())
            {
                *self = Self::new(map, self.tiling, self.names, self.texels_per_metre);
                return Some(self.uniforms());
            }
            let slot = if slot == 0 { self.claim_slice(tile) } else { slot };
            let image = self.image(planes);
            self.slices.update_layer(&image, i32::from(slot) - 1);
        }
        (self.used_slices != used_before).then(|| self.uniforms())
    }

    pub fn uniforms(&self) -> Uniforms {
        let tiles = self.tiling.tiles();
        let slots: Vec<u8> = self.slots.iter().flat_map(|slot| slot.to_le_bytes()).collect();
        let mut table = ImageTexture::new_gd();
        table.set_image(&image(tiles.end.x, tiles.end.z, Format::RG8, slots));
        let values = [
            self.slices.to_variant(),
            table.to_variant(),
            (self.planes as i64).to_variant(),
            f64::from(self.tiling.stride()).to_variant(),
            self.texels_per_metre.to_variant(),
        ];
        let [colors, normals] = self.has_base.map(i32::from);
        let base =
            (self.names == SOFT_NAMES).then(|| (BASE_NAME, Vector2i::new(colors, normals).to_variant()));
        self.names.into_iter().zip(values).chain(base).collect()
    }

    fn claim_slice(&mut self, tile: Chunk) -> u16 {
        self.used_slices += 1;
        self.slots[self.tiling.tiles().position_of(tile)] = self.used_slices;
        self.used_slices
    }

    fn image(&self, planes: Planes) -> Gd<Image> {
        let plane_bytes = self.tiling.image_size(1).element_product() as usize * 4;
        let (mut bytes, mut count) = (planes.own.concat(), self.planes);
        for (plane, _) in planes.base.into_iter().zip(self.has_base).filter(|&(_, has_room)| has_room) {
            bytes.resize(count * plane_bytes, 0);
            bytes.extend(plane.unwrap_or_default());
            count += 1;
        }
        let size = self.tiling.image_size(count.max(1));
        bytes.resize(count.max(1) * plane_bytes, 0);
        image(size.x, size.y, Format::RGBA8, bytes)
    }
}

fn image(width: i32, height: i32, format: Format, bytes: Vec<u8>) -> Gd<Image> {
    let mut image = Image::new_gd();
    image.set_data(width, height, false, format, &bytes.into());
    image
}
