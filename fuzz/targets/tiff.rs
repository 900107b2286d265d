#![no_main]

highground_fuzz::raster_target!(Tiff, [b'I' | b'M', ..]);
