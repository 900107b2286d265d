use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use highground_rasters::{Depth, Error, Format, Hints, MAX_SIDE, open};

use crate::picture::*;

/// What a caught panic turns into. None of these files should need that net.
const PANICKED: &str = "gave up";

fn all_fixtures() -> impl Iterator<Item = (String, Vec<u8>)> {
    let lossy = fixtures("decoded").into_iter().filter(|(name, _)| !name.ends_with(".png"));
    fixtures("exact").into_iter().chain(lossy)
}

#[test]
fn a_file_cut_anywhere_is_refused_or_had_nothing_more_to_give() {
    for (name, bytes) in all_fixtures() {
        let (header, whole) = read(&bytes, &name);
        // Text that is cut within its last number cannot be told from a smaller number.
        let last_word = bytes.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace);
        let end = if bytes.is_ascii() { last_word.unwrap() } else { bytes.len() };
        for len in (0..end).filter(|len| len % 7 == 0 || len + 32 > end) {
            match read_with(&bytes[..len], &name, &Hints::default()) {
                Ok((_, values)) => {
                    assert!(values == whole, "{name} cut to {len} of {end}, {:?}", header.format)
                }
                Err(error) => assert!(!error.to_string().contains(PANICKED), "{name} cut to {len}"),
            }
        }
    }
}

#[test]
fn a_changed_byte_causes_no_panic() {
    for (name, bytes) in all_fixtures() {
        for at in 0..bytes.len().min(200) {
            for changed in [0, 0xff, bytes[at] ^ 1] {
                let mut damaged = bytes.clone();
                damaged[at] = changed;
                if let Err(error) = read_with(&damaged, &name, &Hints::default()) {
                    assert!(!error.to_string().contains(PANICKED), "{name} with {changed} at {at}");
                }
            }
        }
    }
}

/// A small file of each kind whose header claims `side` by `side` pixels.
fn boasting(side: u16) -> Vec<Vec<u8>> {
    let patched = |path: &str, places: [usize; 2], with: [u8; 2]| {
        let mut file = fixture(path);
        places.into_iter().for_each(|at| file[at..at + 2].copy_from_slice(&with));
        file
    };
    let find =
        |path: &str, mark: &[u8]| fixture(path).windows(mark.len()).position(|part| part == mark).unwrap();
    let (little, big) = (side.to_le_bytes(), side.to_be_bytes());
    let frame = find("decoded/grey.jpg", b"\xff\xc0");
    let window = find("exact/oiio-y.f32x1.exr", b"dataWindow\0box2i\0") + 21;
    let mut tiff = patched("exact/pillow-packbits.u8x3.tif", [0, 0], *b"II");
    for tag in [256_u16, 257, 278] {
        let at =
            find("exact/pillow-packbits.u8x3.tif", &[tag.to_le_bytes(), [3, 0], [1, 0], [0, 0]].concat()) + 8;
        tiff[at..at + 2].copy_from_slice(&little);
    }
    vec![
        tiff,
        png_claiming(side, false, 0),
        patched("exact/pillow-grey.u8x1.tga", [12, 14], little),
        patched("exact/pillow-rle.u8x4.tga", [12, 14], little),
        patched("exact/pillow-grey.u8x1.dds", [12, 16], little),
        patched("decoded/bc7.dds", [12, 16], little),
        patched("exact/pillow-grey.u8x1.sgi", [6, 8], big),
        patched("exact/oiio-rle.u16x3.sgi", [6, 8], big),
        patched("exact/magick-plain.u16x3.psd", [16, 20], big),
        patched("exact/magick-rle.u8x3.psd", [16, 20], big),
        patched("decoded/grey.jpg", [frame + 5, frame + 7], big),
        patched("exact/oiio-y.f32x1.exr", [window + 8, window + 12], (side - 1).to_le_bytes()),
        format!("P5 {side} {side} 255 abc").into(),
        format!("P2 {side} {side} 255 1 2 3").into(),
        format!("ncols {side} nrows {side} 1 2 3").into(),
        format!("#?RADIANCE\n\n-Y {side} +X {side}\nabcd").into(),
    ]
}

fn png_claiming(side: u16, is_interlaced: bool, data_len: usize) -> Vec<u8> {
    let mut info = png::Info::with_size(side.into(), side.into());
    (info.bit_depth, info.interlaced) = (png::BitDepth::Sixteen, is_interlaced);
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &vec![0; data_len]).unwrap();
    drop(writer);
    file
}

#[test]
fn a_header_that_claims_too_much_is_refused_on_opening() {
    for (side, cause) in [(MAX_SIDE as u16, "cut short"), (MAX_SIDE as u16 + 1, "the limit is 32769")] {
        for file in boasting(side) {
            let (outcome, peak) =
                crate::memory::peak(|| open(Cursor::new(&file), "", &Hints::default()).err());
            let (start, message) = (file[..12].escape_ascii(), outcome.map(|error| error.to_string()));
            assert!(message.as_ref().is_some_and(|text| text.contains(cause)), "{start}: {message:?}");
            assert!(peak < 4 << 20, "{start}: {peak} bytes");
        }
    }
}

#[test]
fn what_cannot_be_streamed_has_a_lower_limit() {
    assert_refused(&png_claiming(30000, true, 2 << 20), "", "an interlaced PNG has to be decoded at once");
}

#[test]
fn files_that_are_something_else_say_so() {
    assert_refused(b"", "a.png", "empty");
    assert_refused(b"<html>Not found</html>", "a.png", "does not begin as PNG files do");
    assert_refused(b"<html>Not found</html>", "a.xyz", "known type");
    assert_refused(b"version https://git-lfs.github.com/spec/v1\n", "a.r16", "Git LFS");
    assert_refused(b"PK\x03\x04....", "N44W072.hgt.zip", "unpacked");
    assert_refused(b"RIFF....WEBPVP8L", "a.webp", "WebP image, which cannot be read; save it as PNG");
    assert_refused(b"GIF89a....", "a.png", "GIF image");
    assert_refused(b"BM....\0\0\0\0....\x28\0\0\0", "a.bmp", "BMP image");
    assert_refused(b"height_scale = 2", "a.png.range", "import the heightmap beside it");
}

#[test]
fn a_panic_beneath_a_decoder_is_an_error_and_ends_the_reading() {
    struct Fragile(Cursor<Vec<u8>>);
    impl Read for Fragile {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            assert!(!(500..600).contains(&self.0.position()));
            self.0.read(out)
        }
    }
    impl Seek for Fragile {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    let file = written(Format::Dds, [50, 50], 1, Depth::U8, &[0.0; 2500]);
    let mut raster =
        open(BufReader::with_capacity(1, Fragile(Cursor::new(file))), "", &Hints::default()).unwrap();
    let error: Error = (0..50).find_map(|_| raster.next_row(&mut [0.0; 50]).err()).unwrap();
    assert!(error.to_string().contains(PANICKED));
    assert!(raster.next_row(&mut [0.0; 50]).is_err());
}
