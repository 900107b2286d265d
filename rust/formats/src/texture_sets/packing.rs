//! A set's images as the two that a layer takes.

use super::{Part, RoughnessMap, TextureSet};

/// Rows of RGBA, from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels {
    pub size: [usize; 2],
    pub values: Vec<[u8; 4]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Packed {
    /// Its alpha is the roughness if `has_roughness`, and otherwise opaque.
    pub albedo: Option<Pixels>,
    pub has_roughness: bool,
    /// Green points up.
    pub normal: Option<Pixels>,
}

impl Pixels {
    /// Reads an image a row at a time, averaging it down to at most `max_side`. Values run from 0 to 1, as grey,
    /// grey and alpha, RGB or RGBA.
    pub fn gather<E>(
        [width, height]: [usize; 2],
        channels: usize,
        max_side: usize,
        mut next_row: impl FnMut(&mut [f32]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let longest = width.max(height);
        let size = [width, height].map(|side| (side * max_side.min(longest) / longest).max(1));
        let (mut row, mut values) = (vec![0.0; width * channels], Vec::new());
        let span = |at: usize, from: usize, to: usize| at * from / to..(at + 1) * from / to;
        for y in 0..size[1] {
            let (rows, mut sums) = (span(y, height, size[1]), vec![0.0; row.len()]);
            for _ in rows.clone() {
                next_row(&mut row)?;
                sums.iter_mut().zip(&row).for_each(|(sum, value)| *sum += value);
            }
            values.extend((0..size[0]).map(|x| {
                let columns = span(x, width, size[0]);
                let scale = 255.0 / (columns.len() * rows.len()) as f32;
                let mean = |channel| {
                    (columns.clone().map(|x| sums[x * channels + channel]).sum::<f32>() * scale + 0.5) as u8
                };
                let alpha = if channels.is_multiple_of(2) { mean(channels - 1) } else { u8::MAX };
                let [red, green, blue] = if channels < 3 { [mean(0); 3] } else { [0, 1, 2].map(mean) };
                [red, green, blue, alpha]
            }));
        }
        Ok(Self { size, values })
    }

    fn is_opaque(&self) -> bool {
        self.values.iter().all(|pixel| pixel[3] == u8::MAX)
    }

    fn take_roughness(&mut self, source: &Self, map: &RoughnessMap) {
        let [black, white] = map.range.map(|roughness| roughness * 255.0);
        let roughness: [u8; 256] =
            std::array::from_fn(|it| (black + (white - black) * it as f32 / 255.0 + 0.5) as u8);
        let [width, height] = self.size;
        for (y, row) in self.values.chunks_exact_mut(width).enumerate() {
            let source_row = &source.values[y * source.size[1] / height * source.size[0]..];
            for (x, pixel) in row.iter_mut().enumerate() {
                let [red, green, blue, alpha] = source_row[x * source.size[0] / width].map(usize::from);
                pixel[3] = roughness[match map.part {
                    Part::Grey => (red + green + blue + 1) / 3,
                    Part::Green => green,
                    Part::Alpha => alpha,
                }];
            }
        }
    }
}

impl TextureSet {
    /// `read` is given a path and whether it is a colour, and may have nothing to give. `directx` is for a normal
    /// map that does not say.
    pub fn pack<E>(
        &self,
        directx: bool,
        mut read: impl FnMut(&str, bool) -> Result<Option<Pixels>, E>,
    ) -> Result<Packed, E> {
        let normal_path = self.normal.as_ref().map(|normal| &normal.path);
        let mut albedo = self.albedo.as_ref().map(|path| read(path, true)).transpose()?.flatten();
        let mut normal = normal_path.map(|path| read(path, false)).transpose()?.flatten();
        let mut has_roughness = false;
        if let Some(albedo) = &mut albedo {
            for map in &self.roughness_maps {
                let source = match Some(&map.path) {
                    path if path == self.albedo.as_ref() => Some(albedo.clone()),
                    path if path == normal_path => normal.clone(),
                    _ => read(&map.path, false)?,
                };
                // An alpha that was never filled in would make a mirror of the ground.
                if let Some(source) = source.filter(|it| map.part != Part::Alpha || !it.is_opaque()) {
                    albedo.take_roughness(&source, map);
                    has_roughness = true;
                    break;
                }
            }
            if !has_roughness {
                albedo.values.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            }
        }
        let is_flipped = self.normal.as_ref().and_then(|normal| normal.is_directx).unwrap_or(directx);
        for [_, green, _, alpha] in normal.iter_mut().flat_map(|normal| &mut normal.values) {
            (*green, *alpha) = (if is_flipped { !*green } else { *green }, u8::MAX);
        }
        Ok(Packed { albedo, has_roughness, normal })
    }
}
