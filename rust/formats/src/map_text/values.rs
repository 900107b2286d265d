//! One value of a channel, as a word.

use std::fmt::Write;

use bytemuck::{Pod, bytes_of, pod_read_unaligned as value_of};
use highground_core::map::{
    ChannelId, LOOK_COUNT, Layer, MAX_HEIGHT, RAMP, Splat, Stack, VARIATION_COUNT, Water,
};

/// Stands for the default of a channel whose values are not numbers.
const NOTHING: &str = "-";

#[derive(Clone, Copy)]
pub enum Notation {
    Metres,
    Level,
    UpTo(u8),
    Paint,
    Water,
    Tiles,
    Hexadecimal,
}

/// A grid channel's permanent name in text, and how its values are written.
pub fn spelling(channel: ChannelId) -> Option<(&'static str, Notation)> {
    Some(match channel {
        ChannelId::Props => return None,
        ChannelId::Heights => ("heights", Notation::Metres),
        ChannelId::Levels => ("levels", Notation::Level),
        ChannelId::Holes => ("holes", Notation::UpTo(1)),
        ChannelId::Paint => ("paint", Notation::Paint),
        ChannelId::Ramps => ("ramps", Notation::UpTo(1)),
        ChannelId::Looks => ("looks", Notation::UpTo(LOOK_COUNT as u8 - 1)),
        ChannelId::Waters => ("water", Notation::Water),
        ChannelId::Tiles => ("tiles", Notation::Tiles),
        ChannelId::SightBlockers => ("sight_blockers", Notation::UpTo(1)),
        ChannelId::Blocked => ("blocked", Notation::UpTo(1)),
        ChannelId::Occupied => ("occupied", Notation::Hexadecimal),
        ChannelId::Tiers => ("tiers", Notation::Level),
        ChannelId::Features => ("features", Notation::UpTo(RAMP)),
        ChannelId::Stamps => ("stamps", Notation::Hexadecimal),
        ChannelId::Colors => ("colors", Notation::Hexadecimal),
        ChannelId::BaseNormals => ("normals", Notation::Hexadecimal),
    })
}

impl Notation {
    pub fn write(self, value: &[u8], text: &mut String) {
        let joined = |words: Vec<String>| words.join("+");
        let written = match self {
            Self::Metres => write!(text, "{}", value_of::<f32>(value)),
            Self::Level => write!(text, "{}", value_of::<i16>(value)),
            Self::UpTo(_) => write!(text, "{}", value[0]),
            _ if value.iter().all(|&byte| byte == 0) => text.write_str(NOTHING),
            Self::Paint => {
                let layers = value_of::<Splat>(value).layers();
                text.write_str(&joined(
                    layers.map(|(layer, weight)| format!("{}:{weight}", layer.index())).collect(),
                ))
            }
            Self::Water => {
                write!(text, "{}@{}", value_of::<Water>(value).level(), value_of::<Water>(value).base())
            }
            Self::Tiles => {
                let stack = value_of::<Stack>(value);
                text.push_str(&joined(stack.layers().map(|layer| layer.index().to_string()).collect()));
                stack.variation().map_or(Ok(()), |variation| write!(text, "/{variation}"))
            }
            Self::Hexadecimal => value.iter().try_for_each(|byte| write!(text, "{byte:02x}")),
        };
        written.expect("a String takes any text");
    }

    /// Fills `value`, or gives `None` for a word that is not what [`Self::allowed`] says.
    pub fn read(self, word: &str, value: &mut [u8]) -> Option<()> {
        fn put(value: &mut [u8], read: impl Pod) {
            value.copy_from_slice(bytes_of(&read));
        }
        let metres = |word: &str| Some(word.parse::<f32>().ok().filter(|it| it.abs() <= MAX_HEIGHT)? + 0.0);
        let layer = |word: &str| Layer::new(word.parse().ok()?).ok();
        match self {
            Self::Metres => put(value, metres(word)?),
            Self::Level => put(value, word.parse::<i16>().ok()?),
            Self::UpTo(most) => put(value, word.parse::<u8>().ok().filter(|&it| it <= most)?),
            _ if word == NOTHING => value.fill(0),
            Self::Paint => {
                let coat = |word: &str| {
                    word.split_once(':').and_then(|(a, b)| Some((layer(a)?, b.parse::<u8>().ok()?)))
                };
                let coats: Vec<_> = word.split('+').map(coat).collect::<Option<_>>()?;
                let add = |splat: Splat, &(layer, weight): &(_, u8)| {
                    splat.with_weight(layer, f32::from(weight) / 255.0)
                };
                let splat = coats.iter().fold(Splat::default(), add);
                coats
                    .iter()
                    .all(|coat| coat.1 == 0 || splat.layers().any(|kept| kept == *coat))
                    .then(|| put(value, splat))?
            }
            Self::Water => {
                let (level, base) = word.split_once('@')?;
                put(value, Water::new(level.parse().ok()?, metres(base)?));
            }
            Self::Tiles => {
                let (layers, variation) = match word.split_once('/') {
                    Some((layers, it)) => (layers, Some(it.parse().ok().filter(|&it| it < VARIATION_COUNT)?)),
                    None => (word, None),
                };
                let layers: Vec<_> = layers.split_terminator('+').map(layer).collect::<Option<_>>()?;
                (layers.len() <= 3).then(|| put(value, Stack::of(layers, variation)))?
            }
            Self::Hexadecimal => {
                (word.len() == 2 * value.len() && word.bytes().all(|it| it.is_ascii_hexdigit()))
                    .then_some(())?;
                for (at, byte) in value.iter_mut().enumerate() {
                    *byte = u8::from_str_radix(&word[2 * at..][..2], 16).ok()?;
                }
            }
        }
        Some(())
    }

    pub fn allowed(self, value_bytes: usize) -> String {
        match self {
            Self::Metres => format!("a height within {MAX_HEIGHT} m of 0, such as -1.25"),
            Self::Level => "a whole number from -32768 to 32767".into(),
            Self::UpTo(most) => format!("a whole number from 0 to {most}"),
            Self::Paint => {
                "- or up to four layers with weights that sum to at most 255, such as 1:200+3:55".into()
            }
            Self::Water => "- or the banks' level and sculpted height, such as 0@1.5".into(),
            Self::Tiles => "- or up to three layers and perhaps a variation, such as 1+2/5".into(),
            Self::Hexadecimal => format!("- or {} hexadecimal digits", 2 * value_bytes),
        }
    }
}
