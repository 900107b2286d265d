//! Which of an EXR's channels, named however its writer pleased, make the picture.

use exr::meta::header::Header;

use crate::{Error, error::Result};

struct Channel {
    part: usize,
    index: usize,
    /// As a user would give it: `layer.name`, after the part's name if there are several.
    path: String,
    /// The two halves of the path, in lower case.
    layer: String,
    name: String,
}

/// The part, and the indices in it of one to four channels.
pub fn choose(parts: &[Header], wanted: Option<&str>) -> Result<(usize, Vec<usize>)> {
    let all = list(parts);
    let those =
        |keep: &dyn Fn(&Channel) -> bool| all.iter().filter(|&channel| keep(channel)).collect::<Vec<_>>();
    let wanted = wanted.map(str::trim).filter(|name| !name.is_empty());
    let attempts = match wanted.map(str::to_lowercase) {
        Some(wanted) => vec![
            those(&|channel| channel.path.to_lowercase() == wanted),
            those(&|channel| channel.layer == wanted),
            those(&|channel| channel.name == wanted),
        ],
        None => vec![
            those(&|channel| speaks_of_height(&channel.name)),
            those(&|channel| speaks_of_height(&channel.layer)),
            those(&|channel| channel.layer.is_empty()),
            those(&|_| true),
        ],
    };
    let chosen = attempts.iter().find(|channels| !channels.is_empty()).and_then(|channels| picture(channels));
    chosen
        .map(|channels| (channels[0].part, channels.iter().map(|channel| channel.index).collect()))
        .ok_or_else(|| {
            let mut paths: Vec<&str> = all.iter().take(16).map(|channel| channel.path.as_str()).collect();
            paths.extend((all.len() > paths.len()).then_some("..."));
            let paths = paths.join(", ");
            Error::needs(
                "channel_name",
                match wanted {
                    Some(name) => format!("{name:?} does not pick one of its channels or layers ({paths})"),
                    None => format!("any of its channels ({paths}) could be meant"),
                },
            )
        })
}

fn list(parts: &[Header]) -> Vec<Channel> {
    let mut all = Vec::new();
    for (part, header) in parts.iter().enumerate() {
        let part_name = header.own_attributes.layer_name.as_ref().filter(|_| parts.len() > 1);
        let prefix = part_name.map_or_else(String::new, |name| format!("{name}."));
        for (index, description) in header.channels.list.iter().enumerate() {
            let stored = description.name.to_string();
            let path = format!("{prefix}{}", stored.strip_prefix(&prefix).unwrap_or(&stored));
            let (layer, name) = path.rsplit_once('.').unwrap_or(("", &path));
            all.push(Channel { part, index, layer: layer.to_lowercase(), name: name.to_lowercase(), path });
        }
    }
    all
}

fn speaks_of_height(name: &str) -> bool {
    ["height", "elevation", "altitude", "displacement"].iter().any(|word| name.contains(word))
}

/// The grey or colour channels, and the alpha, of one layer.
fn picture<'a>(channels: &[&'a Channel]) -> Option<Vec<&'a Channel>> {
    let first = channels.first()?;
    if channels.iter().any(|channel| (channel.part, &channel.layer) != (first.part, &first.layer)) {
        return None;
    }
    let find =
        |names: [&str; 2]| channels.iter().copied().find(|channel| names.contains(&channel.name.as_str()));
    let alpha = find(["a", "alpha"]).filter(|_| channels.len() > 1);
    let others: Vec<_> =
        channels.iter().filter(|channel| alpha.is_none_or(|it| it.index != channel.index)).collect();
    let mut picture = match (find(["r", "red"]), find(["g", "green"]), find(["b", "blue"]), &others[..]) {
        (Some(red), Some(green), Some(blue), _) => vec![red, green, blue],
        (.., [only]) => vec![**only],
        // Beside X, a Y is part of a vector and no luminance.
        (red, ..) => vec![find(["y", "luminance"]).filter(|_| find(["x"; 2]).is_none()).or(red)?],
    };
    picture.extend(alpha);
    Some(picture)
}
