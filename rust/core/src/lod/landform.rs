//! The shape of a region of the page tree, at a size that does not depend on the region's.

use bytemuck::Pod;
use glam::IVec2;

use super::loss::Loss;
use super::points::{Layer, Points, Spacing};
use crate::grid::{Area, Sample, Samples};
use crate::map::{
    Channel, Digest, Heights, Holes, Layout, Levels, MAX_HEIGHT, PAGE_SIDE, Page, Region, Waters,
};

/// The parts along the side of a region.
const FAN: i32 = 4;
const PARTS: usize = (FAN * FAN) as usize;
const MOST_POINTS: usize = ((PAGE_SIDE + 1) * (PAGE_SIDE + 1)) as usize;

/// Up to 65 x 65 points of a region, and bounds on what lies between them.
///
/// The last row and column belong to the next regions, which a digest may not read. They are a guess that
/// carries the ground on, and whoever joins regions adds to the loss how wrong it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Landform {
    /// For each of the region's parts, as rows of Z.
    losses: [Loss; PARTS],
    heights: Layer<f32>,
    levels: Runs<i16>,
    waters: Runs<crate::map::Water>,
    holes: Runs<u8>,
}

/// The squares of points `side` a side that share their edges.
fn closed_block(spacing: Spacing, block: Sample, side: i32) -> Area<Samples> {
    let start = Area::of_block(block, side).start;
    Area::with_size(start, IVec2::splat(side + 1)).intersection(spacing.points())
}

/// The parts of the region at `at` that are on the map, with their slots.
fn parts(spacing: Spacing, layout: &Layout, at: Sample) -> impl Iterator<Item = (usize, Sample)> {
    let on_map = layout.samples().blocks::<Samples>(PAGE_SIDE * spacing.step());
    Area::of_block(at, FAN).iter().enumerate().filter(move |&(_, part)| on_map.contains(part))
}

impl Landform {
    /// The points of the region at `at` among those of `spacing`. `None` is flat.
    pub(super) fn points(landform: Option<&Self>, spacing: Spacing, at: Sample) -> Points {
        let area = closed_block(spacing, at, PAGE_SIDE);
        let Some(Self { heights, levels, waters, holes, .. }) = landform else {
            return Points::flat(spacing, area);
        };
        Points {
            spacing,
            area,
            heights: fitted(heights.0.clone(), area),
            levels: fitted(levels.values(), area),
            waters: fitted(waters.values(), area),
            holes: fitted(holes.values(), area),
        }
    }

    /// The loss over some of the points of the region at `at`.
    pub(super) fn loss_over(&self, at: Sample, points: Area<Samples>) -> Loss {
        let touched = points.blocks::<Samples>(PAGE_SIDE / FAN);
        let losses = Area::of_block(at, FAN).iter().zip(self.losses);
        losses.filter(|&(part, _)| touched.contains(part)).fold(Loss::default(), |all, (_, it)| all.max(it))
    }

    /// Halves the points of a region's parts twice. `losses` are those that the points came with.
    fn new(layout: &Layout, at: Sample, fine: &Points, mut losses: [Loss; PARTS]) -> Self {
        let half = fine.halved();
        for (slot, part) in parts(fine.spacing, layout, at) {
            for (points, side) in [(fine, PAGE_SIDE), (&half, PAGE_SIDE / 2)] {
                let area = closed_block(points.spacing, part, side);
                losses[slot] = losses[slot].then(Loss::of_halving(points, area));
            }
        }
        let Points { heights, levels, waters, holes, .. } = half.halved();
        Self {
            losses,
            heights,
            levels: Runs::of(&levels),
            waters: Runs::of(&waters),
            holes: Runs::of(&holes),
        }
    }
}

/// A file can hold a layer of any length.
fn fitted<T: Pod>(mut values: Vec<T>, area: Area<Samples>) -> Layer<T> {
    if !values.is_empty() {
        values.resize(area.count(), T::zeroed());
    }
    Layer(values)
}

/// One channel of a region's pages. Past them, `guess` gives a value from the last but one and the last.
fn joined<C: Channel>(
    pages: &[Option<&Page>; PARTS],
    at: Sample,
    area: Area<Samples>,
    guess: impl Fn(C::Value, C::Value) -> C::Value,
) -> Layer<C::Value> {
    let mut layer = Layer(Vec::new());
    for (part, page) in Area::<Samples>::of_block(at, FAN).iter().zip(pages) {
        if let Some(values) = page.and_then(|page| page.values::<C>()) {
            layer.paste(area, values, Area::of_block(part, PAGE_SIDE));
        }
    }
    let (values, side, width) = (&mut layer.0, (FAN * PAGE_SIDE) as usize, area.width());
    if width > side {
        values.chunks_exact_mut(width).for_each(|row| row[side] = guess(row[side - 2], row[side - 1]));
    }
    (side * width..values.len())
        .for_each(|at| values[at] = guess(values[at - 2 * width], values[at - width]));
    layer
}

