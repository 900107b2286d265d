#![no_main]

highground_fuzz::raster_target!(Pnm, [b'P' | 0xef, ..]);
