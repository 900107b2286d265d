use std::fmt;

use crate::edit::MAX_STEP;

/// The three sets of cliff pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    Standard,
    Double,
    Transitional,
}

/// One of the 64 kinds of cliff tile: its corners' levels above the lowest, clockwise from the north-west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern([u8; 4]);

impl Pattern {
    /// `None` for a level tile, or one that spans more than two levels.
    pub fn of(levels: [i16; 4]) -> Option<Self> {
        let lowest = levels.into_iter().min()?;
        let steps = levels.map(|level| level.abs_diff(lowest));
        (1..=MAX_STEP as u16).contains(steps.iter().max()?).then(|| Self(steps.map(|step| step as u8)))
    }

    /// The pattern that a piece's name holds as four digits on their own, as in `wall_1100_b`.
    pub fn in_name(name: &str) -> Option<Self> {
        name.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| {
            let levels = <[u8; 4]>::try_from(digits.as_bytes()).ok()?.map(|digit| i16::from(digit - b'0'));
            Self::of(levels).filter(|_| levels.contains(&0))
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let levels = (0..81).map(|number| [27, 9, 3, 1].map(|place| number / place % 3));
        levels.filter(|levels| levels.contains(&0)).filter_map(Self::of)
    }

    pub fn set(self) -> Set {
        match (self.0.contains(&1), self.0.contains(&2)) {
            (true, true) => Set::Transitional,
            (_, true) => Set::Double,
            _ => Set::Standard,
        }
    }

    /// This pattern after quarter turns clockwise.
    pub fn turned(mut self, turns: usize) -> Self {
        self.0.rotate_right(turns % 4);
        self
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|level| write!(f, "{level}"))
    }
}
