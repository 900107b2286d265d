#![no_main]

highground_fuzz::raster_target!(Tga, [_, 0 | 1, ..]);
