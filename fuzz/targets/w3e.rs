#![no_main]

use highground_formats::w3e::File;

libfuzzer_sys::fuzz_target!(init: seed(), |bytes: &[u8]| {
    if let Ok(Ok(converted)) = File::parse(bytes).map(|file| file.convert(2.0)) {
        converted.palette.report();
    }
});

/// Five corners by five, with two grounds and a cliff.
fn seed() {
    let start =
        b"W3E!\x0b\0\0\0L\0\0\0\0\x02\0\0\0LdrtLgrs\x01\0\0\0CLdi\x05\0\0\0\x05\0\0\0\0\0\0\0\0\0\0\0";
    highground_fuzz::seed("w3e", &[&start[..], &b"\0\x20\0\x21\x41\0\x02".repeat(25)].concat());
}
