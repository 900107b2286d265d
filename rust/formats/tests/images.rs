//! Images in and out, in memory.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::rc::Rc;

use highground_core::import::Target;
use highground_core::map::{Heights, Holes, Layer, Layout, Map, Paint};
use highground_core::progress::Progress;
use highground_formats::images::*;
use highground_rasters::Depth;

const QUIET: Audience = Audience { progress: Progress::UNHEARD, note: &drop };
const SIDE: u32 = 64;

fn image(name: &str, size: [u32; 2], depth: Depth, pixel: impl Fn(u32, u32) -> Vec<f32>) -> Vec<u8> {
    let (mut bytes, format) = (Cursor::new(Vec::new()), Format::from_file_name(name).unwrap());
    let mut row =
        |y, row: &mut [f32]| row.copy_from_slice(&(0..size[0]).flat_map(|x| pixel(x, y)).collect::<Vec<_>>());
    highground_rasters::write(&mut bytes, format, size[0], size[1], pixel(0, 0).len(), depth, &mut row)
        .unwrap();
    bytes.into_inner()
}

fn values(name: &str, bytes: &[u8], hints: &Hints) -> Vec<f32> {
    let mut raster = highground_rasters::open(Cursor::new(bytes), name, hints).unwrap();
    let width = raster.header().row_len();
    let mut values = vec![0.0; width * raster.header().height as usize];
    values.chunks_mut(width).for_each(|row| raster.next_row(row).unwrap());
    values
}

fn source(bytes: &[u8]) -> impl Fn(&str) -> io::Result<Cursor<Vec<u8>>> {
    |_| Ok(Cursor::new(bytes.to_vec()))
}

fn import(
    name: &str,
    bytes: &[u8],
    settings: Settings,
    range: Option<RangeFile>,
) -> Result<(Map, Option<Range>)> {
    let source = source(bytes);
    let file = ImageFile { path: name.into(), hints: Hints::default(), source: Rc::new(source) };
    let heightmap = Heightmap::open(file, settings, range, QUIET)?;
    Ok((heightmap.new_map()?, heightmap.exact_range()))
}

fn export(map: &Map, name: &str, options: HeightOptions) -> (Vec<u8>, RangeFile) {
    let (export, mut bytes) = (Export::heights(map, name, options, QUIET).unwrap(), Cursor::new(Vec::new()));
    export.write(&mut bytes).unwrap();
    (bytes.into_inner(), RangeFile::read(export.range_file().to_string().as_bytes(), name).unwrap())
}

fn heights(map: &Map) -> Vec<f32> {
    map.read::<Heights>(map.layout().samples()).values
}

fn cause<T>(result: Result<T>) -> String {
    match result {
        Err(Error::File { cause, .. }) => cause,
        Err(Error::Rule(rule)) => rule.to_string(),
        Ok(_) => panic!("it was not refused"),
    }
}

/// From 0 to 1.
fn hills(x: u32, y: u32) -> f64 {
    0.5 + 0.5 * (f64::from(x) / 17.0).sin() * (f64::from(y) / 13.0).cos()
}

fn packed(number: impl Fn(f64) -> f64) -> Vec<u8> {
    let bytes =
        |x, y| (number(hills(x, y)).round() as u32).to_be_bytes()[1..].iter().map(|&it| it.into()).collect();
    image("a.png", [SIDE; 2], Depth::U8, bytes)
}

#[test]
fn each_packing_is_recognised_and_gives_its_heights() {
    let cases = [
        (packed(|it| (it * 65535.0).round() * 256.0), 0.0, 1.0, 1e-5),
        (packed(|it| it * 16_777_215.0), 0.0, 1.0, 1e-6),
        (packed(|it| (it * 2000.0 - 30.0 + 32768.0) * 256.0), -30.0, 2000.0, 0.003),
        (packed(|it| (it * 20.0 + 5.0 + 32768.0) * 256.0), 5.0, 20.0, 0.003),
        (packed(|it| (it * 900.0 + 10000.0) * 10.0), 0.0, 900.0, 0.051),
        (packed(|it| (it * 2000.0 + 2000.0 + 10000.0) * 10.0), 2000.0, 2000.0, 0.051),
        (packed(|it| (it * 255.0).round() * 65793.0), 0.0, 1.0, 0.002),
        (packed(|it| (it * 255.0).round() * 65536.0), 0.0, 1.0, 0.002),
    ];
    for (case, (bytes, low, span, tolerance)) in cases.into_iter().enumerate() {
        let (map, _) = import("a.png", &bytes, Settings::default(), None).unwrap();
        for (at, height) in (0..).zip(heights(&map)) {
            assert!(
                (f64::from(height) - low - span * hills(at % SIDE, at / SIDE)).abs() < tolerance,
                "case {case}"
            );
        }
    }
}

