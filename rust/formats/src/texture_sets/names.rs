//! What a texture's file name says about it.

/// What a file holds. Of two that give the same thing, the earlier is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A colour whose alpha is something of no use here, such as height.
    AlbedoAndOther,
    Albedo,
    NormalOpenGl,
    Normal,
    NormalDirectX,
    Roughness,
    /// Roughness in green, between occlusion and metal.
    Orm,
    Gloss,
    /// Smoothness in alpha.
    MaskMap,
    AlbedoRoughness,
    AlbedoSmoothness,
    NormalRoughness,
    Specular,
    Unused,
}

/// Endings, without their separators.
const ENDINGS: [(Role, &str); 14] = [
    (Role::Albedo, "albedo alb basecolor basecolour basemap bc color colour col diffuse diff dif d"),
    (Role::AlbedoAndOther, "albht albedoheight albedotransparency albedoopacity"),
    (Role::AlbedoRoughness, "albedoroughness albrgh"),
    (Role::AlbedoSmoothness, "albedosmoothness"),
    (Role::Normal, "normal normals norm nor nrm nml n"),
    (Role::NormalOpenGl, "normalgl normalogl normalopengl norgl nrmgl"),
    (Role::NormalDirectX, "normaldx normaldirectx nordx nrmdx"),
    (Role::NormalRoughness, "nrmrgh normalroughness"),
    (Role::Roughness, "roughness rough rgh r"),
    (Role::Orm, "orm arm ord ordp occlusionroughnessmetallic metallicroughness"),
    (Role::Gloss, "gloss glossiness smoothness"),
    (Role::MaskMap, "maskmap metallicsmoothness metallicgloss specularsmoothness specgloss"),
    (Role::Specular, "specular spec refl reflection s"),
    (
        Role::Unused,
        "ao mixedao roughao ambientocclusion occlusion cavity curvature displacement disp height h bump metallic \
         metalness metal opacity alpha mask emission emissive translucency transmission fuzz specularlevel \
         preview thumb thumbnail",
    ),
];
/// These are no part of any ground's own name, so they count at its start too, or with no separator.
const PLAIN: [&str; 6] = ["albedo", "basecolor", "diffuse", "normal", "roughness", "maskmap"];
const FILE_TYPES: [&str; 7] = ["jpg", "png", "exr", "tif", "tga", "8bit", "16bit"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    /// The words that the files of a set share.
    pub words: Vec<String>,
    /// What follows the role, as the 2 of `rock_color_2`.
    pub variant: Option<String>,
    pub role: Option<Role>,
    /// Pixels a side, or 0 if it does not say.
    pub side: u32,
}

impl Name {
    /// `stem` has no folder and no extension.
    pub fn read(stem: &str) -> Self {
        let mut words = words(stem);
        let side = words.iter().filter_map(|word| stated_side(word)).max().unwrap_or(0);
        words.retain(|word| stated_side(word).is_none() && !FILE_TYPES.contains(&word.as_str()));
        let named = |words: &[String], role, variant| Self { words: words.into(), variant, role, side };
        if let Some((rest, role)) = without_ending(&words) {
            return named(rest, Some(role), None);
        }
        if let Some((last, before)) = words.split_last().filter(|(last, _)| is_variant(last))
            && let Some((rest, role)) = without_ending(before)
        {
            return named(rest, Some(role), Some(last.clone()));
        }
        for plain in PLAIN {
            if words.first().is_some_and(|first| first == plain) {
                return named(&words[1..], role_of(plain), None);
            }
            if let Some(last) = words.last_mut().filter(|last| last.ends_with(plain)) {
                last.truncate(last.len() - plain.len());
                return named(&words, role_of(plain), None);
            }
        }
        named(&words, None, None)
    }

    /// The same however the words were written.
    pub fn key(&self) -> String {
        self.words.concat()
    }

    /// "Mossy rock 02".
    pub fn title(&self) -> String {
        let words: Vec<&str> = self.words.iter().chain(&self.variant).map(String::as_str).collect();
        let words = words.join(" ");
        words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect()
    }
}

/// In lower case, split at separators and where a capital starts a word.
pub fn words(text: &str) -> Vec<String> {
    let (letters, mut spaced) = (text.chars().collect::<Vec<_>>(), String::new());
    for (at, &letter) in letters.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| letters[at]);
        let goes_on = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && before.is_some_and(|it| it.is_lowercase() || (it.is_numeric() && goes_on))
        {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Sorts "Layer 2" before "layer 10".
pub fn natural_order(text: &str) -> String {
    let text = text.to_lowercase();
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: &[u8]| match String::from_utf8_lossy(run) {
        digits if run[0].is_ascii_digit() => format!("{digits:0>12}"),
        other => other.into_owned(),
    };
    runs.map(padded).collect()
}

/// The longest ending counts, so that `base_color` is not "base" and `rough_ao` not "rough".
fn without_ending(words: &[String]) -> Option<(&[String], Role)> {
    (0..words.len()).find_map(|start| {
        let ending = words[start..].concat();
        let bare = ending.strip_suffix("map").or(ending.strip_suffix("texture")).unwrap_or(&ending);
        Some((&words[..start], role_of(&ending).or(role_of(bare))?))
    })
}

fn role_of(ending: &str) -> Option<Role> {
    ENDINGS.iter().find(|(_, endings)| endings.split(' ').any(|it| it == ending)).map(|&(role, _)| role)
}

fn is_variant(word: &str) -> bool {
    word.trim_start_matches("var").parse::<u8>().is_ok()
}

fn stated_side(word: &str) -> Option<u32> {
    match word.strip_suffix('k') {
        Some(thousands) => thousands.parse::<u8>().ok().map(|it| u32::from(it) * 1024),
        None => ["512", "1024", "2048", "4096", "8192"].contains(&word).then(|| word.parse().ok())?,
    }
}
