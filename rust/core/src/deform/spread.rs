//! Spreading values over a patch, along its rows and then along its columns.

use crate::grid::{Area, Index, Patch, Space};

/// The distance in indices from each one to the nearest that `is_source`. Past `reach` it may be too large.
pub fn distances<S: Space>(area: Area<S>, reach: f64, is_source: impl Fn(Index<S>) -> bool) -> Patch<f64, S> {
    let start = area.iter().map(|index| if is_source(index) { 0.0 } else { f64::INFINITY }).collect();
    let nearer = |least: f64, other: f64, square: f64| least.min(other + square);
    let mut squares =
        spread(Patch { area, values: start }, &by_step(reach, |step| step * step), f64::INFINITY, nearer);
    squares.values.iter_mut().for_each(|square| *square = square.sqrt());
    squares
}

/// Smeared by a bell that falls to nothing at `reach` indices. The sum is not kept.
pub fn blurred<S: Space>(patch: Patch<f64, S>, reach: f64) -> Patch<f64, S> {
    let bell = by_step(reach, |step| 1.0 - step * step / (reach * reach));
    spread(patch, &bell, 0.0, |sum, other, left| sum + other * left * left * left)
}

fn by_step(reach: f64, value: impl Fn(f64) -> f64) -> Vec<f64> {
    (0..=reach as u32).map(|step| value(step.into())).collect()
}

/// `nothing` is the value that has no effect on others.
fn spread<S: Space>(
    mut patch: Patch<f64, S>,
    steps: &[f64],
    nothing: f64,
    join: impl Fn(f64, f64, f64) -> f64,
) -> Patch<f64, S> {
    let (width, depth, reach) = (patch.area.width(), patch.area.depth(), steps.len() - 1);
    for (stride, length) in [(1, width), (width, depth)] {
        let mut joined = vec![nothing; patch.values.len()];
        for (at, &value) in patch.values.iter().enumerate().filter(|&(_, &value)| value != nothing) {
            let own = at / stride % length;
            for other in own.saturating_sub(reach)..=own.saturating_add(reach).min(length - 1) {
                let slot = &mut joined[at - own * stride + other * stride];
                *slot = join(*slot, value, steps[own.abs_diff(other)]);
            }
        }
        patch.values = joined;
    }
    patch
}
