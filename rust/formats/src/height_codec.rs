//! Lossless packing of a block of heights: each is predicted from those before it, and the misses are stored
//! as Exp-Golomb codes. The predictors are Lorenzo's, of the first and second order.

use highground_core::map::PAGE_SIDE;

use crate::Problem;

/// The number that stored blocks name this packing by.
pub const PREDICTED: u8 = 2;
const SIDE: usize = PAGE_SIDE as usize;
const COUNT: usize = SIDE * SIDE;
/// Misses in a group share their number of plain bits.
const GROUP: usize = 16;
/// The order is chosen on these alone.
const TRIAL_ROWS: std::ops::Range<usize> = 28..34;
/// Each height waits for the one before it, so this many rows go on together, each a step behind the last.
const BAND: usize = 4;
const HEADER_BITS: u32 = 5;
/// In place of a step's exponent.
const NO_STEP: i8 = i8::MIN;

/// How heights are numbered: by multiples of a power of two, if they all are, or else as all floats are.
#[derive(Clone, Copy)]
struct Ladder {
    exponent: i8,
    step: f64,
}

impl Ladder {
    fn new(exponent: i8) -> Self {
        Self { exponent, step: f64::from_bits(((1023 + i64::from(exponent)) as u64) << 52) }
    }

    fn of(heights: &[f32]) -> Self {
        let exponents =
            heights.iter().map(|height| height.to_bits() << 1).filter(|&bits| bits != 0).map(|bits| {
                let top = (bits >> 24) as i32 - 127;
                (top - 24 + (bits | 1 << 24).trailing_zeros() as i32, top)
            });
        let (lowest, top) = exponents.fold((0, -127), |(a, b), (lowest, top)| (a.min(lowest), b.max(top)));
        Self::new(if top - lowest < 22 && lowest > -100 { lowest as i8 } else { NO_STEP })
    }

    fn rung(self, height: f64) -> i32 {
        match self.exponent {
            NO_STEP => ordered((height as f32).to_bits() as i32),
            _ => (height / self.step) as i32,
        }
    }

    fn height(self, rung: i32) -> f32 {
        match self.exponent {
            NO_STEP => f32::from_bits(ordered(rung) as u32),
            _ => (f64::from(rung) * self.step) as f32,
        }
    }
}

/// Turns a float's bits into a number that sorts as the float does, and back.
fn ordered(bits: i32) -> i32 {
    bits ^ (bits >> 31 & i32::MAX)
}

/// Goes through the rows of a block. `actual` is given each position and its prediction, and returns the height there.
fn predict<const ORDER: usize>(rows: usize, mut actual: impl FnMut(usize, f64) -> f64) {
    let onward = |known: usize, [last, before]: [f64; 2]| match known.min(ORDER) {
        0 => 0.0,
        1 => last,
        _ => 2.0 * last - before,
    };
    // By how much each height of the last two rows missed what its own row foretold.
    let mut above = [[0.0; 2]; SIDE];
    for first in (0..rows).step_by(BAND) {
        let mut wests = [[0.0; 2]; BAND];
        for front in 0..SIDE + BAND - 1 {
            for (lag, west) in wests.iter_mut().enumerate() {
                let (x, z) = (front.wrapping_sub(lag), first + lag);
                let Some(above) = above.get_mut(x).filter(|_| z < rows) else { continue };
                let along = onward(x, *west);
                let height = actual(z * SIDE + x, along + onward(z, *above));
                (*west, *above) = ([height, west[0]], [height - along, above[0]]);
            }
        }
    }
}

fn misses<const ORDER: usize>(heights: &[f32], ladder: Ladder) -> Vec<u32> {
    let mut predictions = vec![0.0; heights.len()];
    predict::<ORDER>(heights.len() / SIDE, |at, prediction| {
        predictions[at] = prediction;
        heights[at].into()
    });
    let miss = |(&height, prediction): (&f32, f64)| {
        let miss = ladder.rung(height.into()).wrapping_sub(ladder.rung(prediction));
        (miss << 1 ^ miss >> 31) as u32
    };
    heights.iter().zip(predictions).map(miss).collect()
}

