//! The attributes that a map stores. The default of each is all zero bytes.

use bytemuck::Pod;

use super::{Lattice, Layout, Lean, Prop, Rgba, Splat, Stack, Water};
use crate::error::{Result, within};
use crate::grid::{Cells, Samples, Texels};

/// Sculpted heights stay within this many metres of zero.
pub const MAX_HEIGHT: f32 = 1_000_000.0;

/// The cliff looks that one map can use.
pub const LOOK_COUNT: usize = 32;

pub trait Channel {
    type Value: Pod + PartialEq + Send + Sync;
    type Space: Lattice;
    const ID: ChannelId;

    /// The one form in which `value` is stored, so that equal content has equal bytes.
    fn canonical(value: Self::Value) -> Self::Value;
}

/// Declares the channels, each with its permanent tag. New ones go last, as files and hashes keep this order.
macro_rules! channels {
    ($d:tt $($(#[$doc:meta])* $name:ident $tag:literal: $value:ty, in $space:ty, $canonical:expr;)*) => {
        $(
            $(#[$doc])*
            pub enum $name {}

            impl Channel for $name {
                type Value = $value;
                type Space = $space;
                const ID: ChannelId = ChannelId::$name;

                fn canonical(value: $value) -> $value {
                    ($canonical)(value)
                }
            }
        )*

        /// A channel as a value, for code that treats all of them alike. Props are a list, not a grid.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum ChannelId {
            Props,
            $($name,)*
        }

        impl ChannelId {
            pub const ALL: &[Self] = &[Self::Props, $(Self::$name),*];

            /// The channel's permanent name in files and hashes.
            pub const fn tag(self) -> [u8; 4] {
                match self {
                    Self::Props => *b"PROP",
                    $(Self::$name => *$tag,)*
                }
            }
        }

        /// Evaluates the first body with a name standing for the grid channel's type, or the second for props.
        macro_rules! with_channel {
            ($d id:expr, $d channel:ident => $d body:expr, Props => $d props:expr) => {
                match $d id {
                    $crate::map::ChannelId::Props => $d props,
                    $($crate::map::ChannelId::$name => {
                        type $d channel = $crate::map::$name;
                        $d body
                    })*
                }
            };
        }
        pub(crate) use with_channel;
    };
}

channels! { $
    /// Sculpted height in metres, without cliff levels.
    Heights b"HGHT": f32, in Samples, canonical_metres;
    /// Cliff levels.
    Levels b"LEVL": i16, in Samples, |level| level;
    /// 1 where a cell has no ground.
    Holes b"HOLE": u8, in Cells, |hole: u8| hole.min(1);
    /// Soft paint.
    Paint b"PANT": Splat, in Texels, Splat::canonical;
    /// 1 where a sample is flagged as part of a ramp.
    Ramps b"RAMP": u8, in Samples, |flag: u8| flag.min(1);
    /// Which cliff style dresses the walls below a sample.
    Looks b"LOOK": u8, in Samples, |look: u8| look.min(LOOK_COUNT as u8 - 1);
    /// The water over a sample.
    Waters b"WATR": Water, in Samples, Water::canonical;
    /// Ground tiles.
    Tiles b"TILE": Stack, in Samples, Stack::canonical;
    /// 1 where a sample hides what is behind it.
    SightBlockers b"SGHT": u8, in Samples, |flag: u8| flag.min(1);
    /// 1 where nothing may walk or be built.
    Blocked b"BLCK": u8, in Cells, |flag: u8| flag.min(1);
    /// A bit for each of a cell's 8 x 8 parts that a building covers: a byte to a row of Z, the lowest bit west.
    Occupied b"OCCU": [u8; 8], in Cells, |parts| parts;
    /// Cliff levels that a cliff grid has shaped into the sculpted ground. They count, but lift nothing.
    Tiers b"TIER": i16, in Cells, |level| level;
    /// What a cliff grid has made of a cell: 0, [`FACE`] or [`RAMP`].
    Features b"FEAT": u8, in Cells, |feature: u8| feature.min(RAMP);
    /// The key of a road, foundation or hole that has been applied near a cell, or 0.
    Stamps b"STMP": u32, in Cells, |key| key;
    /// The colour map, under the layers.
    Colors b"COLR": Rgba, in Texels, Rgba::canonical;
    /// The normal map, under the layers' own.
    BaseNormals b"NRML": Lean, in Texels, |lean| lean;
}

/// In [`Features`]: part of a cliff's slope.
pub const FACE: u8 = 1;
/// In [`Features`]: part of a ramp.
pub const RAMP: u8 = 2;

pub(super) fn canonical_metres(metres: f32) -> f32 {
    // Adding zero turns -0.0 into 0.0.
    if metres.is_nan() { 0.0 } else { metres.clamp(-MAX_HEIGHT, MAX_HEIGHT) + 0.0 }
}

impl ChannelId {
    /// The channels whose blocks depend on the paint resolution.
    pub const OF_TEXELS: [Self; 3] = [Self::Paint, Self::Colors, Self::BaseNormals];

    pub fn from_tag(tag: [u8; 4]) -> Option<Self> {
        Self::ALL.iter().copied().find(|id| id.tag() == tag)
    }

    pub fn value_bytes(self) -> usize {
        with_channel!(self, C => size_of::<<C as Channel>::Value>(), Props => size_of::<Prop>())
    }

    /// A grid channel's indices on the map, and along the side of a page.
    pub fn grid(self, layout: &Layout) -> Option<([usize; 2], usize)> {
        fn of<S: Lattice>(layout: &Layout) -> ([usize; 2], usize) {
            ([S::bounds(layout).width(), S::bounds(layout).depth()], S::page_side(layout) as usize)
        }
        with_channel!(self, C => Some(of::<<C as Channel>::Space>(layout)), Props => None)
    }

    /// The number of this channel's values in one page; for props, the most.
    pub fn page_values(self, layout: &Layout) -> usize {
        with_channel!(
            self,
            C => <C as Channel>::Space::page_side(layout).pow(2) as usize,
            Props => super::MAX_PAGE_PROPS
        )
    }
}

/// Checks that a cliff look can be stored.
pub fn look(look: i64) -> Result<u8> {
    Ok(within("look", look, 0..=LOOK_COUNT as i64 - 1)? as u8)
}

/// Checks that a cliff level can be stored.
pub fn level(level: i64) -> Result<i16> {
    Ok(within("level", level, i16::MIN.into()..=i16::MAX.into())? as i16)
}

/// Checks that a height, or a change of height, is one that a map can hold.
pub fn height(name: &'static str, metres: f64) -> Result<f64> {
    within(name, metres, (-MAX_HEIGHT).into()..=MAX_HEIGHT.into())
}
