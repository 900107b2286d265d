mod full_map;

use highground_core::grid::{Area, Sample};
use highground_core::map::{Heights, Levels, Map};
use highground_formats::Problem;
use highground_formats::map_text::{is_map, read, write};

/// Never regenerate this: it stands for the maps that people have saved.
const VERSION_1: &str = include_str!("frozen/map_v1.ron");
const LIMIT: usize = 1 << 26;

fn written(map: &Map) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, map, &full_map::extras()).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn small(rest: &str) -> String {
    format!(
        "highground_map(version: 1, size: (100, 3),\ncell_size: 2, level_height: 1.0, paint_resolution: 1,\n{rest})"
    )
}

fn refusal(text: &str) -> String {
    read(text.as_bytes(), LIMIT).unwrap_err().to_string()
}

#[test]
fn the_frozen_file_opens_whole() {
    for text in [VERSION_1, &written(&full_map::map())] {
        let (map, extras) = read(text.as_bytes(), LIMIT).unwrap();
        assert_eq!((map.content_hash(), extras), (full_map::HASH, full_map::extras()));
    }
}

#[test]
fn every_float_comes_back() {
    let mut map = full_map::map();
    let bits = |at: Sample| (at.x as u32 * 7919 + at.z as u32).wrapping_mul(2_654_435_761);
    map.update::<Heights>(map.layout().samples(), |at, _| f32::from_bits(bits(at)));
    assert_eq!(read(written(&map).as_bytes(), LIMIT).unwrap().0.content_hash(), map.content_hash());
}

#[test]
fn an_edit_changes_only_its_own_lines() {
    let mut map = full_map::map();
    map.update::<Heights>(Area::single(Sample::new(295, 4)), |_, _| 7.5);
    let (before, after) = (written(&full_map::map()), written(&map));
    let changed: Vec<_> =
        before.lines().zip(after.lines()).filter(|(a, b)| a != b).map(|(_, it)| it.trim()).collect();
    assert_eq!(changed, [r#"(290, 4, "290 291 292 293 294 7.5 296 297 298 299"),"#]);
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let named = |line: &str| line.contains("name:") || line.contains("metadata:");
    let by_line = |change: &dyn Fn(&str) -> String| -> String {
        VERSION_1.lines().map(|line| if named(line) { line.into() } else { change(line) } + "\n").collect()
    };
    let utf16: Vec<u8> = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace('\n', "\r"),
        VERSION_1.replace("triplanar: true", "TriPlanar: TRUE"),
        format!("\u{feff}\n\n  // A \"note\n/* and \" one */{VERSION_1}\n\n"),
        by_line(&|line| line.to_uppercase()),
        by_line(&|line| {
            format!("\n\t{}  ", line.replace(' ', "   ").replace(',', " ,").replace('"', " \" "))
        }),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let (map, extras) = read(&bytes, LIMIT).unwrap();
        assert!(is_map(&bytes));
        assert_eq!((map.content_hash(), extras), (full_map::HASH, full_map::extras()));
    }
}

#[test]
fn a_map_can_be_written_by_hand() {
    let text = small(r#"props: [(kind: 2, at: (1.5, 1))], channels: [("levels", [(0, 1, "0*10 2*80 -1")])]"#);
    let (map, _) = read(text.as_bytes(), LIMIT).unwrap();
    assert_eq!([9, 10, 64, 89, 90, 91].map(|x| map.get::<Levels>(Sample::new(x, 1))), [0, 2, 2, 2, -1, 0]);
    let prop = map.props_in(map.layout().cells()).next().unwrap();
    assert_eq!((prop.kind(), prop.pose(map.layout()).at.0.to_array()), (2, [3.0, 2.0]));
}

#[test]
fn a_mistake_is_named() {
    let row =
        |channel: &str, words: &str| small(&format!("channels: [(\"{channel}\", [(5, 2, \"{words}\")])]"));
    let cases = [
        (row("heights", "1 2 1,5"), "in heights at (7, 2), \"1,5\" must be a height"),
        (row("heights", "nan"), "must be a height"),
        (row("heights", "1*96"), "runs off the map's 100 x 3"),
        (row("heights", "1*99999999999999999999"), "must be a height"),
        (row("holes", "1"), "runs off the map's 99 x 2"),
        (row("looks", "32"), "from 0 to 31"),
        (row("paint", "1:200+2:200"), "sum to at most 255"),
        (row("tiles", "1+2+3+4"), "up to three layers"),
        (row("colors", "ffé00ff"), "8 hexadecimal digits"),
        (
            row("lava", "1"),
            "\"lava\" is misspelt or from a newer version of Highground; this one has heights, levels",
        ),
        (small("colour: 3"), "on line 3: Unexpected field named `colour`"),
        (
            small("props: [(kind: 1, at: (500, 0))]"),
            "the prop at (500.0, 0.0), it must be on the map's 99 x 2 cells",
        ),
        (small("<<<<<<< HEAD\n"), "line 3 begins a merge conflict"),
        (
            small("props: [(id: 1, kind: 1, at: (5, 0)), (id: 1, kind: 1, at: (6, 0))]"),
            "the only one with its id",
        ),
        (small("layers: [(tiling: 0)]"), "tiling is 0"),
        (small("").replace("(100, 3)", "(9000, 9000)"), "the number of cells"),
        (small("caves: [1]").replace("version: 1", "version: 2"), "newer version of Highground (format 2"),
        ("Config(speed: 3)".into(), "not a Highground map"),
    ];
    cases.iter().for_each(|(text, cause)| assert!(refusal(text).contains(cause), "{}", refusal(text)));
}

#[test]
fn every_truncation_is_refused_and_so_is_a_few_lines_that_would_fill_the_memory() {
    (0..VERSION_1.trim_end().len())
        .for_each(|length| assert!(read(&VERSION_1.as_bytes()[..length], LIMIT).is_err()));
    let lines: String = (0..64).map(|page| format!("(0, {}, \"1:9*16000\"),", page * 256)).collect();
    let text = small(&format!("channels: [(\"paint\", [{lines}])]")).replace("(100, 3)", "(4097, 4097)");
    let refusal = read(text.replace("resolution: 1", "resolution: 4").as_bytes(), LIMIT).unwrap_err();
    assert_eq!(refusal.problem, Problem::TooLarge { limit: LIMIT });
}
