//! A `.terrainlayer` file, and the `.meta` files of its textures.

use super::text::{BadField, Fields};
use crate::texture_sets::{NormalMap, Part, RoughnessMap, TextureSet};

/// What a `.meta` file says of the file beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meta {
    pub path: String,
    pub guid: String,
    pub is_green_flipped: bool,
    pub is_alpha_unused: bool,
    /// Whether Unity makes the normals from its shades of grey.
    pub is_bump_map: bool,
}

impl Meta {
    pub fn read(path: &str, bytes: &[u8]) -> Self {
        let fields = Fields::read(bytes);
        Self {
            path: path.into(),
            guid: fields.text("guid").unwrap_or_default().to_lowercase(),
            is_green_flipped: fields.text("flipGreenChannel") == Some("1"),
            is_alpha_unused: fields.text("alphaUsage") == Some("0"),
            is_bump_map: fields.text("convertToNormalMap") == Some("1"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainLayer {
    /// The GUIDs of its colour, normal and mask maps.
    pub textures: [Option<String>; 3],
    pub tile_size: [f32; 2],
    pub normal_scale: f32,
    pub smoothness: f32,
    /// What multiplies the colour's alpha to give smoothness, if that is used.
    pub alpha_smoothness: Option<f32>,
    /// The smoothness that a mask map's alpha runs between.
    pub mask_range: [f32; 2],
    /// Linear.
    pub tint: [f32; 3],
}

impl TerrainLayer {
    pub fn read(bytes: &[u8]) -> Result<Self, BadField> {
        let fields = Fields::read(bytes);
        if fields.text("TerrainLayer").is_none() {
            return Err(BadField("it is not a Unity terrain layer in UTF-8 text".into()));
        }
        let tile_size = fields.vector("m_TileSize")?.unwrap_or([15.0; 2]).map(f32::abs);
        if !tile_size.iter().all(|side| (0.001..=1e6).contains(side)) {
            return Err(fields.bad("m_TileSize", "from 0.001 to 1000000"));
        }
        let smoothness = fields.number("m_Smoothness")?.unwrap_or(0.0).clamp(0.0, 1.0);
        let remap = |name, default| Ok(fields.vector::<4>(name)?.unwrap_or([default; 4]));
        let [red, green, blue, _] = remap("m_DiffuseRemapMax", 1.0)?;
        // Layers with a mask map often leave the multiplier at 0, which is only its default.
        let factor = if smoothness > 0.0 { smoothness } else { 1.0 };
        Ok(Self {
            textures: [
                fields.reference("m_DiffuseTexture")?,
                fields.reference("m_NormalMapTexture")?,
                fields.reference("m_MaskMapTexture")?,
            ],
            tile_size,
            normal_scale: fields.number("m_NormalScale")?.unwrap_or(1.0).clamp(0.0, 16.0),
            smoothness,
            alpha_smoothness: match fields.number("m_SmoothnessSource")? {
                Some(0.0) => Some(smoothness),
                Some(1.0) | None => Some(1.0),
                Some(_) => None,
            },
            mask_range: [remap("m_MaskMapRemapMin", 0.0)?[3], remap("m_MaskMapRemapMax", 1.0)?[3]]
                .map(|it| it * factor),
            tint: [red, green, blue],
        })
    }

    /// `files` are those of [`Self::textures`].
    pub fn recipe(&self, name: String, [albedo, normal, mask]: [Option<Meta>; 3]) -> TextureSet {
        let smoothness = |file: &Option<Meta>, range: [f32; 2]| {
            let path = file.as_ref().filter(|file| !file.is_alpha_unused)?.path.clone();
            Some(RoughnessMap { path, part: Part::Alpha, range: range.map(|smoothness| 1.0 - smoothness) })
        };
        let from_albedo = self.alpha_smoothness.and_then(|most| smoothness(&albedo, [0.0, most]));
        let srgb = |linear: f32| linear.max(0.0).powf(1.0 / 2.2);
        TextureSet {
            name,
            roughness_maps: smoothness(&mask, self.mask_range).into_iter().chain(from_albedo).collect(),
            albedo: albedo.map(|file| file.path),
            normal: normal
                .filter(|file| !file.is_bump_map)
                .map(|file| NormalMap { path: file.path, is_directx: file.is_green_flipped.then_some(true) }),
            roughness: 1.0 - self.smoothness,
            tiling: Some((self.tile_size[0] * self.tile_size[1]).sqrt()),
            normal_strength: self.normal_scale,
            color: self.tint.map(srgb),
        }
    }
}
