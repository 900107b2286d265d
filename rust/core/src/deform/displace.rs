//! Digging a solid out of the ground, and heaping the same volume round it.

use super::land::{Ground, Spot};
use super::spans::Spans;
use super::spread::blurred;
use crate::grid::{Cell, Patch, Sample, Samples};

/// The weight of the ground round the whole solid, which counts only when there is no room beside the pit.
const OVERFLOW: f64 = 1e-9;

/// A sample that can take earth.
struct Heap {
    at: usize,
    weight: f64,
    /// Metres, up to the solid's underside.
    room: f64,
    /// In cells.
    area: f64,
}

/// The metres that each sample rises, or sinks. The rim reaches `reach` samples from the pit.
pub fn displacement(spans: &Spans<Samples>, ground: &Ground, reach: f64) -> Patch<f64, Samples> {
    let area = ground.area;
    let patch = |value: &dyn Fn(Sample) -> f64| Patch { area, values: area.iter().map(value).collect() };
    let depth = |sample, spot: Spot| (spot.height - spans.get(sample).bottom.max(spot.floor)).max(0.0);
    let dug = patch(&|sample| ground.get(sample).map_or(0.0, |spot| depth(sample, spot)));
    let mut volume: f64 =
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
        let room = spans.get(sample).bottom - ground.get(sample)?.height;
        let weight = Some(weights.get(sample)).filter(|&weight| weight > 0.0 && room > 0.0)?;
        Some(Heap { at: area.position_of(sample), weight, room, area: share(ground, sample) })
    };
    let mut heaps: Vec<Heap> = area.iter().filter_map(heap).filter(|heap| heap.area > 0.0).collect();
    // The heaps rise together, and each stops when it meets the solid. The last to stop comes first.
    heaps.sort_by(|a, b| (b.room / b.weight).total_cmp(&(a.room / a.weight)));
    let rising = heaps.iter().scan(0.0, |sum, heap| {
        *sum += heap.weight * heap.area;
        Some(*sum)
    });
    for (heap, rising) in heaps.iter().zip(rising.collect::<Vec<_>>()).rev() {
        let rise = (volume.max(0.0) * heap.weight / rising).min(heap.room);
        rises.values[heap.at] = rise;
        volume -= rise * heap.area;
    }
    rises
}

/// The volume, in square cells, that raising a sample by one adds: a third of each triangle at it.
fn share(ground: &Ground, sample: Sample) -> f64 {
    let is_ground =
        |cell: &Cell| cell.corners().iter().all(|&it| ground.area.contains(it) && ground.get(it).is_some());
    let cells = sample.cells().into_iter().zip([1.0, 2.0, 2.0, 1.0]);
    cells.filter(|(cell, _)| is_ground(cell)).map(|(_, triangles)| triangles).sum::<f64>() / 6.0
}
