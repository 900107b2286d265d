//! The attributes that a map stores. The default of each is all zero bytes.

use bytemuck::Pod;

use super::{Lattice, Layout, Splat};
use crate::error::{Result, within};
use crate::grid::{Cells, Samples, Texels};

/// Sculpted heights stay within this many metres of zero.
pub const MAX_HEIGHT: f32 = 1_000_000.0;

pub trait Channel {
    type Value: Pod + PartialEq + Send + Sync;
    type Space: Lattice;
    const ID: ChannelId;

    /// The one form in which `value` is stored, so that equal content has equal bytes.
    fn canonical(value: Self::Value) -> Self::Value;
}

/// Sculpted height in metres, without cliff levels.
pub enum Heights {}
/// Cliff levels.
pub enum Levels {}
/// 1 where a cell has no ground.
pub enum Holes {}
/// Soft paint.
pub enum Paint {}

impl Channel for Heights {
    type Value = f32;
    type Space = Samples;
    const ID: ChannelId = ChannelId::Heights;

    fn canonical(height: f32) -> f32 {
        // Adding zero turns -0.0 into 0.0.
        if height.is_nan() { 0.0 } else { height.clamp(-MAX_HEIGHT, MAX_HEIGHT) + 0.0 }
    }
}

impl Channel for Levels {
    type Value = i16;
    type Space = Samples;
    const ID: ChannelId = ChannelId::Levels;

    fn canonical(level: i16) -> i16 {
        level
    }
}

impl Channel for Holes {
    type Value = u8;
    type Space = Cells;
    const ID: ChannelId = ChannelId::Holes;

    fn canonical(hole: u8) -> u8 {
        hole.min(1)
    }
}

impl Channel for Paint {
    type Value = Splat;
    type Space = Texels;
    const ID: ChannelId = ChannelId::Paint;

    fn canonical(splat: Splat) -> Splat {
        splat.canonical()
    }
}

/// A channel as a value, for code that treats all of them alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChannelId {
    Heights,
    Levels,
    Holes,
    Paint,
}

/// Evaluates `$body` with `$channel` standing for the type of the channel `$id`.
macro_rules! with_channel {
    ($id:expr, $channel:ident => $body:expr) => {
        with_channel!(@arms $id, $channel, $body, Heights Levels Holes Paint)
    };
    (@arms $id:expr, $channel:ident, $body:expr, $($name:ident)*) => {
        match $id {
            $($crate::map::ChannelId::$name => {
                type $channel = $crate::map::$name;
                $body
            })*
        }
    };
}
pub(super) use with_channel;

impl ChannelId {
    pub const ALL: [Self; 4] = [Self::Heights, Self::Levels, Self::Holes, Self::Paint];

    /// The channel's permanent name in files and hashes.
    pub const fn tag(self) -> [u8; 4] {
        match self {
            Self::Heights => *b"HGHT",
            Self::Levels => *b"LEVL",
            Self::Holes => *b"HOLE",
            Self::Paint => *b"PANT",
        }
    }

    pub fn from_tag(tag: [u8; 4]) -> Option<Self> {
        Self::ALL.into_iter().find(|id| id.tag() == tag)
    }

    pub fn value_bytes(self) -> usize {
        with_channel!(self, C => size_of::<<C as Channel>::Value>())
    }

    /// The length of this channel's array in one page.
    pub fn page_bytes(self, layout: &Layout) -> usize {
        let side = with_channel!(self, C => <C as Channel>::Space::page_side(layout)) as usize;
        side * side * self.value_bytes()
    }
}

/// Checks that a cliff level can be stored.
pub fn level(level: i64) -> Result<i16> {
    Ok(within("level", level, i16::MIN.into()..=i16::MAX.into())? as i16)
}

/// Checks that a height, or a change of height, is one that a map can hold.
pub fn height(name: &'static str, metres: f64) -> Result<f64> {
    within(name, metres, (-MAX_HEIGHT).into()..=MAX_HEIGHT.into())
}
