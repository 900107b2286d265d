#![no_main]

highground_fuzz::raster_target!(Png, [0x89, ..]);
