//! Folders of ground textures: which files belong together, and how they are packed into a layer.

mod matching;
pub(crate) mod names;
mod packing;

pub use matching::{Matches, Unnamed, match_files};
pub use packing::{Packed, Pixels};

/// How to make one layer. Paths are relative to the folder, with `/` between their parts.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureSet {
    pub name: String,
    pub albedo: Option<String>,
    pub normal: Option<NormalMap>,
    /// The first of these that holds anything is used.
    pub roughness_maps: Vec<RoughnessMap>,
    /// Without any of those.
    pub roughness: f32,
    /// Metres per repeat.
    pub tiling: Option<f32>,
    pub normal_strength: f32,
    /// sRGB.
    pub color: [f32; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct NormalMap {
    pub path: String,
    /// `None` if nothing says.
    pub is_directx: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoughnessMap {
    pub path: String,
    pub part: Part,
    /// The roughness that black stands for, and white.
    pub range: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Grey,
    Green,
    Alpha,
}

impl TextureSet {
    pub fn named(name: String) -> Self {
        Self {
            name,
            albedo: None,
            normal: None,
            roughness_maps: Vec::new(),
            roughness: 1.0,
            tiling: None,
            normal_strength: 1.0,
            color: [1.0; 3],
        }
    }
}

/// A path's folder, its name without the extension, and the extension in lower case.
pub(crate) fn split_path(path: &str) -> (&str, &str, String) {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    (folder, stem, extension.to_lowercase())
}

/// Names for a sentence, of which only the first few are given.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 16;
    let quoted: Vec<_> = names.iter().take(MOST).map(|name| format!("\"{}\"", name.as_ref())).collect();
    match names.len().saturating_sub(MOST) {
        0 => quoted.join(", "),
        more => format!("{} and {more} more", quoted.join(", ")),
    }
}
