//! Real files, in the folder that `HIGHGROUND_SAMPLES` names.

use std::{env, fs, path::PathBuf};

use highground_rasters::{Header, Values};

use crate::picture::*;

fn sample(path: &str) -> Vec<u8> {
    fs::read(PathBuf::from(env::var_os("HIGHGROUND_SAMPLES").expect("HIGHGROUND_SAMPLES")).join(path))
        .unwrap()
}

fn heightmap(name: &str) -> (Header, Vec<f32>) {
    read(&sample(&format!("heightmaps/{name}")), name)
}

#[track_caller]
fn assert_range(values: impl Iterator<Item = f32>, expected: [f32; 2]) {
    let found = values.fold([f32::MAX, f32::MIN], |[least, most], value| [least.min(value), most.max(value)]);
    assert!((0..2).all(|end| (found[end] - expected[end]).abs() < 1e-3), "{found:?} is not {expected:?}");
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn heightmaps_have_their_published_sizes_and_ranges() {
    for (name, size, range, voids) in [
        ("panda3d_1024_grey16.png", (1024, 1024, 1), [6312.0, 63555.0], 0),
        ("raylib_128_rgb_as_grey.png", (128, 128, 3), [0.0, 255.0], 0),
        ("gameplay_256.r16", (256, 256, 1), [4500.0, 48308.0], 0),
        ("gz_200x125_f32.tif", (200, 125, 1), [-4.7325, 921.4481], 0),
        ("landlab_hugo_site.asc", (76, 55, 1), [1660.0, 1711.0], 2028),
        ("N44W072.hgt", (1201, 1201, 1), [115.0, 1908.0], 0),
        ("cccollection_512_ascii.pgm", (512, 512, 1), [0.0, 210.0], 0),
    ] {
        let (header, values) = heightmap(name);
        assert_eq!((header.width, header.height, header.channels), size, "{name}");
        let is_void = |value: &f32| Some(f64::from(*value)) == header.void;
        assert_eq!(values.iter().copied().filter(is_void).count(), voids, "{name}");
        assert_range(values.iter().copied().filter(|value| !is_void(value)), range);
    }
    let (_, tile) = heightmap("terrarium_256.png");
    assert_range(
        tile.chunks(3).map(|rgb| rgb[0] * 256.0 + rgb[1] + rgb[2] / 256.0 - 32768.0),
        [715.168, 2488.953],
    );
    let (header, brush) = heightmap("terrain3d_brush_512.exr");
    assert_eq!((header.width, header.height, header.channels, header.values), (512, 512, 4, Values::Float));
    assert_range(brush.iter().step_by(4).map(|red| (red * 10.0).round()), [0.0, 10.0]);
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn real_land_is_worked_out_from_its_bare_samples() {
    for name in ["panda3d_1024_grey16.png", "gameplay_256.r16", "N44W072.hgt", "gz_200x125_f32.tif"] {
        let (header, all) = heightmap(name);
        let (full_width, full_height) = (header.width as usize, header.height as usize);
        for (width, height) in
            [(full_width, full_height), (full_width, full_height / 4), (100, 125), (192, 108)]
        {
            let values: Vec<f32> =
                all.chunks(full_width).take(height).flat_map(|row| &row[..width]).copied().collect();
            let file: Vec<u8> = match header.values {
                Values::Float => values.iter().flat_map(|value| value.to_be_bytes()).collect(),
                _ => values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect(),
            };
            let name = format!("{name} {width} {height}.raw");
            let (found, read) = read(&file, &name);
            assert!(found.width as usize == width && read == values, "{name}: {found:?}");
        }
    }
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn png_suite_has_its_published_pixels() {
    for name in ["basn0g01", "basn0g04", "basn0g08", "basn0g16", "basn2c16", "basn4a16"] {
        let (header, values) = read(&sample(&format!("pngsuite/{name}.png")), name);
        let Values::Unsigned { max } = header.values else { panic!("{name}") };
        let rgba = values.chunks(header.channels).flat_map(|pixel| match *pixel {
            [grey] => [grey, grey, grey, max as f32],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[1], pixel[2], max as f32],
        });
        let list = String::from_utf8(sample(&format!("pngsuite/{name}.json"))).unwrap();
        let expected = list.split(['[', ',', ']']).filter_map(|number| number.trim().parse::<f32>().ok());
        assert!(rgba.eq(expected), "{name}");
    }
}
