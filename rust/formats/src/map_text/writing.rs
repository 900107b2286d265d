use std::io::{self, Write};

use highground_core::map::{ChannelId, Map};

use super::values::{Notation, spelling};
use super::{PARTS, PropRecord, VERSION};
use crate::extras::Extras;

/// The lines are laid out here, as RON's own printer would give each number one.
pub fn write(mut out: impl Write, map: &Map, extras: &Extras) -> io::Result<()> {
    let layout = map.layout();
    writeln!(out, "highground_map(\n    version: {VERSION},")?;
    writeln!(out, "    size: ({}, {}),", layout.size().x, layout.size().y)?;
    writeln!(
        out,
        "    cell_size: {:?},\n    level_height: {:?},",
        layout.cell_size(),
        layout.level_height()
    )?;
    writeln!(out, "    paint_resolution: {},", layout.paint_resolution())?;
    for (field, text) in [("name", &extras.name), ("metadata", &extras.metadata)] {
        if !text.is_empty() {
            writeln!(out, "    {field}: {},", inline(text)?)?;
        }
    }
    if extras.is_16_bit {
        writeln!(out, "    file_16_bit: true,")?;
    }
    writeln!(out, "    layers: [")?;
    for layer in &extras.layers {
        writeln!(out, "        {},", inline(layer)?)?;
    }
    writeln!(out, "    ],\n    // Places are in cells.\n    props: [")?;
    for prop in map.props_in(layout.cells()) {
        let PropRecord { id, parts, kind, turn, scale, lift } = bytemuck::cast(prop);
        let (id, [x, z]) = (i64::from_le_bytes(id), parts.map(|it| f64::from(it) / PARTS));
        writeln!(
            out,
            "        (id: {id}, kind: {kind}, at: ({x:?}, {z:?}), turn: {turn:?}, scale: {scale:?}, lift: {lift:?}),"
        )?;
    }
    writeln!(
        out,
        "    ],\n    // A line is an X, a Z and the values from there eastwards. 5*3 is three fives.\n    channels: ["
    )?;
    ChannelId::ALL.iter().try_for_each(|&channel| write_channel(&mut out, map, channel))?;
    writeln!(out, "    ],\n)")
}

fn inline(value: &impl serde::Serialize) -> io::Result<String> {
    ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(0)).map_err(io::Error::other)
}

fn write_channel(out: &mut impl Write, map: &Map, channel: ChannelId) -> io::Result<()> {
    let mut blocks: Vec<_> =
        map.each_page(&[channel]).filter_map(|(at, page)| Some((at, page.block(channel)?.clone()))).collect();
    let (Some((name, notation)), Some((_, side)), false) =
        (spelling(channel), channel.grid(map.layout()), blocks.is_empty())
    else {
        return Ok(());
    };
    blocks.sort_by_key(|&(at, _)| at);
    writeln!(out, "        (\"{name}\", [")?;
    for (page, block) in blocks {
        for (z, row) in block.bytes().chunks(side * channel.value_bytes()).enumerate() {
            let values: Vec<&[u8]> = row.chunks(channel.value_bytes()).collect();
            let is_set = |value: &&[u8]| value.iter().any(|&byte| byte != 0);
            if let (Some(first), Some(last)) =
                (values.iter().position(is_set), values.iter().rposition(is_set))
            {
                let (x, z) = (page.x as usize * side + first, page.z as usize * side + z);
                writeln!(out, "            ({x}, {z}, \"{}\"),", words(&values[first..=last], notation))?;
            }
        }
    }
    writeln!(out, "        ]),")
}

fn words(values: &[&[u8]], notation: Notation) -> String {
    let mut text = String::new();
    for run in values.chunk_by(|a, b| a == b) {
        notation.write(run[0], &mut text);
        if run.len() > 1 {
            text += &format!("*{}", run.len());
        }
        text.push(' ');
    }
    text.pop();
    text
}
