use highground_rasters::{ByteOrder, Error, Hints, RawFormat};

use crate::picture::*;

fn noise(x: u32, y: u32) -> f32 {
    let mixed = (u64::from(x) << 32 | u64::from(y)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f32 / (1 << 24) as f32
}

/// From 0 to 1, with detail at every scale.
fn hills(x: u32, y: u32) -> f32 {
    let octave = |period: u32| {
        let mix = |a: f32, b: f32, at: u32| a + (b - a) * (at % period) as f32 / period as f32;
        let along =
            |row| mix(noise(x / period + period * 999, row), noise(x / period + period * 999 + 1, row), x);
        mix(along(y / period), along(y / period + 1), y) * period as f32 / 128.0
    };
    [64, 32, 16, 8, 4, 2, 1].map(octave).iter().sum()
}

/// The file, and the values in it.
fn land(
    size: [u32; 2],
    format: RawFormat,
    order: ByteOrder,
    shape: impl Fn(u32, u32) -> f32,
) -> (Vec<u8>, Vec<f32>) {
    let (mut file, mut values) = (Vec::new(), Vec::new());
    for at in 0..size[0] * size[1] {
        let (level, start) = (shape(at % size[0], at / size[0]), file.len());
        let value = match format {
            RawFormat::U8 => (level * 255.0).round(),
            RawFormat::U16 => (level * 65535.0).round(),
            RawFormat::I16 => (level * 2000.0 - 1000.0).round(),
            RawFormat::F32 => level * 900.0 - 100.0,
        };
        match format {
            RawFormat::U8 => file.push(value as u8),
            RawFormat::F32 => file.extend(value.to_le_bytes()),
            _ => file.extend(&(value as i32).to_le_bytes()[..2]),
        }
        if order == ByteOrder::Big {
            file[start..].reverse();
        }
        values.push(value);
    }
    (file, values)
}

#[track_caller]
fn assert_worked_out(size: [u32; 2], format: RawFormat, shape: impl Fn(u32, u32) -> f32) {
    for order in [ByteOrder::Little, ByteOrder::Big] {
        let (file, expected) = land(size, format, order, &shape);
        let name = format!("{size:?} {format:?} {order:?}.raw");
        let (header, values) = read(&file, &name);
        assert_eq!([header.width, header.height], size, "{name}");
        assert!(values == expected, "{name}");
    }
}

#[test]
fn size_depth_and_byte_order_are_worked_out() {
    // Several have as many samples, or bytes, as a square.
    for size in [
        [17, 17],
        [129, 129],
        [128, 128],
        [200, 125],
        [125, 200],
        [256, 128],
        [256, 64],
        [64, 256],
        [257, 65],
    ] {
        for format in [RawFormat::U8, RawFormat::U16, RawFormat::F32] {
            assert_worked_out(size, format, hills);
        }
    }
}

#[test]
fn a_file_too_large_to_judge_whole_is_worked_out_too() {
    let small: Vec<f32> = (0..1600).map(|at| hills(at, 0)).collect();
    assert_worked_out([1600, 1100], RawFormat::F32, |x, y| small[x as usize] * small[y as usize]);
}

#[test]
fn plain_and_repeating_shapes_stay_square() {
    let size = [128, 128];
    assert_worked_out(size, RawFormat::U16, |x, _| x as f32 / 140.0);
    assert_worked_out(size, RawFormat::U16, |_, y| y as f32 / 140.0);
    assert_worked_out(size, RawFormat::U16, |x, y| hills(x % 64, y % 64));
    assert_worked_out(size, RawFormat::U16, |x, y| hills(x % 32, y));
    assert_worked_out(size, RawFormat::U16, |x, y| (hills(x, y) - 0.6).max(0.0));
    assert_worked_out(size, RawFormat::U16, |x, y| (hills(x, y) * 255.0).round() / 255.0);
    assert_worked_out(size, RawFormat::U16, |_, _| 0.0);
    assert_worked_out(size, RawFormat::F32, |x, y| if x < 9 { f32::MIN / 900.0 } else { hills(x, y) });
}

#[test]
fn what_is_ambiguous_names_its_setting_and_the_setting_settles_it() {
    let setting = |file: &[u8], name: &str, hints: &Hints| match read_with(file, name, hints) {
        Err(Error::NeedsSetting { setting, .. }) => setting,
        other => panic!("{:?}", other.map(|(header, _)| header)),
    };
    let (file, values) = land([90, 70], RawFormat::U16, ByteOrder::Big, noise);
    let mut hints = Hints::default();
    assert_eq!(setting(&file, "a.r16", &hints), "byte_order");
    hints.byte_order = Some(ByteOrder::Big);
    assert_eq!(setting(&file, "a.r16", &hints), "raw_size");
    hints.raw_size = Some([90, 71]);
    assert_eq!(setting(&file, "a.r16", &hints), "raw_size");
    hints.raw_size = Some([90, 70]);
    assert_eq!(read_with(&file, "a.bytes", &hints).unwrap().1, values);

    assert_eq!(setting(&[0; 128 * 128], "flat.raw", &Hints::default()), "raw_format");
    assert_eq!(setting(&file[1..], "odd.r16", &Hints::default()), "raw_format");
    assert_eq!(setting(&file, "not floats.r32", &Hints::default()), "raw_format");
}

#[test]
fn signed_samples_are_read_when_asked_for() {
    let (file, values) = land([65, 65], RawFormat::I16, ByteOrder::Big, hills);
    let hints = Hints { raw_format: Some(RawFormat::I16), ..Hints::default() };
    assert_eq!(read_with(&file, "a.r16", &hints).unwrap().1, values);
}

#[test]
fn a_stated_size_overrules_a_signature_spelt_by_chance() {
    let hints = Hints { raw_size: Some([2, 2]), ..Hints::default() };
    assert_eq!(read_with(b"II*\0", "a.raw", &hints).unwrap().1, [73.0, 73.0, 42.0, 0.0]);
}

/// Every cut within a row is refused, with the true width.
#[track_caller]
fn assert_cuts_refused(file: &[u8], width: usize) {
    let counts = (file.len() / 8..file.len() / 2).step_by(499).chain([33072, 39321, 200 * 200]);
    for count in counts.filter(|count| count % width != 0) {
        let message = match read_with(&file[..2 * count], "a.r16", &Hints::default()) {
            Ok((header, _)) => panic!("{count} samples were read as {} x {}", header.width, header.height),
            Err(error) => error.to_string(),
        };
        assert!(message.contains("`raw_size`"), "{message}");
        assert!(message.contains(&format!("cut off, as its rows seem to be {width} ")), "{count}: {message}");
    }
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    assert_cuts_refused(&land([256, 256], RawFormat::U16, ByteOrder::Little, hills).0, 256);
}

#[test]
fn slanting_ridges_are_not_taken_for_a_cut() {
    let ridges = |x, y| 0.7 * hills(x + y, 0) + 0.3 * hills(x, y);
    assert_worked_out([128, 128], RawFormat::U16, |x, y| hills(x + y, 0));
    assert_worked_out([200, 125], RawFormat::U16, ridges);
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn real_ground_is_refused_when_cut_and_worked_out_when_cropped() {
    let folder = std::path::PathBuf::from(std::env::var("HIGHGROUND_SAMPLES").unwrap()).join("heightmaps");
    assert_cuts_refused(&std::fs::read(folder.join("gameplay_256.r16")).unwrap(), 256);
    for name in ["gameplay_256.r16", "N44W072.hgt", "panda3d_1024_grey16.png"] {
        let (header, values) = read(&std::fs::read(folder.join(name)).unwrap(), name);
        for size in [[256, 100], [100, 256], [200, 125], [129, 65], [255, 153], [97, 211], [150, 150]] {
            assert_worked_out(size, RawFormat::U16, |x, y| values[(y * header.width + x) as usize] / 65535.0);
        }
    }
}
