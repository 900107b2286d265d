use godot::classes::Texture2D;
use godot::prelude::*;
use highground_core::error::within;

use crate::convert;
use crate::setters::setters;

/// One kind of ground in a `TileTerrainPalette`, such as grass or rock.
///
/// Its textures may have any size and format. The dock shows its `resource_name`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TileTerrainLayer {
    base: Base<Resource>,

    /// The colour texture. It should repeat without a seam.
    #[export]
    #[var(set)]
    pub albedo: Option<Gd<Texture2D>>,
    /// Multiplies `albedo`. Without a texture, the layer is this plain colour.
    #[export(color_no_alpha)]
    #[var(set)]
    #[init(val = Color::WHITE)]
    pub albedo_color: Color,
    /// The metres that one repeat of the textures covers.
    #[export(range = (0.1, 64.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = 8.0)]
    pub tiling: f32,
    /// If `true`, the textures are projected from the sides as well as from above, so that steep slopes do not stretch them. It takes up to three times the texture reads.
    #[export]
    #[var(set)]
    pub triplanar: bool,

    /// Drawn edges for ground tiles, a cell to a piece: a square image of 4 x 4 pieces, or one twice as wide whose right half holds 16 variations of the full tile. Row by row, a piece's number is the sum of the corners that it covers: south-east 1, south-west 2, north-east 4 and north-west 8. Pieces 0 and 15 are both full. It takes the place of the layer's other textures, and its alpha that of the generated edge.
    #[export]
    #[var(set)]
    pub tile_sheet: Option<Gd<Texture2D>>,

    /// A normal map in Godot's convention, with Y up.
    #[export_group(name = "Normal")]
    #[export]
    #[var(set)]
    pub normal_map: Option<Gd<Texture2D>>,
    /// How strongly `normal_map` bends the light. At 0 it is not read.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    pub normal_strength: f32,

    /// Multiplies the roughness map. Without one, this is the roughness: 0 is a mirror and 1 is matt.
    #[export_group(name = "Roughness")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    pub roughness: f32,
    /// A separate roughness map. `roughness_source` says which of its channels is read.
    #[export]
    #[var(set)]
    pub roughness_map: Option<Gd<Texture2D>>,
    /// Where the roughness map is, as one of the `ROUGHNESS_SOURCE_` constants.
    #[export(enum = (Red, Green, Blue, Alpha, AlbedoAlpha, NormalAlpha))]
    #[var(set)]
    pub roughness_source: i64,

    /// How much light it reflects, as `BaseMaterial3D.metallic_specular`: 0.5 suits most ground. A `tile_sheet` always has that.
    #[export_group(name = "Specular")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 0.5)]
    pub specular: f32,
    /// Its red channel multiplies `specular`.
    #[export]
    #[var(set)]
    pub specular_map: Option<Gd<Texture2D>>,
}

setters! { TileTerrainLayer;
    set_albedo(albedo: Option<Gd<Texture2D>>) => Ok(albedo);
    set_albedo_color(albedo_color: Color) => convert::color("albedo_color", albedo_color);
    set_tiling(tiling: f32) => within("tiling", tiling, 0.001..=1_000_000.0);
    set_triplanar(triplanar: bool) => Ok(triplanar);
    set_tile_sheet(tile_sheet: Option<Gd<Texture2D>>) => Ok(tile_sheet);
    set_normal_map(normal_map: Option<Gd<Texture2D>>) => Ok(normal_map);
    set_normal_strength(normal_strength: f32) => within("normal_strength", normal_strength, 0.0..=16.0);
    set_roughness(roughness: f32) => within("roughness", roughness, 0.0..=1.0);
    set_roughness_map(roughness_map: Option<Gd<Texture2D>>) => Ok(roughness_map);
    set_specular(specular: f32) => within("specular", specular, 0.0..=1.0);
    set_specular_map(specular_map: Option<Gd<Texture2D>>) => Ok(specular_map);
    set_roughness_source(roughness_source: i64) => within(
        "roughness_source",
        roughness_source,
        Self::ROUGHNESS_SOURCE_RED..=Self::ROUGHNESS_SOURCE_NORMAL_ALPHA,
    );
}

#[godot_api(secondary)]
impl TileTerrainLayer {
    /// Roughness is the red channel of `roughness_map`, or its only one.
    #[constant]
    const ROUGHNESS_SOURCE_RED: i64 = 0;
    /// Roughness is the green channel of `roughness_map`, as in an ORM texture.
    #[constant]
    const ROUGHNESS_SOURCE_GREEN: i64 = 1;
    /// Roughness is the blue channel of `roughness_map`.
    #[constant]
    const ROUGHNESS_SOURCE_BLUE: i64 = 2;
    /// Roughness is the alpha channel of `roughness_map`.
    #[constant]
    const ROUGHNESS_SOURCE_ALPHA: i64 = 3;
    /// Roughness is packed into the alpha channel of `albedo`.
    #[constant]
    pub const ROUGHNESS_SOURCE_ALBEDO_ALPHA: i64 = 4;
    /// Roughness is packed into the alpha channel of `normal_map`.
    #[constant]
    const ROUGHNESS_SOURCE_NORMAL_ALPHA: i64 = 5;
}

impl TileTerrainLayer {
    /// The texture that holds the roughness, and its channel.
    pub fn roughness_channel(&self) -> Option<(Gd<Texture2D>, usize)> {
        let (texture, channel) = match self.roughness_source {
            Self::ROUGHNESS_SOURCE_ALBEDO_ALPHA => (&self.albedo, Self::ROUGHNESS_SOURCE_ALPHA),
            Self::ROUGHNESS_SOURCE_NORMAL_ALPHA => (&self.normal_map, Self::ROUGHNESS_SOURCE_ALPHA),
            channel => (&self.roughness_map, channel),
        };
        Some((texture.clone()?, channel as usize))
    }

    /// Whether it was given neither a texture nor a colour.
    pub fn is_blank(&self) -> bool {
        self.albedo.is_none() && self.tile_sheet.is_none() && self.albedo_color == Color::WHITE
    }

    fn changed(&mut self) {
        self.base_mut().emit_changed();
    }
}