#[test]
fn doubtful_colours_are_refused_until_the_encoding_is_given() {
    let painted = |x, y| [200.0 * hills(x, y), 150.0 * hills(y, x), 90.0].map(|it| it as f32).to_vec();
    let speckled = |x: u32, y: u32| {
        (x * 77 + y * y * 131).wrapping_mul(2_654_435_761).to_be_bytes()[..3]
            .iter()
            .map(|&it| it.into())
            .collect()
    };
    let cases = [
        (image("a.png", [SIDE; 2], Depth::U8, painted), "does not look like"),
        (image("a.png", [SIDE; 2], Depth::U8, speckled), "does not look like"),
        (packed(|it| (32768.0 + it * 3000.0).round() * 256.0), "ENCODING_RG16 or ENCODING_TERRARIUM"),
        (packed(|it| (32768.0 - it * 5000.0) * 256.0), "ENCODING_RGB24 or ENCODING_TERRARIUM"),
        (packed(|it| it * 100_000.0), "ENCODING_RGB24 or ENCODING_MAPBOX"),
    ];
    for (bytes, expected) in cases {
        let cause = cause(import("a.png", &bytes, Settings::default(), None));
        assert!(cause.contains(expected) && cause.contains("`encoding`"), "{cause}");
        assert!(
            import(
                "a.png",
                &bytes,
                Settings { encoding: Some(Encoding::Rgb24), ..Settings::default() },
                None
            )
            .is_ok()
        );
    }
}

#[test]
fn markers_are_voids_unless_the_ground_reaches_them() {
    let with = |base: f32, odd: f32| {
        image("a.exr", [9, 9], Depth::F32, |x, y| vec![if (x, y) == (4, 4) { odd } else { base + x as f32 }])
    };
    for marker in [-9999.0, -32768.0, -32767.0, f32::MIN, f32::MAX, f32::NAN, f32::NEG_INFINITY] {
        let settings = Settings { voids_as_holes: true, ..Settings::default() };
        let (map, _) = import("a.exr", &with(100.0, marker), settings, None).unwrap();
        assert_eq!(heights(&map)[40], 104.0);
        assert_eq!(map.read::<Holes>(map.layout().cells()).values.iter().sum::<u8>(), 4);
    }
    let middle =
        |bytes: Vec<u8>, settings| import("a.exr", &bytes, settings, None).map(|it| heights(&it.0)[40]);
    let literal = Settings { detect_voids: false, ..Settings::default() };
    assert_eq!(middle(with(-9990.0, -9999.0), Settings::default()).unwrap(), -9999.0);
    assert_eq!(middle(with(100.0, -9999.0), literal.clone()).unwrap(), -9999.0);
    assert_eq!(
        middle(with(100.0, 7.0), Settings { void_value: Some(7.0), ..literal.clone() }).unwrap(),
        104.0
    );
    assert!(cause(middle(with(100.0, f32::MIN), literal)).contains("`void_value`"));
}

#[test]
fn transparent_pixels_are_voids_unless_all_are() {
    let with = |alpha: fn(u32) -> f32| {
        image("a.png", [9, 9], Depth::U8, |x, _| vec![if x == 4 { 0.0 } else { 51.0 }, alpha(x)])
    };
    let middle = |bytes: Vec<u8>| {
        heights(&import("a.png", &bytes, Settings::default(), None).unwrap().0)[39..41].to_vec()
    };
    assert_eq!(middle(with(|x| if x == 4 { 0.0 } else { 255.0 })), [0.2, 0.2]);
    assert_eq!(middle(with(|_| 0.0)), [0.2, 0.0]);
}

#[test]
fn every_sixteen_bit_value_comes_back_whatever_the_range() {
    for (first, count) in [(0, 65536), (6312, 57000), (30000, 3), (65535, 1)] {
        let bytes =
            image("a.png", [256, 256], Depth::U16, |x, y| vec![(first + (y * 256 + x) % count) as f32]);
        for (height_scale, height_offset) in
            [(1.0, 0.0), (600.0, -20.0), (8848.0, 3000.0), (-50.0, 0.1), (0.001, 0.0)]
        {
            let settings = Settings { height_scale, height_offset, ..Settings::default() };
            let (map, imported) = import("a.png", &bytes, settings, None).unwrap();
            for name in ["b.png", "b.raw"] {
                let (written, range) =
                    export(&map, name, HeightOptions { imported, with_cliffs: true, ..Default::default() });
                assert!(values(name, &written, &range.hints) == values("a.png", &bytes, &Hints::default()));
                let (again, _) = import(name, &written, Settings::default(), Some(range)).unwrap();
                assert_eq!(again.content_hash(), map.content_hash());
            }
        }
    }
}

