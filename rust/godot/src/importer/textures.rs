//! Folders of textures, as layers.

use godot::classes::image::Format as Layout;
use godot::classes::{FileAccess, Image, ImageTexture, Texture2D};
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::error::within;
use highground_core::map::LAYER_COUNT;
use highground_core::progress::Progress;
use highground_formats::images::{Audience, Format};
use highground_formats::texture_sets::{Packed, Pixels, TextureSet, Unnamed, listed, match_files};

use super::TerrainImporter;
use super::folder::Folder;
use crate::files;
use crate::layer::TileTerrainLayer;
use crate::palette::{MAX_TEXTURE_SIZE, TileTerrainPalette, unscaled_rgba};
use crate::report::{Outcome, Refusal};

const UNREAD: [&str; 6] = [".webp", ".bmp", ".gif", ".ktx", ".ktx2", ".zip"];

#[godot_api(secondary)]
impl TerrainImporter {
    /// Returns a layer for each set of textures in `folder` and the folders inside it, or `null`. Colour, normal and roughness maps are matched by their names, and `get_report` lists what was left out. The palette holds the pixels itself: see `store_textures`.
    #[func(gd_self)]
    fn import_textures(this: Gd<Self>, folder: GString) -> Option<Gd<TileTerrainPalette>> {
        let palette = Self::run(&this, "import_textures", |task| {
            task.heard(|audience| import(&this, &Folder::list(&folder.to_string())?, audience))
        });
        this.bind().found().palette = palette.clone().ok();
        palette.ok()
    }
}

fn import(
    importer: &Gd<TerrainImporter>,
    folder: &Folder,
    audience: Audience,
) -> Outcome<Gd<TileTerrainPalette>> {
    let most = within("max_layers", importer.bind().max_layers, 1..=LAYER_COUNT as i64)? as usize;
    let mut packer = Packer::new(importer, folder, audience)?;
    let is_picture = |path: &String| {
        !matches!(Format::from_file_name(path), Some(Format::Raw | Format::Hgt | Format::Asc))
    };
    let pictures: Vec<_> = folder.images().into_iter().filter(is_picture).collect();
    let found = match_files(&folder.name(), &pictures, Unnamed::Nothing);

    let (mut layers, mut sets) = (Vec::new(), found.sets.iter());
    while layers.len() < most
        && let Some(set) = sets.next()
    {
        let layer = packer.layer(set, audience.progress.nth(layers.len(), most.min(found.sets.len())))?;
        if layer.bind().albedo.is_some() {
            layers.push(layer);
        }
    }
    if layers.is_empty() {
        let cause = "it holds no colour texture, such as grass_albedo.png";
        let nothing = || files::refusal(&folder.path, cause, Code::ERR_FILE_NOT_FOUND);
        return Err(packer.first_problem.unwrap_or_else(nothing));
    }
    let surplus: Vec<String> = sets.map(|set| set.name.clone()).collect();
    let unread = folder.files.iter().filter(|file| UNREAD.iter().any(|it| file.to_lowercase().ends_with(it)));
    let remarks = [
        (format!("There is room for only {most} layers, so these were left out"), surplus),
        ("These match no colour texture".into(), found.unmatched),
        ("These were left out, as their layers have another".into(), found.doubles),
        ("These are in formats that are not read".into(), unread.cloned().collect()),
    ];
    for (remark, names) in remarks.into_iter().filter(|(_, names)| !names.is_empty()) {
        (audience.note)(format!("{remark}: {}.", listed(&names)));
    }
    Ok(packer.palette(layers))
}

/// Makes layers. A texture that cannot be read is reported and left out.
pub struct Packer<'a> {
    importer: &'a Gd<TerrainImporter>,
    folder: &'a Folder,
    note: &'a dyn Fn(String),
    max_side: usize,
    directx: bool,
    has_shrunk: bool,
    first_problem: Option<Refusal>,
}