fn bit_lengths(misses: &[u32]) -> u32 {
    misses.iter().map(|miss| u32::BITS - miss.leading_zeros()).sum()
}

pub fn pack(heights: &[f32]) -> Vec<u8> {
    let (ladder, trial) = (Ladder::of(heights), &heights[TRIAL_ROWS.start * SIDE..TRIAL_ROWS.end * SIDE]);
    let is_smooth = bit_lengths(&misses::<2>(trial, ladder)) < bit_lengths(&misses::<1>(trial, ladder));
    let (order, misses) =
        if is_smooth { (2, misses::<2>(heights, ladder)) } else { (1, misses::<1>(heights, ladder)) };

    let mut out = BitWriter { bytes: Vec::with_capacity(2 * COUNT), pending: 0, count: 0 };
    out.bytes.extend([order, ladder.exponent as u8]);
    for group in misses.chunks(GROUP) {
        let total = bit_lengths(group);
        let plain = (total / GROUP as u32).min(30);
        out.push(if total == 0 { 0 } else { (plain + 1).into() }, HEADER_BITS);
        for &miss in group.iter().filter(|_| total > 0) {
            let number = u64::from(miss) + (1 << plain);
            let length = number.ilog2();
            let (rest, zeroes) = (number - (1 << length), length - plain);
            if zeroes + length < 32 {
                out.push((rest << 1 | 1) << zeroes, zeroes + 1 + length);
            } else {
                out.push(0, zeroes);
                out.push(1, 1);
                out.push(rest, length);
            }
        }
    }
    out.push(0, 7);
    out.bytes.extend(&out.pending.to_le_bytes()[..out.count as usize / 8]);
    out.bytes
}

pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, Problem> {
    let damaged = || Problem::Malformed("a block of heights does not unpack".into());
    let [order @ (1 | 2), exponent, codes @ ..] = packed else { return Err(damaged()) };
    let (ladder, mut bits) = (Ladder::new(*exponent as i8), BitReader { bytes: codes, position: 0 });
    let mut misses = vec![0; COUNT];
    for group in misses.chunks_mut(GROUP) {
        let Some(plain) = (bits.take(HEADER_BITS) as u32).checked_sub(1) else { continue };
        for miss in group {
            let word = bits.peek();
            let zeroes = word.trailing_zeros();
            let length = Some(zeroes + plain).filter(|&it| it <= 32).ok_or_else(damaged)?;
            bits.position += zeroes as usize + 1;
            let rest = if zeroes + length < 56 { word >> (zeroes + 1) } else { bits.peek() };
            bits.position += length as usize;
            *miss = ((rest & ((1 << length) - 1)) + (1 << length) - (1 << plain)) as u32;
        }
    }
    if bits.position.div_ceil(8) != codes.len() {
        return Err(damaged());
    }
    let mut heights = vec![0; COUNT * size_of::<f32>()];
    let restore = |at: usize, prediction| {
        let miss = (misses[at] >> 1) as i32 ^ -((misses[at] & 1) as i32);
        let height = ladder.height(ladder.rung(prediction).wrapping_add(miss));
        heights.as_chunks_mut().0[at] = height.to_le_bytes();
        f64::from(height)
    };
    if *order == 1 {
        predict::<1>(SIDE, restore)
    } else {
        predict::<2>(SIDE, restore)
    }
    Ok(heights)
}

/// The first bit is the lowest of the first byte.
struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl BitWriter {
    /// At most 32 bits.
    fn push(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.count;
        self.count += count;
        if self.count >= u32::BITS {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> u32::BITS, self.count - u32::BITS);
        }
    }
}

/// Past the end it reads zeroes.
struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl BitReader<'_> {
    /// At least the next 57 bits.
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let word = rest
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|at| *rest.get(at).unwrap_or(&0)));
        u64::from_le_bytes(word) >> (self.position % 8)
    }

    fn take(&mut self, count: u32) -> u64 {
        let bits = self.peek() & ((1 << count) - 1);
        self.position += count as usize;
        bits
    }
}
