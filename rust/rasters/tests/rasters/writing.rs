use std::io::Cursor;

use highground_rasters::{ByteOrder, Depth, Error, Format, Hints, write};

use crate::picture::*;

fn every_kind() -> impl Iterator<Item = (Format, Depth, usize)> {
    Format::ALL.into_iter().flat_map(|format| {
        let with_depth =
            move |&depth| format.written_channels().iter().map(move |&channels| (format, depth, channels));
        format.written_depths().iter().flat_map(with_depth)
    })
}

#[test]
fn what_is_written_reads_back() {
    let hints =
        Hints { raw_size: Some([WIDTH, HEIGHT]), byte_order: Some(ByteOrder::Little), ..Hints::default() };
    for (format, depth, channels) in every_kind() {
        let kind = format!("{depth:?}").to_lowercase();
        let (name, expected) =
            (format!("ours.{kind}x{channels}.{}", format.extensions()[0]), picture(&kind, channels));
        let file = written(format, [WIDTH, HEIGHT], channels, depth, &expected);
        std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), &file).unwrap();
        let (header, values) = read_with(&file, &name, &hints).unwrap();
        assert_eq!((header.format, header.width, header.height), (format, WIDTH, HEIGHT));
        assert!(header.channels == channels || (format, header.channels) == (Format::Dds, 4), "{name}");
        let allowed = if format == Format::Jpeg { 3.0 } else { 0.0 };
        for (pixel, expected) in values.chunks(header.channels).zip(expected.chunks(channels)) {
            let expected = expected.iter().copied().chain([depth.white()]);
            assert!(
                pixel.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= allowed),
                "{name}"
            );
        }
    }
}

#[test]
fn whole_numbers_are_rounded_and_clamped() {
    let file = written(Format::Raw, [4, 1], 1, Depth::U16, &[-3.0, 258.6, 1e9, f32::NAN]);
    assert_eq!(file, [0, 0, 3, 1, 255, 255, 0, 0]);
}

#[test]
fn a_full_disk_is_an_error_however_late_it_comes() {
    for (format, depth, channels) in every_kind() {
        let len = written(format, [WIDTH, HEIGHT], channels, depth, &[1.0; 2000]).len();
        for room in [0, len / 2, len - 1] {
            let disk = Cursor::new(vec![0; room].into_boxed_slice());
            let outcome = write(disk, format, WIDTH, HEIGHT, channels, depth, &mut |_, row| row.fill(1.0));
            assert!(matches!(outcome, Err(Error::Io(_))), "{format:?} with {room} of {len}: {outcome:?}");
        }
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused_before_writing() {
    for (format, width, channels, depth, cause) in [
        (Format::Hgt, 1, 1, Depth::U16, "writing SRTM files"),
        (Format::Tga, 1, 1, Depth::U16, "16 bits"),
        (Format::Jpeg, 1, 4, Depth::U8, "4 channels"),
        (Format::Png, 32770, 1, Depth::U8, "32769"),
        (Format::Psd, 30001, 1, Depth::U8, "30000"),
    ] {
        let mut file = Cursor::new(Vec::new());
        let message =
            write(&mut file, format, width, 1, channels, depth, &mut |_, _| ()).unwrap_err().to_string();
        assert!(message.contains(cause) && file.get_ref().is_empty(), "{message}");
    }
}
