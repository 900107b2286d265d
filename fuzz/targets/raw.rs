#![no_main]

use highground_fuzz::read_raster;
use highground_rasters::{Format, Hints, RawFormat};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, width, height, samples @ ..] = bytes else { return };
    let formats = [RawFormat::U8, RawFormat::U16, RawFormat::I16, RawFormat::F32];
    let hints = Hints {
        raw_format: formats.get(usize::from(choice & 7)).copied(),
        raw_size: (choice & 8 != 0).then_some([*width, *height].map(u32::from)),
        ..Hints::default()
    };
    read_raster(samples, if choice & 16 == 0 { Format::Raw } else { Format::Hgt }, &hints);
});
