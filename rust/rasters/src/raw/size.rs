//! A raw file's width: the distance at which its values are most alike, since each row resembles the one above.

use super::excerpts::Reading;
use crate::{Error, MAX_SIDE, error::Result};

/// Shorter rows or columns say too little.
const LEAST_SIDE: u64 = 8;

pub fn square_side(count: u64) -> Option<u64> {
    Some(count.isqrt()).filter(|side| side * side == count)
}

pub fn guess(count: u64, values: &Reading) -> Result<[u64; 2]> {
    let square = square_side(count);
    let longest_shape = if square.is_some() { 16 } else { 64 };
    let could_be = |&width: &u64| {
        let (short, long) = (width.min(count / width), width.max(count / width));
        count.is_multiple_of(width)
            && short >= LEAST_SIDE
            && long <= (short * longest_shape).min(MAX_SIDE.into())
    };
    let widths = (1..=count.min(MAX_SIDE.into())).filter(could_be);
    let best = widths.map(|width| (width, values.step(width))).min_by(|a, b| a.1.total_cmp(&b.1));
    let plain = best.filter(|&(width, step)| {
        // A wrong width that is near the right one shears the picture, and a neighbour of it does better.
        let is_upright = [width - 2, width + 2].into_iter().all(|lag| step <= values.step(lag) * 1.5);
        let beats_square =
            square.is_none_or(|side| step < values.step(side) * 0.85 && !repeats(values, width, side));
        stands_out(values, width, step) && is_upright && beats_square
    });
    let chosen = plain.map(|(width, _)| width).or(square);
    if let Some(width) = cut_width(count, values, chosen.or(best.map(|(width, _)| width))) {
        let (rows, rest) = (count / width, count % width);
        let cause = format!(
            "the file looks cut off, as its rows seem to be {width} samples wide and it ends {rest} samples \
             into row {}",
            rows + 1
        );
        return Err(Error::needs("raw_size", cause));
    }
    match chosen {
        Some(width) => Ok([width, count / width]),
        None => Err(Error::needs(
            "raw_size",
            format!("its {count} samples do not make a square, and no width stands out"),
        )),
    }
}

fn stands_out(values: &Reading, width: u64, step: f64) -> bool {
    [width / 2, width + width / 2].into_iter().all(|lag| step < values.step(lag) * 0.5)
}

/// A width that leaves the last row unfinished, and fits clearly better than `whole`, which does not.
fn cut_width(count: u64, values: &Reading, whole: Option<u64>) -> Option<u64> {
    const SHORTLIST: usize = 16;
    let widest = (count / 4).min(MAX_SIDE.into());
    let rough = values.rough_steps(widest as usize + 1);
    let mut widths: Vec<u64> = (LEAST_SIDE..=widest).collect();
    widths.sort_by(|&a, &b| rough[a as usize].total_cmp(&rough[b as usize]));
    widths.truncate(SHORTLIST);
    let (width, step) = widths
        .into_iter()
        .map(|width| (width, values.step(width)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|&(width, step)| !count.is_multiple_of(width) && stands_out(values, width, step))?;
    let Some(whole) = whole else { return Some(width) };
    // Slanting ridges also favour a wrong width, but only the right one has the leap from east edge to west.
    let (along, seam, whole_seam) = (values.step(1), values.seam(width), values.seam(whole));
    let margin = match () {
        _ if seam > 2.0 * along.max(whole_seam) => 1.0,
        _ if whole_seam > 2.0 * along || whole * whole == count => return None,
        _ => 0.8,
    };
    (step < values.step(whole) * margin).then_some(width)
}

/// Whether `width` is only the period of a pattern that repeats along rows of `side`.
fn repeats(values: &Reading, width: u64, side: u64) -> bool {
    let stays_in_row = |index: u64| index % side + width < side;
    width < side
        && values.step_where(width, stays_in_row) < values.step_where(width, |at| !stays_in_row(at)) * 0.3
}
