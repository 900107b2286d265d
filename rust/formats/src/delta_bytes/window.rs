//! The box round what changed in one block: a bit for each value in it, and then each byte of the changed
//! values, as its difference from a guess. Good guesses leave small numbers, which compress well.

use highground_core::grid::PageIndex;
use highground_core::map::{ChannelId, Layout, Map};

use crate::Problem;
use crate::reader::Reader;

#[derive(Clone, Copy)]
pub struct Window {
    pub page: PageIndex,
    /// X and Z in the block. Both corners are included.
    first: [u8; 2],
    last: [u8; 2],
}

/// How one byte of each value is guessed. Files name these by number.
#[derive(Clone, Copy)]
enum Guess {
    /// It is as it was.
    Old,
    /// It goes on as its new neighbours do, as in flattened ground.
    Slope,
    /// It changes as its neighbours did, as in raised ground or a coat of paint.
    Change,
    /// It is its new neighbour's to the west or north, or between them, as where layers of paint meet.
    Median,
}

impl Guess {
    const ALL: [Self; 4] = [Self::Old, Self::Slope, Self::Change, Self::Median];

    /// For the byte at `at`. Of `new` it reads only earlier values.
    fn of(self, shape: Shape, old: &[u8], new: &[u8], at: usize) -> u8 {
        let slope = |bytes| {
            let [west, north, north_west] = shape.neighbours(bytes, at);
            west.wrapping_add(north).wrapping_sub(north_west)
        };
        match self {
            Self::Old => old[at],
            Self::Slope => slope(new),
            Self::Change => old[at].wrapping_add(slope(new)).wrapping_sub(slope(old)),
            Self::Median => {
                let [west, north, north_west] = shape.neighbours(new, at).map(i16::from);
                (west + north - north_west).clamp(west.min(north), west.max(north)) as u8
            }
        }
    }
}

/// The bytes in a block's value, and in its row.
#[derive(Clone, Copy)]
struct Shape {
    value: usize,
    row: usize,
}

impl Shape {
    fn of(channel: ChannelId, layout: &Layout) -> Self {
        Self {
            value: channel.value_bytes(),
            row: channel.page_values(layout).isqrt() * channel.value_bytes(),
        }
    }

    fn side(self) -> usize {
        self.row / self.value
    }

    /// The same byte to the west, north and north-west, or zero outside the block.
    fn neighbours(self, bytes: &[u8], at: usize) -> [u8; 3] {
        let (has_west, has_north) = (at % self.row >= self.value, at >= self.row);
        [(has_west, self.value), (has_north, self.row), (has_west && has_north, self.row + self.value)]
            .map(|(is_inside, back)| if is_inside { bytes[at - back] } else { 0 })
    }

    fn block(self, map: &Map, channel: ChannelId, page: PageIndex) -> Vec<u8> {
        let bytes = map.page(page).and_then(|page| Some(page.block(channel)?.bytes().to_vec()));
        bytes.unwrap_or_else(|| vec![0; self.row * self.side()])
    }
}

