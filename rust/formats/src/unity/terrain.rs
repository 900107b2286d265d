//! The heights and the splat maps. Unity's +Z is north, so its raw rows run from the south, while the images
//! that it writes have north at the top. The corner pixels of both lie on the terrain's corners.

use highground_core::error::within;
use highground_core::import::{Flips, Target};
use highground_core::map::{Layer, MAX_SIDE, Map, Paint};

use super::is_raw;
use crate::images::{Audience, Heightmap, ImageFile, Laying, Result, Settings};
use crate::texture_sets::TextureSet;

pub struct Terrain<'a> {
    pub heights: ImageFile<'a>,
    pub splat_maps: Vec<ImageFile<'a>>,
    /// Their flips are for the heights alone, as Unity's own are.
    pub settings: Settings,
    /// Width, height and length in metres, in place of the settings' cell size and scale.
    pub size: Option<[f64; 3]>,
    pub max_layers: i64,
}

impl<'a> Terrain<'a> {
    /// Returns the map, and the layer that each channel of the splat maps became.
    pub fn read(mut self, audience: Audience<'a>) -> Result<(Map, Vec<Option<Layer>>)> {
        self.settings.flips.y ^= is_raw(&self.heights.path);
        match self.size {
            Some(size) => self.fit(size)?,
            None => (audience.note)(
                "Unity's files do not say how large the terrain is. Set `unity_size` to match it.".into(),
            ),
        }
        let map = Heightmap::open(self.heights, self.settings, None, audience.part(0.0, 0.5))?.new_map()?;
        let Some(first) = self.splat_maps.first() else {
            (audience.note)("There is no splat map, so the ground has no paint.".into());
            return Ok((map, Vec::new()));
        };
        let (pixels, cells) = (first.size()?[0], map.layout().cells().width());
        let resolution = [1, 2].into_iter().find(|texels| cells * texels + 1 >= pixels).unwrap_or(4);
        let mut map = map.with_layout(map.layout().with_paint_resolution(resolution as i64)?);
        let target = Target::new(map.layout(), None, Flips::default())?;
        let laying = Laying { map: &mut map, target, audience: audience.part(0.5, 1.0) };
        let layers = laying.splats(&self.splat_maps, self.max_layers)?;
        Ok((map, layers))
    }

    /// A map's cells are square, so an oblong terrain is resampled to its finer side.
    fn fit(&mut self, size: [f64; 3]) -> Result<()> {
        size.iter().try_for_each(|&side| within("each side of unity_size", side, 0.01..=1e6).map(drop))?;
        let (extent, pixels, asked) = ([size[0], size[2]], self.heights.size()?, self.settings.size);
        let step = match (0..2).find(|&axis| asked[axis] > 1) {
            Some(axis) => extent[axis] / f64::from(asked[axis] - 1),
            None => (extent[0] / (pixels[0] - 1) as f64).min(extent[1] / (pixels[1] - 1) as f64),
        };
        for (samples, side) in self.settings.size.iter_mut().zip(extent) {
            let count = ((side / step).round() + 1.0).max(2.0);
            *samples = within("the samples along a side of unity_size", count, 2.0..=MAX_SIDE.into())? as i32;
        }
        // A single pixel has no step, and is refused when it is opened.
        self.settings.cell_size = if step.is_finite() { step } else { 1.0 };
        (self.settings.height_scale, self.settings.use_file_cell_size) = (size[1], false);
        Ok(())
    }
}

/// The palette for `map`, given a set for each channel and the layer that each became.
pub fn kept_sets(
    sets: Vec<TextureSet>,
    map: &Map,
    channels: &[Option<Layer>],
    max_layers: usize,
    note: &dyn Fn(String),
) -> Vec<TextureSet> {
    if sets.is_empty() {
        note("There are no layer textures, so there is no palette.".into());
        return sets;
    }
    let mut kept = Vec::new();
    for channel in 0..sets.len().max(channels.len()) {
        if channels.get(channel).is_none_or(Option::is_some) && kept.len() < max_layers {
            kept.push(sets.get(channel).cloned());
        } else if let Some(set) = sets.get(channel) {
            note(format!("\"{}\" was left out, as `max_layers` is {max_layers}.", set.name));
        }
    }
    let pages = map.each_page(&[highground_core::map::ChannelId::Paint]);
    let splats = pages.flat_map(|(_, page)| page.values::<Paint>().unwrap_or_default().to_vec());
    let painted = splats.flat_map(|splat| splat.layers()).map(|(layer, _)| layer.index() + 1).max();
    while kept.len() > painted.unwrap_or(0) && kept.pop_if(|set| set.is_none()).is_some() {}
    let or_blank = |(index, set): (usize, Option<TextureSet>)| {
        set.unwrap_or_else(|| {
            note(format!("The splat maps have a layer {index}, but there are no textures for it."));
            TextureSet::named(format!("Layer {index}"))
        })
    };
    kept.into_iter().enumerate().map(or_blank).collect()
}
