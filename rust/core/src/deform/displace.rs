//! Digging a solid out of the ground, and heaping the same volume round it.

use super::land::{Ground, Site, Spot};
use super::spans::Spans;
use super::spread::blurred;
use crate::error::Result;
use crate::grid::{Cell, Patch, Sample, Samples};
use crate::map::{Lattice, Map, at_most};

/// The weight of the ground round the whole solid, which counts only when there is no room beside the pit.
const OVERFLOW: f64 = 1e-9;
/// A rim that would be higher than this share of its width is made wider, or repeated shelling would build towers.
const STEEPEST: f64 = 0.3;
/// The widths that are tried, in turn.
pub const WIDENINGS: [f64; 4] = [1.0, 1.5, 2.25, 3.5];

/// A sample that can take earth.
struct Heap {
    at: usize,
    weight: f64,
    /// Metres, up to the solid's underside.
    room: f64,
    /// Metres above the rest, which must reach it before it gets any.
    lead: f64,
    /// In cells.
    area: f64,
}

/// The rim reaches at least `reach` samples from the pit.
pub fn displaced(site: Site, spans: &Spans<Samples>, reach: f64) -> Result<Map> {
    let cell_size = Samples::spacing(site.own.map.layout());
    let attempt = |reach: f64| -> Result<_> {
        let area = spans.area.grown(reach as i32 + 1).intersection(site.extent(1.0));
        let ground = site.ground(at_most(area, 4 * super::imprint::MAX_IMPRINT)?);
        Ok((displacement(spans, &ground, reach), ground))
    };
    let (mut rises, mut ground) = attempt(reach)?;
    for pair in WIDENINGS.windows(2) {
        if rises.values.iter().any(|&rise| rise > STEEPEST * reach * pair[0] * cell_size) {
            (rises, ground) = attempt(reach * pair[1])?;
        }
    }
    site.reshaped(&ground, |sample, height| height + rises.get(sample))
}

/// The metres that each sample rises, or sinks.
fn displacement(spans: &Spans<Samples>, ground: &Ground, reach: f64) -> Patch<f64, Samples> {
    let area = ground.area;
    let patch = |value: &dyn Fn(Sample) -> f64| Patch { area, values: area.iter().map(value).collect() };
    let depth = |sample, spot: Spot| (spot.height - spans.get(sample).bottom.max(spot.floor)).max(0.0);
    let dug = patch(&|sample| ground.get(sample).map_or(0.0, |spot| depth(sample, spot)));
    let volume: f64 =
        area.iter().filter(|&it| dug.get(it) > 0.0).map(|it| dug.get(it) * share(ground, it)).sum();
    let mut rises = patch(&|sample| -dug.get(sample));
    if volume == 0.0 {
        return rises;
    }

    // Most earth lands beside the deepest digging.
    let overflow = OVERFLOW * dug.values.iter().copied().fold(0.0, f64::max);
    let weights =
        blurred(patch(&|it| dug.get(it) + if spans.get(it).is_some() { overflow } else { 0.0 }), reach);
    let heap = |sample| {
        let (height, weight) = (ground.get(sample)?.height, weights.get(sample));
        let room = Some(spans.get(sample).bottom - height).filter(|&room| room > 0.0 && weight > 0.0)?;
        Some(Heap { at: area.position_of(sample), weight, room, lead: height, area: share(ground, sample) })
    };
    let mut heaps: Vec<Heap> = area.iter().filter_map(heap).filter(|heap| heap.area > 0.0).collect();
    let total = |heaps: &[Heap], value: &dyn Fn(&Heap) -> f64| {
        heaps.iter().map(|it| value(it) * it.area).sum::<f64>()
    };
    let level = total(&heaps, &|it| it.lead * it.weight) / total(&heaps, &|it| it.weight);
    heaps.iter_mut().for_each(|heap| heap.lead = (heap.lead - level).max(0.0));

    // All rise together by their weights. Halving the range of a float's bits finds how far, at any magnitude.
    let rise =
        |heap: &Heap, amount: u64| (f64::from_bits(amount) * heap.weight - heap.lead).clamp(0.0, heap.room);
    let (mut short, mut enough) = (1e-100f64.to_bits(), 1e100f64.to_bits());
    while enough - short > 1 << 28 {
        let middle = short.midpoint(enough);
        *(if total(&heaps, &|it| rise(it, middle)) < volume { &mut short } else { &mut enough }) = middle;
    }
    heaps.iter().for_each(|heap| rises.values[heap.at] = rise(heap, short));
    rises
}

/// The volume, in square cells, that raising a sample by one adds: a third of each triangle at it.
fn share(ground: &Ground, sample: Sample) -> f64 {
    let is_ground =
        |cell: &Cell| cell.corners().iter().all(|&it| ground.area.contains(it) && ground.get(it).is_some());
    let cells = sample.cells().into_iter().zip([1.0, 2.0, 2.0, 1.0]);
    cells.filter(|(cell, _)| is_ground(cell)).map(|(_, triangles)| triangles).sum::<f64>() / 6.0
}
