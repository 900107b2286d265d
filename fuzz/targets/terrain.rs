#![no_main]

use std::io::Cursor;

use highground_formats::{map_text, terrain_file};
use highground_fuzz::{FROZEN_RON, MAP_LIMIT};

libfuzzer_sys::fuzz_target!(init: seed(), |bytes: &[u8]| {
    let Ok(mut file) = terrain_file::TerrainFile::open(Cursor::new(bytes)) else { return };
    for page in file.layout().pages().iter().take(3) {
        let _ = file.read_page(page);
    }
    if let Ok(map) = file.read_all(MAP_LIMIT) {
        let mut saved = Cursor::new(Vec::new());
        terrain_file::write(&mut saved, &map, file.extras()).unwrap();
        terrain_file::TerrainFile::open(saved).unwrap().read_all(usize::MAX).unwrap();
    }
});

/// Written here, since its checksums have to be the stand-in's.
fn seed() {
    let ((map, extras), mut file) = (map_text::read(FROZEN_RON, MAP_LIMIT).unwrap(), Cursor::new(Vec::new()));
    terrain_file::write(&mut file, &map, &extras).unwrap();
    highground_fuzz::seed("terrain", file.get_ref());
}