#[test]
fn every_float_comes_back_and_voids_too() {
    let odd = [1e-30, -999_999.94, 0.1, f32::MIN_POSITIVE / 4.0, 921.4481, f32::NAN];
    let bytes = image("a.exr", [40, 7], Depth::F32, |x, y| {
        vec![if y == 3 { odd[x as usize % 6] } else { hills(x, y) as f32 }]
    });
    let (map, _) =
        import("a.exr", &bytes, Settings { voids_as_holes: true, ..Settings::default() }, None).unwrap();
    let bits = |values: Vec<f32>| {
        values.into_iter().map(|it| (!it.is_nan()).then(|| it.to_bits())).collect::<Vec<_>>()
    };
    for name in ["b.exr", "b.r32"] {
        let (written, range) =
            export(&map, name, HeightOptions { holes_as_voids: true, ..Default::default() });
        assert_eq!(
            bits(values(name, &written, &range.hints)),
            bits(values("a.exr", &bytes, &Hints::default()))
        );
    }
}

#[test]
fn an_imported_range_gives_way_once_it_is_too_coarse_or_too_small() {
    let mut map = Map::new(Layout::new([9, 9].into(), 1.0).unwrap());
    map.update::<Heights>(map.layout().samples(), |at, _| 10.0 + at.x as f32 * 0.3125);
    let chosen = |scale, offset| {
        export(&map, "a.png", HeightOptions { imported: Some(Range { scale, offset }), ..Default::default() })
            .1
            .range
    };
    assert_eq!(chosen(5.0, 9.0), Range { scale: 5.0, offset: 9.0 });
    assert_eq!([chosen(65535.0, 0.0), chosen(2.0, 10.0)], [Range { scale: 2.5, offset: 10.0 }; 2]);
    let short = HeightOptions { range: Some(Range { scale: 2.0, offset: 10.0 }), ..Default::default() };
    assert!(cause(Export::heights(&map, "a.png", short, QUIET)).contains("from 10 to 12.5 m"));
}

#[test]
fn a_range_file_reads_the_same_however_it_was_saved() {
    const FROZEN: &str = "version = 1\nheight_scale = 600.5\nheight_offset = -20\ncell_size = 2\n\
                          raw_size = 257 x 129\nraw_format = uint16\nbyte_order = little\n";
    let read = |text: &str| RangeFile::read(text.as_bytes(), "a.range");
    let plain = read(FROZEN).unwrap();

    assert_eq!((plain.range, plain.cell_size), (Range { scale: 600.5, offset: -20.0 }, Some(2.0)));
    assert!(plain.hints.raw_size == Some([257, 129]) && plain.to_string().ends_with(FROZEN));
    let changes = [("\n", "\r\n"), ("\n", "\r"), ("\n", " # note\n\n \t"), (" ", ""), (" ", " \t ")];
    let texts = changes.map(|(from, to)| FROZEN.replace(from, to));
    for text in texts.into_iter().chain([format!("\u{feff}{FROZEN}"), FROZEN.to_uppercase()]) {
        assert_eq!(read(&text).unwrap(), plain);
    }
    let mistakes = [
        ("600.5", "600,5", "line 2"),
        ("-20", "nan", "line 3"),
        ("cell_size", "height_scale", "repeats"),
        ("cell_", "sell_", "not a known"),
        ("version = 1", "version = 2", "newer Highground"),
        ("height_offset = -20", "", "no height_offset"),
    ];
    for (from, to, expected) in mistakes {
        assert!(cause(read(&FROZEN.replace(from, to))).contains(expected), "{expected}");
    }
}

#[test]
fn too_many_splat_channels_are_named_and_their_weight_is_shared_out() {
    let source = |path: &str| {
        let pixel = if path == "a.png" { [102.0, 0.0, 51.0, 255.0] } else { [0.0, 76.5, 0.0, 25.5] };
        Ok(Cursor::new(image(path, [5, 3], Depth::U8, |_, _| pixel.to_vec())))
    };
    let files = ["a.png", "b.png"].map(|path| ImageFile {
        path: path.into(),
        hints: Hints::default(),
        source: Rc::new(source),
    });
    let (mut map, notes) = (Map::new(Layout::new([9, 9].into(), 1.0).unwrap()), RefCell::new(String::new()));
    let target = Target::new(map.layout(), None, Default::default()).unwrap();
    let audience = Audience { note: &|note| notes.borrow_mut().push_str(&note), ..QUIET };
    let layers = Laying { map: &mut map, target, audience }.splats(&files, 2).unwrap();
    let [first, second] = [0, 1].map(|index| Layer::new(index).ok());
    assert_eq!(layers, [first, None, None, None, None, second, None, None]);
    let weights: Vec<_> = map.get::<Paint>(map.layout().texels().last()).layers().map(|it| it.1).collect();
    assert_eq!(weights, [145, 110]);
    for expected in [
        "a.png is opaque",
        "blue of a.png, which covers 20.00%, was left out",
        "green of b.png became layer 1",
    ] {
        assert!(notes.borrow().contains(expected), "{}", notes.borrow());
    }
}
