#![no_main]

highground_fuzz::raster_target!(Asc, [b'n' | b'N' | 0xef, ..]);
