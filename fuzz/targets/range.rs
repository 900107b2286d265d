#![no_main]

use highground_formats::images::RangeFile;

const SEED: &[u8] =
    b"height_scale = 10\nheight_offset = -2 # metres\ncell_size = 1\nraw_size = 9 x 9\nraw_format = uint16\n";

libfuzzer_sys::fuzz_target!(init: highground_fuzz::seed("range", SEED), |bytes: &[u8]| {
    let _ = RangeFile::read(bytes, "land.raw.range");
});
