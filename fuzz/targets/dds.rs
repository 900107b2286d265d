#![no_main]

highground_fuzz::raster_target!(Dds, [b'D', ..]);
