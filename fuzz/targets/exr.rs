#![no_main]

highground_fuzz::raster_target!(Exr, [0x76, ..]);