impl Window {
    /// The window and data for a block that differs between the two maps.
    pub fn encode(start: &Map, result: &Map, channel: ChannelId, page: PageIndex) -> (Self, Vec<u8>) {
        let shape = Shape::of(channel, result.layout());
        let [old, new] = [start, result].map(|map| shape.block(map, channel, page));
        let differs = |at: usize, length: usize| old[at..][..length] != new[at..][..length];

        let mut window = Self { page, first: [u8::MAX; 2], last: [0; 2] };
        for z in (0..shape.side()).filter(|z| differs(z * shape.row, shape.row)) {
            let mut changed =
                (0..shape.side()).filter(|x| differs(z * shape.row + x * shape.value, shape.value));
            for x in [changed.next(), changed.next_back()].into_iter().flatten() {
                window.first = [window.first[0].min(x as u8), window.first[1].min(z as u8)];
                window.last = [window.last[0].max(x as u8), z as u8];
            }
        }

        let (mut data, mut changed) = (vec![0; window.count().div_ceil(8)], Vec::new());
        for (bit, at) in window.offsets(shape).enumerate().filter(|&(_, at)| differs(at, shape.value)) {
            data[bit / 8] |= 1 << (bit % 8);
            changed.push(at);
        }
        for plane in 0..shape.value {
            let miss = |guess: Guess, at: usize| {
                new[at + plane].wrapping_sub(guess.of(shape, &old, &new, at + plane))
            };
            // A sample is enough to choose by. The step is odd, so that it does not keep to one column.
            let sample = changed.iter().step_by((changed.len() / 256) | 1);
            let bits = |&guess: &Guess| -> u32 {
                sample.clone().map(|&at| 8 - (miss(guess, at) as i8).unsigned_abs().leading_zeros()).sum()
            };
            let guess = Guess::ALL.into_iter().min_by_key(bits).unwrap_or(Guess::Old);
            data.push(guess as u8);
            data.extend(changed.iter().map(|&at| miss(guess, at)));
        }
        (window, data)
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.page.x as u16, self.page.z as u16].map(u16::to_le_bytes).as_flattened());
        bytes.extend([self.first, self.last].as_flattened());
    }

    pub fn read(reader: &mut Reader, channel: ChannelId, layout: &Layout) -> Result<Self, Problem> {
        let page = PageIndex::new(reader.u16()?.into(), reader.u16()?.into());
        let (first, last): ([u8; 2], [u8; 2]) = (reader.array()?, reader.array()?);
        let side = Shape::of(channel, layout).side();
        let fits = |axis: usize| first[axis] <= last[axis] && usize::from(last[axis]) < side;
        if !(layout.pages().contains(page) && fits(0) && fits(1)) {
            return Err(Problem::Malformed("it changes a place that is not on the map".into()));
        }
        Ok(Self { page, first, last })
    }

    pub fn most_data_bytes(&self, channel: ChannelId) -> usize {
        self.count().div_ceil(8) + (1 + self.count()) * channel.value_bytes()
    }

    /// Takes its data from `reader`.
    pub fn apply(&self, reader: &mut Reader, channel: ChannelId, map: &mut Map) -> Result<(), Problem> {
        let shape = Shape::of(channel, map.layout());
        let mask = reader.bytes(self.count().div_ceil(8))?;
        let is_changed = |bit: usize| mask[bit / 8] >> (bit % 8) & 1 == 1;
        let changed: Vec<usize> =
            self.offsets(shape).enumerate().filter_map(|(bit, at)| is_changed(bit).then_some(at)).collect();

        let old = shape.block(map, channel, self.page);
        let mut new = old.to_vec();
        for plane in 0..shape.value {
            let [number] = reader.array()?;
            let guess = Guess::ALL.get(usize::from(number));
            let guess = guess.ok_or_else(|| Problem::Newer(format!("guess {number}")))?;
            for (at, miss) in changed.iter().zip(reader.bytes(changed.len())?) {
                new[at + plane] = guess.of(shape, &old, &new, at + plane).wrapping_add(*miss);
            }
        }
        let [first_row, last_row] = [self.first[1], self.last[1]].map(usize::from);
        map.write_rows(
            self.page,
            channel,
            first_row,
            &new[first_row * shape.row..(last_row + 1) * shape.row],
        );
        Ok(())
    }

    fn count(&self) -> usize {
        (0..2).map(|axis| (self.first[axis]..=self.last[axis]).len()).product()
    }

    /// Where each of its values starts in the block, as rows of Z.
    fn offsets(self, shape: Shape) -> impl Iterator<Item = usize> {
        let span = move |axis: usize| usize::from(self.first[axis])..usize::from(self.last[axis]) + 1;
        span(1).flat_map(move |z| span(0).map(move |x| z * shape.row + x * shape.value))
    }
}
