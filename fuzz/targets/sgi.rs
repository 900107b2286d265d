#![no_main]

highground_fuzz::raster_target!(Sgi, [0x01, 0xda, ..]);
