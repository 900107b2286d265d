//! Images that are stretched over a map. Their values run from 0 to 1, and they report their own progress.

use glam::{Vec3, Vec4};

use super::rows::size_of_area;
use super::{Flips, Resampled, Rows};
use crate::edit::drop_baked_slopes;
use crate::error::Error;
use crate::grid::{Area, Cells, Index, Samples, Texels};
use crate::map::{BaseNormals, Channel, Colors, Holes, Layer, Layout, Lean, Map, PAGE_SIDE, Paint, Rgba};
use crate::progress::Progress;
use crate::query::weights_and_bare;

/// Where an image goes, and which way round.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub area: Area<Samples>,
    pub flips: Flips,
}

impl Target {
    /// `None` is the whole map.
    pub fn new(layout: &Layout, area: Option<Area<Samples>>, flips: Flips) -> Result<Self, Error> {
        let (area, size) = (area.unwrap_or(layout.samples()), layout.size());
        if area.width().min(area.depth()) < 2 || !layout.samples().encloses(area) {
            let value = format_args!("{} x {} samples at {:?}", area.width(), area.depth(), area.start);
            let allowed = format_args!("at least 2 x 2, and within the map's {} x {}", size.x, size.y);
            return Err(Error::invalid("area", value, allowed));
        }
        Ok(Self { area, flips })
    }

    fn cells(&self) -> Area<Cells> {
        Area::new(self.area.start, self.area.last()).cast()
    }

    pub fn texels(&self, layout: &Layout) -> Area<Texels> {
        let texel = |at: Index<Samples>| {
            Index::new(at.x * layout.paint_resolution(), at.z * layout.paint_resolution())
        };
        Area::new(texel(self.area.start), texel(self.area.last()).offset(1, 1))
    }
}

/// Opens each cell that a dark pixel overlaps, closes the rest, and returns how many are open. With a pixel for
/// each cell that is its own cell, and with one for each sample, the four round it.
pub fn holes<R: Rows>(map: &mut Map, target: &Target, mut grey: R) -> Result<usize, R::Error> {
    let (cells, shape) = (target.cells(), grey.shape());
    let under = |cell: usize, cells: usize, pixels: usize| {
        cell * pixels / cells..((cell + 1) * pixels).div_ceil(cells)
    };
    let (mut pixels, mut taken, mut z, mut open) = (vec![0.0; shape.width], 0, 0, 0);
    let next_row = |row: &mut [f32]| {
        row.fill(0.0);
        for y in under(z, cells.depth(), shape.height) {
            // Otherwise it is the row that the last cells shared.
            if y == taken {
                grey.read(&mut pixels)?;
                taken += 1;
            }
            for (x, hole) in row.iter_mut().enumerate() {
                if pixels[under(x, cells.width(), shape.width)].iter().any(|&pixel| pixel < 0.5) {
                    *hole = 1.0;
                }
            }
        }
        z += 1;
        open += row.iter().filter(|&&hole| hole > 0.0).count();
        Ok::<_, R::Error>(())
    };
    lay::<Holes, _>(map, cells, target.flips, 1, next_row, |hole, _| hole[0] as u8)?;
    Ok(open)
}

pub fn mask<R: Rows>(map: &mut Map, target: &Target, grey: R, layer: Layer) -> Result<(), R::Error> {
    stretch::<Paint, R>(map, target, grey, |weight, splat| splat.with_weight(layer, weight[0]))
}

/// `premultiplied` is RGBA, so that what is transparent lends no colour. Floats are usually `linear`.
pub fn colors<R: Rows>(
    map: &mut Map,
    target: &Target,
    premultiplied: R,
    linear: bool,
) -> Result<(), R::Error> {
    let srgb = |part: f32| if linear { srgb(part) } else { part };
    stretch::<Colors, R>(map, target, premultiplied, |pixel, _| {
        let color = Vec4::from_slice(pixel);
        Rgba::of((color.truncate() / color.w.max(1e-6)).map(srgb).extend(color.w))
    })
}

/// About how much of the target's ground has paint or tiles over its colour map, from 0 to 1.
pub fn covered_share(map: &Map, target: &Target) -> f32 {
    const MOST_A_SIDE: usize = 61;
    let cells = target.cells();
    let spread = |len: usize| (0..len as i32).step_by(len.div_ceil(MOST_A_SIDE));
    let places =
        spread(cells.depth()).flat_map(|z| spread(cells.width()).map(move |x| cells.start.offset(x, z)));
    let (covered, count) = places
        .filter_map(|cell| weights_and_bare(map, map.layout().position(cell)))
        .fold((0.0, 0.0_f32), |(covered, count), (_, bare)| (covered + 1.0 - bare, count + 1.0));
    covered / count.max(1.0)
}

/// Red is east and green is north, or south for DirectX. Returns whether it held the ground's own slopes, and
/// `progress` is that of finding out.
pub fn normals<R: Rows>(
    map: &mut Map,
    target: &Target,
    rgb: R,
    directx: bool,
    progress: Progress,
) -> Result<bool, R::Error> {
    let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
    let (east, south) = (sign(target.flips.x), sign(target.flips.y == directx));
    stretch::<BaseNormals, R>(map, target, rgb, |pixel, _| {
        let [x, y, up] = [0, 1, 2].map(|channel| pixel[channel] * 2.0 - 1.0);
        // A two-channel map leaves blue black.
        let up = if pixel[2] > 0.0 { up } else { (1.0 - x * x - y * y).max(0.0).sqrt() };
        Lean::of_normal(Vec3::new(x * east, up, y * south))
    })?;
    Ok(drop_baked_slopes(map, target.texels(map.layout()), progress)?)
}

fn stretch<C: Channel<Space = Texels>, R: Rows>(
    map: &mut Map,
    target: &Target,
    image: R,
    value: impl Fn(&[f32], C::Value) -> C::Value,
) -> Result<(), R::Error> {
    let (texels, channels) = (target.texels(map.layout()), image.shape().channels);
    let mut image = Resampled::new(image, size_of_area(texels));
    lay::<C, _>(map, texels, target.flips, channels, |row| image.read(row), value)
}

/// Writes rows of pixels, one pixel to an index, a strip at a time.
pub(crate) fn lay<C: Channel, E>(
    map: &mut Map,
    area: Area<C::Space>,
    flips: Flips,
    channels: usize,
    mut next_row: impl FnMut(&mut [f32]) -> Result<(), E>,
    value: impl Fn(&[f32], C::Value) -> C::Value,
) -> Result<(), E> {
    let (width, depth, mut pixels) = (area.width(), area.depth() as i32, Vec::new());
    for top in (0..depth).step_by(PAGE_SIDE as usize) {
        let rows = PAGE_SIDE.min(depth - top);
        pixels.resize(rows as usize * width * channels, 0.0);
        pixels.chunks_exact_mut(width * channels).try_for_each(&mut next_row)?;
        let start = area.start.offset(0, if flips.y { depth - top - rows } else { top });
        let strip = Area::new(start, start.offset(width as i32, rows));
        map.update::<C>(strip, |index, old| {
            let x = if flips.x { strip.last().x - index.x } else { index.x - start.x };
            let y = if flips.y { strip.last().z - index.z } else { index.z - start.z };
            value(&pixels[(y as usize * width + x as usize) * channels..][..channels], old)
        });
    }
    Ok(())
}

pub fn srgb(linear: f32) -> f32 {
    if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 }
}
