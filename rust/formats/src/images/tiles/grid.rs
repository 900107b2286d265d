//! Finding the files that a pattern such as `land_x{x}_y{y}.png` stands for.

use std::collections::BTreeMap;

use super::{Error, Result};

const AXES: [&str; 2] = ["{x}", "{y}"];
/// A whole row of tiles is open at once, and a process may have few files open.
const MOST_A_SIDE: i64 = 256;

/// The names in a folder.
#[derive(Default)]
pub struct Folder {
    pub files: Vec<String>,
    pub folders: Vec<String>,
}

pub struct TileGrid {
    pub(super) pattern: String,
    /// Paths, from the lowest numbers to the highest.
    pub(super) rows: Vec<Vec<Option<String>>>,
}

impl TileGrid {
    pub fn is_pattern(path: &str) -> bool {
        AXES.iter().any(|axis| path.contains(axis))
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.rows.iter().flatten().flatten()
    }

    /// Numbers may start anywhere, have leading zeroes, and be in the names of folders.
    pub fn find(pattern: &str, list: &dyn Fn(&str) -> Folder) -> Result<Self> {
        let refusal = |cause: String| Err(Error::in_file(pattern, cause));
        let mut tiles = BTreeMap::new();
        for (path, place) in matches(&pattern.replace('\\', "/"), list) {
            if let Some(other) = tiles.insert(place.map(Option::unwrap_or_default), path.clone()) {
                return refusal(format!("{other} and {path} have the same numbers"));
            }
        }
        let span = |axis: usize| {
            let numbers = || tiles.keys().map(|place: &[i32; 2]| i64::from(place[axis]));
            Some(numbers().min()?..numbers().max()? + 1)
        };
        let Some((columns, rows)) = span(0).zip(span(1)) else {
            return refusal("no file has that name with numbers for {x} and {y}".into());
        };
        let [across, down] = [&columns, &rows].map(|span| span.end - span.start);
        if across.max(down) > MOST_A_SIDE {
            return refusal(format!(
                "its numbers span {across} x {down} tiles, and the limit is {MOST_A_SIDE} a side"
            ));
        }
        let row = |y: i64| columns.clone().map(|x| tiles.remove(&[x as i32, y as i32])).collect();
        Ok(Self { pattern: pattern.into(), rows: rows.map(row).collect() })
    }
}

/// A tile's X and Y, as far as they are known.
type Place = [Option<i32>; 2];

fn matches(pattern: &str, list: &dyn Fn(&str) -> Folder) -> Vec<(String, Place)> {
    let first = AXES.iter().filter_map(|axis| pattern.find(axis)).min().unwrap_or(pattern.len());
    let (root, rest) = pattern.split_at(pattern[..first].rfind('/').map_or(0, |slash| slash + 1));
    let mut found = vec![(root.to_owned(), Place::default())];
    for part in rest.split_inclusive('/') {
        let inside = |(folder, place): (String, Place)| {
            let Folder { files, folders } = list(&folder);
            let names =
                if part.ends_with('/') { folders.into_iter().map(|it| it + "/").collect() } else { files };
            names
                .into_iter()
                .filter_map(move |name| Some((format!("{folder}{name}"), read(part, &name, place)?)))
        };
        found = found.into_iter().flat_map(inside).collect();
    }
    found
}

/// `place` with the numbers that `name` has, if it fits the pattern and agrees with those that are known.
fn read(mut pattern: &str, mut name: &str, mut place: Place) -> Option<Place> {
    while let Some(letter) = pattern.chars().next() {
        if let Some(axis) = AXES.iter().position(|axis| pattern.starts_with(axis)) {
            let rest =
                name.strip_prefix('-').unwrap_or(name).trim_start_matches(|it: char| it.is_ascii_digit());
            let number = name[..name.len() - rest.len()].parse().ok()?;
            (*place[axis].get_or_insert(number) == number).then_some(())?;
            (pattern, name) = (&pattern[AXES[axis].len()..], rest);
        } else {
            (pattern, name) = (&pattern[letter.len_utf8()..], name.strip_prefix(letter)?);
        }
    }
    name.is_empty().then_some(place)
}
