#![no_main]

highground_fuzz::raster_target!(Hdr, [b'#', ..]);
