//! The picture that `make_fixtures.py` has other programs write, and ways to read and write whole files.

use std::{fs, io::Cursor, path::PathBuf};

use highground_rasters::{Depth, Error, Format, Header, Hints, open, write};

pub const WIDTH: u32 = 19;
pub const HEIGHT: u32 = 18;

/// `kind` is the type in a fixture's name.
pub fn picture(kind: &str, channels: usize) -> Vec<f32> {
    let value = |x: u32, y: u32, channel: u32| {
        let level = x.max(4) * 1301 + y * 907 + channel * 7001 + 2000;
        match kind {
            "u1" => (level / 4096 % 2 * 255) as f32,
            "u8" => (level / 256) as f32,
            "u12" => (level / 16) as f32,
            "u16" | "u32" => level as f32,
            "i16" | "i32" => level as f32 - 32768.0,
            "f16" => (level / 256) as f32 / 256.0,
            _ => level as f32 / 65536.0,
        }
    };
    let channels = channels as u32;
    (0..WIDTH * HEIGHT * channels)
        .map(|at| value(at / channels % WIDTH, at / channels / WIDTH, at % channels))
        .collect()
}

fn fixtures_folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures"].iter().collect()
}

pub fn fixture(path: &str) -> Vec<u8> {
    fs::read(fixtures_folder().join(path)).unwrap()
}

/// Each one's name and bytes.
pub fn fixtures(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(fixtures_folder().join(folder)).unwrap().map(Result::unwrap);
    let all: Vec<_> = entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect();
    assert!(!all.is_empty());
    all
}

pub fn read_with(bytes: &[u8], name: &str, hints: &Hints) -> Result<(Header, Vec<f32>), Error> {
    let mut raster = open(Cursor::new(bytes), name, hints)?;
    let header = raster.header().clone();
    let (mut row, mut values) = (vec![f32::NAN; header.row_len()], Vec::new());
    for _ in 0..header.height {
        raster.next_row(&mut row)?;
        values.extend_from_slice(&row);
    }
    Ok((header, values))
}

#[track_caller]
pub fn read(bytes: &[u8], name: &str) -> (Header, Vec<f32>) {
    read_with(bytes, name, &Hints::default()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[track_caller]
pub fn assert_refused(bytes: &[u8], name: &str, cause: &str) {
    let message =
        read_with(bytes, name, &Hints::default()).map(|(header, _)| header).expect_err(name).to_string();
    assert!(message.contains(cause), "{name}: {message}");
}

#[track_caller]
pub fn assert_cell_size(header: &Header, expected: [f64; 2]) {
    let found = header.cell_size.unwrap();
    assert!(
        (0..2).all(|axis| (found[axis] / expected[axis] - 1.0).abs() < 2e-4),
        "{found:?} is not {expected:?}"
    );
}

pub fn written(
    format: Format,
    [width, height]: [u32; 2],
    channels: usize,
    depth: Depth,
    values: &[f32],
) -> Vec<u8> {
    let (mut file, mut asked) = (Cursor::new(Vec::new()), Vec::new());
    let mut row = |y: u32, out: &mut [f32]| {
        asked.push(y);
        out.copy_from_slice(&values[y as usize * out.len()..][..out.len()]);
    };
    write(&mut file, format, width, height, channels, depth, &mut row).unwrap();
    assert_eq!(asked, Vec::from_iter(0..height));
    file.into_inner()
}
