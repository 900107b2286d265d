//! Files written by Pillow, ImageMagick, GDAL, OpenImageIO, tifffile and psd-tools.

use highground_rasters::{Format, Hints, Values};

use crate::picture::*;

#[test]
fn lossless_files_hold_the_picture_whatever_they_are_called() {
    for (name, bytes) in fixtures("exact") {
        let (kind, channels) = name.split('.').nth(1).unwrap().split_once('x').unwrap();
        let channels = channels.parse().unwrap();
        let expected = match kind {
            "u1" | "u8" => Values::Unsigned { max: 255 },
            "u12" => Values::Unsigned { max: 4095 },
            "u16" => Values::Unsigned { max: 65535 },
            "u32" => Values::Unsigned { max: u32::MAX },
            "i16" | "i32" => Values::Signed,
            _ => Values::Float,
        };
        for called in [&name, "land", "land.png", "land.RAW"] {
            let (header, values) = read_with(&bytes, called, &Hints::default())
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(Some(header.format), Format::from_file_name(&name), "{name} as {called}");
            assert_eq!((header.width, header.height, header.channels), (WIDTH, HEIGHT, channels), "{name}");
            assert_eq!(header.values, expected, "{name}");
            assert_eq!(values, picture(kind, channels), "{name}");
        }
    }
}

#[test]
fn lossy_files_read_as_pillow_reads_them() {
    for (name, bytes) in fixtures("decoded").into_iter().filter(|(name, _)| !name.ends_with(".png")) {
        let (header, values) = read(&bytes, &name);
        let (expected_header, expected) = read(&fixture(&format!("decoded/{name}.png")), "");
        assert_eq!((header.row_len(), header.height), (expected_header.row_len(), HEIGHT), "{name}");
        // Decoders may round differently, and Pillow leaves a normal map's blue empty.
        let allowed = if header.format == Format::Dds { 1.0 } else { 3.0 };
        for at in (0..values.len()).filter(|at| name != "bc5.dds" || at % 3 != 2) {
            assert!(
                (values[at] - expected[at]).abs() <= allowed,
                "{name} at {at}: {} {}",
                values[at],
                expected[at]
            );
        }
    }
}

#[test]
fn a_two_channel_normal_map_gets_its_third_axis() {
    let (_, values) = read(&fixture("decoded/bc5.dds"), "");
    let normal = values[values.len() - 3..].iter().map(|byte| byte / 127.5 - 1.0);
    assert!((normal.map(|axis| axis * axis).sum::<f32>() - 1.0).abs() < 0.02);
    assert!(values[values.len() - 1] > 128.0);
}

#[test]
fn geotiff_cells_are_in_metres() {
    // At 60 degrees north, a degree is 55,800 m wide and 111,412 m long.
    let sizes = [
        ("utm", [30.0, 25.0]),
        ("feet", [3.048; 2]),
        ("degrees", [55.8, 111.412]),
        ("mercator", [5.0; 2]),
        ("turned", [5.0; 2]),
    ];
    for (name, expected) in sizes {
        assert_cell_size(&read(&fixture(&format!("special/{name}.tif")), name).0, expected);
    }
    assert_eq!(read(&fixture("exact/gdal-plain.u16x1.tif"), "").0.cell_size, None);
}

#[test]
fn a_tile_that_gdal_left_out_is_void() {
    let (header, values) = read(&fixture("special/sparse.tif"), "");
    assert_eq!(header.void, Some(-9999.0));
    let mut expected = picture("i16", 1);
    expected.chunks_mut(WIDTH as usize).take(16).for_each(|row| row[..16].fill(-9999.0));
    assert_eq!(values, expected);
}

#[test]
fn an_indexed_tiff_gives_its_colours() {
    let (_, values) = read(&fixture("special/indexed.tif"), "");
    assert_eq!(values.iter().map(|value| (value / 256.0).floor()).collect::<Vec<_>>(), picture("u8", 3));
}

#[test]
fn an_unknown_compression_is_named() {
    assert_refused(&fixture("special/zstd.tif"), "land.tif", "Zstandard");
}

#[test]
fn exr_channels_are_found_or_asked_for() {
    let choose = |file: &str, name: Option<&str>| {
        let hints = Hints { channel_name: name.map(String::from), ..Hints::default() };
        let read = read_with(&fixture(&format!("special/{file}.exr")), "", &hints);
        read.map(|(_, values)| values).map_err(|error| error.to_string())
    };
    let channel = |index| Ok(picture("f16", 4).into_iter().skip(index).step_by(4).collect());
    assert_eq!(choose("height-beside-colour", None), channel(3));
    assert_eq!(choose("height-beside-colour", Some("g")), channel(1));
    assert_eq!(choose("two-layers", Some("snow")), channel(3));
    assert_eq!(choose("two-layers", Some("rock.B")), channel(2));
    assert_eq!(choose("two-layers", Some("Rock")), Ok(picture("f16", 3)));
    assert_eq!(choose("parts", None), Ok(picture("f32", 1)));
    assert_eq!(choose("parts", Some("colour")), Ok(picture("f16", 3)));
    for name in [None, Some("sand")] {
        let message = choose("two-layers", name).unwrap_err();
        assert!(message.contains("rock.R, snow.Y") && message.contains("`channel_name`"), "{message}");
    }
}