impl Digest for Landform {
    const TAG: [u8; 4] = *b"FORM";

    fn of_pages(layout: &Layout, region: Region, pages: [Option<&Page>; PARTS]) -> Self {
        let (spacing, at) = (Spacing::new(layout, 0), Sample::new(region.at.x, region.at.z));
        let area = closed_block(spacing, at, FAN * PAGE_SIDE);
        let fine = Points {
            spacing,
            area,
            heights: joined::<Heights>(&pages, at, area, |a, b| Heights::canonical(b + (b - a))),
            levels: joined::<Levels>(&pages, at, area, |_, last| last),
            waters: joined::<Waters>(&pages, at, area, |_, last| last),
            holes: joined::<Holes>(&pages, at, area, |_, _| 0),
        };
        Self::new(layout, at, &fine, Default::default())
    }

    fn of_parts(layout: &Layout, region: Region, landforms: [Option<&Self>; PARTS]) -> Self {
        let (spacing, at) =
            (Spacing::new(layout, 2 * (region.height - 1)), Sample::new(region.at.x, region.at.z));
        let mut fine = Points::flat(spacing, closed_block(spacing, at, FAN * PAGE_SIDE));
        let points = |(slot, part): (usize, Sample)| (slot, Self::points(landforms[slot], spacing, part));
        let parts: Vec<_> = parts(spacing, layout, at).map(points).collect();
        parts.iter().for_each(|(_, points)| fine.paste(points));
        let mut losses = [Loss::default(); PARTS];
        for (slot, points) in &parts {
            let own = landforms[*slot].iter().flat_map(|it| it.losses).fold(Loss::default(), Loss::max);
            losses[*slot] = own.then(Loss::of_seam(points, &fine, points.area));
        }
        Self::new(layout, at, &fine, losses)
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = bytemuck::cast_slice(&self.losses).to_vec();
        write(&mut bytes, &self.heights.0);
        self.levels.write(&mut bytes);
        self.waters.write(&mut bytes);
        self.holes.write(&mut bytes);
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (losses, mut rest) = bytes.split_at_checked(size_of::<[Loss; PARTS]>())?;
        let landform = Self {
            losses: bytemuck::pod_read_unaligned(losses),
            heights: Layer(read(&mut rest)?),
            levels: Runs::read::<Levels>(&mut rest)?,
            waters: Runs::read::<Waters>(&mut rest)?,
            holes: Runs::read::<Holes>(&mut rest)?,
        };
        let losses: &[f32] = bytemuck::cast_slice(&landform.losses);
        let is_sound = losses.iter().all(|loss| (0.0..f32::INFINITY).contains(loss))
            && landform.heights.0.iter().all(|height| height.abs() <= MAX_HEIGHT);
        (is_sound && rest.is_empty()).then_some(landform)
    }

    fn memory(&self) -> usize {
        let runs = self.levels.memory() + self.waters.memory() + self.holes.memory();
        size_of::<Self>() + size_of_val(&self.heights.0[..]) + runs
    }
}

/// A layer that mostly repeats itself.
#[derive(Clone, Debug, PartialEq)]
struct Runs<T> {
    lengths: Vec<u16>,
    values: Vec<T>,
}

impl<T: Pod + PartialEq> Runs<T> {
    fn of(layer: &Layer<T>) -> Self {
        let (lengths, values) = layer.0.chunk_by(|a, b| a == b).map(|run| (run.len() as u16, run[0])).unzip();
        Self { lengths, values }
    }

    fn values(&self) -> Vec<T> {
        let runs = self.lengths.iter().zip(&self.values);
        runs.flat_map(|(&length, &value)| std::iter::repeat_n(value, length.into())).collect()
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        write(bytes, &self.lengths);
        write(bytes, &self.values);
    }

    fn read<C: Channel<Value = T>>(bytes: &mut &[u8]) -> Option<Self> {
        let (lengths, values) = (read::<u16>(bytes)?, read::<T>(bytes)?);
        let is_sound = lengths.len() == values.len()
            && lengths.iter().map(|&length| usize::from(length)).sum::<usize>() <= MOST_POINTS
            && values.iter().all(|&value| C::canonical(value) == value);
        is_sound.then_some(Self { lengths, values })
    }

    fn memory(&self) -> usize {
        size_of::<u16>() * self.lengths.capacity() + size_of::<T>() * self.values.capacity()
    }
}

/// A list is its length, in 16 bits, and its values.
fn write<T: Pod>(bytes: &mut Vec<u8>, values: &[T]) {
    bytes.extend((values.len() as u16).to_le_bytes());
    bytes.extend_from_slice(bytemuck::cast_slice(values));
}

fn read<T: Pod>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let (count, rest) = bytes.split_first_chunk()?;
    let count = Some(usize::from(u16::from_le_bytes(*count))).filter(|&count| count <= MOST_POINTS)?;
    let (values, rest) = rest.split_at_checked(count * size_of::<T>())?;
    *bytes = rest;
    Some(values.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}
