//! What the targets share. Each passes if it neither panics, hangs nor runs out of memory.

use std::{fs, io::Cursor, path::Path};

use highground_rasters::{Format, Hints, open};

/// Enough to reach every part of a decoder, and few enough to keep runs short.
const MOST_VALUES: usize = 1 << 18;

/// The memory that a stored map may take.
pub const MAP_LIMIT: usize = 16 << 20;

pub const FROZEN_RON: &[u8] = include_bytes!("../../rust/formats/tests/frozen/map_v1.ron");

/// Gives a target a sound file to start from.
pub fn seed(target: &str, bytes: &[u8]) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).and_then(|()| fs::write(corpus.join("seed"), bytes)).unwrap();
}

pub fn read_raster(bytes: &[u8], format: Format, hints: &Hints) {
    let name = format!("N44W072.{}", format.extensions()[0]);
    let Ok(mut raster) = open(Cursor::new(bytes), &name, hints) else { return };
    let header = raster.header().clone();
    assert!((1..=4).contains(&header.channels) && header.width > 0 && header.height > 0);
    assert!(header.cell_size.into_iter().flatten().all(|side| side.is_finite() && side > 0.0));
    let mut row = vec![0.0; header.row_len()];
    let rows = (header.height as usize).min(MOST_VALUES / row.len());
    let _ = (0..rows).try_for_each(|_| raster.next_row(&mut row));
}

/// A target for the files that `$belongs` accepts, which keeps the fuzzer from wandering into other formats.
#[macro_export]
macro_rules! raster_target {
    ($format:ident, $belongs:pat) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            if matches!(bytes, $belongs) {
                $crate::read_raster(bytes, highground_rasters::Format::$format, &Default::default());
            }
        });
    };
}
