#![no_main]

highground_fuzz::raster_target!(Jpeg, [0xff, ..]);
