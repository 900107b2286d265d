#![no_main]

highground_fuzz::raster_target!(Psd, [b'8', ..]);
