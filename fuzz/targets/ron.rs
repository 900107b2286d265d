#![no_main]

use highground_formats::map_text;
use highground_fuzz::{FROZEN_RON, MAP_LIMIT, seed};

libfuzzer_sys::fuzz_target!(init: seed("ron", FROZEN_RON), |bytes: &[u8]| {
    if let Ok((map, extras)) = map_text::read(bytes, MAP_LIMIT) {
        let mut saved = Vec::new();
        map_text::write(&mut saved, &map, &extras).unwrap();
        map_text::read(&saved, usize::MAX).unwrap();
    }
});
