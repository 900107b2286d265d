//! Stretches from all over a raw file: enough to judge it by, without reading it twice.

use crate::{ByteOrder, error::Result, sample::Sample, source::Source};

const COUNT: u64 = 12;
/// Several of the longest rows.
const BYTES: u64 = 512 << 10;
/// About how many pairs of values are compared for one measurement.
const PAIRS: usize = 1 << 15;
/// The same, for a rough one.
const PROBES: usize = 256;

/// Each stretch with the offset at which it starts.
pub struct Excerpts(Vec<(u64, Vec<u8>)>);

/// Each stretch with the index of its first value.
#[derive(PartialEq)]
pub struct Reading(Vec<(u64, Vec<f32>)>);

impl Excerpts {
    pub fn read(source: &mut Source) -> Result<Self> {
        let (count, len) = if source.len <= COUNT * BYTES { (1, source.len) } else { (COUNT, BYTES) };
        let spare = source.len - len;
        let read = |index| {
            let start = (spare * (2 * index + 1) / (2 * count)) & !3;
            let mut bytes = vec![0; len as usize];
            source.read_at(start, &mut bytes).map(|()| (start, bytes))
        };
        (0..count).map(read).collect::<Result<_>>().map(Self)
    }

    pub fn pairs(&self) -> impl Iterator<Item = [u8; 2]> {
        self.0.iter().flat_map(|(_, bytes)| bytes.as_chunks().0).copied()
    }

    pub fn values(&self, sample: Sample, order: ByteOrder) -> Reading {
        let decode = |(start, bytes): &(u64, Vec<u8>)| {
            let mut values = vec![0.0; bytes.len() / sample.bytes()];
            sample.decode(order, bytes, &mut values);
            (start / sample.bytes() as u64, values)
        };
        Reading(self.0.iter().map(decode).collect())
    }
}

impl Reading {
    /// The mean difference between values that are `lag` apart.
    pub fn step(&self, lag: u64) -> f64 {
        self.step_where(lag, |_| true)
    }

    /// The same, from the values whose index is `wanted`.
    pub fn step_where(&self, lag: u64, wanted: impl Fn(u64) -> bool) -> f64 {
        let (mut sum, mut count) = (0.0, 0.0_f64);
        for (first, values) in &self.0 {
            let starts = values.len().saturating_sub(lag as usize);
            let pairs = starts.min(PAIRS / self.0.len());
            for pair in 0..pairs {
                let at = if pairs == starts { pair } else { scattered(pair, starts) };
                let (here, there) = (values[at], values[at + lag as usize]);
                if is_height(here) && is_height(there) && wanted(first + at as u64) {
                    sum += f64::from((here - there).abs());
                    count += 1.0;
                }
            }
        }
        sum / count.max(1.0)
    }

    /// A rough [`Self::step`] for every lag below `lags`, from far fewer values.
    pub fn rough_steps(&self, lags: usize) -> Vec<f32> {
        let mut totals = vec![(0.0, 0.0); lags];
        for (_, values) in &self.0 {
            let starts = values.len().saturating_sub(lags);
            for probe in 0..starts.min(PROBES / self.0.len()) {
                let run = &values[scattered(probe, starts)..][..lags];
                for ((sum, count), &there) in totals.iter_mut().zip(run) {
                    if is_height(run[0]) && is_height(there) {
                        *sum += (run[0] - there).abs();
                        *count += 1.0;
                    }
                }
            }
        }
        totals.into_iter().map(|(sum, count)| if count > 0.0 { sum / count } else { f32::INFINITY }).collect()
    }

    /// The mean difference between the end of a row of `width` and the start of the next.
    pub fn seam(&self, width: u64) -> f64 {
        let (mut sum, mut count) = (0.0, 0.0_f64);
        for (first, values) in &self.0 {
            let ends = values.windows(2).skip((width - 1 - first % width) as usize).step_by(width as usize);
            for pair in ends.filter(|pair| is_height(pair[0]) && is_height(pair[1])) {
                sum += f64::from((pair[0] - pair[1]).abs());
                count += 1.0;
            }
        }
        sum / count.max(1.0)
    }

    /// How much of it could be heights or voids, from 0 to 1.
    pub fn share_of_heights(&self) -> f64 {
        let is_void = |value: f32| value.abs().to_bits() == f32::NAN.to_bits() || value.abs() >= 3.4e38;
        let values = || self.0.iter().flat_map(|(_, values)| values);
        values().filter(|&&value| is_height(value) || is_void(value)).count() as f64
            / values().count().max(1) as f64
    }
}

/// Evenly spaced places could fall in step with the rows, or with a sample's bytes.
fn scattered(index: usize, len: usize) -> usize {
    (index as u64 * 2_654_435_761 % len as u64) as usize
}

/// Floats made of the wrong bytes are nearly all enormous or minute.
fn is_height(value: f32) -> bool {
    value == 0.0 || (1e-20..1e7).contains(&value.abs())
}