impl<'a> Packer<'a> {
    pub fn new(
        importer: &'a Gd<TerrainImporter>,
        folder: &'a Folder,
        audience: Audience<'a>,
    ) -> Outcome<Self> {
        let settings = importer.bind();
        Ok(Self {
            importer,
            folder,
            note: audience.note,
            max_side: within("max_texture_size", settings.max_texture_size, 1..=MAX_TEXTURE_SIZE.into())?
                as usize,
            directx: settings.directx_normals,
            has_shrunk: false,
            first_problem: None,
        })
    }

    pub fn layer(&mut self, set: &TextureSet, progress: Progress) -> Outcome<Gd<TileTerrainLayer>> {
        let mut count = 0;
        let Packed { albedo, has_roughness, normal } = set.pack(self.directx, |file, is_color| {
            count += 1;
            match self.read(&self.folder.path_of(file), is_color, progress.nth(count.min(3) - 1, 3)) {
                Err(problem @ Refusal::File { .. }) => {
                    (self.note)(format!("A texture was left out. {problem}."));
                    self.first_problem.get_or_insert(problem);
                    Ok(None)
                }
                other => other.map(Some),
            }
        })?;
        let mut layer = TileTerrainLayer::new_gd();
        layer.set_name(&set.name);
        {
            let (mut layer, [red, green, blue]) = (layer.bind_mut(), set.color);
            layer.albedo = albedo.and_then(|pixels| texture(pixels, has_roughness));
            layer.normal_map = normal.and_then(|pixels| texture(pixels, false));
            layer.albedo_color = Color::from_rgb(red, green, blue);
            layer.tiling = set.tiling.unwrap_or(layer.tiling);
            layer.normal_strength = set.normal_strength;
            if has_roughness {
                layer.roughness_source = TileTerrainLayer::ROUGHNESS_SOURCE_ALBEDO_ALPHA;
            } else {
                layer.roughness = set.roughness;
            }
        }
        Ok(layer)
    }

    pub fn palette(self, layers: Vec<Gd<TileTerrainLayer>>) -> Gd<TileTerrainPalette> {
        if self.has_shrunk {
            (self.note)(format!(
                "Large textures were shrunk to `max_texture_size`, {} pixels.",
                self.max_side
            ));
        }
        let mut palette = TileTerrainPalette::new_gd();
        palette.set("layers", &layers.into_iter().map(Some).collect::<Array<_>>().to_variant());
        palette
    }

    fn read(&mut self, path: &str, is_color: bool, progress: Progress) -> Outcome<Pixels> {
        let (pixels, has_shrunk) = if FileAccess::file_exists(path) {
            let file = self.importer.bind().image_file(path)?;
            file.pixels(self.max_side, is_color, progress)?
        } else {
            imported_pixels(path, self.max_side, is_color)?
        };
        self.has_shrunk |= has_shrunk;
        Ok(pixels)
    }
}

/// An exported game has only the textures that were made from a project's images.
fn imported_pixels(path: &str, max_side: usize, is_color: bool) -> Outcome<(Pixels, bool)> {
    let image = try_load::<Texture2D>(path).ok().and_then(|texture| unscaled_rgba(&texture, is_color));
    let image = image.ok_or_else(|| files::problem(path, "it is not a texture that can be read"))?;
    let (size, bytes) = (image.get_size().to_array().map(|side| side as usize), image.get_data());
    let mut bytes = bytes.as_slice().iter();
    let pixels = Pixels::gather(size, 4, max_side, |row| {
        row.iter_mut().zip(&mut bytes).for_each(|(value, &byte)| *value = f32::from(byte) / 255.0);
        Ok::<_, Refusal>(())
    });
    Ok((pixels?, size[0].max(size[1]) > max_side))
}

fn texture(pixels: Pixels, has_alpha: bool) -> Option<Gd<Texture2D>> {
    let ([width, height], bytes) = (pixels.size.map(|side| side as i32), pixels.values.into_flattened());
    let mut image = Image::create_from_data(width, height, false, Layout::RGBA8, &bytes.into())?;
    if !has_alpha {
        image.convert(Layout::RGB8);
    }
    ImageTexture::create_from_image(&image).map(Gd::upcast)
}
